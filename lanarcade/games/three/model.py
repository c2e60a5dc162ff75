"""The options, moves, events and view of Game of Three."""

from typing import Annotated, ClassVar

from ..options import MoveTime, Options, switch
from ..rules import Event, Move, View


def right_addition(number: int) -> int:
    return (0, -1, 1)[number % 3]


class ThreeOptions(Options, frozen=True):
    move_time: MoveTime = 30
    blitz: Annotated[bool, switch("Blitz", on="3 s, no slips")] = False


class Open(Move, frozen=True):
    """The opening number, from a seat that supplies its own."""

    number: int


class Add(Move, frozen=True):
    prompted: ClassVar[bool] = True
    turn: int
    added: int
    result: int | None = None  # If given, it is checked.


class Automatic(Move, frozen=True):
    on: bool


class Opened(Event, frozen=True):
    number: int


class Added(Event, frozen=True):
    seat: int
    added: int
    result: int


class Slipped(Event, frozen=True):
    """A wrong move in blitz."""

    seat: int


class ModeChanged(Event, frozen=True):
    seat: int
    automatic: bool


class ThreeView(View, frozen=True):
    opening: int | None  # None until the first seat has opened.
    chain: tuple[Added, ...]
    automatic: tuple[bool, bool]
    blitz: bool

    @property
    def number(self) -> int | None:
        return self.chain[-1].result if self.chain else self.opening

    @property
    def turn(self) -> int:
        """The opening is turn 0."""
        return 0 if self.opening is None else len(self.chain) + 1

    @property
    def mover(self) -> int:
        return self.turn % 2
