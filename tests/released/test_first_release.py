"""The first release, installed from git, against these records."""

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


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Runs Python with the release first on its path."""
    if subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT, capture_output=True).returncode:
        pytest.skip("The release is not in this checkout's history.")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "--output", folder / "source.tar", RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(folder / "source.tar", folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "installed", folder / "source"], check=True)

    def run(*arguments):
        options = {"cwd": folder / "installed", "env": os.environ | {"PYTHONPATH": str(folder / "installed")}}
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(folder) in run("-c", "import lanarcade.client.app as it; print(it.__file__)")
    return run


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
