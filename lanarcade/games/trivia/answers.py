"""One seat's answer to one question, of whatever kind."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...engine.library import Question
from ...engine.marking import LETTERS, is_right, numbers_in
from ...engine.refusal import Refusal
from ...engine.words import t
from .estimates import guess_in
from .model import NO_CHOICE, PASS, PASSED, Rule


class Given(NamedTuple):
    picks: tuple[int, ...]
    text: str  # What was typed, or the letters of several choices.
    seconds: float
    right: bool
    passed: bool = False
    vanished: int = 0  # How many wrong choices had gone.

    @property
    def choice(self) -> int:
        return self.picks[0] if self.picks and not self.text else PASSED if self.passed else NO_CHOICE

    def spelt(self, question: Question) -> str:
        """Several choices are in alphabetical order, so that they read alike however they were shuffled."""
        return " + ".join(sorted(question.choices[pick] for pick in self.picks)) or self.text or PASS * self.passed


def given(question: Question, rule: Rule, answer: int | str, seconds: float, languages: Iterable[str]) -> Given:
    """Raises Refusal."""
    picks: tuple[int, ...] = ()
    text = answer if isinstance(answer, str) else ""
    if isinstance(answer, int):
        if question.kind not in ("choice", "poll"):
            raise Refusal("wrong_kind", "Answer this question with a reply.")
        if rule == "minefield" and answer == len(question.choices):
            return Given((), "", seconds, right=False, passed=True)
        picks = (answer,) * (0 <= answer < len(question.choices))
    elif rule == "nearest":
        text = guess_in(text)
    elif question.kind == "number" and not numbers_in(text):
        raise Refusal("wrong_kind", t("Type just a number, such as 12, -0.5 or 3/4."))
    elif question.kind == "several":
        letters = set(re.sub(r"[\s,;+]", "", text.upper()))
        if not letters or not letters <= set(LETTERS[: len(question.choices)]):
            raise Refusal("wrong_kind", t("Give the letter of each choice that is right, such as A, C."))
        picks, text = tuple(sorted(map(LETTERS.index, letters))), ",".join(sorted(letters))
    return Given(picks, text, seconds, is_right(question, picks, text, languages))
