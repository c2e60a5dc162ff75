"""Which of a screen's widgets gets the input."""

from collections.abc import Callable

import pygame

from ..gfx.art import PALETTE
from ..gfx.display import Point
from .guard import Guard
from .widget import Touch, Widget

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PRESS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)


class Focus:
    def __init__(self, play: Callable[[str], None], guard: Guard) -> None:
        self.name: str | None = None  # Of the widget that has the keyboard.
        self._play = play
        self._guard = guard
        self._held: str | None = None

    def attended(self, widgets: list[Widget], pointer: Point) -> Widget | None:
        """The widget that the player is looking at, as far as can be told."""
        return self._focused(widgets) or _under(widgets, pointer)

    def handle(self, event: pygame.Event, widgets: list[Widget]) -> bool:
        widgets = [widget for widget in widgets if widget.enabled]
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return event.button == pygame.BUTTON_LEFT and self._click(event, _under(widgets, event.pos))
        if event.type == pygame.MOUSEMOTION and self._held:
            for widget in widgets:
                if widget.name == self._held:
                    widget.drag(event.pos)
        focused = self._focused(widgets)
        if focused and focused.handle(event):
            return True
        return event.type == pygame.KEYDOWN and self._key(event, widgets, focused)

    def draw(self, canvas: pygame.Surface, widgets: list[Widget], pointer: Point | None) -> None:
        """With no pointer, the screen is under another and nothing is lit."""
        hovered = _under(widgets, pointer) if pointer else None
        focused = self._focused(widgets) if pointer else None
        for widget in widgets:
            over = widget is hovered and widget.enabled
            widget.draw(canvas, Touch(over, widget is focused, over and widget.name == self._held))
        if focused:
            pygame.draw.rect(canvas, PALETTE["white"], focused.rect.inflate(4, 4), 2, border_radius=3)

    def _focused(self, widgets: list[Widget]) -> Widget | None:
        return next((widget for widget in widgets if widget.name == self.name and widget.enabled), None)

    def _click(self, event: pygame.Event, target: Widget | None) -> bool:
        held, self._held = self._held, None
        if event.type == pygame.MOUSEBUTTONDOWN:
            if target and (target.takes_text or not self._guard.active):
                self._held = target.name
                self.name = target.name if target.takes_text else None
            return target is not None
        if target and target.name == held:
            self._press(target, event.pos)
        return held is not None

    def _key(self, event: pygame.Event, widgets: list[Widget], focused: Widget | None) -> bool:
        default = next((widget for widget in widgets if widget.default), None)
        if widgets and (event.key == pygame.K_TAB or event.key in _ARROWS):
            if focused is None:
                target = default or widgets[0]
            elif event.key == pygame.K_TAB:
                step = -1 if event.mod & pygame.KMOD_SHIFT else 1
                target = widgets[(widgets.index(focused) + step) % len(widgets)]
            else:
                target = _towards(focused, widgets, _ARROWS[event.key])
            self.name = target.name
            self._play("move")
            return True
        hot = next((widget for widget in widgets if event.key in widget.hotkeys), None)
        if chosen := (focused or default) if event.key in _PRESS else hot:
            self._press(chosen, None)
        return chosen is not None

    def _press(self, widget: Widget, position: Point | None) -> None:
        if not widget.takes_text:
            if self._guard.active:
                return
            self._play("click")
        if widget.toggles:
            self._guard.start()
        widget.press(position)


def _under(widgets: list[Widget], point: Point) -> Widget | None:
    return next((widget for widget in reversed(widgets) if widget.rect.collidepoint(point)), None)


def _towards(start: Widget, widgets: list[Widget], direction: Point) -> Widget:
    """The nearest widget that way, favouring those in line."""

    def distance(widget: Widget) -> float:
        a, b = start.rect, widget.rect
        ahead = (b.centerx - a.centerx) * direction[0] + (b.centery - a.centery) * direction[1]
        gaps = max(b.left - a.right, a.left - b.right), max(b.top - a.bottom, a.top - b.bottom)
        along, aside = gaps if direction[0] else gaps[::-1]
        return along + 3 * max(aside, 0) + ahead / 100 if ahead > 0 and along >= 0 else float("inf")

    nearest = min(widgets, key=distance)
    return nearest if distance(nearest) < float("inf") else start
