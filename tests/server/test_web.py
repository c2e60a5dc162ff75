"""The page and its WebSocket, from the server's side."""

import gzip
import json
import socket
from http.client import HTTPResponse
from pathlib import Path

import pytest
from websockets.frames import Opcode

from lanarcade.protocol.framing import LONGEST_REQUEST
from lanarcade.protocol.http import MALFORMED
from lanarcade.protocol.messages import Accepted, Refused
from lanarcade.protocol.requests import Ping
from lanarcade.server.config import Limits
from lanarcade.web.release import this_release
from tests.server.browser import Browser, frame
from tests.support import PATIENCE, Arcade

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "lanarcade" / "web" / "page"
TYPES = {"": "text/html", ".map": "application/json", ".js": "text/javascript", ".css": "text/css", ".wav": "audio/wav"}
TYPES[".woff2"] = "font/woff2"
UPGRADE = (
    "Upgrade: websocket",
    "Connection: Upgrade",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
)


def exchange(arcade, data, tls=None):
    sock = socket.create_connection(arcade.address, PATIENCE)
    with tls.wrap_socket(sock, server_hostname="127.0.0.1") if tls else sock as wire:
        wire.sendall(data)
        with HTTPResponse(wire) as response:
            response.begin()
            response.body = response.read()
    return response


def fetch(arcade, path, *headers, method="GET", host=None, tls=None):
    lines = [f"{method} {path} HTTP/1.1", f"Host: {host or arcade.address}", *headers, "", ""]
    return exchange(arcade, "\r\n".join(lines).encode(), tls)


def in_english(name):
    """A page, as a browser that names no language is sent it."""
    page = this_release().pages[name].replace(b"{{language}}", b"en")
    starting = "Switching on the cabinets… If this stays, reload, or try a newer browser.".encode()
    return page.replace(b"{{starting}}", starting).replace(b"{{needs a script}}", b"The arcade needs JavaScript.")


@pytest.fixture(scope="module")
def site():
    with Arcade(allowed_hosts=("den",)) as arcade:
        yield arcade


def test_every_file_is_served_with_its_headers_and_only_the_pages_are_asked_for_again(site):
    release = this_release()
    pages = {"/": in_english("page"), "/?from=qr": in_english("page"), "/host": in_english("host")}
    for path, body in (release.files | pages).items():
        plain, zipped = fetch(site, path), fetch(site, path, "Accept-Encoding: gzip, deflate")
        assert (plain.status, zipped.headers["Content-Encoding"]) == (200, "gzip"), path
        assert plain.body == gzip.decompress(zipped.body) == body
        assert plain.headers.get_content_type() == TYPES[Path(path).suffix]
        assert (plain.headers["X-Content-Type-Options"], plain.headers["Vary"]) == ("nosniff", "Accept-Encoding")
        assert plain.headers["Cache-Control"] == ("no-cache" if path in pages else "max-age=31536000, immutable")
    for path in pages:
        policy = set(fetch(site, path).headers["Content-Security-Policy"].split("; "))
        assert policy >= {"default-src 'none'", f"script-src 'self' '{release.loader_hash}'", "frame-ancestors 'none'"}
        assert f"connect-src 'self' ws://{site.address} wss://{site.address}" in policy


def test_the_sprites_colours_and_sounds_are_the_windows_own():
    files = {path.split("/", 3)[3]: body for path, body in this_release().files.items()}
    for sheet in (ROOT / "assets" / "sprites").glob("*.txt"):
        rows = [line for line in sheet.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
        assert json.dumps("\n".join(rows))[1:-1].encode() in files["page.js"]
    assert b"--ink: #" in files["page.css"]
    assert {files[f"sounds/{one.name}"] == one.read_bytes() for one in (ROOT / "assets" / "sounds").iterdir()} == {True}


def test_a_host_header_cannot_loosen_the_policy(site):
    assert fetch(site, "/", host="den; script-src *").status == 400
    assert fetch(site, "/", host="[::1%; script-src *]").status == 400
    policy = fetch(site, "/", host="[::1]").headers["Content-Security-Policy"]
    assert policy.endswith("connect-src 'self'")


@pytest.mark.parametrize(
    "path",
    [
        *("/site.py", "/__init__.py", "/../site.py", "/../../../setup.cfg", "/sounds/../palette.txt", "/./index.html"),
        *("/%2e%2e/site.py", "/..%2fsite.py", "/%252e%252e/site.py", "/%c0%ae%c0%ae/site.py", "/index.html%00"),
        *("/..\\site.py", "\\index.html", "/sounds", "/sounds/", "/page/index.html", "/questions/general.json"),
        *("http://127.0.0.1/../site.py", "//index.html", "*", "/é", "/index.html\0", "/" + "../" * 2000),
        pytest.param((PAGE / "index.html").as_uri(), id="a file's URI"),
        pytest.param((PAGE / "index.html").as_posix(), id="a file's path"),
    ],
    ids=lambda path: ascii(path[:30]),
)
def test_nothing_else_is_served(site, path):
    response = fetch(site, path)
    assert response.status in (400, 404)
    assert response.body in (b"There is nothing at that path.\n", MALFORMED.body)


@pytest.mark.parametrize("path", ["/", "/ws"])
@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "OPTIONS", "PATCH", "CONNECT", "TRACE"])
def test_other_methods_are_refused(site, method, path):
    assert fetch(site, path, *UPGRADE, method=method).status == 400


