import shutil
import textwrap
from contextlib import ExitStack
from pathlib import Path

import pytest

from lanarcade.addons.loading import all_games
from tests.support import Arcade

EXAMPLE = Path(__file__).parents[2] / "examples" / "games" / "two_thirds.py"
HEAD = """from lanarcade.gamekit import *
class Mine(Game):
    name, title = "mine", "Mine"
    def play(self):
"""


def game_file(body):
    """Its first line is line 5 of the file."""
    return HEAD + textwrap.indent(textwrap.dedent(body).strip("\n"), " " * 8) + "\n"


def install(home, **files):
    (home / "games").mkdir(parents=True, exist_ok=True)
    shutil.copy(EXAMPLE, home / "games")
    for name, source in files.items():
        (home / "games" / f"{name}.py").write_text(source, encoding="utf-8")


@pytest.fixture
def serve(home, monkeypatch):
    """Opens a server with the example game and these files. Its `problems` are what it reported."""
    for limit in ("LOAD_SECONDS", "STEP_SECONDS"):  # They are by the wall clock, which a busy machine can use up.
        monkeypatch.setattr(f"lanarcade.addons.addon.{limit}", 60)
    with ExitStack() as stack:

        def serve(files=(), **overrides):
            install(home, **dict(files))
            games = stack.enter_context(all_games((problems := []).append))
            arcade = stack.enter_context(Arcade(games=games, **overrides))
            arcade.problems, arcade.games = problems, games
            return arcade

        yield serve
