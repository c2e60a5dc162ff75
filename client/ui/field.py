"""A line of text to type in. It listens to TEXTINPUT, so dead keys and input methods work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import pygame
from pygame import Rect, Surface

from lanarcade.engine.text import is_control

from ..gfx import look, text
from ..gfx.display import Point
from .widget import Touch, Widget

_PASSED_ON = (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, pygame.K_ESCAPE, pygame.K_F2)


class Draft:
    """What has been typed so far. The screen keeps this; its Field comes and goes."""

    def __init__(self, value: str = "", longest: int = 200, secret: bool = False) -> None:
        self.value = value
        self.caret = len(value)
        self.selected = bool(value)  # Typing replaces a value that was there to begin with.
        self.composing = ""
        self.longest = longest
        self.secret = secret

    def insert(self, typed: str) -> None:
        if self.selected:
            self.clear()
        typed = "".join(c for c in typed if not is_control(c))[: self.longest - len(self.value)]
        self.value = self.value[: self.caret] + typed + self.value[self.caret :]
        self.caret += len(typed)
        self.composing = ""

    def erase(self, index: int) -> None:
        if self.selected:
            self.clear()
        elif 0 <= index < len(self.value):
            self.value = self.value[:index] + self.value[index + 1 :]
            self.caret = index

    def move(self, index: int) -> None:
        self.caret = min(max(index, 0), len(self.value))
        self.selected = False

    def clear(self) -> None:
        self.value = ""
        self.move(0)


@dataclass
class Field(Widget):
    """Its label is the hint shown while it is empty."""

    draft: Draft
    submit: Callable[[], object]
    scale: int = 1

    takes_text: ClassVar[bool] = True

    def press(self, position: Point | None) -> None:
        self.draft.move(len(self.draft.value))

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self.draft.insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            self.draft.composing = event.text
        elif event.type != pygame.KEYDOWN or event.key in _PASSED_ON:
            return False
        elif not self.draft.composing:
            self._edit(event)
        return True

    def _edit(self, event: pygame.Event) -> None:
        draft = self.draft
        command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT
        carets = {
            pygame.K_LEFT: draft.caret - 1,
            pygame.K_RIGHT: draft.caret + 1,
            pygame.K_HOME: 0,
            pygame.K_END: len(draft.value),
        }
        if event.key in carets:
            draft.move(carets[event.key])
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            draft.erase(draft.caret - (event.key == pygame.K_BACKSPACE))
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.submit()
        elif command and event.key == pygame.K_v:
            draft.insert(pygame.scrap.get_text())
        elif command and event.key == pygame.K_a:
            draft.selected = bool(draft.value)

    def draw(self, canvas: Surface, touch: Touch) -> None:
        draft = self.draft
        look.panel(canvas, self.rect, "ink", "lilac" if touch.hovered or touch.focused else "plum")
        inner = self.rect.inflate(-10, -2)
        value = "•" * len(draft.value) if draft.secret else draft.value
        before = value[: draft.caret] + draft.composing
        shown = before + value[draft.caret :]
        caret = text.width(before, self.scale)
        left = inner.x - max(caret + 3 - inner.w, 0)
        tall = Rect(left, inner.centery - 5 * self.scale, text.width(shown, self.scale), 11 * self.scale)
        canvas.set_clip(inner)
        if draft.selected and touch.focused:
            look.fill(canvas, "navy", tall)
        if shown:
            text.write(canvas, shown, (left, inner.centery), scale=self.scale, anchor="midleft")
        else:
            text.fit(canvas, self.label, inner.inflate(-6, 0), "slate", scale=self.scale)
        if touch.focused:
            look.fill(canvas, "yellow", Rect(left + caret + 1, tall.y, self.scale, tall.h))
        canvas.set_clip(None)
