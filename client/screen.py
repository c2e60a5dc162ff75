"""A screen on the app's stack.

Life cycle: it is made and pushed. Each turn of the loop, the top screen is offered input: first to its
widgets, then to `handle`, and Esc last of all to `back`. Every screen then gets `update`. When a frame
is due, `draw` paints it and its widgets go on top; drawing changes no state. `closed` comes last.
"""

import math
from typing import TYPE_CHECKING

import pygame

from .toasts import TOP
from .widgets.focus import Focus
from .widgets.widget import Widget

if TYPE_CHECKING:
    from .app import App

# How long a screen can go without a new frame, if nothing happens to it.
LIVELY, TICKING, STILL = 0.0, 0.1, math.inf


class Screen:
    overlay = False  # An overlay lets the screen below show through.
    dims = False  # It darkens the screen below, so a toast need not keep clear of that.
    hosting = False  # While such a screen is on the stack, this window runs a server.

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus(app.play)

    def widgets(self) -> list[Widget]:
        """Made afresh from the screen's state whenever they are needed."""
        return []

    def handle(self, event: pygame.Event) -> bool:
        """Tells whether it used the event. Mouse positions are on the canvas."""
        return False

    def overhear(self, event: pygame.Event) -> None:
        """Sees the events that no screen used, wherever this one is on the stack."""

    def back(self) -> None:
        self.app.remove(self)

    def update(self) -> None:
        pass

    def draw(self, canvas: pygame.Surface) -> None:
        pass

    def draw_front(self, canvas: pygame.Surface) -> None:
        """What goes over the widgets."""

    def frame_interval(self) -> float:
        return STILL

    def toast_area(self) -> pygame.Rect:
        return TOP

    def hides_cursor(self) -> bool:
        return False

    def closed(self) -> None:
        pass
