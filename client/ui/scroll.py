"""A window onto a list that may not fit."""

from collections.abc import Sequence
from typing import TypeVar

import pygame
from pygame import Rect

from ..gfx import look
from .buttons import Button
from .widget import Widget

ItemT = TypeVar("ItemT")


class Scroll:
    def __init__(self, room: int, stride: int = 1) -> None:
        self.room = room
        self._stride = stride  # Items in a row.
        self._first = 0

    def shown(self, items: Sequence[ItemT]) -> Sequence[ItemT]:
        first = self._clamped(len(items))
        return items[first : first + self.room]

    def show(self, index: int) -> None:
        self._first = index - index % self._stride

    def handle(self, event: pygame.Event, total: int) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._move(-event.y * self._stride, total)
        return event.type == pygame.MOUSEWHEEL

    def buttons(self, right: int, top: int, total: int, arrows: str = "▲▼") -> list[Widget]:
        """Page buttons, where there is more than fits."""
        if total <= self.room:
            return []
        first, up, down = self._clamped(total), Rect(right - 42, top, 20, 14), Rect(right - 20, top, 20, 14)
        return [
            Button(up, arrows[0], lambda: self._move(-self.room, total), enabled=first > 0),
            Button(down, arrows[1], lambda: self._move(self.room, total), enabled=first + self.room < total),
        ]

    def draw(self, canvas: pygame.Surface, panel: Rect, total: int) -> None:
        """A scroll bar down the right edge of a titled panel."""
        track = Rect(panel.right - 3, panel.y + 19, 2, panel.h - 23)
        look.scrollbar(canvas, track, self._clamped(total), self.room, total)

    def _move(self, by: int, total: int) -> None:
        self._first = self._clamped(total) + by

    def _clamped(self, total: int) -> int:
        last = -(-(total - self.room) // self._stride) * self._stride
        return max(min(self._first, last), 0)
