"""The chat drawer, with its quick emotes."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.text import LONGEST_CHAT
from lanarcade.engine.words import t
from lanarcade.protocol.messages import EMOTES
from lanarcade.protocol.requests import Chat, Emote

from ..gfx import look, text
from ..gfx.art import sprite
from ..session.connection import Session
from ..ui.app import App
from ..ui.buttons import Button
from ..ui.dialogs import Overlay
from ..ui.field import Draft, Field
from ..ui.widget import Widget

DRAWER = Rect(424, 30, 212, 326)
CLOSE = Rect(614, 30, 22, 16)
LOG = Rect(430, 48, 200, 246)
EMOTE_ROW = Rect(429, 299, 202, 26)
FIELD = Rect(430, 330, 200, 20)


class ChatDrawer(Overlay):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self._session = session
        self._draft = Draft(longest=LONGEST_CHAT)
        self.focus.name = "chat"

    @property
    def stays_on_top(self) -> bool:
        return bool(self._draft.value)

    def widgets(self) -> list[Widget]:
        house = self._session.mirror.house
        hint = t("The host has muted the chat") if house.muted and not house.host else t("Type, then press Enter")
        hint = t("The host has muted you") if house.silenced else hint
        emotes = [
            Button(slot, "", partial(self._emote, emote), "dusk", f"emote.{emote}", key=emote)
            for slot, emote in zip(look.grid(EMOTE_ROW, len(EMOTES), 1, 2), EMOTES, strict=True)
        ]
        return [Field(FIELD, hint, self._draft, self._say, key="chat"), *emotes, Button(CLOSE, "×", self.back)]

    def handle(self, event: pygame.Event) -> bool:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        outside = clicked and not DRAWER.collidepoint(event.pos) and not self.app.guard.active
        if outside:
            self.back()
        return outside

    def draw(self, canvas: Surface) -> None:
        mirror = self._session.mirror
        look.panel(canvas, DRAWER, "ink", "teal", t("TABLE CHAT") if mirror.table else t("LOBBY CHAT"))
        bottom = LOG.bottom
        for said in reversed(self._session.chat):
            lines = text.wrap(said.text, LOG.w - 8) if said.text else []
            top = bottom - max(text.LINE * (1 + len(lines)), 17)
            if top < LOG.y:
                break
            colour = "yellow" if said.player == mirror.welcome.player else "cyan"
            name = text.fit(canvas, said.name, Rect(LOG.x, top, LOG.w - 24, 13), colour, bold=True)
            if said.emote in EMOTES:
                look.place(canvas, sprite(f"emote.{said.emote}"), midleft=(name.right + 5, top + 7))
            text.paragraph(canvas, said.text, Rect(LOG.x + 8, top + text.LINE, LOG.w - 8, bottom - top))
            bottom = top - 2
        if not self._session.chat:
            text.paragraph(canvas, t("Nobody has said anything yet."), LOG, "lilac", align="center", middle=True)

    def _say(self) -> None:
        if self._draft.value.strip():
            self._session.send(Chat(self._draft.value))
            self._draft.clear()

    def _emote(self, emote: str) -> None:
        self._session.send(Emote(emote))
        self.focus.name = "chat"
