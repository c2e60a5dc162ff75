import contextlib
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.framing import LONGEST_REQUEST, Lines
from lanarcade.protocol.messages import Accepted, Refused
from lanarcade.protocol.requests import Chat, Create, Goodbye, Hello, Leave, Play, Rename
from lanarcade.server.config import Limits
from lanarcade.server.net.buffered_socket import BufferedSocket, Flusher
from tests.support import PATIENCE, Arcade

MALFORMED = [
    b"nonsense",
    b"\xff\xfe",
    b"[]",
    b'{"type":"nonsense"}',
    b'{"type":"join","table":"one"}',
    b'{"type":"join","table":' + b"9" * 5000 + b"}",
    b'{"type":"leave","ref":-1}',
    b'{"type":"rename","name":"\xff"}',
    b'{"type":"hello","version":1,"name":"Ann","secret":"\\udc00"}',
    b'{"type":"play","move":{"type":"paint","cell":0,"points":[]}}',
    b'{"type":"play","move":{"type":"paint","cell":0,"points":[[0,999999999]]}}',
    b'{"type":"leave","extra":' + b"[" * 8000 + b"]" * 8000 + b"}",
]


@pytest.fixture
def busy(server):
    """A server with a match under way, which must still finish afterwards."""
    ann, bob = server.match("steal-share", rounds=1)
    ann.play(Choose(1, "STEAL"))
    yield server
    bob.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (5, 0)


@pytest.mark.parametrize("line", MALFORMED, ids=lambda line: repr(line[:50]))
def test_a_malformed_message_is_refused_and_closes_only_a_stranger(busy, line):
    known, stranger = busy.player(), busy.connect()
    for client in (known, stranger):
        client.send(line + b"\n")
    assert known.expect(Refused).code == stranger.last_word().code == "malformed"
    known.do(Leave())


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b'{"type":"hello","version":2,"name":"Ann"}', "version"),
        (b'{"type":"hello","version":2,"name":{"first":"Ann"}}', "version"),
        (b'{"type":"leave"}', "no_hello"),
    ],
)
def test_the_first_message_must_be_a_hello_of_this_version(busy, line, code):
    client = busy.connect()
    client.send(line + b"\n")
    assert client.last_word().code == code


def test_unknown_fields_are_ignored_and_a_malformed_message_keeps_its_ref(server):
    ann = server.player()
    ann.send(b'\r\n {"type":"leave","ref":7,"later":[1]}\r\n{"type":"join","ref":8}\n')
    assert (ann.answer(7), ann.answer(8).code) == (Accepted(7), "malformed")


@pytest.mark.parametrize("ending", [b"\n", b""])
def test_a_message_may_be_16_kib_and_no_more(busy, ending):
    ann = busy.player()
    ann.send(b'{"type":"leave","ref":1}'.ljust(LONGEST_REQUEST) + b"\n")
    assert ann.answer(1) == Accepted(1)
    ann.send(b"x" * (16 * 1024 + 1) + ending)
    assert ann.last_word().code == "oversized"


@given(st.lists(st.binary(max_size=8).map(lambda data: data.replace(b"\0", b"\n"))))
def test_lines_do_not_depend_on_how_bytes_arrive(pieces):
    lines = Lines()
    assert [frame for piece in pieces for frame in lines.unpack(piece)] == Lines().unpack(b"".join(pieces))


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "a\nb", "\x1b[31m", "a\u202eb", "\u200d"])
def test_a_bad_name_is_refused(server, name):
    client = server.connect()
    client.send(Hello(1, name))
    assert client.last_word().code == server.player("é" * 20).refusal(Rename(name)) == "bad_text"


def test_silence_before_hello_is_closed():
    with Arcade(limits=Limits(hello_seconds=0.05)) as server:
        client = server.connect()
        client.send(b'{"type":')
        assert client.last_word().code == "no_hello"


def test_a_seat_is_kept_only_so_long():
    with Arcade(limits=Limits(seat_seconds=0.05)) as server:
        ann, bob = server.match("deny-conquer")
        ann.drop()
        assert (bob.outcome().winners, bob.outcome().forfeits, bob.outcome().lost) == ((1,), (), (0,))


def test_a_full_server_refuses_newcomers_but_not_its_own():
    with Arcade(limits=Limits(clients=2)) as server:
        ann, bob = server.match("steal-share")
        third = server.connect()
        third.send(Hello(1, "Cy"))
        assert third.last_word().code == "server_full"
        assert server.rejoin(ann).id == ann.id
        bob.send(Goodbye())
        bob.last_word()
        assert server.player("Cy").id


def test_connections_from_one_address_are_limited_except_on_loopback(monkeypatch):
    with Arcade(limits=Limits(per_address=2)) as server:
        assert len({server.player().id for _ in range(3)}) == 3
        monkeypatch.setattr("lanarcade.server.way_in.is_loopback", lambda _: False)
        assert server.connect().last_word().code == "too_many"


def test_a_burst_is_answered_and_a_flood_is_slowed_then_dropped():
    with Arcade(limits=Limits(messages_a_second=5, message_burst=50, flood_seconds=0.05)) as server:
        ann = server.player()
        ann.send(b'{"type":"leave"}\n' * 40)
        ann.do(Leave())
        ann.send(b'{"type":"leave"}\n' * 5000)
        assert ann.last_word().code == "flood"


def test_moves_that_a_game_asks_for_are_not_counted():
    with Arcade(limits=Limits(message_burst=5, messages_a_second=0.001)) as server:
        ann, bob = server.match("steal-share", rounds=30)
        for number in range(1, 31):
            ann.do(Play(Choose(number, "SHARE")))
            bob.do(Play(Choose(number, "SHARE")))
        assert ann.outcome().scores == (90, 90)


def test_a_client_that_never_reads_is_dropped_and_free_to_rejoin(small_buffers, endless_chat):
    with Arcade(limits=Limits(backlog_bytes=20_000, message_burst=10**6)) as server:
        ann, deaf = server.table("steal-share")
        deaf.hold_little()
        for _ in range(20_000):
            ann.do(Chat("Hello? " * 25))
            ann.messages.clear()
            if ann.table.members[1].away:
                break
        assert ann.table.members[1].away
        assert server.rejoin(deaf).refusal(Create("steal-share")) == "at_a_table"


def test_a_backlog_within_the_limit_arrives_whole_before_the_hang_up(small_buffers):
    data = bytes(range(256)) * 1024
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        reader = stack.enter_context(socket.create_connection(listener.getsockname(), PATIENCE))
        stack.callback((flusher := Flusher()).stop)
        stack.callback((link := BufferedSocket(listener.accept()[0], "127.0.0.1", flusher, len(data))).close)
        for start in range(0, len(data), 1000):
            link.write(data[start : start + 1000])
        link.finish()
        assert b"".join(iter(lambda: reader.recv(65536), b"")) == data


def test_someone_who_plays_alone_keeps_their_seat_however_long_their_phone_sleeps():
    with Arcade(limits=Limits(seat_seconds=0.01)) as server:
        [alone] = server.match("gauntlet", 1)
        alone.until(lambda mirror: mirror.match.prompt)
        ann, bob = server.match("deny-conquer")
        alone.drop()
        ann.drop()
        assert bob.outcome().lost == (0,)
        assert server.rejoin(alone).until(lambda mirror: mirror.match and mirror.match.prompt)
