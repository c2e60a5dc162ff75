"""A match ends with the right score whatever goes on beside it, and the server recovers."""

import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from lanarcade.games.deny_conquer.model import Claim, Lock, Paint
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three.model import Add, right_addition
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import Accepted, Catalogue, Notice, Pong
from lanarcade.protocol.requests import Chat, Create, Hello, Join, Leave, Ping, Play, Ready, Watch
from lanarcade.server.config import Limits
from lanarcade.server.net.acceptor import SPARE_CONNECTIONS
from tests.support import Arcade, Client, begin, eventually
from tests.test_cli import serving

ROUNDS = 20
SCRIBBLE = tuple((x, y) for y in range(0, 20, 2) for x in (0, 19))


def play_out(ann, bob, meanwhile=lambda: None):
    for number in range(1, ROUNDS + 1):
        meanwhile()
        ann.play(Choose(number, "STEAL" if number % 2 else "SHARE"))
        bob.play(Choose(number, "SHARE"))
    assert ann.outcome().scores == bob.outcome().scores == (80, 30)


def is_admitted(client):
    with suppress(ConnectionError):
        client.send(Hello(1, "Cy"))
    client.until(lambda _: client.ended or client.received(Catalogue))
    client.drop()
    return not client.ended


def test_beside_a_client_that_never_reads(small_buffers, endless_chat, open_arcade):
    arcade = open_arcade(limits=Limits(backlog_bytes=50_000, message_burst=10**6))
    ann, bob = arcade.match("steal-share", rounds=ROUNDS)
    deaf = arcade.player("Deaf")
    deaf.do(Watch(ann.table.table))
    deaf.hold_little()

    def pile_up():
        for _ in range(60 if ann.table.watchers else 0):
            ann.do(Chat("Hello? " * 25))
            bob.catch_up()

    ann.until(lambda mirror: mirror.table.watchers)
    play_out(ann, bob, pile_up)
    eventually(lambda: pile_up() or not ann.table.watchers)  # How much the kernel holds for it varies.
    assert arcade.rejoin(deaf).id == deaf.id


