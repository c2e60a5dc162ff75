"""Whom a window is taken for, and a quiz that keeps its answers until the end."""

import pygame
import pytest

from lanarcade.client.screens.lessons.screen import LessonScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.protocol.requests import BeginQuiz, Identify
from tests.lessons.test_who_is_who import School
from tests.support import Arcade
from tests.window.steps import give_real_name
from tests.window.test_drawing import inspect

pytestmark = pytest.mark.usefixtures("no_child")


@pytest.fixture
def school(window):
    with Arcade() as arcade:
        window.join(arcade)
        yield School(arcade)


def test_a_mistyped_id_is_seen_and_undone(window, school, written):
    school.open()
    give_real_name(window, "102")
    window.dialog("IS THIS YOU?")
    assert "Bo R." in written()
    window.click("NOT ME")
    give_real_name(window, "101")
    window.until(lambda: window.mirror.house.student == "Ann L." and "Ann L." in written())
    window.click("THAT'S ME")
    window.reaches(LessonScreen)
    assert {"Ann L.", "NOT ME"} <= set(written())
    inspect(window)


def test_the_next_pupil_is_asked_over_the_first_question(window, school, written):
    school.open()
    give_real_name(window, "Ann Lee")
    window.widget("NOT ME")
    school.steer("finish")
    school.reach("over")
    school.open(pace="self")
    window.dialog("IS THIS YOU?")
    school.next("names")
    window.until(lambda: window.mirror.match)
    window.key(pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_a)
    window.dialog("IS THIS YOU?")
    window.click("NOT ME", "CANCEL", "NOT ME")
    give_real_name(window, "Bo Ray")
    window.until(lambda: "Bo Ray" in written())
    window.reaches(MatchScreen)
    inspect(window)
    window.click("B")
    window.until(lambda: window.view.question.number == 2)
    window.click("NOT ME")
    assert "only the host" in window.dialog("NOT YOU?").message
    window.click("OK")
    for name in ("Cy Young", "Ann Lee"):
        school.host.do(Identify(window.mirror.welcome.player))
        give_real_name(window, name)
        window.until(lambda: window.mirror.house.student == name)
        if name == "Cy Young":
            school.steer("finish")
            window.reaches(LessonScreen)


def test_a_long_list_of_answers_scrolls(window, school, written):
    questions = [{"question": f"Twice {n}?", "choices": [f"{2 * n}", "Fish"], "correct": 1} for n in range(1, 21)]
    school.page("save-pack", title="Sums", questions=questions)
    school.page("packs")
    school.host.do(BeginQuiz("Sums", {"pace": "self"}))
    give_real_name(window, "Ann Lee")
    window.widget("NOT ME")
    school.next("names")
    window.click("B")
    window.until(lambda: window.view.question.number == 2)
    school.steer("finish")
    window.until(lambda: "You got 0 of 20 right." in written())
    inspect(window)
    window.click("▼", "▼")
    assert "Twice 20? The answer: 40" in written()


@pytest.mark.parametrize("game", ["steal-share", "public-goods", "trust", "ultimatum"])
def test_the_name_stays_up_in_a_lessons_match(window, school, written, game):
    school.begin(f'game = "{game}"', named=False)
    give_real_name(window, "Ann Lee")
    window.widget("NOT ME")
    school.next("names", "instructions")
    window.reaches(MatchScreen)
    assert {"Ann Lee", "NOT ME"} <= set(written())
    inspect(window)


def test_a_quizs_options_all_fit(window):
    window.host(0)
    window.click("CLASS QUIZ")
    window.top._values.update(pace="self", timers="same")
    inspect(window)


def test_the_big_screen_waits_for_the_teacher_to_end_a_self_paced_quiz(window, written):
    with Arcade() as arcade:
        school = School(arcade, {})
        window.join(arcade)
        window.click("controls")
        window.enter(arcade.server.config.host_secret)
        window.until(lambda: window.mirror.house.host)
        window.click("PROJECTOR VIEW")
        school.until(lambda: [one.sits_out for one in school.host.mirror.lobby.people] == [True, True])
        school.pupil("Ann Lee")
        school.alone()
        school.finished(1)
        window.until(lambda: "1 of 1 have finished" in written())
        assert not any("Dog" in words for words in written())
        window.click("next")
        school.reach("over")
