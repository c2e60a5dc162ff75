import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanarcade.engine.game import Entrant, Setup
from lanarcade.engine.refusal import Refusal
from lanarcade.games.deny_conquer.model import Claim, Claimed, DenyConquerOptions, Lock, Locked, Paint, Painted, Wiped
from lanarcade.games.deny_conquer.rules import DenyConquer
from lanarcade.games.painting.brush import stroke
from lanarcade.games.steal_share.model import Choose, UseAlgorithm
from lanarcade.games.steal_share.rules import StealShare
from lanarcade.protocol.messages import Accepted, Notice
from lanarcade.protocol.requests import Join, Play, Ready, Watch
from lanarcade.server.mailbox import Mailbox
from lanarcade.server.match.thread import Match
from tests.support import PATIENCE, Arcade, begin, both_forms

SCRIBBLE = tuple((x, y) for y in range(1, 20, 3) for x in (0, 19))


def test_many_matches_run_at_once(server):
    matches = [server.match("steal-share", rounds=5, coins=coins) for coins in range(30)]
    for number in range(1, 6):
        for ann, bob in matches:
            ann.send(Play(Choose(number, "STEAL")))
            bob.send(Play(Choose(number, "SHARE")))
        for ann, _ in matches:
            ann.sees(lambda view, number=number: len(view.past[0]) == number)
    assert [bob.outcome().scores for _, bob in matches] == [(coins + 25, coins) for coins in range(30)]


def test_of_eight_racing_for_a_cell_exactly_one_gets_it(server, lasting_locks):
    players = server.match("deny-conquer", 8, seats=8)
    gun = threading.Barrier(8)

    def race(player, cell):
        gun.wait(PATIENCE)
        return player.ask(Play(Lock(cell)))

    with ThreadPoolExecutor(8) as pool:
        for cell in range(20):
            answers = list(pool.map(race, players, [cell] * 8))
            (winner,) = (seat for seat, answer in enumerate(answers) if isinstance(answer, Accepted))
            assert [answer.code for answer in answers if answer is not answers[winner]] == ["denied"] * 7
            for player in players:
                player.sees(lambda view, cell=cell: cell not in view.free_cells())
                assert player.received(Locked)[cell:] == [Locked(winner, cell)]


def test_strokes_are_seen_live_and_every_mirror_agrees(server, lasting_locks):
    ann, bob = server.match("deny-conquer", size=4)
    ann.play(Lock(0), Paint(0, SCRIBBLE[:2]))
    eve = server.player("Eve")
    eve.do(Watch(1))
    eve.sees(lambda view: view.locks)
    for point in SCRIBBLE[2:]:
        ann.play(Paint(0, (point,)))
    for client in (ann, bob, eve):
        client.sees(lambda view: view.locks and view.locks[0].paint == stroke(SCRIBBLE, "normal"))
    assert len(bob.received(Painted)) == len(SCRIBBLE) - 1
    fresh = server.rejoin(bob)
    assert fresh.sees(lambda view: view) == ann.view == bob.view == eve.view
    for cell in range(16):
        ann.play(Lock(cell), Paint(cell, SCRIBBLE), Claim(cell))
    assert {client.outcome().scores for client in (ann, fresh, eve)} == {(16, 0)}


def test_a_drop_frees_the_lock(server, lasting_locks):
    ann, bob = server.match("deny-conquer")
    ann.play(Lock(3))
    ann.drop()
    assert bob.expect(Wiped) == Wiped(0, 3)


def test_moves_wait_in_order_behind_an_early_claim(lasting_locks):
    with Arcade(pace=0.1) as server:
        ann, _ = server.match("deny-conquer")
        ann.sees(lambda view: view.open)
        moves = [move for cell in range(3) for move in (Lock(cell), Paint(cell, SCRIBBLE), Claim(cell))]
        refs = [ann.submit(Play(move)) for move in moves]
        assert [ann.answer(ref) for ref in refs] == [Accepted(ref) for ref in refs]
        assert ann.received(Locked | Claimed) == [kind(0, cell) for cell in range(3) for kind in (Locked, Claimed)]


def test_a_waiting_claim_holds_up_nobody_else_and_is_answered_when_the_match_ends(monkeypatch):
    monkeypatch.setattr("lanarcade.games.painting.game.COUNTDOWN_SECONDS", 0)
    match = Match(1, DenyConquer(DenyConquerOptions(), Setup((Entrant(),) * 2, 1, pace=1000), 0), {}, print)
    match.start({})
    answers = [match.play(0, move) for move in (Lock(0), Paint(0, SCRIBBLE), Claim(0), Lock(1))]
    match.play(1, Lock(1)).result(PATIENCE)
    assert [answer.done() for answer in answers] == [True, True, False, False]
    match.tell("halt")
    answers.append(match.play(1, Lock(2)))
    match.thread.join(PATIENCE)
    answers.append(match.play(1, Lock(3)))
    assert [answer.exception(0).code for answer in answers[2:]] == ["match_over"] * 4


