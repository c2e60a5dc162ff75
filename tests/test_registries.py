"""Every game is wherever docs/adding-a-game.md says that it must be."""

import re
from configparser import ConfigParser
from pathlib import Path

import pytest

from lanarcade import api
from lanarcade.bots.catalogue import BOTS
from lanarcade.client.art import has_sprite
from lanarcade.client.games.registry import SCENES
from lanarcade.console.registry import NARRATORS
from lanarcade.games.catalogue import GAMES, make_options
from lanarcade.games.rules import Entrant, Setup
from lanarcade.quiz.shelf import built_in
from lanarcade.records.moves import MOVES
from tests.records.plays import PLAYS
from tests.server.test_simulation import OPTIONS

ROOT = Path(__file__).parents[1]
PAGE = "lanarcade/web/page/games/registry.js"
GUIDE = "See docs/adding-a-game.md."
REGISTRIES = {
    "BOTS in lanarcade/bots/catalogue.py": BOTS,
    "SCENES in client/games/registry.py": SCENES,
    "NARRATORS in lanarcade/console/registry.py": NARRATORS,
    "MOVES in lanarcade/records/moves.py": MOVES,
    f"SCENES in {PAGE}": re.findall(r'^\s+"?([\w-]+)"?: \w+,', (ROOT / PAGE).read_text(encoding="utf-8"), re.MULTILINE),
    "PLAYS in tests/records/plays.py": PLAYS,
    "OPTIONS in tests/server/test_simulation.py": OPTIONS,
}
every_game = pytest.mark.parametrize("name", GAMES)


@pytest.mark.parametrize("registry", REGISTRIES)
def test_each_registry_has_every_game_and_no_other(registry):
    listed = set(REGISTRIES[registry])
    assert not (lacking := set(GAMES) - listed), f"{registry} lacks {lacking}. {GUIDE}"
    assert not (lacking := listed - set(GAMES)), f"_ALL in lanarcade/games/catalogue.py lacks {lacking}. {GUIDE}"


@every_game
def test_a_game_and_its_bots_have_sprites(name):
    wanted = [f"game.{name}", f"badge.{name}", *(f"{kind.avatar}.idle" for kind in BOTS.get(name, ()))]
    lacking = [sprite for sprite in wanted if not has_sprite(sprite)]
    assert not lacking, f"assets/sprites lacks {lacking}. {GUIDE}"


@every_game
def test_a_games_package_is_installed(name):
    config = ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    package = GAMES[name].__module__.rpartition(".")[0]
    assert package in config["options"]["packages"].split(), f"packages in setup.cfg lacks {package}. {GUIDE}"


@every_game
def test_the_api_knows_when_a_move_is_wanted(name):
    rules = GAMES[name]
    game = rules(make_options(rules, {}, built_in()), Setup((Entrant(),) * 2, 1, library=built_in()), 0)
    while not any(api._wants(game.view(seat), seat) for seat in game.present):
        assert not game.outcome, f"_wants in lanarcade/api.py lacks {name}. {GUIDE}"
        game.expire(game.deadline)