@pytest.mark.parametrize("junk", [b'{"type":"leave"}\n', b"nonsense\n", b"\n"], ids=["requests", "nonsense", "blanks"])
def test_beside_a_flood(open_arcade, junk, monkeypatch):
    # The flooder goes on sending until the match is over, however long that takes.
    monkeypatch.setattr("lanarcade.server.net.buffered_socket.LINGER_SECONDS", 600)
    # At the usual rate, a slow machine would spread the junk too thinly for it to be a flood.
    arcade = open_arcade(limits=Limits(messages_a_second=4, message_burst=20, flood_seconds=0.1))
    ann, bob = arcade.match("steal-share", rounds=ROUNDS)
    flooder = arcade.player("Flood")
    play_out(ann, bob, lambda: flooder.send(junk * (16_000 // len(junk))))
    assert flooder.last_word().code == "flood"
    assert is_admitted(arcade.connect())


def test_a_small_read_size_makes_no_flood_of_one_message(open_arcade):
    ann = open_arcade(read_size=1, limits=Limits(message_burst=20, flood_seconds=0.01)).player()
    ann.send(b'{"type":"leave","ref":1}'.ljust(500) + b"\n")
    assert ann.answer(1) == Accepted(1)


def test_beside_a_byte_at_a_time(open_arcade):
    """One byte a round: a whole match goes by in the middle of each message."""
    arcade = open_arcade()
    ann, bob = arcade.match("steal-share", rounds=ROUNDS)
    stranger, guest = arcade.connect(), arcade.player("Slow")
    lines = {stranger: iter(encode(Hello(1, "Slower")) + b"\n"), guest: iter(encode(Leave(ref=1234567)) + b"\n")}
    play_out(ann, bob, lambda: [client.send(bytes([next(line)])) for client, line in lines.items()])
    for client, line in lines.items():
        client.send(bytes(line))
    assert stranger.expect(Catalogue)
    assert guest.answer(1234567) == Accepted(1234567)


def test_a_trickle_does_not_put_off_the_deadline_for_hello(link_clock, open_arcade):
    slow = open_arcade().connect()
    slow.socket.settimeout(0.02)

    def is_closed():
        slow.send(b" ")
        link_clock.now += Limits().hello_seconds / 5
        with suppress(TimeoutError):
            return slow.last_word()

    assert eventually(is_closed).code == "no_hello"


def test_in_a_full_server():
    with Arcade(limits=Limits(clients=2)) as arcade:
        ann, bob = arcade.match("steal-share", rounds=ROUNDS)
        assert arcade.turned_away() == "server_full"
        crowd = [arcade.connect() for _ in range(SPARE_CONNECTIONS + 1)]
        assert crowd[-1].last_word().code == "server_full"
        play_out(ann, bob)
        bob.do(Leave())
        for client in (bob, *crowd):
            client.drop()
        eventually(lambda: is_admitted(arcade.connect()))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can change a running child's limits.")
def test_in_a_process_out_of_descriptors():
    import resource

    with serving(2, "--pace", "0") as (process, ann, bob), ExitStack() as stack:
        port = ann.socket.getpeername()[1]
        ann.do(Create("steal-share", {"rounds": ROUNDS}))
        bob.do(Join(ann.table.table))
        begin([ann, bob])
        limit = len(list(Path(f"/proc/{process.pid}/fd").iterdir())) + 5
        resource.prlimit(process.pid, resource.RLIMIT_NOFILE, (limit, limit))
        crowd = [Client(port) for _ in range(20)]
        for client in crowd:
            stack.callback(client.drop)
        assert {client.last_word().code for client in crowd[10:]} == {"server_full"}
        play_out(ann, bob)
        play_out(*begin([ann, bob]))  # Nor does a new match need one.
        stack.close()
        eventually(lambda: is_admitted(Client(port)))


def test_in_a_process_out_of_threads(server, monkeypatch):
    def fail(_):
        raise RuntimeError("can't start new thread")

    ann, bob = server.match("steal-share", rounds=ROUNDS)
    waiting = server.table("steal-share", rounds=ROUNDS)
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", fail)
        assert server.connect().last_word().code == "server_full"
        for client in waiting:
            client.do(Ready())
        for client in waiting:
            assert "try another" in client.expect(Notice).text
            client.until(lambda mirror: mirror.table.match is None)
        play_out(ann, bob)
    assert is_admitted(server.connect())
    play_out(*begin(waiting))


def test_only_a_client_that_has_pinged_is_dropped_for_silence_and_it_keeps_its_seat(open_arcade):
    arcade = open_arcade(limits=Limits(silent_seconds=0.05))
    ann, bob = arcade.match("steal-share", rounds=ROUNDS)
    ann.send(Ping())
    assert (ann.last_word(), ann.received(Pong)) == (None, [Pong()])
    bob.until(lambda mirror: mirror.table.members[0].away)
    play_out(arcade.rejoin(ann), bob)


def test_each_ping_puts_off_the_deadline(link_clock, server):
    ann, silent = server.table("steal-share")
    ann.do(Ping())
    silent.do(Ping())
    for _ in range(3):
        link_clock.now += 0.6 * Limits().silent_seconds
        ann.do(Ping())
    ann.until(lambda mirror: mirror.table.members[1].away)
    ann.do(Ping())


@pytest.mark.parametrize("game", ["steal-share", "deny-conquer", "trivia", "rps", "three"])
def test_a_move_sent_again_after_rejoining_counts_once(server, lasting_locks, game):
    clients = [server.player(), server.player()]
    clients[0].do(Create(game))
    clients[1].do(Join(clients[0].table.table))
    for client in clients if game in ("steal-share", "deny-conquer") else ():
        client.do(Ready())
    ann = clients[1]
    ann.sees(lambda view: True)
    if game == "deny-conquer":
        ann.play(Lock(0), Paint(0, SCRIBBLE))
    moves = {
        "steal-share": Choose(1, "STEAL"),
        "deny-conquer": Claim(0),
        "trivia": Answer(1, 0),
        "rps": Throw(1, "rock"),
    }
    request = Play(moves.get(game) or Add(1, right_addition(ann.view.number)), ann.match.info.match)
    before = ann.view
    ann.do(request)
    ann.sees(lambda view: view != before)
    again = server.rejoin(ann)
    assert again.refusal(request) in ("already_moved", "stale", "no_lock")
    assert again.sees(lambda view: view) == ann.view
