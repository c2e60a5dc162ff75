"""What the Lab's three views of a tournament have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from lanarcade.tournament import Results

from ...gfx.display import Point
from ...ui.widget import Touch, Widget
from .styles import Character

MAIN = Rect(8, 34, 448, 292)
SIDE = Rect(462, 34, 170, 292)
MOST_ROWS = 16  # As many as a chart has room to name.
_STEPS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class LabPage:
    title = ""
    seconds = 0.0  # How long it moves for.

    def __init__(self, results: Results, cast: Mapping[str, Character]) -> None:
        self.results = results
        self.standings = results.standings()
        self.ranked = [cast[standing.name] for standing in self.standings]

    def point(self, position: Point, age: float) -> None:
        """The mouse has moved."""

    def step(self, direction: Point, age: float) -> None:
        """An arrow key has been pressed."""

    def rewind(self) -> None:
        """It is about to be shown from the start."""

    def sound(self, before: float, age: float) -> str:
        """What is to be heard between two ages, if anything."""
        return ""

    def caption(self, age: float) -> str:
        raise NotImplementedError

    def draw(self, canvas: Surface, age: float) -> None:
        raise NotImplementedError


@dataclass
class Explorer(Widget):
    """Lies over a chart, and takes the arrow keys while it has the focus."""

    step: Callable[[Point], object]
    pressed: Callable[[], object]

    def press(self, position: Point | None) -> None:
        self.pressed()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in _STEPS:
            self.step(_STEPS[event.key])
            return True
        return False

    def draw(self, canvas: Surface, touch: Touch) -> None:
        """The exhibit has drawn the chart."""
