"""Watching processes that a test has started."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import PATIENCE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and process groups")


def alive(pid):
    """An orphan that nobody has reaped counts as dead."""
    if sys.platform == "linux":
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def wait_for_death(*pids):
    deadline = time.monotonic() + PATIENCE
    while living := [pid for pid in pids if alive(pid)]:
        assert time.monotonic() < deadline, f"{living} still running"
        time.sleep(0.01)
