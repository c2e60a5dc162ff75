"""A pupil in the window, with every kind of question."""

from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.protocol.requests import BeginQuiz
from tests.lessons.test_quiz import QuizRoom
from tests.support import Arcade
from tests.window.steps import give_real_name


def test_every_kind_is_answered_in_the_window(window, no_child):
    with Arcade() as arcade:
        room = QuizRoom(arcade)
        window.join(arcade)
        room.host.do(BeginQuiz("Test", {"pace": "self", "answers": "each"}))
        give_real_name(window, "Ann Lee")
        room.until(lambda: room.step.status.startswith("1 student"))
        room.next("names")
        for number, answer in enumerate((["B"], ["A", "C", "LOCK THEM IN"], "pentagono", "3,14", ["A"]), 1):
            window.until(lambda: isinstance(window.top, MatchScreen) and window.scene._number == number)  # It is drawn.
            if number == 3:
                window.click("picture", "picture")
            if isinstance(answer, str):
                window.click("reply")
                window.enter(answer)
            else:
                window.click(*answer)
            window.click("NEXT" if number < 5 else "FINISH")
        assert window.until(lambda: window.mirror.lesson.lines) == ("You got 4 of 4 right.",)
