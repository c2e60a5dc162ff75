"""Paint in one cell, measured on a fixed grid. The server and the window both use this code.

Paint is an integer with bit `y * GRID + x` set for each covered dot, so paint over paint counts once.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

GRID = 20
DOTS = GRID * GRID
# A stroke may stray outside its cell, where it paints nothing.
NEAREST, FARTHEST = -GRID, 2 * GRID - 1
HALF = 50  # Per cent.
WIDTHS = {"thin": 2, "normal": 3, "thick": 5}

Point = tuple[int, int]


@cache
def _dab(x: int, y: int, width: int) -> int:
    reach = range(-(width // 2), width - width // 2)
    return sum(
        1 << (y + dy) * GRID + x + dx
        for dy in reach
        for dx in reach
        if 0 <= x + dx < GRID and 0 <= y + dy < GRID and abs(dx) + abs(dy) < 4  # A thick brush is round.
    )


def stroke(points: Sequence[Point], brush: str) -> int:
    """The paint left by dragging the brush through the points."""
    width = WIDTHS[brush]
    paint = _dab(*points[0], width)
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = max(abs(x1 - x0), abs(y1 - y0))
        for step in range(1, steps + 1):
            # Whole-number rounding, so that a client in another language gets the same dots.
            x = x0 + (2 * (x1 - x0) * step + steps) // (2 * steps)
            y = y0 + (2 * (y1 - y0) * step + steps) // (2 * steps)
            paint |= _dab(x, y, width)
    return paint


def coverage(paint: int) -> float:
    return paint.bit_count() / DOTS


def is_enough(paint: int, need: int = HALF) -> bool:
    """Whether more than `need` per cent of the cell is covered."""
    return paint.bit_count() * 100 > need * DOTS
