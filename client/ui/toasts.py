"""Short messages that appear over any screen and go by themselves."""

import math
import re
from typing import NamedTuple

import pygame

from ..gfx import look, text
from ..gfx.art import sprite

MOST_SHOWN = 3
MOST_NOTICES = 6
TOP = pygame.Rect(101, 4, 438, 352)


class _Toast(NamedTuple):
    topic: str  # A newer toast on the same topic replaces it.
    words: str
    colour: str
    icon: str
    until: float
    notice: bool = False

    @property
    def pinned(self) -> bool:
        return self.until == math.inf


def _length(words: str) -> int:
    """An ideograph takes about as long to read as three letters, and that is its size in UTF-8."""
    return len(text.said(words).encode(errors="replace"))


class Toasts:
    def __init__(self) -> None:
        self._toasts: list[_Toast] = []

    def add(self, words: str, colour: str, now: float, topic: str = "", icon: str = "", pinned: bool = False) -> None:
        self.dismiss(topic or words)
        toast = _Toast(topic or words, words, colour, icon, math.inf if pinned else now + 3 + _length(words) / 25)
        self._toasts = [*(other for other in self._toasts if other.until > now), toast]
        others = [other for other in self._toasts[:-1] if not other.notice]
        if len(others) >= MOST_SHOWN:
            self._toasts.remove(min(others, key=lambda other: other.pinned))  # The oldest that may go.

    def notify(self, words: str, now: float) -> None:
        """For what the player must not miss. Chat cannot push it out, and it waits while a newer one hides it."""
        topic, seconds = re.split("[:：]", words)[0], 4 + _length(words) / 15
        self.dismiss(topic)
        live = [one for one in self._toasts if one.until > now]
        earlier = [one._replace(until=max(one.until, now + seconds) + seconds / 2) for one in live if one.notice]
        notices = [*earlier, _Toast(topic, words, "yellow", "", now + seconds, True)]
        self._toasts = [one for one in live if not one.notice] + notices[-MOST_NOTICES:]

    def dismiss(self, topic: str) -> None:
        self._toasts = [toast for toast in self._toasts if toast.topic != topic]

    def showing(self, now: float) -> list[tuple[str, str]]:
        return [(toast.words, toast.colour) for toast in self._toasts if toast.until > now]

    def next_change(self, after: float) -> float:
        return min((toast.until for toast in self._toasts if toast.until > after), default=math.inf)

    def draw(self, canvas: pygame.Surface, now: float, area: pygame.Rect, largest: int = 1) -> None:
        """The most pressing first, then the newest, and as many more as the area holds.

        Each is written at the `largest` scale, unless it would then have to be cut.
        """
        top = area.y
        live = [toast for toast in reversed(self._toasts) if toast.until > now]
        for toast in sorted(live, key=lambda one: not (one.pinned or one.notice)):
            margin = 20 if toast.icon else 0
            for scale in range(largest, 0, -1):
                lines, padding = text.wrap(toast.words, area.w - 18 - margin, scale), 8 // scale
                if len(lines) <= (rows := (area.h - padding) // (text.LINE * scale)):
                    break
            width = max(text.width(line, scale) for line in lines[:rows])
            box = pygame.Rect(0, top, width + 18 + margin, len(lines[:rows]) * text.LINE * scale + padding)
            box.centerx = area.centerx
            if box.bottom > area.bottom:
                return
            look.panel(canvas, box, "ink", toast.colour)
            if toast.icon:
                look.place(canvas, sprite(toast.icon), center=(box.x + 14, box.centery))
            room = box.inflate(-16 - margin, -padding).move(margin // 2, 0)
            text.paragraph(canvas, toast.words, room, scale=scale, align="center")
            top = box.bottom + 2
