"""The server answers HTTP only under its own names, on every route."""

import socket
import ssl
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import trustme

from lanarcade.cli.main import main
from lanarcade.client.main import main as window_main
from lanarcade.discovery.announcer import Announcer
from lanarcade.protocol.address import Address
from lanarcade.protocol.http import MALFORMED
from lanarcade.server.classic_protocols import CLASSIC
from lanarcade.web.release import this_release
from tests.server.test_web import UPGRADE, exchange, fetch
from tests.support import PATIENCE, Arcade, eventually
from tests.test_cli import banner, running

OURS = [
    *("127.0.0.1", "192.0.2.7:7373", "[::1]", "[2001:DB8::7]:7373", "localhost", "LocalHost.:80"),
    *("myhost", "MYHOST:7373", "myhost.local", "myhost.local.:7373", "myhost.school.example"),
    *("arcade.example", "Arcade.Example.:443", "a.club.example"),
]
OTHERS = [
    *("evil.example", "evil.example:7373", "myhost.evil.example", "myhost.local.evil.example", "evilmyhost"),
    *("localhost.evil.example", "127.0.0.1.evil.example", "evil.myhost", "other.local", "school.example"),
    *("www.arcade.example", "club.example", "a.b.club.example", "evilclub.example", "1.2.3", "local"),
]
UNSOUND = [
    *(
        [],
        [""],
        ["."],
        [":7373"],
        ["::1"],
        ["[::1"],
        ["[myhost]"],
        ["[::1].evil.example"],
        ["myhost.."],
        ["*.club.example"],
    ),
    *(["myhost:80:80"], ["myhost:evil.example"], ["evil.example@myhost"], ["myhost, evil.example"], ["myhöst"]),
    *(["<script>alert(1)</script>"], ["--password"], ["evil.example;reboot"], ["a" * 5000]),
    *(["myhost", "evil.example"], ["evil.example", "myhost"], ["myhost", "myhost"]),
]


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "MyHost.school.example")


def certificate_for(folder, *names, **fields):
    issued = trustme.CA().issue_cert(*names, **fields)
    issued.private_key_and_cert_chain_pem.write_to_path(path := str(folder / "both.pem"))
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trust.check_hostname, trust.verify_mode = False, ssl.CERT_NONE
    return (path, path), trust


ROUTES = {
    "the page": ("GET /", (), 200),
    "a script": (f"GET {min(this_release().files)}", (), 200),
    "the host's page": ("GET /host", (), 200),
    "nothing": ("GET /nothing", (), 404),
    "another method": ("PUT /", (), 400),
    "the host's request": ("POST /host/state", (), 401),
    "the WebSocket": ("GET /ws", UPGRADE, 101),
}


def check_route(arcade, line, headers, usual, tls=None):
    def ask(*hosts):
        origin = [f"Origin: http://{host}" for host in hosts[:1]]
        lines = [f"{line} HTTP/1.1", *(f"hOsT: {host}" for host in hosts), *origin, *headers, "", ""]
        return exchange(arcade, "\r\n".join(lines).encode(), tls)

    assert {host: ask(host).status for host in OURS} == dict.fromkeys(OURS, usual)
    for host in OTHERS:
        refused = ask(host)
        assert refused.status == 403, host
        assert f"--allow-host {host.partition(':')[0]}<" in refused.body.decode()
    for hosts in UNSOUND:
        refused = ask(*hosts)
        assert (refused.status, refused.body) == (400, MALFORMED.body), hosts


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("way", ["plain", "TLS", "plain to TLS"])
def test_every_route_answers_to_the_servers_names_alone(tmp_path, route, way):
    files, trust = certificate_for(tmp_path, "127.0.0.1")
    line, headers, usual = ROUTES[route]
    with Arcade(allowed_hosts=("ARCADE.example.", "*.club.example"), tls=None if way == "plain" else files) as arcade:
        check_route(arcade, line, headers, 307 if way == "plain to TLS" else usual, trust if way == "TLS" else None)


@pytest.mark.parametrize("game", [game for game, protocol in CLASSIC.items() if protocol.path])
def test_a_classic_websocket_does_too(game):
    with Arcade(allowed_hosts=("arcade.example", "*.club.example"), classic={game: 0}) as arcade:
        port = SimpleNamespace(address=Address("127.0.0.1", arcade.server.classic_ports[game]))
        check_route(port, f"GET {CLASSIC[game].path}", UPGRADE, 101)


@pytest.mark.parametrize(
    ("listed", "answered"),
    [
        (("Den.example", "*.den.example"), {"den.example", "a.den.example"}),
        (("*.den.example",), {"a.den.example"}),
        (("127.0.0.1",), {"common.example"}),
    ],
)
def test_the_certificates_names_are_the_servers(tmp_path, listed, answered):
    files, trust = certificate_for(tmp_path, *listed, common_name="common.example")
    names = ("den.example", "a.den.example", "a.b.den.example", "den.example.evil.example", "common.example")
    with Arcade(tls=files) as arcade:
        assert {name for name in names if fetch(arcade, "/", host=name, tls=trust).status == 200} == answered


def test_the_announced_name_is_known_at_once_and_the_full_name_when_a_slow_lookup_ends(monkeypatch):
    answered, announcers = threading.Event(), []

    def announcer(*arguments):
        announcers.append(Announcer(*arguments))
        return announcers[0]

    # The server stays on loopback and announces nothing, but believes that it is on a network.
    monkeypatch.setattr("lanarcade.server.server.is_loopback", lambda _: False)
    monkeypatch.setattr("lanarcade.discovery.announcer.MdnsThread", lambda *_: Mock())
    monkeypatch.setattr("lanarcade.discovery.announcer.Announcer", announcer)
    monkeypatch.setattr(socket, "getfqdn", lambda: answered.wait(PATIENCE) and "PC7.lab.example")
    with Arcade(announce=True) as arcade:
        assert fetch(arcade, "/", host=announcers[0].host_name).status == 200
        assert fetch(arcade, "/", host="pc7.lab.example").status == 403
        answered.set()
        eventually(lambda: fetch(arcade, "/", host="pc7.lab.example").status == 200)


def test_the_flag_may_be_repeated():
    flags = ("--allow-host", "one.example", "--allow-host", "Two.example.", "--no-classic")
    with running("lanarcade", "serve", "127.0.0.1", "0", *flags) as process:
        served = SimpleNamespace(address=Address("127.0.0.1", banner(process)[0]))
        statuses = [fetch(served, "/", host=f"{name}.example").status for name in ("one", "two", "three")]
    assert statuses == [200, 200, 403]


def test_the_window_hands_the_flag_to_its_server(monkeypatch):
    configs = []
    monkeypatch.setattr("lanarcade.client.screens.title.Title._visit", lambda _, config: configs.append(config))
    monkeypatch.setattr("lanarcade.client.ui.app.App.run", lambda app: app.screens[0].widgets()[0].action())
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("lanarcade.client.main.start_logging", lambda _: None)
    assert window_main(["--allow-host", "one.example", "--allow-host", "two.example"]) == 0
    assert [config.allowed_hosts for config in configs] == [("one.example", "two.example")]


@pytest.mark.parametrize("name", ["", "*", "*.", "http://den.example", "den.example:7373", "a,b", "a.*.b", "dén"])
def test_a_flag_that_no_request_could_match_is_refused(name, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "127.0.0.1", "0", "--allow-host", name])
    assert "is not a name alone" in capsys.readouterr().err
