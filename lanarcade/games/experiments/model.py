"""The view of every experiment, and the options that they share."""

from typing import Annotated

from ...engine.model import View
from ...engine.options import number
from ...engine.prompt import Prompt
from ...engine.words import t

Rounds = Annotated[int, number(t("Rounds"), 1, 100, (1, 2, 3, 5, 8, 10, 15, 20))]


class ExperimentView(View, frozen=True, tag="experiment_view"):
    round: int = 0
    asked: Prompt | None = None
    role: str = ""  # Which of the round's decisions is being made.
    cue: int | None = None  # What it answers: the others' last average, the amount sent, or the offer's percentage.

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked
