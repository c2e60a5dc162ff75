"""Painters that work outwards from wherever they started."""

from functools import partial

from ...engine.bots import BotKind
from ...engine.words import t, tc
from ..painting.painter import Painter, Style
from .model import DenyConquerView

SPOTS_A_BOMB = 0.4  # Each time that it looks for a cell.


class Neighbour(Painter[DenyConquerView]):
    def _choose(self, view: DenyConquerView, seat: int) -> int | None:
        free = view.free_cells()
        if not free:
            return None
        if (bombs := [cell for cell in view.bombs if cell in free]) and self.rng.random() < SPOTS_A_BOMB:
            return self.rng.choice(bombs)
        row, column = divmod(self.rng.choice(free) if self._cell is None else self._cell, view.size)
        return min(
            free,
            key=lambda cell: abs(cell // view.size - row) + abs(cell % view.size - column) + self.rng.random(),
        )


KINDS = (
    BotKind(
        "normal",
        tc("a bot's name", "Doodler"),
        t("Paints at an ordinary speed."),
        partial(Neighbour, Style(0.6, 5, (0.52, 0.66))),
    ),
    BotKind(
        "easy",
        tc("a bot's name", "Dabbler"),
        t("Slow, and often lets go too soon."),
        partial(Neighbour, Style(1, 7, (0.44, 0.7))),
    ),
    BotKind(
        "hard",
        tc("a bot's name", "Roller"),
        t("Quick, and wastes no paint."),
        partial(Neighbour, Style(0.3, 3, (0.51, 0.55))),
    ),
)
