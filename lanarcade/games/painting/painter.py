"""A bot that scribbles real strokes at a human speed. Each game says which cell it goes for."""

from abc import abstractmethod
from collections import deque
from random import Random
from typing import NamedTuple, TypeVar

from ...engine.bots import Bot, Plan
from .brush import GRID, HALF, WIDTHS, Point, coverage, stroke
from .model import MOST_POINTS, Claim, Lock, Paint, PaintingView

ViewT = TypeVar("ViewT", bound=PaintingView)
SAMPLE_SECONDS = 0.05


class Style(NamedTuple):
    reach: float  # Seconds to get to the next cell.
    samples: int  # Mouse samples in one sweep across a cell.
    lets_go: tuple[
        float, float
    ]  # The coverage that looks like enough, where a half is needed. Under that, it is wrong.
    sample_seconds: float = SAMPLE_SECONDS
    batch: int = 1  # Samples in one move.


class Painter(Bot[ViewT]):
    def __init__(self, hand: Style, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._hand = hand
        self._cell: int | None = None  # The last that it went for.
        self._scribble: deque[Point] | None = None  # What is left of it, once it has a lock.

    def plan(self, view: ViewT, seat: int) -> Plan | None:
        if not view.awaits(seat):
            return None
        held, hand = view.held_by(seat), self._hand
        if held is None:
            return self._reach(view, seat)
        if self._scribble is None:
            self._scribble = self._zigzag(view.brush, view.need(held.cell))
        if not self._scribble:
            return Plan(Claim(held.cell), hand.sample_seconds)
        count = min(len(self._scribble), hand.batch if self.pace else MOST_POINTS)
        points = tuple(self._scribble.popleft() for _ in range(count))
        return Plan(Paint(held.cell, points), hand.sample_seconds * count)

    @abstractmethod
    def _choose(self, view: ViewT, seat: int) -> int | None:
        """The cell to press next."""

    def _reach(self, view: ViewT, seat: int) -> Plan | None:
        cell = self._choose(view, seat)
        if cell is None:
            return None
        self._cell, self._scribble = cell, None
        return Plan(Lock(cell), self._hand.reach * self.rng.uniform(0.7, 1.3))

    def _zigzag(self, brush: str, need: int) -> deque[Point]:
        enough = self.rng.uniform(*self._hand.lets_go) + (need - HALF) / 100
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
