"""Two real windows on two X servers, played with xdotool, in a network of their own."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pygame import Rect

from lanarcade.protocol.requests import PORT, Leave, Watch
from tests.support import Client
from tests.window.driver import zigzag
from tests.window.watched import ROOT, Watched

# With a PID namespace too, nothing outlives the test, however it ends.
UNSHARE = ["unshare", "--net", "--pid", "--fork", "--kill-child"]


def test_one_window_hosts_another_joins_and_they_finish_both_games(tmp_path):
    if missing := [tool for tool in ("unshare", "ip", "Xvfb", "xdotool") if not shutil.which(tool)]:
        pytest.skip(f"Needs {', '.join(missing)}.")
    unshare = [*UNSHARE, *(["--map-root-user"] if os.geteuid() else [])]
    isolated = [*unshare, "sh", "-c", 'ip link set lo up && exec "$@"', "isolated"]
    if refusal := subprocess.run([*isolated, "true"], capture_output=True, text=True).stderr:
        pytest.skip(f"Needs a network namespace: {refusal.strip()}")
    evening = [sys.executable, "-c", f"import sys, {__name__} as test; test.evening(sys.argv[1])", tmp_path]
    run = subprocess.run([*isolated, *evening], cwd=ROOT, capture_output=True, text=True, timeout=100)
    assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr
    scores = run.stdout.splitlines()[-2:]
    assert scores == ["steal-share {'Guest': 5, 'Host': 0}", "deny-conquer {'Guest': 7, 'Host': 9}"]


class Desk:
    """Somebody's screen, mouse and keyboard."""

    def __init__(self, stack, folder, name, size):
        # Only the abstract socket belongs to the namespace: the one in /tmp could be another X server's.
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-screen", "0", f"{size}x24"]
        xvfb = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(xvfb.terminate)
        self._display = {"DISPLAY": f":{int(xvfb.stdout.readline())}"}
        home = str(Path(folder, name))
        window = Watched("--name", name, SDL_VIDEODRIVER="x11", LANARCADE_HOME=home, **self._display)
        self.window = stack.enter_context(window)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=os.environ | self._display, check=True, stdout=subprocess.PIPE).stdout

    def take_focus(self):
        """There is no window manager to give it."""
        self.xdotool("mousemove", *self.rect("HOST").center)
        self.xdotool("windowfocus", "--sync", int(self.xdotool("getmouselocation").rpartition(b":")[2]))

    def rect(self, name):
        return Rect(self.window.shows(name))

    def click(self, *names):
        for name in names:
            self.xdotool("mousemove", *self.rect(name).center, "click", 1)

    def choose(self, dial, row):
        rect = self.rect(dial)
        self.xdotool("mousemove", rect.right - rect.w // 4, rect.centery, "click", 1)
        self.click(f"row {row}")

    def paint(self, cell):
        first, *rest = zigzag(self.rect(f"cell {cell}"))
        moves = [word for point in rest for word in ("mousemove", *point)]
        self.xdotool("mousemove", *first, "mousedown", 1, *moves, "mouseup", 1)


def evening(folder):
    """Runs inside the namespace, and prints each match's scores as a spectator sees them."""
    with contextlib.ExitStack() as stack:
        host, guest = Desk(stack, folder, "Host", "1280x768"), Desk(stack, folder, "Guest", "701x421")
        host.take_focus()
        assert host.xdotool("search", "--class", "^lanarcade$"), "A dock needs this name to find the menu entry."
        guest.take_focus()
        host.click("HOST")
        guest.click("JOIN")
        host.rect("steal-share")
        guest.click("address")
        guest.xdotool("type", "127.0.0.1")
        guest.click("JOIN")
        spectator = Client(PORT).hello("Spectator")

        sit_down(host, guest, spectator, "steal-share", "rounds", 1)
        host.click("SHARE")
        guest.click("STEAL")
        get_up(host, guest, spectator)

        sit_down(host, guest, spectator, "deny-conquer", "size", 4)
        turns = [guest, host] * 7 + [host, host]
        for cell, desk in enumerate(turns):
            desk.paint(cell)
            spectator.sees(lambda view, cell=cell: sum(view.scores) > cell)
        get_up(host, guest, spectator)


def sit_down(host, guest, spectator, game, option, value):
    host.click(game)
    [listing] = spectator.until(lambda mirror: [table for table in mirror.lobby.tables if table.game == game])
    spectator.do(Watch(listing.table))
    dial = next(dial for dial in spectator.mirror.games[game].dials if dial.key == option)
    host.choose(dial.label, [stop for stop, _ in dial.stops].index(value))
    spectator.until(lambda mirror: mirror.table.options[option] == value)
    guest.click(f"join {listing.table}")
    spectator.until(lambda mirror: len(mirror.table.members) == 2)
    host.click("ready")
    guest.click("ready")


def get_up(host, guest, spectator):
    scores, info = spectator.outcome().scores, spectator.match.info
    print(info.game, dict(sorted((person.name, score) for person, score in zip(info.roster, scores, strict=True))))
    spectator.do(Leave())
    guest.click("LEAVE TABLE")
    host.click("LEAVE TABLE")
