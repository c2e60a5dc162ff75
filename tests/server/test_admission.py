"""Who gets in, on every route."""

import logging
import ssl

import pytest

from lanarcade.engine.refusal import Refusal
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol import requests
from lanarcade.protocol.messages import HouseRules, Notice, Pong
from lanarcade.protocol.messages import ServerId as DoorMessage
from lanarcade.protocol.requests import ClaimHost, Eject, Hello, Knock, LockDoor, Pardon, Ping, Request, SetPassword
from lanarcade.server.classic_protocols import CLASSIC
from lanarcade.server.config import Config, Limits
from lanarcade.server.people import admission as admission
from lanarcade.server.people import rate_limiter
from lanarcade.server.way_in import Caller
from tests.support import Arcade, Client

HOST_ONLY = [kind for kind in Request.__subclasses__() if kind.host_only]


def admissions(caplog):
    return sum("connected from" in message for message in caplog.messages)


@pytest.mark.parametrize(
    ("rule", "password", "code"),
    [
        ("password", "", "password"),
        ("password", "open sesamE", "wrong_password"),
        ("lock", "", "locked"),
        ("ban", "", "banned"),
    ],
)
def test_a_rule_keeps_newcomers_out_until_it_is_lifted(route, caplog, rule, password, code):
    with route.open() as arcade:
        host, rogue = arcade.host(), arcade.player("Rogue")
        impose, lift = {
            "password": (SetPassword("open sesame"), SetPassword("")),
            "lock": (LockDoor(), LockDoor(False)),
            "ban": (Eject(rogue.id, "address"), Pardon()),
        }[rule]
        hello = Hello(1, "Eve", password=password)
        host.do(impose)
        assert route.visit(arcade, hello) == route.telling(code)
        assert admissions(caplog) == 2
        host.do(lift)
        assert route.visit(arcade, hello) == []
        assert admissions(caplog) == 3


@pytest.mark.parametrize("secret", ["", "forged"])
def test_a_forged_secret_takes_nobody_s_seat(route, secret):
    with route.open() as arcade:
        ann, bob = arcade.match("steal-share", rounds=1)
        assert route.visit(arcade, Hello(1, "Ann", player=ann.id, secret=secret)) == route.telling("bad_secret")
        ann.play(Choose(1, "STEAL"))
        bob.play(Choose(1, "SHARE"))
        assert ann.outcome().scores == (5, 0)


def test_a_forged_host_secret_makes_no_host(route):
    with route.open() as arcade:
        host = arcade.host()
        codes = route.visit(arcade, Hello(1, "Host", host_secret="forged"), LockDoor())
        assert codes == route.telling("wrong_host_secret")
        codes = route.visit(arcade, Hello(1, "Host"), ClaimHost(""), ClaimHost("forged"), LockDoor())
        assert codes == route.telling("wrong_host_secret", "wrong_host_secret", "not_host")
        host.do(Ping())
        assert host.received(HouseRules) == [HouseRules(host=True)]


def test_every_host_command_from_a_guest_is_refused(route):
    with route.open() as arcade:
        host = arcade.host()
        host.do(Eject(arcade.player("Rogue").id, "id"))  # Something for a pardon to undo.
        ann, _ = arcade.match("steal-share", rounds=1)
        values = {"player": ann.id, "name": "Fool", "password": "mine", "table": ann.table.table}
        values |= {
            "playlist": ("rps",),
            "action": "finish",
            "kind": "party",
            "correct": (0,),
            "pupil": "x",
            "mark": 1,
            "lesson": "trust",
            "pack": "Science",
            "question": 1,
            "text": "x",
            "secret": "s" * 20,
            "key": "1",
            "regular": "x",
            "event": "x",
        }
        commands = [kind(**{key: values[key] for key in values if key in kind.__struct_fields__}) for kind in HOST_ONLY]
        commands[HOST_ONLY.index(requests.SteerRace)] = requests.SteerRace("open")
        assert {requests.Eject, requests.Nudge} < set(HOST_ONLY)
        assert route.visit(arcade, Hello(1, "Host"), *commands) == route.telling(*["not_host"] * len(commands))
        ann.play(Choose(1, "SHARE"))
        ann.do(requests.Chat("Still here"))
        assert (ann.mirror.house, ann.received(Notice)) == (HouseRules(bans=1), [])


def test_a_password_or_tls_shuts_the_classic_ports(certificate):
    for guard, opened in ({}, set(CLASSIC)), ({"password": "x"}, set()), ({"tls": certificate[0]}, set()):
        with Arcade(classic=dict.fromkeys(CLASSIC, 0), **guard) as arcade:
            assert set(arcade.server.classic_ports) == opened


