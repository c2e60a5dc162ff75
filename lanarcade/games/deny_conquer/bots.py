"""A painter that scribbles real strokes at a human speed."""

from collections import deque
from functools import partial
from random import Random
from typing import NamedTuple

from ...engine.bots import Bot, BotKind, Plan
from .brush import GRID, WIDTHS, Point, coverage, stroke
from .model import MOST_POINTS, Claim, DenyConquerView, Lock, Paint

SAMPLE_SECONDS = 0.05


class Style(NamedTuple):
    reach: float  # Seconds to get to the next cell.
    samples: int  # Mouse samples in one sweep across a cell.
    lets_go: tuple[float, float]  # The coverage that looks like enough. Under a half, it is wrong.


class Painter(Bot[DenyConquerView]):
    def __init__(self, hand: Style, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._hand = hand
        self._cell: int | None = None
        self._scribble: deque[Point] = deque()

    def plan(self, view: DenyConquerView, seat: int) -> Plan | None:
        held = view.held_by(seat)
        if held is None:
            return self._reach(view)
        if not self._scribble:
            return Plan(Claim(held.cell), SAMPLE_SECONDS)
        count = min(len(self._scribble), 1 if self.pace else MOST_POINTS)
        return Plan(Paint(held.cell, tuple(self._scribble.popleft() for _ in range(count))), SAMPLE_SECONDS)

    def _reach(self, view: DenyConquerView) -> Plan | None:
        free = view.free_cells()
        if not view.open or not free:
            return None
        row, column = divmod(self.rng.choice(free) if self._cell is None else self._cell, view.size)
        self._cell = min(
            free,
            key=lambda cell: abs(cell // view.size - row) + abs(cell % view.size - column) + self.rng.random(),
        )
        self._scribble = self._zigzag(view.brush)
        return Plan(Lock(self._cell), self._hand.reach * self.rng.uniform(0.7, 1.3))

    def _zigzag(self, brush: str) -> deque[Point]:
        enough = self.rng.uniform(*self._hand.lets_go)
        upright = self.rng.random() < 0.5
        points: deque[Point] = deque()
        paint, across, down = 0, 1.0, 1.0
        while coverage(paint) < enough:
            target = self.rng.uniform(0, 2) if across > GRID / 2 else GRID - self.rng.uniform(1, 3)
            step = (target - across) / self._hand.samples
            for _ in range(self._hand.samples):
                across += step
                down = (down + WIDTHS[brush] * self.rng.uniform(0.6, 1.3) / self._hand.samples) % GRID
                points.append((int(down), int(across)) if upright else (int(across), int(down)))
                paint |= stroke(list(points)[-2:], brush)
                if coverage(paint) >= enough:
                    break
        return points


KINDS = (
    BotKind("normal", "Doodler", "Paints at an ordinary speed.", partial(Painter, Style(0.6, 5, (0.52, 0.66)))),
    BotKind("easy", "Dabbler", "Slow, and often lets go too soon.", partial(Painter, Style(1, 7, (0.44, 0.7)))),
    BotKind("hard", "Roller", "Quick, and wastes no paint.", partial(Painter, Style(0.3, 3, (0.51, 0.55)))),
)
