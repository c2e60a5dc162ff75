"""The first release, installed from git, against this server and these records."""

import csv
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lanarcade.records.database import append, read_matches, records_file
from lanarcade.records.schema import FORMAT, MIGRATIONS
from lanarcade.reports.files import save_report
from tests.records.support import install_format_1, record

RELEASE = "3e73283"
ROOT = Path(__file__).parents[2]
GAMES = ("steal-share", "deny-conquer", "trivia", "rps", "three")
# The release's own window test driver, on the release's own window.
WINDOW = """
import sys
from random import Random
from lanarcade.bots.catalogue import find_bot
from lanarcade.protocol.requests import Create, Play
from lanarcade.quiz.shelf import built_in
from tests.window.driver import Driver, LobbyScreen, MatchScreen
with Driver() as window:
    window.dial(sys.argv[1])
    window.reaches(LobbyScreen)
    for game in window.mirror.games:
        session = window.top.visit.session
        options = {"steal-share": {"rounds": 3}, "deny-conquer": {"size": 4}}.get(game, {})
        session.send(Create(game, options, ("",)))
        window.click("ready")
        window.reaches(MatchScreen)
        bot, seen = find_bot(game).hire(0, built_in()), None
        while not (match := window.mirror.match).outcome:
            if match.view is not seen and (plan := bot.plan(seen := match.view, match.seat)):
                session.send(Play(plan.move), lambda _: None)
            window.app.turn()
        window.click("LEAVE TABLE")
        window.reaches(LobbyScreen)
        print(game, match.outcome.forfeits)
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Runs Python with the release first on its path, in a folder that holds the release's tests and examples."""
    if subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT, capture_output=True).returncode:
        pytest.skip("The release is not in this checkout's history.")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "--output", folder / "source.tar", RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(folder / "source.tar", folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "installed", folder / "source"], check=True)
    for kept in ("tests", "examples"):
        shutil.move(folder / "source" / kept, folder / "installed")

    def run(*arguments, typed=None):
        options = {"cwd": folder / "installed", "env": os.environ | {"PYTHONPATH": str(folder / "installed")}}
        done = subprocess.run([sys.executable, *arguments], input=typed, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(folder) in run("-c", "import lanarcade.client.app as it; print(it.__file__)")
    return run


def test_its_window_console_and_scripts_play_all_five_games(release, server):
    address = str(server.address)
    assert release("-c", WINDOW, address).splitlines()[-5:] == [f"{game} ()" for game in GAMES]
    for game in GAMES:
        assert "Outcome(scores=" in release(f"examples/{game.replace('-', '_')}.py", address)
        bot = ["-m", "lanarcade", "console", address, "--game", game, "--bot", "--matches", "1"]
        with subprocess.Popen([sys.executable, *bot], stdout=subprocess.DEVNULL) as rival:
            assert "Match over" in release(*bot)
            assert rival.wait() == 0


def released_columns(path):
    return [row[:24] for row in csv.reader(path.read_text(encoding="utf-8").splitlines())]


def test_its_records_export_the_same_rows_before_and_after_migrating(release, tmp_path):
    install_format_1()
    release("-m", "lanarcade", "history", "--csv", str(tmp_path / "then.csv"))
    then, before = released_columns(tmp_path / "then.csv"), records_file().read_bytes()
    save_report(tmp_path / "now.csv", "moves")
    assert len(then) > 30 and then[0][-1] == "number" and released_columns(tmp_path / "now.csv") == then
    assert records_file().read_bytes() == before
    append(records_file(), [record()])
    with closing(sqlite3.connect(records_file())) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)
    save_report(tmp_path / "later.csv", "moves")
    assert released_columns(tmp_path / "later.csv")[: len(then)] == then


def test_a_migration_that_fails_leaves_the_file_as_it_was(monkeypatch):
    install_format_1()
    before = read_matches(records_file())
    monkeypatch.setattr("lanarcade.records.schema.MIGRATIONS", (*MIGRATIONS, ("NONSENSE",)))
    with pytest.raises(Exception, match="damaged"):
        append(records_file(), [record()])
    monkeypatch.setattr("lanarcade.records.schema.MIGRATIONS", MIGRATIONS)
    assert read_matches(records_file()) == before
    append(records_file(), [record()])
    assert len(read_matches(records_file())) == len(before) + 1
