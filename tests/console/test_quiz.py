"""A pupil in a terminal, with every kind of question."""

from lanarcade.protocol.requests import BeginQuiz
from tests.lessons.test_quiz import QuizRoom
from tests.lessons.test_who_is_who import School
from tests.support import Arcade, eventually


def test_every_kind_is_answered_in_a_terminal(console, no_child):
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


def test_a_pupil_checks_their_name_and_works_alone(console, no_child):
    with Arcade() as arcade:
        school = School(arcade)
        pupil = console(arcade, "--event", terminal=True)
        school.until(lambda: school.host.mirror.lobby.online == 2)
        school.open(pace="self")

        def reply(asked, answer):
            eventually(lambda: asked in pupil.text.rpartition("\n")[2])  # What is typed sooner is not an answer.
            told = len(pupil.text)
            pupil.type(f"{answer}\n")
            eventually(lambda: len(pupil.text) > told)

        reply("What is yours?", "102")
        reply("Are you Bo R.", "no")
        reply("What is yours?", "103")
        reply("Are you Cy Y.", "yes")
        school.next("names")
        reply("Your answer?", "not me")
        reply("What is yours?", "Ann Lee")
        pupil.shows("You are playing as Ann Lee")
        reply("Your answer?", "dog")
        pupil.shows("Which are even")
        assert "Locked in." in pupil.text and "Right" not in pupil.text
        school.steer("finish")
        pupil.shows("The answer: 3.1416")
        assert "You got 1 of 4 right." in pupil.text and "Match over" not in pupil.text