def test_closing_a_mailbox_answers_everything_submitted_around_it():
    mailbox = Mailbox("shut", "It is shut.")
    with ThreadPoolExecutor(4) as pool:
        batches = [pool.submit(lambda: [mailbox.submit(item) for item in range(1000)]) for _ in range(4)]
        mailbox.refuse(mailbox.take(PATIENCE)[1])
        mailbox.close()
    assert all(isinstance(answer.exception(0), Refusal) for batch in batches for answer in batch.result())


def test_closing_tells_everyone_even_with_a_claim_waiting(monkeypatch):
    monkeypatch.setattr("lanarcade.games.painting.game.COUNTDOWN_SECONDS", 0)
    with Arcade(pace=1000) as server, ThreadPoolExecutor(1) as pool:
        clients = [*server.match("deny-conquer"), *server.match("steal-share"), server.player()]
        clients[0].play(Lock(0), Paint(0, SCRIBBLE))
        clients[0].send(Play(Claim(0)))
        closed = pool.submit(server.server.close)
        for client in clients:
            assert client.last_word().code == "closing"
            client.drop()
        closed.result(PATIENCE)


@pytest.mark.parametrize("method", ["play", "view"])
def test_a_crash_ends_only_its_own_match(server, monkeypatch, method):
    sound = getattr(StealShare, method)

    def faulty(game, *arguments):
        result = sound(game, *arguments)
        if game.outcome and game.options.coins == 13 and not crashes:
            crashes.append(game)
            raise ZeroDivisionError
        return result

    crashes = []
    monkeypatch.setattr(StealShare, method, faulty)
    unlucky, others = (server.match("steal-share", rounds=1, coins=coins) for coins in (13, 0))
    for client in unlucky:
        client.ask(Play(Choose(1, "SHARE")))
    for client in unlucky:
        assert "could not carry on" in client.expect(Notice).text
        client.until(lambda mirror: mirror.table.match is None)
    for pair, coins in ((others, 3), (begin(unlucky), 16)):
        for client in pair:
            client.play(Choose(1, "SHARE"))
        assert pair[0].outcome().scores == (coins, coins)


def test_joining_a_match_as_it_ends_adds_no_seat_to_its_result(server, monkeypatch):
    join = Match.join
    monkeypatch.setattr(Match, "join", lambda match, *newcomer: (match.tell("halt"), join(match, *newcomer)))
    server.match("deny-conquer")
    late = server.player("Late")
    late.do(Join(1))
    assert len(late.outcome().scores) == len(late.match.info.roster) == 2
    assert late.match.seat is None
    late.do(Ready())


def overheard(move, lean, caplog):
    """Every byte that an opponent and two spectators get, and the whole log, while this move is pending."""
    caplog.clear()
    with Arcade(lean=lean) as server:
        ann, bob = server.match("steal-share")
        early = server.player("Early")
        early.send(Watch(1))  # Without a ref, since its answer and the view may come in either order.
        early.sees(lambda view: view)
        bob.ask(Ready())
        bob.raw = b""
        ann.play(move)
        late = server.player("Late")
        late.send(Watch(1))
        late.sees(lambda view: view)
        back = server.rejoin(bob)
        bob.last_word()
        for client in (early, late, back):
            client.sees(lambda view: view.committed[0])
            client.ask(Ready())
        assert ann.sees(lambda view: view.choice)
        return [client.raw for client in (bob, early, late, back)], sorted(caplog.messages)


@pytest.mark.parametrize(
    "moves",
    [(Choose(1, "STEAL"), Choose(1, "SHARE")), (UseAlgorithm("always-steal"), UseAlgorithm("pavlov"))],
    ids=["move", "algorithm"],
)
@both_forms
def test_no_byte_and_no_log_line_gives_away_a_secret(moves, lean, monkeypatch, caplog):
    """With secrets, timers and lobby listings pinned, two runs that differ in the move must not differ at all."""
    caplog.set_level(logging.DEBUG, "lanarcade.wire")
    monkeypatch.setattr("lanarcade.server.match.viewers.Viewers._timer", lambda *_: (30.0, 30.0))
    monkeypatch.setattr("lanarcade.server.lobby.thread.Lobby._send_news", lambda _: [])
    runs = []
    for move in moves:
        tokens = (f"hush-{number}" for number in range(9))
        monkeypatch.setattr("secrets.token_urlsafe", lambda _, tokens=tokens: next(tokens))
        streams, log = overheard(move, lean, caplog)
        assert not any(b"hush-0" in stream for stream in streams)
        assert not any("hush" in line for line in log)
        runs.append((streams, [line for line in log if '"type":"update"' in line or '"type":"play"' in line]))
        assert not any(word in line for line in log if "catalogue" not in line for word in ("STEAL", "SHARE", "pavlov"))
    assert runs[0][1], "Nothing was logged."
    assert runs[0] == runs[1]
