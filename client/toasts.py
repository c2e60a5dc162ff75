"""Short messages that appear over any screen and go by themselves."""

import math

import pygame

from . import look, text
from .display import WIDTH

MOST_SHOWN = 3
_WIDEST = 400


class Toasts:
    def __init__(self) -> None:
        self._toasts: list[tuple[str, str, float]] = []  # Words, colour, and when each goes.

    def add(self, words: str, colour: str, now: float) -> None:
        others = [toast for toast in self._toasts if toast[0] != words]
        self._toasts = [*others, (words, colour, now + 3 + len(words) / 25)][-MOST_SHOWN:]

    def showing(self, now: float) -> list[tuple[str, str]]:
        return [(words, colour) for words, colour, until in self._toasts if until > now]

    def next_change(self, after: float) -> float:
        return min((until for _, _, until in self._toasts if until > after), default=math.inf)

    def draw(self, canvas: pygame.Surface, now: float) -> None:
        top = 4
        for words, colour in self.showing(now):
            lines = text.wrap(words, _WIDEST)[:4]
            box = pygame.Rect(0, top, max(map(text.width, lines)) + 18, len(lines) * text.LINE + 8)
            box.centerx = WIDTH // 2
            look.panel(canvas, box, "ink", colour)
            text.paragraph(canvas, words, box.inflate(-16, -8), align="center")
            top = box.bottom + 2
