import socket
from queue import Queue

import pytest

from lanarcade.games.built_in import GAMES
from lanarcade.protocol.address import Address, parse_address
from lanarcade.protocol.codec import decode_request, encode
from lanarcade.protocol.messages import Catalogue, Closed, Notice, ServerId, Welcome
from lanarcade.protocol.requests import Create, Hello, Join, Ready, Rename
from lanarcade.remote.remote import Reconnecting, Remote
from tests.support import PATIENCE

WELCOME = Welcome(1, "id", "secret", "Ann", "Arcade", 1, ())


def dial(address):
    inbox = Queue()
    return Remote(Address(*address), Hello(1, "Ann"), inbox.put), inbox


def drain(inbox):
    messages = [inbox.get(timeout=PATIENCE)]
    while not isinstance(messages[-1], Closed):
        messages.append(inbox.get(timeout=PATIENCE))
    return messages


def answered_with(data):
    """What a Remote delivers when the other end reads its knock, says this and hangs up."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, inbox = dial(listener.getsockname())
        with listener.accept()[0] as peer:
            peer.recv(4096)
            peer.sendall(data)
    return drain(inbox)


def test_closing_says_goodbye_and_gives_up_the_seat(server):
    (bob,) = server.table("steal-share", 1)
    remote, inbox = dial(server.address)
    remote.send(Join(1))
    bob.until(lambda mirror: len(mirror.table.members) == 2)
    remote.close()
    assert drain(inbox)[-1].code == "goodbye"
    bob.until(lambda mirror: len(mirror.table.members) == 1)


def test_a_server_that_closes_says_so(server):
    _, inbox = dial(server.address)
    assert inbox.get(timeout=PATIENCE).name == "Ann"
    server.server.close()
    assert drain(inbox)[-1].code == "closing"


def test_a_request_that_cannot_be_sent_ends_the_visit_in_words(server, monkeypatch):
    inbox, crashes = Queue(), Queue()
    monkeypatch.setattr("threading.excepthook", crashes.put)
    Remote(server.address, Hello(1, "Ann", password="caf\udce9"), inbox.put)  # As a Latin-1 environment gives it.
    assert [message.code for message in drain(inbox)] == ["internal"]
    assert crashes.get(timeout=PATIENCE).exc_type is UnicodeEncodeError


def test_nobody_is_hosting():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        (closed,) = drain(dial(unused.getsockname())[1])
    assert (closed.code, closed.reason[:17]) == ("unreachable", "Nobody is hosting")


def test_an_unknown_name(monkeypatch):
    def resolve(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    (closed,) = drain(dial(("misspelt.invalid", 7373))[1])
    assert "No computer is called misspelt.invalid" in closed.reason


@pytest.mark.parametrize(
    "data",
    [b"", b"HTTP/1.1 400 Bad Request\r\n", b"{}\n", b'{"type":"\xff"}\n', b'{"a":' + b"[" * 30_000 + b"\n"],
    ids=["nothing", "http", "json", "binary", "nested"],
)
def test_a_strangers_port(data):
    assert [message.code for message in answered_with(data)] == ["stranger"]


def test_a_stranger_that_never_answers(monkeypatch):
    monkeypatch.setattr("lanarcade.remote.dialling.ANSWER_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert drain(dial(listener.getsockname())[1])[-1].code == "stranger"


def test_later_kinds_of_message_are_skipped_and_a_vanished_server_is_reported(monkeypatch):
    monkeypatch.setattr("lanarcade.remote.remote.ABSENCE_SECONDS", 0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, inbox = dial(listener.getsockname())
        peer = listener.accept()[0]
    with peer:
        later = b'{"type":"later"}\n{"type":"notice","text":"Hi"}\n{"ty'
        peer.sendall(b"\n".join([encode(ServerId("den")), encode(WELCOME), later]))
        peer.shutdown(socket.SHUT_WR)
        *messages, down, closed = drain(inbox)
    assert (messages, type(down), closed.code) == ([WELCOME, Notice("Hi")], Reconnecting, "lost")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (encode(Catalogue(())), "older than yours. Ask them to update"),
        (b'{"type":"update","match":1,"view":{"type":"later_view"}}', "newer than yours. Update yours"),
    ],
    ids=["older", "newer"],
)
def test_a_server_that_cannot_be_understood_is_named_the_older_or_the_newer(line, advice):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, inbox = dial(listener.getsockname())
        with listener.accept()[0] as peer:
            peer.sendall(b"\n".join([encode(ServerId("den")), encode(WELCOME), line, b""]))
            welcome, closed = drain(inbox)
    assert (welcome, closed.code) == (WELCOME, "version") and advice in closed.reason


@pytest.mark.parametrize(("version", "advice"), [(0, "Update your LAN Arcade"), (2, "Ask the host to update")])
def test_a_server_tells_a_client_of_another_version_which_to_update(server, version, advice):
    client = server.connect()
    client.send(Hello(version, "Ann"))
    assert advice in client.last_word().reason


@pytest.mark.parametrize("flag", [b"", b',"prompts":true', b',"prompts":false'])
def test_every_native_client_gets_every_game_with_prompts_and_boards(server, flag):
    client = server.connect()
    client.send(b'{"type":"hello","version":1,"name":"Ann"%s}\n' % flag)
    assert [game.name for game in client.expect(Catalogue).games] == list(GAMES)
    client.do(Create("steal-share", {"talk": True}, ("",)))
    client.do(Ready())
    assert client.until(lambda mirror: mirror.match.prompt).kind == "text" and client.match.board


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        (" 192.168.1.20 ", "192.168.1.20", 7373),
        ("192.168.1.20:80", "192.168.1.20", 80),
        ("den.local 9000", "den.local", 9000),
        ("den:0007373", "den", 7373),
        ("http://den:81/play?x", "den", 81),
        ("[::1]:82", "::1", 82),
        ("fe80::1%eth0", "fe80::1%eth0", 7373),
    ],
)
def test_addresses_as_people_write_them(text, host, port):
    assert parse_address(text) == parse_address(str(Address(host, port))) == (host, port)


@pytest.mark.parametrize(
    "text", ["", "den:", "den:0", "den:65536", "a b", "7373", "192.168.120", "1.2.3.400", "1.2.3.4:5:6", "[\0]"]
)
def test_what_is_no_address(text):
    with pytest.raises(ValueError, match=r"not an address|A port is"):
        parse_address(text)


def test_a_new_hello_has_the_last_good_name_and_avatar(monkeypatch):
    monkeypatch.setattr("lanarcade.remote.remote.REDIAL_SECONDS", 0)
    greeting = encode(ServerId("den")) + b"\n" + encode(WELCOME) + b"\n"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        remote, inbox = dial(listener.getsockname())
        for request in (Rename("Anna", "owl"), Rename("Annie"), Rename("x" * 21), Join(1)):
            remote.send(request)
        for awaited in (Join, Hello):
            with listener.accept()[0] as peer, peer.makefile("rb") as lines:
                peer.sendall(greeting)
                heard = next(request for request in map(decode_request, lines) if isinstance(request, awaited))
    remote.close()
    drain(inbox)
    assert (heard.name, heard.avatar) == ("Annie", "owl")
