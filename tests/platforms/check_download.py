"""The archive that LANARCADE_DOWNLOAD names, unpacked in an awkward place. One for Windows runs under Wine."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

import pygame
import pytest
from PIL import ImageGrab

from lanarcade.archive.reading import list_events
from lanarcade.client.gfx import text
from lanarcade.client.gfx.art import PALETTE
from lanarcade.client.screens.title import HOST, PRACTICE
from lanarcade.discovery.finder import Finder
from lanarcade.games.steal_share.model import Choose
from lanarcade.languages import FOLDER
from lanarcade.protocol.requests import PORT, Create, Ready
from tests.lessons.classroom import post
from tests.nights.past import night
from tests.quiz.documents import saved, word
from tests.quiz.samples import every_kind
from tests.quiz.test_formats import workbook
from tests.support import Client, eventually
from tests.web.ann import JOIN
from tests.web.phone import PATIENCE, Phone, chromium, new_handset
from tests.window.driver import Driver

ARCHIVE = Path(os.environ["LANARCADE_DOWNLOAD"])
WINE = ["wine"] * (ARCHIVE.suffix == ".zip")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It is read-only, even for root."""
    shutil.unpack_archive(ARCHIVE, place := tmp_path_factory.mktemp("download") / "Mes jeux d'été")
    subprocess.run(["mount", "--bind", "-o", "ro", place, place], check=True)
    yield place / "LAN Arcade"
    subprocess.run(["umount", "--lazy", place], check=True)


@contextmanager
def started(folder, program, *words, **environment):
    """With no Python to be found, and no sound card."""
    own = {key: value for key, value in os.environ.items() if not key.startswith(("SDL_", "PYTHON", "WINEPATH"))}
    own |= {"PATH": "/usr/bin:/bin" if WINE else "", **environment}
    command = [*WINE, folder / (program + ".exe" * bool(WINE)), *words]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=own, text=True, errors="replace", cwd=folder, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def said(folder, *words):
    with started(folder, "lanarcade", *words) as process:
        return process.communicate(timeout=PATIENCE)[0]


def dial():
    try:
        return Client(PORT)
    except ConnectionRefusedError:
        return None


