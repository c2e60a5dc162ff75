"""A table's side of taking turns on the TV, in a room that is split into several."""

from typing import Literal

from .game import Setup
from .words import t

MOST_WAIT = 120  # Seconds. After that the reveal is shown anyway.
ANOTHER_TABLE = t("Another table is on the TV. Yours is coming up.")


class TvTurns:
    def __init__(self, setup: Setup) -> None:
        self._takes_turns = bool(setup.terms.get("takes_turns"))
        self._number = self._released = 0
        self._doing: Literal["", "waiting", "showing"] = ""

    @property
    def state(self) -> tuple[Literal["", "waiting", "showing"], int]:
        """For `View.tv`."""
        return self._doing, self._number

    def ask(self) -> bool:
        """The next reveal is ready. Returns whether it must wait."""
        self._number += 1
        self._doing = "waiting" if self._takes_turns and self._released < self._number else "showing"
        return self._doing == "waiting"

    def release(self, number: int) -> bool:
        """Returns whether that ends the wait."""
        self._released = max(self._released, number)
        return self._doing == "waiting" and self._released >= self._number

    def show(self) -> None:
        self._doing = "showing"

    def done(self) -> None:
        self._doing = ""
