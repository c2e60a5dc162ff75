"""Deny and Conquer, in words. Only a bot can paint from a terminal."""

from collections.abc import Iterator

from ..games.deny_conquer.model import FREE, Claimed, DenyConquerView
from ..games.rules import Event
from .narrator import Narrator
from .prompt import GOOD, Line, Prompt, counted, waiting


class DenyConquerNarrator(Narrator[DenyConquerView]):
    unit = "cell"
    typed = False

    def tell(self, event: Event) -> Iterator[Line]:
        if isinstance(event, Claimed):
            row, column = divmod(event.cell, self.view.size)
            left = counted(self.view.owners.count(FREE), "cell")
            text = f"{self.name(event.seat)} claims row {row + 1}, column {column + 1}. {left} to go."
            yield Line(text, GOOD if event.seat == self.match.seat else "")

    def prompt(self, seat: int) -> Prompt:
        return waiting("" if self.view.open else "Waiting for the board to open.")
