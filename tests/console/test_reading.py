"""What typed text is taken to mean."""

import pytest

from lanarcade.console.query import Nonsense, read_choice
from lanarcade.console.replies import PAUSE_SECONDS, Keyboard

CHOICES = ("São Paulo", "4", "Santiago", "A")


@pytest.mark.parametrize(
    ("reply", "choice"), [("b", 1), (" C) ", 2), ("3", 2), ("4", 1), ("sao  paulo", 0), ("Sant", 2), ("A", 0)]
)
def test_a_trivia_answer(reply, choice):
    assert read_choice(reply, CHOICES) == choice


@pytest.mark.parametrize("reply", ["", "e", "0", "5", "sa", "Lima"])
def test_nonsense_is_not_a_trivia_answer(reply):
    with pytest.raises(Nonsense):
        read_choice(reply, CHOICES)


@pytest.mark.parametrize(("pause", "reply"), [(PAUSE_SECONDS / 2, "s"), (PAUSE_SECONDS * 2, "r")])
def test_the_rest_of_an_overtaken_word_is_not_a_reply(pause, reply):
    keys, now = ["r\rs\r", "rock\rpape"], 0
    keyboard = Keyboard(keys.pop, lambda: now)
    keyboard.new_question()
    now += pause
    assert keyboard.peek() == reply
