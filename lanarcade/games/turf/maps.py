"""How each round's board starts, and where a twist puts its walls or its fog. No map favours a team."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine.words import t
from ..painting.model import FREE
from .ground import WALL

# Each is given a cell's distances from the middle, down and across, as shares of the way to the edge.
Shape = Callable[[float, float], bool]


class Map(NamedTuple):
    title: str
    painted: Shape  # What Orange starts with. Blue starts with its mirror image.
    fog: Shape


MAPS = (
    # Translators: The name of a board's layout.
    Map(t("Open ground"), lambda down, across: False, lambda down, across: abs(down) < 0.5),
    # Translators: The name of a board's layout.
    Map(t("Face off"), lambda down, across: across < -0.45, lambda down, across: abs(down) > 0.5),
    Map(
        # Translators: The name of a board's layout.
        t("Four corners"),
        lambda down, across: down * across > 0 and min(abs(down), abs(across)) > 0.3,
        lambda down, across: max(abs(down), abs(across)) < 0.5,
    ),
)


def starting_owners(plan: Map, size: int) -> list[int]:
    return [
        0 if plan.painted(down, across) else 1 if plan.painted(down, -across) else FREE
        for down, across in _places(size)
    ]


def fog_of(plan: Map, size: int) -> tuple[int, ...]:
    return tuple(cell for cell, place in enumerate(_places(size)) if plan.fog(*place))


def with_walls(owners: list[int], size: int, number: int) -> list[int]:
    """Slanting rows of bricks, mirrored left to right, which leave many nooks. `number` shifts them."""
    walled = []
    for cell, owner in enumerate(owners):
        row, column = divmod(cell, size)
        walled.append(WALL if (row + 2 * min(column, size - 1 - column) + number) % 5 == 2 else owner)
    return walled


def _places(size: int) -> list[tuple[float, float]]:
    steps = [(2 * index + 1 - size) / size for index in range(size)]
    return [(down, across) for down in steps for across in steps]