def test_a_kept_seat_and_the_host_need_no_password(open_arcade):
    arcade = open_arcade(password="sésame")
    ann = arcade.player(password="sésame")
    ann.do(requests.Create("steal-share"))
    arcade.host().do(SetPassword("another"))
    assert arcade.turned_away(password="sésame") == "wrong_password"
    assert arcade.rejoin(ann).until(lambda mirror: mirror.table).table == ann.table.table


def test_guesses_at_the_password_and_the_host_secret_share_one_limit(open_arcade, no_refills):
    arcade = open_arcade(password="right")
    ann = arcade.player(password="right")
    codes = [arcade.turned_away(password=f"guess {number}") for number in range(admission.FREE_GUESSES - 1)]
    assert (set(codes), ann.refusal(ClaimHost("guess"))) == ({"wrong_password"}, "wrong_host_secret")
    secret = arcade.server.config.host_secret
    assert arcade.turned_away(password="right") == "too_many_guesses"
    assert arcade.turned_away(host_secret=secret) == ann.refusal(ClaimHost(secret)) == "too_many_guesses"


def test_guesses_are_counted_by_address_and_earned_back_one_at_a_time(monkeypatch):
    now = 100.0
    monkeypatch.setattr(rate_limiter, "time", type("Clock", (), {"monotonic": lambda: now}))
    gate = admission.Admission(Config(host_secret="right"))

    def guesses(address, count):
        codes = []
        for _ in range(count):
            with pytest.raises(Refusal) as caught:
                gate.check_host("wrong", Caller(address))
            codes.append(caught.value.code)
        return codes.count("wrong_host_secret")

    assert guesses("one", 20) == guesses("other", 20) == admission.FREE_GUESSES
    now += admission.GUESS_SECONDS
    assert guesses("one", 20) == 1


def test_a_knock_is_answered_without_the_password(open_arcade):
    arcade = open_arcade(password="right")
    client = arcade.connect()
    client.send(Knock(1))
    assert client.expect(DoorMessage).identity == arcade.server.config.identity
    assert client.hello("Ann", password="right").id


def test_a_tls_port_turns_plain_text_and_broken_handshakes_away(certificate):
    files, trust = certificate
    with Arcade(tls=files, limits=Limits(hello_seconds=3600)) as arcade:
        assert arcade.turned_away() == "tls"
        broken = arcade.connect()
        broken.send(b"\x16\x03\x01\x00\x04junk")
        while broken.socket.recv(65536):
            pass
        ann = Client(arcade.port, trust).hello("Ann")
        ann.do(Ping())
        ann.drop()


def test_a_crowded_address_is_told_so(open_arcade, monkeypatch):
    monkeypatch.setattr("lanarcade.server.way_in.is_loopback", lambda _: False)
    arcade = open_arcade(limits=Limits(per_address=1))
    arcade.player()
    assert arcade.turned_away() == "too_many"


def test_a_tls_port_with_no_room_says_nothing_in_plain_text(certificate, monkeypatch):
    """A client that has trusted the server would take plain text for an impostor's."""
    monkeypatch.setattr("lanarcade.server.net.acceptor.SPARE_CONNECTIONS", 0)
    files, trust = certificate
    with Arcade(tls=files, limits=Limits(clients=0)) as arcade, pytest.raises(ssl.SSLError, match="ALERT"):
        Client(arcade.port, trust)


def test_the_verbose_log_masks_passwords_and_secrets(caplog):
    caplog.set_level(logging.DEBUG, "lanarcade")
    with Arcade(password="first-word") as arcade:
        secret = arcade.server.config.host_secret
        ann = arcade.rejoin(arcade.player(password="first-word"))
        ann.do(ClaimHost(secret))
        arcade.host().do(SetPassword("second-word"))
        arcade.turned_away(password="near-miss")
        ann.send(b'{"type":"set_password","password":["misshapen"]}\n')
        ann.do(Ping())
        assert ann.received(Pong)
    assert all(f'"{field}":"***"' in caplog.text for field in ("password", "secret", "host_secret"))
    hidden = ("first-word", "second-word", "near-miss", "misshapen", secret, ann.mirror.welcome.secret)
    assert [word for word in hidden if word in caplog.text] == []


def test_no_library_logs_a_secret_on_any_route(route, caplog):
    caplog.set_level(logging.DEBUG, "lanarcade")
    caplog.set_level(logging.DEBUG)
    with route.open() as arcade:
        route.visit(arcade, Hello(1, "Eve", password="hush"))
    ours = [record for record in caplog.records if record.name != "websockets.client"]
    assert any(record.name == "lanarcade.wire" for record in ours)
    assert not any("hush" in record.getMessage() or record.name.startswith("websockets") for record in ours)
