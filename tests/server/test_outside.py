"""Guests who come through a proxy or a tunnel: who is one, what they are told, and their limits."""

import http.client
import json
import logging
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import takewhile

import pytest
import trustme
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect as open_websocket

from lanarcade import api
from lanarcade.engine.refusal import Refusal
from lanarcade.protocol.address import parse_address
from lanarcade.protocol.codec import encode
from lanarcade.protocol.public_link import checked_public_url
from lanarcade.protocol.requests import (
    AllowPage,
    ChangeInvitation,
    Eject,
    GiveName,
    Hello,
    Knock,
    LockDoor,
    SetPassword,
)
from lanarcade.remote.dialling import why_not_here
from lanarcade.server.classic_protocols import CLASSIC
from lanarcade.server.config import Config, Limits
from lanarcade.server.net.acceptor import SPARE_CONNECTIONS
from lanarcade.server.people import guesses
from lanarcade.server.people.admission import FREE_GUESSES, Admission
from lanarcade.server.people.real_names import FREE_MISTAKES
from lanarcade.server.way_in import UNKNOWN, Caller, WayIn
from tests.events.crowd import Crowd
from tests.lan.proxy import Proxy
from tests.support import PATIENCE, Arcade
from tests.test_cli import running

URL, CODE = "https://example.edu/arcade/", "abc-def-ghj"
HALL = "203.0.113.9"


@pytest.fixture
def arcade():
    with Arcade(public_url=URL, invitation=CODE) as arcade:
        yield arcade


def websocket(port, path="/ws", host="example.edu", **headers):
    sock = socket.create_connection(("127.0.0.1", port), PATIENCE)
    return open_websocket(f"ws://{host}{path}", sock=sock, additional_headers=headers, close_timeout=0.1)


def greeted(stack, arcade, address, **hello):
    """The answer to an invited guest whom a proxy has forwarded."""
    line = stack.enter_context(websocket(arcade.port, **{"X-Forwarded-For": f"10.9.9.9, {address}"}))
    with suppress(WebSocketException):  # A connection that is one too many is told so unasked.
        line.send(encode(Hello(1, "Guest", invitation=CODE, lean=True, **hello)))
    return json.loads(line.recv(PATIENCE))


