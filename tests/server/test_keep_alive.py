"""HTTP connections that are kept, and the ones that misbehave."""

import contextlib
import socket
from http.client import HTTPConnection, HTTPResponse

import pytest

from lanarcade.protocol.requests import Ping
from lanarcade.server.config import Limits
from lanarcade.server.net import acceptor, http_connection
from lanarcade.web.release import this_release
from tests.server.browser import Browser
from tests.server.test_web import UPGRADE, exchange, fetch
from tests.support import PATIENCE, Arcade, eventually

GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
SIGN_IN = b"POST /host/sign-in HTTP/1.1\r\nHost: localhost\r\n"
SECRET = b'{"secret":"' + b"s" * 30 + b'"}'


@pytest.fixture(scope="module")
def site():
    with Arcade(Browser) as arcade:
        yield arcade


def dial(arcade):
    return socket.create_connection(arcade.address, PATIENCE)


def ask(sock, data=GET):
    sock.sendall(data)
    response = HTTPResponse(sock)
    response.begin()
    response.read()
    return response.status


def rest_of(sock):
    return b"".join(iter(lambda: sock.recv(65536), b""))


def links(arcade):
    return list(arcade.server._acceptor._clients)


def test_one_connection_carries_files_heads_the_hosts_requests_and_then_a_websocket(site):
    with contextlib.closing(HTTPConnection(*site.address, timeout=PATIENCE)) as http:
        http.connect()
        first, seen = http.sock, []
        host = {"Authorization": f"Bearer {site.server.config.host_secret}"}
        for request in [("GET", "/"), ("HEAD", "/"), ("HEAD", "/no"), *[("POST", "/host/look", b"{}", host)] * 2]:
            http.request(*request)
            response = http.getresponse()
            seen.append((response.status, int(response.headers["Content-Length"]), len(response.read())))
        assert [status for status, *_ in seen] == [200, 200, 404, 200, 200]
        assert seen[1] == (200, seen[0][2], 0)
        assert http.sock is first
        assert ask(first, "\r\n".join(["GET /ws HTTP/1.1", "Host: localhost", *UPGRADE, "", ""]).encode()) == 101


def test_requests_sent_together_are_each_answered(site):
    with dial(site) as sock:
        sock.sendall(GET * 2 + b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert rest_of(sock).count(b"HTTP/1.1 200 OK\r\n") == 3


@pytest.mark.parametrize("start", [b"GET /", b"POST /host/look"])
def test_a_body_that_is_not_read_is_never_taken_for_a_request(site, start):
    with dial(site) as sock:
        sock.sendall(start + b" HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(GET) + GET)
        assert rest_of(sock).count(b"HTTP/1.1 ") == 1


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(SECRET), SECRET), 200),
        (b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n%s" % (len(SECRET), SECRET), 200),
        (b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n" + b" " * 20_000, 413),
        (b"Transfer-Encoding: chunked\r\n\r\nnot a size\r\n", 400),
        (b"Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n", 400),
        (b"Transfer-Encoding: gzip\r\n\r\n", 501),
        (b"Content-Length: 99999999\r\n\r\n", 413),
        (b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n", 400),
        (b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n{}", 400),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_body_is_held_to_its_limit_however_it_is_sent(site, rest, status):
    assert exchange(site, SIGN_IN + rest).status == status


def test_idle_and_slow_connections_end_by_themselves_while_others_are_served(monkeypatch, link_clock):
    monkeypatch.setattr(http_connection, "ANSWER_SECONDS", 0.5)
    with Arcade(Browser) as arcade, contextlib.ExitStack() as stack:
        ann = arcade.player()
        silent, idle, slow_head, slow_body, deaf = (stack.enter_context(dial(arcade)) for _ in range(5))
        assert ask(idle) == ask(slow_head) == 200
        slow_head.sendall(GET[:20])
        slow_body.sendall(SIGN_IN + b"Authorization: Bearer guess\r\nContent-Length: 100\r\n\r\n{")
        largest = max(files := this_release().files, key=lambda path: len(files[path]))
        deaf.sendall(GET.replace(b"/", largest.encode(), 1) * 500)  # The answers are more than any system's buffers.
        assert fetch(arcade, "/").status == 200
        eventually(lambda: len(links(arcade)) == 5)  # The deaf one has gone.
        link_clock.run_until_heard(silent, idle, slow_head, slow_body)
        assert rest_of(idle) == b""
        assert b"no_hello" in rest_of(silent)
        assert rest_of(slow_head)[:12] == rest_of(slow_body)[:12] == b"HTTP/1.1 400"
        for sock in (silent, idle, slow_head, slow_body):
            sock.close()
        eventually(lambda: len(links(arcade)) == 1)
        ann.do(Ping())


@pytest.mark.parametrize("limits", [Limits(clients=4), Limits(per_address=4)], ids=["the room's", "an address's"])
def test_kept_connections_give_up_their_allowance_to_guests(monkeypatch, limits):
    monkeypatch.setattr("lanarcade.server.way_in.is_loopback", lambda _: False)
    monkeypatch.setattr(acceptor, "SPARE_CONNECTIONS", 0)
    with Arcade(Browser, limits=limits) as arcade, contextlib.ExitStack() as stack:
        for _ in range(10):
            assert ask(stack.enter_context(dial(arcade))) == 200
            eventually(lambda: all(link.dispensable for link in links(arcade)))
        guests = [arcade.player(name) for name in ("Ann", "Bob", "Cat", "Dan")]
        with dial(arcade) as extra:
            assert b'"closed"' in extra.recv(1000)
        for guest in guests:
            guest.do(Ping())
