"""Small overlays that ask one thing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Self

import pygame
from pygame import Rect, Surface

from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import t

from ..gfx import look, text
from ..gfx.display import SCREEN
from .app import App, Screen
from .buttons import Button, Tile
from .field import Draft, Field
from .scroll import Scroll
from .widget import Touch, Widget


class Action(NamedTuple):
    label: str
    action: Callable[[], object] = lambda: None
    colour: str = "plum"


class Overlay(Screen):
    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._has_reason: Callable[[], object] = lambda: True

    def only_while(self, condition: Callable[[], object]) -> Self:
        """It closes by itself once the condition fails."""
        self._has_reason = condition
        return self

    def update(self) -> None:
        if not self._has_reason():
            self.app.remove(self)

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, done once this overlay is out of the way."""

        def act() -> None:
            self.app.remove(self)
            action()

        return act


class Dialog(Overlay):
    """A message and some buttons. Enter takes the first, and Esc none."""

    dims = True

    def __init__(self, app: App, title: str, message: str, *choices: Action, extra_height: int = 0) -> None:
        super().__init__(app)
        self.title, self.message = title, message
        self._choices = choices or (Action(t("OK")),)
        lines = min(len(text.wrap(message, 292)), 14)
        self.box = Rect(0, 0, 320, 66 + lines * text.LINE + extra_height)
        self.box.center = SCREEN.center
        self._words = Rect(self.box.x + 14, self.box.y + 24, 292, lines * text.LINE)
        self._row = Rect(self.box.x + 14, self.box.bottom - 34, 292, 24)

    def widgets(self) -> list[Widget]:
        slots = look.grid(self._row if self._choices[1:] else self._row.inflate(-180, 0), len(self._choices), 1, 8)
        return [
            Button(slot, choice.label, self.closing(choice.action), choice.colour, default=slot is slots[0])
            for slot, choice in zip(slots, self._choices, strict=True)
        ]

    def draw(self, canvas: Surface) -> None:
        look.panel(canvas, self.box, title=self.title)
        text.paragraph(canvas, self.message, self._words, align="center")


class LastingDialog(Dialog):
    """An event changes the screen below many times a minute."""

    @property
    def stays_on_top(self) -> bool:
        return True


class TextDialog(Dialog):
    """Asks for a line of text. `accept` raises Refusal to have it typed again."""

    def __init__(self, app: App, title: str, message: str, draft: Draft, accept: Callable[[str], object]) -> None:
        super().__init__(app, title, message, extra_height=44)
        self._draft, self._accept = draft, accept
        self._problem = ""
        self._field = Rect(self._row.x, self._row.y - 44, self._row.w, 24)
        self.focus.name = "field"

    def widgets(self) -> list[Widget]:
        ok, cancel = look.grid(self._row, 2, 1, 8)
        return [
            Field(self._field, "", self._draft, self._submit, key="field"),
            Button(ok, t("OK"), self._submit, "green"),
            Button(cancel, t("CANCEL"), self.back),
        ]

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        text.fit(canvas, self._problem, self._field.move(0, 22), "pink", align="center")

    def _submit(self) -> None:
        self.app.remove(self)
        try:
            self._accept(self._draft.value)
        except Refusal as refusal:
            self._problem = refusal.reason
            self.app.play("error")
            self.app.push(self)


