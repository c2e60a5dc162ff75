"""The options, moves, events and view of Game of Three."""

from typing import Annotated, ClassVar

from ...engine.model import GameEvent, Move, View
from ...engine.options import MoveTime, Options, switch
from ...engine.prompt import Prompt
from ...engine.words import t


def right_addition(number: int) -> int:
    return (0, -1, 1)[number % 3]


class ThreeOptions(Options, frozen=True):
    move_time: MoveTime = 30
    # Translators: Three seconds for a move, and a mistake loses.
    blitz: Annotated[bool, switch(t("Blitz"), on=t("3 s, no slips"))] = False


class Open(Move, frozen=True, tag="open"):
    """The opening number, from a seat that supplies its own."""

    number: int


class Add(Move, frozen=True, tag="add"):
    prompted: ClassVar[bool] = True
    turn: int
    added: int
    result: int | None = None  # If given, it is checked.


class Automatic(Move, frozen=True, tag="automatic"):
    on: bool


class Opened(GameEvent, frozen=True, tag="opened"):
    number: int


class Added(GameEvent, frozen=True, tag="added"):
    seat: int
    added: int
    result: int


class Slipped(GameEvent, frozen=True, tag="slipped"):
    """A wrong move in blitz."""

    seat: int


class ModeChanged(GameEvent, frozen=True, tag="mode_changed"):
    minor: ClassVar[bool] = True
    seat: int
    automatic: bool


class ThreeView(View, frozen=True, tag="three_view"):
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

    def prompt(self, seat: int) -> Prompt | None:
        if self.number is None or self.mover != seat or self.automatic[seat] or self.gone:
            return None
        return Prompt(
            self.turn, "choice", t("Make {number} a multiple of three.", number=self.number), ("-1", "0", "+1")
        )


THINKING_SECONDS = 1.2
