"""The real commands, on a small disk of their own that has no room left."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from lanarcade.records.database import append, records_file
from tests.records.support import exported, install_format_1, record

FILL = {
    "bytes": 'cat /dev/zero > "$LANARCADE_HOME/filler"',
    "files": 'n=0; while touch "$LANARCADE_HOME/filler$n"; do n=$((n + 1)); done',
}


def on_a_full_disk(folder, files, lacking, *arguments):
    if not shutil.which("unshare") or subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("Needs root, for a mount namespace.")
    (disk := folder / "disk").mkdir(exist_ok=True)
    script = f"""
        mount -t tmpfs -o size=1m,nr_inodes=16 tmpfs "$LANARCADE_HOME" && cp "$FILES"/* "$LANARCADE_HOME" || exit
        ({FILL[lacking]}) 2> /dev/null
        exec "$@"
    """
    command = ["unshare", "--mount", "sh", "-c", script, "sh", sys.executable, "-m", "lanarcade", *arguments]
    env = os.environ | {"LANARCADE_HOME": str(disk), "FILES": str(files)}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("lacking", FILL)
def test_records_are_exported_whole(tmp_path, home, lacking):
    install_format_1()
    on_a_full_disk(tmp_path, home, lacking, "history", "--csv", tmp_path / "full.csv")
    assert exported(tmp_path)
    assert (tmp_path / "full.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()


def test_a_match_that_a_killed_server_left_in_the_log_is_listed(tmp_path, home):
    append(records_file(), [record()])
    (left := tmp_path / "left").mkdir()
    with closing(sqlite3.connect(records_file())) as reader:
        reader.execute("SELECT * FROM matches")  # While it is open, the log is not folded into the file.
        append(records_file(), [record(scores=(0, 5))])
        for name in ("records.sqlite", "records.sqlite-wal"):
            shutil.copy(home / name, left)
    listing = on_a_full_disk(tmp_path, left, "bytes", "history")
    assert "Ann won" in listing and "Bob won" in listing