def fetch(port, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request(method, path, body and json.dumps(body), headers)
    response = connection.getresponse()
    answer = response.status, response.read()
    connection.close()
    return answer


def all_that_is_sent(arcade, invitation):
    """To a stranger, by every route and under every disguise."""
    heard, ports = {}, {"main": arcade.port, **arcade.server.classic_ports}
    openings = [
        Knock(1, invitation),
        Knock(1, invitation, "guess"),
        Hello(1, "Eve", invitation=invitation),
        Hello(1, "Eve", invitation=invitation, password="sesame"),
        Hello(1, "Eve", invitation=invitation, host_secret="guess"),
        Hello(1, "Eve", invitation=invitation, player="id1", secret="guess"),
    ]
    for opening in map(encode, openings):
        client = arcade.connect()
        client.send(opening + b"\n")
        heard["lines", opening] = client.socket.makefile("rb").read()
    for host, headers in (
        ("example.edu", {"X-Forwarded-For": HALL}),
        ("localhost", {}),
        ("192.168.1.2", {"X-Forwarded-For": "127.0.0.1"}),
    ):
        for opening in map(encode, openings):
            with websocket(arcade.port, host=host, **headers) as line:
                line.send(opening)
                heard[host, opening] = list(line)
        for game, protocol in CLASSIC.items():
            if protocol.path:
                with suppress(WebSocketException), websocket(ports[game], protocol.path, host, **headers) as line:
                    heard[host, game] = list(line)
        for path in ("/", "/host", "/arcade/", "/nothing"):
            heard[host, path] = fetch(arcade.port, "GET", path, Host=host, **headers)
        asked = {"secret": "s" * 20, "invitation": invitation}
        for route in ("sign-in", "look", "command", "read-picture", "nothing"):
            for secret in ("", "Bearer guess"):
                answer = fetch(arcade.port, "POST", f"/host/{route}", asked, Host=host, Authorization=secret, **headers)
                heard[host, route, secret] = answer
                assert answer[0] in (401, 403)
    return heard


def test_a_stranger_is_sent_the_same_whatever_the_room_holds():
    classic = {game: 0 for game, protocol in CLASSIC.items() if protocol.path}
    with Arcade(public_url=URL, classic=classic) as empty:
        expected = [all_that_is_sent(empty, invitation) for invitation in ("", CODE)]
    with Arcade(public_url=URL, classic=classic, invitation=CODE, name="Room 101") as busy:
        crowd = Crowd(busy, 2, invitation=CODE)
        crowd.quiz()
        crowd.host.do(ChangeInvitation())
        assert all_that_is_sent(busy, "") == expected[0]
        crowd.host.do(SetPassword("sesame"))
        crowd.host.do(LockDoor())
        assert all_that_is_sent(busy, CODE) == expected[1]
        assert busy.server._lobby.call(lambda parts: len(parts.people)) == 3
    assert set(re.findall(r'"type":"(\w+)"', str(list(expected[1].values())))) == {"closed"}


@pytest.mark.parametrize("game", [game for game, protocol in CLASSIC.items() if not protocol.path])
def test_a_classic_client_behind_a_tunnel_takes_no_seat(game):
    with Arcade(public_url=URL, classic={game: 0}, name="Room 101", limits=Limits(hello_seconds=0.3)) as arcade:
        with socket.create_connection(("127.0.0.1", arcade.server.classic_ports[game]), PATIENCE) as sock:
            sock.sendall(b"CONNECT|Eve\n")
            assert b"Room 101" not in sock.makefile("rb").read()
        assert arcade.server._lobby.call(lambda parts: len(parts.people)) == 0


@pytest.mark.parametrize(
    ("peer", "forwarded", "site", "caller"),
    [
        ("127.0.0.1", [f"1.1.1.1, {HALL}"], "", Caller(f"{HALL} outside", True)),
        ("10.0.0.5", ["1.1.1.1", f"::ffff:{HALL}"], "", Caller(f"{HALL} outside", True)),
        ("::1", [], "localhost", UNKNOWN),
        ("127.0.0.1", [f"{HALL}, junk"], "", UNKNOWN),
        ("127.0.0.1", ["10.0.0.5"], "", UNKNOWN),
        ("10.77.0.7", [HALL], "10.77.0.1:7373", Caller("10.77.0.7")),
        ("10.77.0.7", [HALL], "https://example.edu", UNKNOWN),
        ("8.8.8.8", [HALL], "10.77.0.1:7373", Caller("8.8.8.8 outside", True)),
        ("8.8.8.8", [], "10.77.0.1:7373", Caller("8.8.8.8 outside", True)),
    ],
)
def test_who_is_calling(peer, forwarded, site, caller):
    assert WayIn(Config(public_url=URL, trusted_proxies=("10.0.0.5",))).caller(peer, forwarded, [site]) == caller
    assert WayIn(Config()).caller(peer, forwarded, [site]) == Caller(peer)


def test_a_tunnel_is_guarded_from_before_it_has_an_address_until_it_has_ended(server):
    host = server.host()
    server.server.set_way_in("starting")
    assert server.turned_away() == "invitation" and server.host().id
    host.do(AllowPage("v" * 20))
    assert (
        server.server.config.host_secret.encode()
        in fetch(server.port, "POST", "/host/sign-in", {"secret": "v" * 20})[1]
    )
    server.server.set_way_in("starting", URL)
    assert server.server.public_link == ""
    server.server.set_way_in("up", URL)
    assert host.until(lambda mirror: mirror.public.link) == f"{URL}#{server.server.config.invitation}"
    server.server.set_way_in("off")
    host.until(lambda mirror: not mirror.public.link)
    assert server.player().id
    with websocket(server.port, host="localhost", **{"X-Forwarded-For": HALL}) as line:
        line.send(encode(Hello(1, "Eve")))
        assert json.loads(line.recv(PATIENCE))["code"] == "invitation"


@pytest.mark.parametrize("host", ["example.edu", "127.0.0.1:7373"])
@pytest.mark.parametrize("prefix", ["", "/arcade"])
def test_a_proxy_may_keep_or_change_the_host_and_the_path(arcade, host, prefix):
    secret = f"Bearer {arcade.server.config.host_secret}"
    assert fetch(arcade.port, "GET", f"{prefix}/", Host=host)[0] == 200
    for origin, status in (
        ("https://example.edu", 200),
        ("https://example.edu.evil.org", 403),
        ("https://example", 403),
    ):
        assert (
            fetch(arcade.port, "POST", f"{prefix}/host/look", Host=host, Origin=origin, Authorization=secret)[0]
            == status
        )
    with websocket(arcade.port, f"{prefix}/ws", host, Origin="https://example.edu") as line:
        line.send(encode(Knock(1, CODE)))
        assert arcade.server.config.identity in line.recv(PATIENCE)


def test_a_kept_place_outlasts_a_change_of_invitation(arcade):
    crowd = Crowd(arcade, 2, invitation=" ABC DEF ghj")
    crowd.quiz()
    crowd.seated()
    ann, bob = crowd.players
    assert ann.refusal(ChangeInvitation()) == "not_host"
    crowd.drop(ann)
    crowd.host.do(ChangeInvitation())
    assert arcade.turned_away(invitation=CODE) == "wrong_invitation"
    assert crowd.rejoin(ann).id == ann.id
    crowd.host.do(Eject(bob.id))
    assert arcade.turned_away(player=bob.id, secret=bob.mirror.welcome.secret, invitation=CODE) == "wrong_invitation"


def test_the_verbose_log_masks_the_invitation(arcade, caplog):
    caplog.set_level(logging.DEBUG, "lanarcade")
    arcade.player(invitation=CODE)
    assert "public_link" in caplog.text and CODE not in caplog.text


def test_one_guests_wrong_guesses_leave_the_hall_alone(arcade, no_refills):
    arcade.host().do(SetPassword("sesame"))
    with ExitStack() as stack:
        codes = [greeted(stack, arcade, HALL, password="no", device="eve")["code"] for _ in range(FREE_GUESSES + 1)]
        assert codes == ["wrong_password"] * FREE_GUESSES + ["too_many_guesses"]
        assert greeted(stack, arcade, HALL, password="sesame", device="ann")["type"] == "welcome"
    for _ in range(3 * FREE_GUESSES):
        assert arcade.turned_away(invitation="guess") == "wrong_invitation"
        assert arcade.turned_away(invitation=CODE, host_secret="guess") == "wrong_host_secret"
    assert arcade.host().id
    eve, ann = (arcade.player(name, invitation=CODE, password="sesame", device=name) for name in ("Eve", "Ann"))
    assert [eve.refusal(GiveName("123")) for _ in range(FREE_MISTAKES + 5)][-1] == "too_many_guesses"
    ann.do(GiveName("Ann Lee"))


@pytest.mark.parametrize(("addresses", "most"), [(1, guesses.HALL_GUESSES), (50, guesses.ALL_GUESSES)])
def test_making_up_devices_and_addresses_buys_only_so_many_guesses(no_refills, addresses, most):
    gate = Admission(Config(password="sesame"))

    def guess(number):
        with pytest.raises(Refusal) as caught:
            gate.check(
                Hello(1, "Eve", password="no", device=str(number)),
                set(),
                Caller(str(number % addresses), True),
                0,
                False,
            )
        return caught.value.code

    assert [guess(number) for number in range(most + 50)].count("wrong_password") == most
    gate.change_invitation()
    assert guess(-1) == "wrong_password"


def test_an_address_ban_spares_the_proxy_and_a_hall(arcade):
    host, unknown = arcade.host(), arcade.player(invitation=CODE)
    with ExitStack() as stack:
        ann, _, eve = (greeted(stack, arcade, address)["player"] for address in (HALL, HALL, "203.0.113.66"))
        assert [host.refusal(Eject(one, "address")) for one in (unknown.id, ann)] == ["shared_address"] * 2
        host.do(Eject(eve, "address"))
        assert greeted(stack, arcade, "203.0.113.66")["code"] == "banned"
        assert greeted(stack, arcade, HALL)["type"] == "welcome"


def test_a_hall_has_a_limit_of_its_own():
    way_in = WayIn(Config(public_url=URL, trusted_proxies=("10.0.0.5",)))
    assert min(way_in.connections_from(address, 128) for address in ("10.0.0.5", "8.8.8.8")) >= 1000
    assert way_in.connections_from("10.77.0.7", 128) == 128
    with (
        Arcade(public_url=URL, invitation=CODE, limits=Limits(per_address=1, per_hall=3)) as arcade,
        ExitStack() as stack,
    ):
        assert [greeted(stack, arcade, HALL).get("code") for _ in range(4)] == [None] * 3 + ["too_many"]
        assert greeted(stack, arcade, "203.0.113.66")["type"] == "welcome"


def test_idle_strangers_cannot_fill_the_server():
    limits = Limits(clients=3, hello_seconds=10 * PATIENCE)
    with Arcade(public_url=URL, invitation=CODE, limits=limits) as arcade, ExitStack() as stack:
        first = arcade.player("Ann", invitation=CODE)
        for _ in range(SPARE_CONNECTIONS + 5):
            stack.enter_context(websocket(arcade.port))
        assert arcade.player("Bo", invitation=CODE).id
        assert first.refusal(ChangeInvitation()) == "not_host"


def test_a_script_joins_by_the_link_and_is_back_after_a_cut(server):
    with Proxy(server.address) as tunnel:
        server.server.set_way_in("up", url := f"http://{tunnel.address}/arcade/")
        host = server.host()
        with pytest.raises(api.Disconnected, match="need an invitation"):
            api.connect(url)
        api.connect(url, invitation=server.server.config.invitation).close()
        with api.connect(server.server.public_link) as script:
            script.create("steal-share", rounds=3, bots=["always-steal"])
            script.ready()
            for turn in script.turns(api.StealShareView):
                if turn.view.round == 2:
                    tunnel.cut()
                    host.do(ChangeInvitation())
                    tunnel.restore()
                script.play(api.Choose(turn.view.round, "STEAL"))
            assert script.outcome.scores == (3, 3)


def test_a_secure_link_needs_a_certificate_that_is_vouched_for(tmp_path, monkeypatch):
    authority, both = trustme.CA(), str(tmp_path / "both.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(both)
    authority.cert_pem.write_to_path(str(tmp_path / "authority.pem"))
    with Arcade(tls=(both, both)) as arcade:
        arcade.server.set_way_in("up", f"https://{arcade.address}/")
        with pytest.raises(api.Disconnected, match="cannot be trusted"):
            api.connect(arcade.server.public_link)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        with api.connect(arcade.server.public_link) as script:
            assert script.quick_play("rps")


def test_an_address_can_be_checked_to_lead_here(arcade):
    url, secret = f"http://{arcade.address}/", arcade.server.config.host_secret
    assert why_not_here(url, secret) == ""
    assert "another LAN Arcade" in why_not_here(url, "other")
    assert "does not answer" in why_not_here(f"{url}elsewhere/", secret)


def test_the_console_joins_by_the_printed_link():
    with Proxy(None) as tunnel:
        flags = "127.0.0.1", "0", "--no-classic", "--pace", "0", "--public-url", f"http://{tunnel.address}/arcade"
        with running("lanarcade", "serve", *flags, stderr=subprocess.DEVNULL) as process:
            banner = list(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            tunnel.target = parse_address(banner[1])
            link = re.search(r"http://\S+/arcade/#\S+", "".join(banner))[0]
            assert re.search(rf"http://{tunnel.address}/arcade/host#\S+", "".join(banner))
            command = [sys.executable, "-m", "lanarcade", "console", link, "--game", "rps", "--bot", "--matches", "1"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as console, api.connect(link) as script:
                script.quick_play("rps")
                script.ready()
                for _ in script.turns(api.RpsView):
                    script.reply(0)
                assert script.outcome and console.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("text", "link", "port"),
    [
        (f" {URL}#{CODE} ", f"{URL}#{CODE}", 443),
        (f"Example.edu/arcade#{CODE}", f"{URL}#{CODE}", 443),
        ("https://example.edu", "https://example.edu/", 443),
        (f"http://[::1]:8080/#{CODE}", f"http://[::1]:8080/#{CODE}", 8080),
        ("http://den/arcade/", "http://den/arcade/", 80),
    ],
)
def test_public_links_as_people_write_them(text, link, port):
    assert parse_address(text) == parse_address(str(parse_address(text))) == (link, port)


@pytest.mark.parametrize("host", ["den", "den.local", "192.168.1.20"])
@pytest.mark.parametrize("text", ["http://{}/", "https://{}", "https://{}:7373/", "http://{}:7373/host#ab-cd", "{}/"])
def test_the_servers_own_page_is_no_public_link(text, host):
    assert parse_address(text.format(host)) == (host, 7373)


@pytest.mark.parametrize("pasted", [f"{CODE}.", "abc%20def%20ghj", f"{CODE}%E2%80%9D", f"{CODE}%3E", f"{URL}%23{CODE}"])
def test_an_invitation_is_taken_as_a_browser_passes_it_on(arcade, pasted):
    assert arcade.player(invitation=pasted).id


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "example.edu",
            "ftp://den/",
            "https://",
            "https://den:x/",
            "https://den:0/",
            "https://a b/",
            "https://1.2.3/",
        ),
        *(
            "https://me@den/",
            "https://den/?a",
            "https://den/#a",
            "https://den/a b",
            "https://den/../",
            "https://den/host",
        ),
        *("https://den//", "https://dén/", "https://d\nen/", "https://[::1/"),
    ],
)
def test_what_is_no_public_address(text):
    with pytest.raises(ValueError, match=r"example\.edu/arcade/"):
        checked_public_url(text)