@pytest.mark.parametrize(
    "head",
    [
        b"GET /" + b"a" * 2 * LONGEST_REQUEST,
        b"GET / HTTP/1.1\r\n" + (b"Padding: " + b"a" * 1000 + b"\r\n") * 40 + b"\r\n",
        b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 500 + b"\r\n",
        b"GET / HTTP/1.1\r\nno colon\r\n\r\n",
        b"GET /\r\n\r\n",
    ],
    ids=["a long path", "long headers", "many headers", "a bad header", "no version"],
)
def test_an_oversized_or_malformed_head_is_refused(site, head):
    assert exchange(site, head).status in (400, 414, 431)


def test_a_head_may_come_a_byte_at_a_time_but_must_end(link_clock):
    with Arcade(read_size=1) as arcade:
        assert fetch(arcade, "/").status == 200
    with Arcade() as arcade, socket.create_connection(arcade.address, PATIENCE) as sock:
        sock.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n")
        link_clock.run_until_heard(sock)
        assert sock.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize(
    ("origins", "status"),
    [
        (["http://den:7373"], 101),
        (["http://DEN:7373"], 101),
        ([], 101),
        (["http://elsewhere.invalid:7373"], 403),
        (["http://den.elsewhere.invalid:7373"], 403),
        (["http://den:7374"], 403),
        (["http://den"], 403),
        (["null"], 403),
        ([""], 403),
        (["http://["], 403),
        (["http://den:7373", "http://elsewhere.invalid"], 403),
    ],
)
def test_only_the_pages_own_origin_may_open_a_websocket(site, origins, status):
    headers = [f"Origin: {origin}" for origin in origins]
    assert fetch(site, "/ws", *UPGRADE, *headers, host="den:7373").status == status


@pytest.mark.parametrize("read_size", [1, 4096])
def test_under_tls_http_leads_to_https(certificate, read_size):
    files, trust = certificate
    with Arcade(tls=files, read_size=read_size) as arcade:
        for path in ("/", "/ws", "//elsewhere.invalid"):
            moved = fetch(arcade, path, *UPGRADE)
            assert (moved.status, moved.headers["Location"]) == (307, f"https://{arcade.address}/")
        assert fetch(arcade, "/", host="den/@elsewhere.invalid").status == 400
        assert fetch(arcade, "/", tls=trust).body == in_english("page")


@pytest.fixture
def ann():
    with Arcade(Browser, limits=Limits(message_burst=20, flood_seconds=0.05)) as arcade:
        yield arcade.player()
        arcade.player("Bob").do(Ping())


def test_fragments_make_one_message_even_around_a_ping(ann):
    parts = frame(Opcode.TEXT, b'{"type":"le', False), frame(Opcode.PING), frame(Opcode.CONT, b'ave","ref":7}')
    ann.socket.wire.sendall(b"".join(parts))
    assert ann.answer(7) == Accepted(7)


@pytest.mark.parametrize("piece", [1000, 2 * LONGEST_REQUEST], ids=["in fragments", "whole"])
def test_a_message_may_be_16_kib_and_no_more(ann, piece):
    for size in (LONGEST_REQUEST, LONGEST_REQUEST + 1):
        line = (b'{"type":"leave","ref":%d}' % size).ljust(size) + b"\n"
        for start in range(0, len(line), piece):
            ann.send(line[start : start + piece])
        if size == LONGEST_REQUEST:
            assert ann.answer(size) == Accepted(size)
    ann.last_word()
    assert ann.received(Accepted) == [Accepted(LONGEST_REQUEST)]


def test_bytes_that_are_not_text_are_refused(ann):
    ann.socket.wire.sendall(frame(Opcode.BINARY, b"\xff\xfe"))
    assert ann.expect(Refused).code == "malformed"


@pytest.mark.parametrize("data", [b"\x81\x02{}", frame(Opcode.CONT, b"{}")], ids=["unmasked", "a stray fragment"])
def test_a_broken_frame_ends_the_connection(ann, data):
    ann.socket.wire.sendall(data + frame(Opcode.TEXT, b'{"type":"leave","ref":1}'))
    ann.last_word()
    assert ann.received(Accepted) == []


@pytest.mark.parametrize("junk", [frame(Opcode.PONG, b"a" * 125), frame(Opcode.CONT, fin=False)], ids=["pong", "empty"])
def test_a_flood_of_frames_that_make_no_message_is_dropped(junk):
    with Arcade(Browser, limits=Limits(message_burst=4, messages_a_second=5, flood_seconds=0.1)) as arcade:
        flooder = arcade.player()
        flooder.send(b"{")
        flooder.socket.wire.sendall(junk * (60_000 // len(junk)))
        assert flooder.last_word().code == "flood"
