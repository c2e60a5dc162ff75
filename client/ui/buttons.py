"""Things to press."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import joined, t

from ..gfx import look, text
from ..gfx.art import sprite
from ..gfx.display import Point
from .widget import Touch, Widget

BACK = t("BACK")
_DARK_TEXT = ("yellow", "cyan", "pink")


@dataclass
class Button(Widget):
    action: Callable[[], object]
    colour: str = "plum"
    icon: str = ""
    scale: int = 1

    def press(self, position: Point | None) -> None:
        self.action()

    def draw(self, canvas: Surface, touch: Touch) -> None:
        face = self.draw_slab(canvas, touch).inflate(-6, 0)
        if self.icon:
            icon = sprite(self.icon)
            words = min(text.width(self.label, self.scale, True) + 5, face.w - icon.width) if self.label else 0
            left = face.centerx - (icon.width + words) // 2
            look.place(canvas, icon, midleft=(left, face.centery))
            face = Rect(left + icon.width + 3, face.y, max(words - 2, 0), face.h)
        dark = self.colour in _DARK_TEXT and self.enabled
        ink = "ink" if dark else "white" if self.enabled else "slate"
        shadow = None if dark or not self.enabled else look.SHADES[self.colour][1]
        text.fit(canvas, self.label, face, ink, scale=self.scale, align="center", bold=True, shadow=shadow)

    def draw_slab(self, canvas: Surface, touch: Touch) -> Rect:
        depth = 3 if self.rect.h > 22 else 2
        sunk = depth - 1 if touch.held else 0
        rect = Rect(self.rect.x, self.rect.y + sunk, self.rect.w, self.rect.h - sunk)
        return look.block(canvas, rect, self.colour if self.enabled else "dusk", depth - sunk, touch.hovered)


@dataclass
class Tile(Button):
    """A button whose face the screen paints."""

    paint: Callable[[Surface, Rect, Touch], None] | None = None
    bare: bool = False  # Without the slab.

    def draw(self, canvas: Surface, touch: Touch) -> None:
        face = self.rect if self.bare else self.draw_slab(canvas, touch)
        if self.paint:
            self.paint(canvas, face, touch)


@dataclass
class Stepper(Widget):
    """A labelled value, with arrows that step it. Pressing the value offers all the choices."""

    reading: str
    step: Callable[[int], object]
    choose: Callable[[Rect], object] | None = None
    value_width: int = 104

    @property
    def _box(self) -> Rect:
        return Rect(self.rect.right - self.value_width, self.rect.y, self.value_width, self.rect.h)

    def press(self, position: Point | None) -> None:
        box = self._box
        if position and box.x <= position[0] < box.x + 16:
            self.step(-1)
        elif self.choose and not (position and position[0] >= box.right - 16):
            self.choose(box)
        else:
            self.step(1)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.step(-1 if event.key == pygame.K_LEFT else 1)
            return True
        return False

    def draw(self, canvas: Surface, touch: Touch) -> None:
        box = self._box
        text.fit(canvas, self.label, Rect(self.rect.x + 2, box.y, box.x - self.rect.x - 4, box.h), "mist")
        look.rounded(canvas, "plum" if touch.hovered else "dusk" if self.enabled else "ink", box)
        text.fit(canvas, self.reading, box.inflate(-26 if self.enabled else -6, 0), align="center")
        if self.enabled:
            text.write(canvas, "◀", (box.x + 4, box.centery), "yellow", anchor="midleft")
            text.write(canvas, "▶", (box.right - 4, box.centery), "yellow", anchor="midright")


def back_button(action: Callable[[], object], label: str = BACK) -> Button:
    return Button(Rect(4, 4, 60, 20), joined(" ", ["◀", label]), action, key="back")
