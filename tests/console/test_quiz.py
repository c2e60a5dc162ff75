"""A pupil in a terminal, with every kind of question."""

from lanarcade.protocol.requests import BeginQuiz
from tests.lessons.test_quiz import QuizRoom
from tests.support import Arcade


def test_every_kind_is_answered_in_a_terminal(console):
    with Arcade() as arcade:
        room = QuizRoom(arcade)
        pupil = console(arcade, "--event")
        room.until(lambda: room.host.mirror.lobby.online == 2)
        room.host.do(BeginQuiz("Test"))
        pupil.shows("real name")
        pupil.type("Ann Lee\n")
        room.until(lambda: room.step.status.startswith("1 student"))
        room.next("names")
        for asked, answer in {
            "barks": "dog",
            "even": "a, c",
            "Name it": "Pentagono",
            "is pi": "3.14",
            "milk": "a",
        }.items():
            pupil.shows(asked)
            pupil.type(f"{answer}\n")
            room.ask(1, 1)
        pupil.shows("You got 4 of 4 right.")
        assert "Cats only mew." in pupil.text and "picture" in pupil.text
