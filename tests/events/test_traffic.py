"""What a phone is sent. These count bytes, which no machine's speed changes much; benchmarks/ has the timings."""

import socket
import time

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import LiveEvent, LobbyState, TableState, Update
from lanarcade.protocol.requests import Chat, Create, Join, Leave, Rename, SitOut, Watch
from lanarcade.server import merging
from lanarcade.server.net.buffered_socket import BufferedSocket, Flusher
from tests.events.crowd import Crowd, answering
from tests.support import Arcade, begin

LEAN = {"lean": True}
USUAL_RATE = merging.CAUSE_BYTES_A_SECOND


def largest_messages(size):
    with Arcade() as arcade:
        crowd = Crowd(arcade, size, **LEAN, scenes=("trivia",))
        crowd.quiz(questions=1, pack="Computers")
        crowd.reach("over")
        last = crowd.players[-1]
        last.until(lambda mirror: mirror.event.phase == "over" and mirror.lobby.online > size)
        people = {
            LobbyState: lambda one: one.people,
            LiveEvent: lambda one: one.standings,
            TableState: lambda one: one.members + one.match.roster,
            Update: lambda one: one.roster + (one.view.scores if one.view else ()),
        }
        return [max(len(listed(one)) for one in last.received(kind)) for kind, listed in people.items()]


@pytest.mark.parametrize("size", [35, 120])
def test_a_phone_hears_of_only_so_many_people(size):
    lobby, standings, table, update = largest_messages(size)
    assert lobby == 30 and 10 <= standings <= 15 and table == 1 and update <= 2 * 20


def test_a_phone_in_a_crowd_sees_its_own_answer_score_and_place(server):
    crowd = Crowd(server, 20, **LEAN)
    crowd.quiz(questions=1)
    crowd.habits[loser := crowd.players[7]] = answering(right=False)
    crowd.reach("over")
    last = loser.until(lambda _: [one for one in loser.received(Update) if one.outcome])[0]
    reveal, tally = last.view.reveal, last.tally
    assert last.roster[last.seat].player == loser.id and len(last.roster) == len(last.view.scores) < 20
    assert reveal.answers[last.seat] == last.view.choice not in reveal.correct
    assert (tally.players, tally.places[last.seat], tally.votes[last.view.choice]) == (20, 20, 1)
    assert last.verdict.finishers[-1].seat == last.seat and last.outcome.places()[last.seat] == 20


def test_a_round_costs_the_same_however_long_the_match_has_been(server):
    ann, bob = server.player("Ann", **LEAN), server.player("Bob")
    ann.do(Create("steal-share", {"rounds": 300}))
    bob.do(Join(ann.table.table))
    begin([ann, bob])
    for number in range(1, 301):
        ann.play(Choose(number, "STEAL" if number % 3 else "SHARE"))
        bob.play(Choose(number, "SHARE"))
    ann.outcome()
    bob.outcome()
    assert ann.view.past == bob.view.past
    sizes = [len(encode(one)) for one in ann.received(Update)]
    assert max(sizes[-20:-1]) < 1.1 * max(sizes[1:20])


@pytest.mark.parametrize("lean", [True, False])
@pytest.mark.parametrize("kind", ["watch", "rename", "sit out", "chat"])
def test_one_guest_cannot_flood_the_rest(server, monkeypatch, kind, lean):
    crowd = Crowd(server, 30, lean=lean)
    crowd.quiz(questions=1)
    crowd.seated()
    crowd.steer("bar")
    victim, pest = crowd.players[0], crowd.join("Pest")
    table = victim.table.table
    pair = {
        "watch": (Watch(table), Leave()),
        "rename": (Rename("Tick"), Rename("Tock")),
        "sit out": (SitOut(), SitOut(False)),
        "chat": (Chat("x" * 200),) * 2,
    }[kind]
    if kind == "rename":
        pest = crowd.players[1]
    elif kind == "chat":
        pest.do(Watch(table))
    monkeypatch.setattr(merging, "CAUSE_BYTES_A_SECOND", USUAL_RATE)
    victim.catch_up()
    began, before = time.monotonic(), len(victim.raw)
    for request in pair * 60:
        pest.ask(request)
    victim.catch_up()
    assert len(victim.raw) - before < 16_000 + 2000 * (time.monotonic() - began)
    crowd.reach("over")


def test_a_newer_state_replaces_one_that_is_still_waiting():
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as far:
        near, flusher = listener.accept()[0], Flusher()
        link = BufferedSocket(near, "127.0.0.1", flusher, 10**8)
        link.write(b"." * 20_000_000)
        for piece, topic in [(b"1", "table"), (b"u", ""), (b"2", "table"), (b"a", "lobby"), (b"3", "table")]:
            link.write(piece, topic)
        link.finish()
        received = b"".join(iter(lambda: far.recv(1 << 20), b""))
        link.close()
        flusher.stop()
    assert received.lstrip(b".") == b"1ua3"
