"""A number to drag."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from ..gfx import look, text
from ..gfx.display import Point
from .widget import Touch, Widget


@dataclass
class Slider(Widget):
    low: float
    high: float
    value: float | None
    change: Callable[[float], object]

    @property
    def _track(self) -> Rect:
        return Rect(self.rect.x + 8, self.rect.y + 8, self.rect.w - 16, 8)

    def press(self, position: Point | None) -> None:
        if position:
            self.drag(position)

    def drag(self, position: Point) -> None:
        share = min(max((position[0] - self._track.x) / self._track.w, 0), 1)
        self.change(self.low + share * (self.high - self.low))

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_LEFT, pygame.K_RIGHT):
            return False
        moved = (self.value or self.low) + (1 if event.key == pygame.K_RIGHT else -1)
        self.change(min(max(moved, self.low), self.high))
        return True

    def draw(self, canvas: Surface, touch: Touch) -> None:
        track = self._track
        known = self.value is not None and self.low <= self.value <= self.high
        share = ((self.value or 0) - self.low) / (self.high - self.low or 1) if known else 0
        look.bar(canvas, track, share, "cyan")
        text.write(canvas, f"{self.low:g}", (track.x, track.bottom + 7), "lilac")
        text.write(canvas, f"{self.high:g}", (track.right, track.bottom + 7), "lilac", anchor="topright")
        knob = Rect(track.x + round(track.w * share) - 7, track.centery - 11, 14, 22)
        look.block(canvas, knob, "yellow" if known else "plum", 2, touch.hovered)
