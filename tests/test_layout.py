"""A game is one folder, and the wire does not depend on what its classes are called."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from lanarcade.client.gfx.art import has_sprite
from lanarcade.engine.model import GameEvent, Move, View
from lanarcade.games.built_in import GAMES
from lanarcade.games.folders import game_folders
from lanarcade.protocol.messages import Message
from lanarcade.protocol.requests import Request

ROOT = Path(__file__).parents[1]


def test_each_folder_is_named_for_its_game():
    assert {folder.name.replace("_", "-") for folder in game_folders()} == set(GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_and_its_bots_have_sprites(name):
    wanted = [f"game.{name}", f"badge.{name}", *(f"{kind.avatar}.idle" for kind in GAMES[name].bots)]
    assert [sprite for sprite in wanted if not has_sprite(sprite)] == []


def test_little_outside_its_folder_names_a_game():
    files = (path for top in ("lanarcade", "client") for path in (ROOT / top).rglob("*"))
    source = (path for path in files if path.suffix in (".py", ".js", ".css") and path.parent.name != "rps")
    naming = {path.name for path in source if re.search(r"(?i)\brps|rock.?paper", path.read_text(encoding="utf-8"))}
    assert naming == {"api.py", "serve.py"}


def test_a_server_loads_neither_the_window_nor_what_it_may_never_need():
    script = "import sys, lanarcade.cli.serve, lanarcade.server.child_main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "lanarcade.games.rps.rules" in loaded
    assert [name for name in loaded if re.search(r"pygame|\.window|arcade\.client", name)] == []
    assert {"asyncio", "babel", "PIL", "rich", "openpyxl", "lanarcade.quiz.numbered"}.isdisjoint(loaded)


@pytest.mark.parametrize("base", [Message, Request, Move, GameEvent, View])
def test_every_wire_type_has_a_tag_of_its_own(base):
    """Without one, msgspec would use the name of the class."""
    assert [kind for kind in base.__subclasses__() if not re.fullmatch("[a-z_]+", kind.__struct_config__.tag)] == []


def test_the_title_screen_loads_no_games_rules():
    script = "import sys, lanarcade.client.main, lanarcade.client.screens.title; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "lanarcade.client.ui.app" in loaded
    assert [name for name in loaded if name.endswith(".rules")] == []
