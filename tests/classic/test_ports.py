import socket

import pytest

from lanarcade.games.deny_conquer.classic import DenyConquerTranslator
from lanarcade.protocol.requests import QuickPlay
from lanarcade.server.classic_protocols import CLASSIC
from lanarcade.server.config import Limits
from lanarcade.server.people.people import unique_name
from tests.classic import test_deny_conquer as deny_conquer
from tests.classic import test_steal_share as steal_share
from tests.classic import test_three as three
from tests.classic.terminal import ClassicArcade, Terminal, frame, handshake
from tests.ports import spare_port

LINE_GAMES = ["steal-share", "deny-conquer", "trivia"]
PATIENT = Limits(settle_seconds=600, seat_seconds=0)  # Nobody stays long enough to be seated just for connecting.


def test_the_usual_ports():
    ports = {game: protocol.port for game, protocol in CLASSIC.items()}
    assert ports == {"steal-share": 8080, "deny-conquer": 7070, "trivia": 8000, "three": 8080}


def test_several_matches_of_two_games_and_the_native_protocol_share_one_port():
    port, defaults = spare_port(), {"steal-share": {"rounds": 1}}
    with ClassicArcade(port=port, classic={"steal-share": port, "three": port}, defaults=defaults) as arcade:
        assert arcade.server.classic_ports == {"steal-share": arcade.port, "three": arcade.port}
        duels = [steal_share.starts(steal_share.ready(arcade), steal_share.ready(arcade), rounds=1) for _ in range(3)]
        chains = [three.pair(arcade) for _ in range(3)]
        arcade.player().until(lambda mirror: sum(table.running for table in mirror.lobby.tables) == 6)
        for number, (ann, bob), (opener, other) in zip((2, 3, 4), duels, chains, strict=True):
            ann.say("STEAL")
            opener.say(three.move(number, 0))
            bob.say("SHARE")
            other.hears(three.relayed(number, 0))
            other.say(three.move(1, 3 - number))
            ann.hears("RESULT:STEAL:SHARE:5:0", "GAME_OVER")
            other.hears(three.WIN)


def test_a_port_in_use_is_only_a_warning():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        classic = {"trivia": taken.getsockname()[1], "three": 0}
        with ClassicArcade(classic=classic) as arcade:
            assert list(arcade.server.classic_ports) == ["three"]
            assert "in use" in arcade.server.warnings[0]


@pytest.mark.parametrize(
    ("game", "data"),
    [
        ("deny-conquer", handshake()),
        ("trivia", b'POST / HTTP/1.1\r\n\r\n{"type":"name","name":"Page"}\n'),
        ("three", handshake(more="Origin: http://elsewhere.test\r\n")),
        *((game, b"x" * 20_000) for game in LINE_GAMES),
    ],
    ids=range(6),
)
def test_these_are_just_closed(game, data):
    with ClassicArcade(limits=PATIENT) as arcade:
        terminal = arcade.dial(game, Terminal)
        terminal.send(data)
        terminal.ends()


@pytest.mark.parametrize(
    ("data", "status"), [(handshake("/other"), b"404"), (handshake(more="Origin: http://localhost\r\n"), b"101")]
)
def test_http_on_the_shared_port(arcade, data, status):
    terminal = arcade.dial("three", Terminal)
    terminal.send(data)
    assert terminal.file.readline().split()[1] == status


@pytest.mark.parametrize("game", CLASSIC)
def test_a_client_that_is_not_admitted_is_just_closed(game):
    with ClassicArcade(limits=Limits(clients=1)) as arcade:
        native = arcade.player()
        terminal = arcade.dial(game)
        terminal.say("READY_STATE:true")
        terminal.ends()
        native.send(b'{"type":"goodbye"}\n')
        native.last_word()


@pytest.mark.parametrize("game", CLASSIC)
def test_a_client_that_leaves_at_once_is_never_seated(game):
    with ClassicArcade(limits=PATIENT) as arcade:
        native = arcade.player()
        native.do(QuickPlay(game))
        seen = len(native.messages)
        terminal = arcade.dial(game)
        terminal.socket.shutdown(socket.SHUT_WR)
        terminal.ends()
        assert native.refusal(QuickPlay(game)) == "at_a_table"
        assert len(native.messages) == seen + 1


def test_bad_input_on_every_port_disturbs_no_match(arcade, monkeypatch):
    monkeypatch.setattr(DenyConquerTranslator, "wake_seconds", 0.001)
    ann, bob = steal_share.starts(steal_share.ready(arcade), steal_share.ready(arcade))
    opener, other = three.pair(arcade)
    red, blue = deny_conquer.sit(arcade, "Red", "Blue")
    for game in LINE_GAMES:
        for data in (
            bytes(range(256)),
            b"READY_STATE:tr",
            b"x" * 20_000,
            b"[" * 9000 + b"\n",
            b"GET /x",
            b"PUT \r\n\r\n",
        ):
            terminal = arcade.dial(game)
            terminal.send(data)
            terminal.drop()
    for data in (b"\xff" * 40, frame(b"\xff\xfe"), frame(b"x" * 20_000), frame(b"half")[:-2]):
        terminal = arcade.dial("three")
        terminal.send(data)
        terminal.drop()
    ann.say("STEAL")
    bob.say("STEAL")
    ann.hears("RESULT:STEAL:STEAL:1:1")
    opener.say(three.move(56, 0))
    other.hears(three.relayed(56, 0))
    deny_conquer.claim(red, "Red", [9], [red, blue])


def test_a_crowd_of_guests_is_numbered_in_a_few_tries_each():
    class Taken(set):
        tries = 0

        def __contains__(self, name):
            self.tries += 1
            return super().__contains__(name)

    taken = Taken()
    for _ in range(2000):
        taken.add(unique_name("Guest", taken).casefold())
    assert len(taken) == 2000
    assert taken.tries < 2000 * 25
