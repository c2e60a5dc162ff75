"""Picking a class in the window."""

import pytest

from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.lessons.quiz_setup import QuizSetup
from lanarcade.client.screens.lessons.setup import LessonSetup
from lanarcade.protocol.requests import ClaimHost
from tests.records.support import recording
from tests.term.teacher import EIGHT, SEVEN, Teacher
from tests.window.test_drawing import inspect


@pytest.mark.parametrize("setup", [LessonSetup, QuizSetup])
def test_the_class_is_picked_where_an_event_is_set_up(window, written, no_child, setup):
    with recording() as arcade:
        window.join(arcade)
        visit = window._screen(Connecting).visit
        visit.session.send(ClaimHost(arcade.server.config.host_secret))
        window.until(lambda: window.mirror.lessons.lessons)
        window.app.push(setup(visit))
        assert not any("CLASS:" in words for words in written())
        teacher = Teacher(arcade)
        seven = teacher.load(SEVEN, "7B")["key"]
        teacher.load(EIGHT, "A class with as long a name as it may be")
        window.until(lambda: window.mirror.lessons.listed == 2)
        inspect(window)
        window.click("class", "7B")
        window.until(lambda: "CLASS: 7B" in written())
        window.click("START")
        teacher.at("names")
        assert teacher.page("look")["class_key"][1] == seven and window.mirror.lessons.listed == 3
