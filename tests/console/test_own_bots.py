"""Strategy files, and the guide to them."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Ready
from tests.support import PATIENCE, Arcade

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "bots.md").read_text("utf-8")


def test_the_guide_works_as_printed(server, console, tmp_path, monkeypatch):
    [source] = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    assert source == (ROOT / "examples" / "my_bot.py").read_text()
    (tmp_path / "my_bot.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    lines = "\n".join(re.findall(r"```sh\n(.*?)\n```", GUIDE, re.DOTALL)).splitlines()
    # The last names a friend's server, so it is not run here. The tests of live events cover its flag.
    *tournaments, serve, mine, theirs, event = (shlex.split(line, comments=True) for line in lines)
    assert len(tournaments) == 3
    assert all((ROOT / command[0]).is_file() for command in (*tournaments, serve, mine, theirs, event))
    for tournament in tournaments:
        command = [sys.executable, "-m", "lanarcade", *tournament[1:]]
        table = subprocess.run(command, capture_output=True, timeout=2 * PATIENCE, check=True).stdout
        assert b"my_bot" in table and b"isqualified" not in table
    assert mine[1] == theirs[1] == "console"
    console(server, *mine[2:]).shows("Waiting for an opponent.")
    joss = console(server, *theirs[2:])
    assert joss.ending() == (0, "")
    assert re.search(r"\. my_bot: \d+ coins\n", joss.text)


@pytest.mark.parametrize(
    ("slip", "cause"), [("1 / 0", "ZeroDivisionError: division by zero"), ("'maybe'", "returned 'maybe'")]
)
def test_a_fault_is_named_and_the_seat_given_up(console, tmp_path, slip, cause):
    file = tmp_path / "sly.py"
    file.write_text(f"def strategy(history, rng):\n    if history.mine:\n        return {slip}\n    return 'STEAL'\n")
    with Arcade(defaults={"steal-share": {"rounds": 3}}) as server:
        [rival] = server.table("steal-share", 1)
        rival.do(Ready())
        sly = console(server, "--bot", file)
        rival.sees(lambda view: view.committed[1])
        rival.play(Choose(1, "SHARE"))
        status, error = sly.ending()
        assert status == 1
        assert error.startswith(f"lanarcade console: sly.py, line 3: {cause}") and error.count("\n") == 1
        assert rival.sees(lambda view: view.gone == (1,) and view.scores == (0, 5))


def test_a_file_that_cannot_play_never_connects(server, console, tmp_path):
    (tmp_path / "typo.py").write_text("\ndef strategy(history, rng)\n")
    attempts = {
        "typo.py, line 2: SyntaxError": console(server, "--bot", tmp_path / "typo.py"),
        "absent.py: cannot be read": console(server, "--bot", tmp_path / "absent.py"),
        "A bot file plays Steal or Share": console(server, "--game", "rps", "--bot", tmp_path / "typo.py"),
    }
    for words, attempt in attempts.items():
        status, error = attempt.ending()
        assert (status, attempt.text) == (1, "")
        assert words in error
