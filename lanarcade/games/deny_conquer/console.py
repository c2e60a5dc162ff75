"""Deny and Conquer, in words. Only a bot can paint from a terminal."""

from collections.abc import Iterator

from ...console.narrator import Narrator
from ...console.query import GOOD, Line, Query, waiting
from ...engine.model import GameEvent
from ...engine.words import plural
from .model import FREE, Claimed, DenyConquerView


class DenyConquerNarrator(Narrator[DenyConquerView]):
    def tell(self, event: GameEvent) -> Iterator[Line]:
        if isinstance(event, Claimed):
            row, column = divmod(event.cell, self.view.size)
            left = plural(self.view.owners.count(FREE), "cell")
            text = f"{self.name(event.seat)} claims row {row + 1}, column {column + 1}. {left} to go."
            yield Line(text, GOOD if event.seat == self.match.seat else "")

    def query(self, seat: int) -> Query:
        return waiting("" if self.view.open else "Waiting for the board to open.")