class Menu(Overlay):
    """The list that drops down from a widget."""

    ROW, MOST_ROWS = 17, 16

    def __init__(self, app: App, anchor: Rect, choices: Sequence[Action]) -> None:
        super().__init__(app)
        self._choices = choices
        self._scroll = Scroll(self.MOST_ROWS)
        rows = min(len(choices), self.MOST_ROWS + 1)
        width = min(max(anchor.w, *(text.width(choice.label, bold=True) + 22 for choice in choices)), 360)
        self._box = Rect(anchor.right - width, anchor.bottom + 2, width, rows * self.ROW + 5).clamp(
            SCREEN.inflate(-6, -6)
        )

    def widgets(self) -> list[Widget]:
        first = Rect(self._box.x + 3, self._box.y + 3, self._box.w - 6, self.ROW - 1)
        rows: list[Widget] = [
            Button(first.move(0, row * self.ROW), one.label, self.closing(one.action), one.colour, key=f"row {row}")
            for row, one in enumerate(self._scroll.shown(self._choices))
        ]
        return rows + self._scroll.buttons(first.right, self._box.bottom - self.ROW, len(self._choices))

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and not self.app.guard.active:
            self.back()
        return self._scroll.handle(event, len(self._choices))

    def draw(self, canvas: Surface) -> None:
        look.panel(canvas, self._box, "ink", "lilac")

    def clear_of_itself(self, area: Rect) -> Rect:
        box = self._box
        left, right = Rect(0, 0, box.x, SCREEN.h), Rect(box.right, 0, SCREEN.w - box.right, SCREEN.h)
        side = max(left, right, key=lambda one: one.w)
        return area.clamp(side).clip(side) if area.colliderect(box) else area


class GalleryItem(NamedTuple):
    avatar: str
    title: str
    about: str
    action: Callable[[], object]
    tag: str = ""


class Gallery(Overlay):
    """Characters to choose from, each with a word about it."""

    COLUMNS = 6
    dims = True

    def __init__(self, app: App, title: str, exhibits: Sequence[GalleryItem], *extras: Action) -> None:
        super().__init__(app)
        self._title, self._exhibits = title, exhibits
        self._extras = (*extras, Action(t("CANCEL")))
        self._scroll = Scroll(2 * self.COLUMNS, self.COLUMNS)
        self._columns = min(len(exhibits), self.COLUMNS)
        self._rows = 1 if len(exhibits) <= self.COLUMNS else 2
        self._box = Rect(0, 0, max(self._columns * 96 + 16, 340), self._rows * 96 + 78)
        self._box.center = SCREEN.center

    def widgets(self) -> list[Widget]:
        box = self._box
        area = Rect(box.centerx - self._columns * 48 + 2, box.y + 22, self._columns * 96 - 4, self._rows * 96 - 4)
        tiles: list[Widget] = [
            Tile(slot, one.title, self.closing(one.action), "dusk", paint=partial(_paint_exhibit, one))
            for slot, one in zip(
                look.grid(area, self._columns, self._rows), self._scroll.shown(self._exhibits), strict=False
            )
        ]
        row = Rect(box.centerx - 62 * len(self._extras), box.bottom - 30, 124 * len(self._extras), 22)
        for slot, extra in zip(look.grid(row, len(self._extras), 1, 8), self._extras, strict=True):
            tiles.append(Button(slot, extra.label, self.closing(extra.action), extra.colour))
        return tiles + self._scroll.buttons(box.right - 8, row.y + 4, len(self._exhibits))

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._exhibits))

    def draw(self, canvas: Surface) -> None:
        look.panel(canvas, self._box, title=self._title)
        attended = self.focus.attended(self.widgets(), self.app.pointer)
        about = next((one.about for one in self._exhibits if attended and attended.label == one.title), None)
        line = Rect(self._box.x + 8, self._box.bottom - 52, self._box.w - 16, 16)
        text.fit(canvas, about or t("Choose one."), line, "yellow" if about else "lilac", align="center")


def _paint_exhibit(exhibit: GalleryItem, canvas: Surface, face: Rect, touch: Touch) -> None:
    mood = "happy" if touch.hovered or touch.focused else "idle"
    look.place(canvas, look.face(exhibit.avatar, mood, 2, "blue"), midtop=(face.centerx, face.y + 5))
    text.fit(canvas, exhibit.title, Rect(face.x + 2, face.bottom - 16, face.w - 4, 14), align="center")
    look.caption(canvas, exhibit.tag.upper(), Rect(face.x, face.bottom - 29, face.w, 13), "yellow")