def host_button():
    """Where it is on the screen, once it shows."""
    screen = ImageGrab.grab().convert("RGB")
    x, green = screen.width // 2 - HOST.w // 3, tuple(PALETTE["green"])[:3]
    rows = [y for y in range(screen.height) if screen.getpixel((x, y)) == green]
    return len(rows) > 10 and (x, rows[len(rows) // 2])


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def test_it_is_small_and_has_its_licences(folder):
    assert ARCHIVE.stat().st_size < 80e6  # It holds numpy, for bots.
    assert {"python", "lanarcade", "pygame-ce", "zeroconf"} <= {path.stem for path in (folder / "licences").iterdir()}
    assert "SIL Open Font License" in (folder / "licences" / "fusion-pixel-font-12px.txt").read_text()


def test_it_has_every_file_of_every_language(folder):
    def files_in(place):
        return {path.relative_to(place) for path in place.glob("*/*")}

    (carried,) = folder.glob("*/lanarcade/assets/languages")
    assert files_in(carried) == files_in(FOLDER)


@pytest.mark.parametrize("tag", ["ja", "zh-Hans"])
def test_the_window_draws_ideographs_as_the_source_does(folder, monkeypatch, tag):
    monkeypatch.setenv("LANGUAGE", tag)
    with Driver() as source:
        assert not text.said(source.find("PRACTICE").label).isascii()
        button = pygame.transform.scale_by(source.picture().subsurface(PRACTICE.inflate(-8, -8)), 2)
    rows = {pygame.image.tobytes(button.subsurface(0, y, button.width, 1), "RGB") for y in range(button.height)}

    def is_on_the_screen():
        screen = ImageGrab.grab().convert("RGB").tobytes()
        return all(row in screen for row in rows)

    with started(folder, "LAN Arcade"):
        eventually(is_on_the_screen, PATIENCE)


def test_the_window_hosts_a_match_that_a_browser_joins_and_then_closes(folder, home):
    shutil.copytree(folder / "examples" / "games", home / "games")
    with started(folder, "LAN Arcade") as window, chromium() as browser:
        spot = eventually(host_button, PATIENCE)
        time.sleep(0.5)  # A new screen ignores presses for a moment.
        xdotool("mousemove", *spot, "sleep", 0.2, "click", 1)
        ann = eventually(dial, PATIENCE).hello("Ann")
        assert "two-thirds" in ann.mirror.games
        finder = Finder(lambda: None)
        try:
            assert eventually(finder.hosts)
        finally:
            finder.close()
        with new_handset(browser, locale="ja") as handset:
            japanese = Phone(handset, PORT).enter("Aiko")
            eventually(lambda: any("Fusion" in font for font in japanese.fonts_in("button, button *")))
            assert japanese.errors == []
        phone = Phone(new_handset(browser), PORT).enter()
        ann.do(Create("steal-share", {"rounds": 1}))
        phone.tap(JOIN, "READY")
        ann.do(Ready())
        phone.tap("STEAL")
        ann.play(Choose(1, "SHARE"))
        phone.sees("YOU WIN!")
        assert phone.errors == []
        phone.page.close()
        # Ann falls silent, and never hangs up. The server must close all the same, and save the match.
        window.terminate()
        window.communicate(timeout=PATIENCE)
    eventually(lambda: not dial())
    assert eventually(lambda: "Ann" in said(folder, "history"))


def test_the_command_reads_workbooks_and_runs_bots(folder, tmp_path):
    (tmp_path / "é.xlsx").write_bytes(workbook([["question", "A", "B", "correct"], ["Who?", "x", "y", "B"]]))
    (tmp_path / "ru.csv").write_bytes("question,A,B,correct\nСтолица Франции?,Берлин,Париж,B".encode("cp1251"))
    assert "Loaded 1 question" in said(folder, "quiz", tmp_path / "é.xlsx")
    (tmp_path / "word.docx").write_bytes(saved(word("1. Who?", "a) x", "*b) y")))
    assert "Loaded 1 question" in said(folder, "quiz", tmp_path / "word.docx")
    assert "1251" in said(folder, "quiz", tmp_path / "ru.csv")
    (tmp_path / "sly.py").write_text("import statistics, wave, xml.dom.minidom\ndef strategy(h, rng): return 'STEAL'")
    table = said(folder, "tournament", tmp_path / "sly.py", "--rounds", "5")
    assert "sly" in table and "isqualified" not in table, table
    (tmp_path / "sums.py").write_text(
        "import numpy as np\nstrategy = lambda h, memory: (int(np.linalg.norm(h) >= np.random.rand()), None)"
    )
    table = said(folder, "tournament", tmp_path / "sums.py", "--rounds", "5")
    assert "sums" in table and "isqualified" not in table, table
    assert "tit-for-tat" in said(folder, "tournament", "--jobs", "2")


def test_the_dedicated_server_has_the_hosts_page(folder):
    night("Ann", "Bob")
    with started(folder, "lanarcade", "serve", "127.0.0.1", "7474", "--no-classic") as server:
        banner = list(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
        secret, picture = banner[-1].split()[-1], every_kind()[2]["picture"]
        asked = {"name": "a.png", "file": picture.partition(",")[2]}
        assert post(7474, "read-picture", asked, secret) == (200, picture)
        assert post(7474, "lessons", {}, secret)[1]["faults"] == {}
        assert post(7474, "read-roster", {"text": "Prénom,Nom\nZoë,Lee"}, secret)[1]["students"][0]["name"] == "Zoë Lee"
        (past,) = list_events()
        assert "iVBOR" in str(post(7474, "night-picture", {"event": past.event}, secret)[1])  # A PNG, in base64.


@pytest.mark.skipif(bool(WINE), reason="Windows always has a display.")
def test_with_no_display_it_says_so(folder):
    with started(folder, "LAN Arcade", DISPLAY="") as window:
        assert "There is no display" in window.communicate(timeout=PATIENCE)[0]
