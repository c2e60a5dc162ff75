"""Choosing a server."""

from collections.abc import Callable

from pygame import Rect, Surface

from lanarcade.protocol.address import Address, parse_address

from .. import look, text
from ..app import App
from ..scenery import backdrop
from ..screen import Screen
from ..widgets.buttons import Button, back_button
from ..widgets.field import Draft, Field
from ..widgets.widget import Widget

PANEL = Rect(120, 130, 400, 112)
FIELD = Rect(132, 172, 284, 32)
GO = Rect(424, 171, 84, 34)
PROBLEM = Rect(132, 210, 376, 26)


class JoinScreen(Screen):
    def __init__(self, app: App, join: Callable[[Address], None]) -> None:
        super().__init__(app)
        self._join = join
        self._draft = Draft(app.settings.address)
        self._problem = ""
        self.focus.name = "address"

    def widgets(self) -> list[Widget]:
        return [
            Field(FIELD, "192.168.1.20", self._draft, self._submit, 2, key="address"),
            Button(GO, "JOIN", self._submit, "green", scale=2),
            back_button(self.back),
        ]

    def draw(self, canvas: Surface) -> None:
        canvas.blit(backdrop("title"))
        look.header(canvas, "JOIN")
        mood = "robbed" if self._problem else "idle"
        look.place(canvas, look.face(self.app.settings.avatar, mood, 2, "red"), midbottom=PANEL.midtop)
        look.panel(canvas, PANEL, title="WHERE IS THE PARTY?")
        text.write(canvas, "Type or paste the address on the host's screen.", (FIELD.x, FIELD.y - 18), "mist")
        text.paragraph(canvas, self._problem, PROBLEM, "pink")

    def _submit(self) -> None:
        try:
            address = parse_address(self._draft.value)
        except ValueError as error:
            self._problem = str(error)
            self.app.play("error")
            return
        self._problem = ""
        self.app.settings.address = self._draft.value.strip()
        self.app.settings_changed()
        self._join(address)
