"""The twist in which bombs land on the board. Whoever claims a bomb's cell takes the cells around it too."""

from collections.abc import Callable
from random import Random

from ...engine.party_plan import Twist
from ...engine.show import Step
from ...engine.words import t

MOST_BOMBS = 3
BOMBS = Twist(
    t("Bombs"),
    Step(t("Paint a bomb, and take the cells around it"), ("paint.bomb",), ("paint.blast",)),
    {"twist": "bombs"},
)


def blast(size: int, cell: int) -> list[int]:
    """The cells that touch this one, corners included."""
    row, column = divmod(cell, size)
    return [
        down * size + across
        for down in range(max(row - 1, 0), min(row + 2, size))
        for across in range(max(column - 1, 0), min(column + 2, size))
        if (down, across) != (row, column)
    ]


class Bombs:
    """They land by the count of claims and not by the clock, so a slow room gets no more than its share."""

    def __init__(self, rng: Random, size: int, every: int) -> None:
        """With `every` at 0, none lands."""
        self.cells: tuple[int, ...] = ()
        self._rng, self._size, self._every = rng, size, every
        self._claims = every // 2

    def set_off(self, cell: int) -> list[int]:
        """The blast, if the cell has a bomb. Another bomb that is caught in it stays where it is."""
        if cell not in self.cells:
            return []
        self.cells = tuple(one for one in self.cells if one != cell)
        return [one for one in blast(self._size, cell) if one not in self.cells]

    def count_claim(self, may_land: Callable[[int], bool]) -> None:
        self._claims += 1
        if self._every and self._claims % self._every == 0 and len(self.cells) < MOST_BOMBS:
            spots = [cell for cell in range(self._size**2) if cell not in self.cells and may_land(cell)]
            self.cells += tuple(self._rng.sample(spots, min(len(spots), 1)))
