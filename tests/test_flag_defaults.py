"""A flag changes what it names when it is given, and nothing when it is not."""

import pytest
from msgspec.structs import asdict

from lanarcade.games.built_in import GAMES
from lanarcade.protocol.messages import Catalogue
from lanarcade.protocol.requests import Create
from tests.support import Client
from tests.test_cli import banner, running


def offered(client):
    """The options with which each game and each event starts."""
    catalogue = client.expect(Catalogue)
    return {one.name: one.defaults for one in catalogue.games}, catalogue.events


@pytest.fixture
def started_with():
    clients = []

    def start(*flags):
        with running("lanarcade", "serve", "127.0.0.1", "0", *flags, "--no-classic") as process:
            clients.append(ann := Client(banner(process)[0]).hello("Ann"))
            ann.do(Create("heist"))
            return *offered(ann), ann.table.options

    yield start
    for client in clients:
        client.drop()


def test_with_no_flags_every_game_and_event_has_its_own_options(started_with, server):
    games, events, heist = started_with()
    assert games == {name: asdict(game.options_type()) for name, game in GAMES.items()}
    assert [games[name]["move_time"] for name in ("heist", "vault")] == [8, 45]
    assert events == offered(server.player())[1]
    assert heist["move_time"] == 8


@pytest.mark.parametrize(
    ("flags", "move_time", "game", "its_options"),
    [
        (("0", "--move-timeout", "30"), 30, "rps", {"queue": 0}),
        (("--trivia-players", "5", "--move-timeout", "2.5"), 2.5, "trivia", {"seats": 5}),
    ],
)
def test_a_flag_that_is_given_changes_its_option_alone(started_with, flags, move_time, game, its_options):
    expected = {name: asdict(one.options_type()) for name, one in GAMES.items()}
    for options in expected.values():
        if "move_time" in options:
            options["move_time"] = move_time
    expected[game] |= its_options
    assert started_with(*flags)[0] == expected
