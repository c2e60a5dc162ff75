"""A scene in which the player may be asked for a drawing."""

from typing import ClassVar
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface

from lanarcade.engine.model import Reply
from lanarcade.engine.words import t

from ...ui.buttons import Button
from ...ui.pad import Pad
from .scene import Scene, ViewT

# By visit, its latest pad and what that is for. It outlasts a scene, so what is drawn with the link down is kept.
_PADS: WeakKeyDictionary[object, tuple[object, Pad]] = WeakKeyDictionary()


class PadScene(Scene[ViewT]):
    sheet: ClassVar[Rect]

    @property
    def pad(self) -> Pad | None:
        prompt = self.match.prompt
        if prompt is None or prompt.kind != "drawing":
            return None
        visit, subject = self.mirror or self, (self.match.info.match, prompt.id, prompt.text)
        if visit not in _PADS or _PADS[visit][0] != subject:
            _PADS[visit] = subject, Pad(self.app, prompt)
        return _PADS[visit][1]

    def handle(self, event: pygame.Event) -> bool:
        return bool(self.pad and self.pad.handle(event, self.sheet))

    def update(self) -> None:
        super().update()
        if self.pad:
            self.pad.send_changes(self.play)

    def hides_cursor(self) -> bool:
        return bool(self.pad and self.pad.is_pointed_at(self.sheet))

    def draw_front(self, canvas: Surface) -> None:
        if self.pad and self.hides_cursor():
            self.pad.draw_brush(canvas)

    def hand_in_button(self, slot: Rect, pad: Pad) -> Button:
        def hand_in() -> None:
            self.play(Reply(pad.prompt.id, pad.strokes))

        return Button(slot, t("HAND IN"), hand_in, "green", scale=2, enabled=bool(pad.strokes), default=True)
