"""A match described as a title, some lines and a table, which every client can draw."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from .drawing import Drawing
from .prompt import Prompt
from .words import units

MOST_ROWS = 10


class BoardRow(Struct, frozen=True, omit_defaults=True):
    seat: int  # Clients show whoever sits there.
    cells: tuple[str, ...]
    mood: str = "idle"  # The face to draw: idle, thinking, locked, happy, smug or robbed.


class Board(Struct, frozen=True, omit_defaults=True):
    title: str
    lines: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[BoardRow, ...] = ()
    status: str = ""  # What is being waited for.
    more: int = 0  # Rows that were left out.
    only: str = ""  # If given, it is drawn in place of the game's own scene, and this in place of the game's title.
    drawings: tuple[Drawing, ...] = ()
    question: Prompt | None = None  # What the players are being asked, for a viewer who is not.

    def shortened(self, viewer: int | None) -> "Board":
        """The first rows, and always the viewer's own."""
        if len(self.rows) <= MOST_ROWS:
            return self
        own = tuple(row for row in self.rows[MOST_ROWS:] if row.seat == viewer)[:1]
        return replace(self, rows=self.rows[: MOST_ROWS - len(own)] + own, more=len(self.rows) - MOST_ROWS)


def score_board(
    title: str, unit: str, scores: Sequence[int], thinking: Collection[int] = (), locked: Collection[int] = ()
) -> Board:
    """Everyone's score, best first."""
    rows = tuple(
        BoardRow(seat, (str(scores[seat]),), "locked" if seat in locked else "thinking" if seat in thinking else "idle")
        for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat])
    )
    return Board(title, columns=(units(unit),), rows=rows)
