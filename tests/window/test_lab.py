import shutil

import pygame
import pytest

from lanarcade.client.gfx.art import PALETTE
from lanarcade.client.screens.lab.findings import FindingsScreen
from lanarcade.client.screens.lab.heat_map import HEAT
from lanarcade.client.screens.lab.moves import MovesScreen
from lanarcade.client.screens.lab.screen import MOST_ENTRANTS, LabScreen
from lanarcade.client.ui.app import LIVELY, STILL
from lanarcade.client.ui.dialogs import Dialog
from lanarcade.games.steal_share.strategies import STRATEGIES
from tests.botfile.processes import alive, posix_only

HEAD = "def strategy(history, rng):\n    "


def open_lab(window, home, **bodies):
    (home / "bots").mkdir(parents=True)
    for name, body in bodies.items():
        (home / "bots" / f"{name}.py").write_text(HEAD + body)
    window.click("LAB")
    return window.reaches(LabScreen)


def caption(window):
    return window.top.exhibit.caption(min(window.top.age, window.top.exhibit.seconds))


def pixels(window):
    return pygame.image.tobytes(window.picture(), "RGB")


def test_one_click_runs_the_built_ins_and_the_race_plays_out(window, home, monkeypatch):
    monkeypatch.setattr("lanarcade.client.gfx.motion.CONFETTI_SECONDS", 3600)  # SKIP stays until it is pressed.
    open_lab(window, home)
    window.click("run")
    findings = window.reaches(FindingsScreen)
    assert findings.results.names == tuple(STRATEGIES)
    assert findings.frame_interval() == LIVELY
    start = pixels(window)
    window.until(lambda: pixels(window) != start)
    window.click("SKIP")
    assert findings.frame_interval() == STILL
    assert caption(window).startswith(findings.exhibit.ranked[0].title)
    window.click("next", "replay")
    window.move(findings.exhibit.cell(2, 2).center)
    assert caption(window).startswith(f"{findings.exhibit.ranked[2].title} earns")
    assert "against its twin" in caption(window)


def test_it_all_works_by_keyboard_and_holds_still_with_motion_reduced(window, home):
    window.app.settings.reduce_motion = True
    lab = open_lab(window, home)
    for name in ("everyone", "pick always-share", "pick always-steal"):
        assert not window.find("run") or name == "everyone"
        window.tab_to(name)
        window.key(pygame.K_SPACE)
    window.tab_to("Rounds")
    window.key(pygame.K_LEFT)
    window.tab_to("run")
    window.key(pygame.K_RETURN)
    findings = window.reaches(FindingsScreen)
    assert findings.results.matrix() == [[150, 0], [250, 50]]
    window.tab_to("chart")
    for tab, arrow, words in (
        (pygame.K_1, pygame.K_DOWN, "Always Steal ends up richest"),
        (pygame.K_2, pygame.K_DOWN, "Always Share earns 150 coins a match against its twin"),
        (pygame.K_3, pygame.K_LEFT, "Always Steal leads with 100%. Nearly extinct: Always Share."),
    ):
        window.key(tab)
        before = pixels(window)
        assert findings.frame_interval() == STILL
        window.key(arrow)
        assert pixels(window) != before
        assert caption(window).startswith(words)
    window.key(pygame.K_ESCAPE)
    assert window.top is lab


def test_files_play_with_noise_and_a_faulty_one_is_named(window, home):
    lab = open_lab(window, home, saint="return 'SHARE'", oops="return nothing")
    assert lab.picked == set(STRATEGIES)  # No file runs unasked.
    window.click("everyone", "pick saint", "pick oops", "Noise", "50%", "run")
    assert window.dialog("DISQUALIFIED").message.startswith("oops.py, line 2: NameError")
    window.click("OK")
    results = window.reaches(FindingsScreen).results
    assert results.names == ("saint",)
    assert results.shared("saint", "saint") == pytest.approx(0.5, abs=0.1)
    for tab in ("RANKING", "HEAD TO HEAD", "EVOLUTION"):
        window.click(tab, "replay")
        assert "saint" in caption(window) or "All start equal" in caption(window)
        window.picture()


@posix_only
def test_the_window_answers_during_a_run_and_stopping_ends_the_bot(window, home):
    note = home / "pid"
    lab = open_lab(window, home, stuck=f"import os; print(os.getpid(), file=open({str(note)!r}, 'w'))\n    while 1: 0")
    window.click("pick stuck", "run")
    pid = int(window.until(lambda: note.exists() and note.read_text()))
    window.key(pygame.K_ESCAPE)
    assert not alive(pid)
    window.click("pick stuck", "RUN")
    assert not window.reaches(FindingsScreen).results.faults
    assert window.app.screens[-2] is lab


def test_a_full_folder_scrolls_and_the_lab_says_when_it_is_full(window, home):
    lab = open_lab(window, home, **{f"bot{number}": "return 'SHARE'" for number in range(MOST_ENTRANTS - 11)})
    window.click("everyone", "everyone", *"▼▼▼▼", "pick bot9")
    assert len(lab.picked) == MOST_ENTRANTS
    assert f"holds {MOST_ENTRANTS}" in window.toasts[0]
    window.click("own")
    assert str(home / "bots") in window.top.message


def test_the_heat_map_keeps_its_order_in_grey():
    greys = [PALETTE[colour].grayscale().r for colour in HEAT]
    assert greys == sorted(set(greys))


def test_a_dropped_class_is_run_watched_saved_and_opened_again(window, home, tmp_path):
    for number in range(20):
        (folder := tmp_path / "class" / f"Pupil {number}").mkdir(parents=True)
        (folder / "bot.py").write_text(f'"""Plan {number}."""\n{HEAD}return {int(number > 0)}')
    lab = open_lab(window, home)
    window.post(pygame.DROPFILE, file=shutil.make_archive(tmp_path / "handed in", "zip", tmp_path, "class"))
    assert lab.picked == {f"Pupil {number}" for number in range(20)}
    window.click("run")
    # Windows cannot fork, so there twenty Pythons start afresh.
    findings = window.until(lambda: isinstance(window.top, FindingsScreen) and window.top, patience=90)
    ranked = findings.exhibit.ranked
    assert (ranked[0].title, ranked[0].about) == ("Pupil 0", "Plan 0.")
    assert len({pygame.image.tobytes(who.face(), "RGBA") for who in ranked}) == 20
    window.click("HEAD TO HEAD")
    window.click_at(findings.exhibit.cell(19, 0).center)
    assert window.reaches(MovesScreen).moves == [("STEAL", "SHARE")] * 200
    window.click("LATER ▶", "back", "SAVE", "OK", "back")
    window.post(pygame.DROPFILE, file=str(next(home.glob("lanarcade-run*.json"))))
    again = window.reaches(FindingsScreen)
    assert again is not findings and again.results.standings() == findings.results.standings()
    assert again.exhibit.ranked[0].about == "Plan 0."
    window.click("back", "PICK NONE", "PICK ALL")
    window.app.push(Dialog(window.app, "DISQUALIFIED", "A drop reaches the Lab past a dialog."))
    window.post(pygame.DROPFILE, file=str(tmp_path / "class"))  # A corrected class takes the place of the first.
    assert lab.picked == {f"Pupil {number}" for number in range(20)}
