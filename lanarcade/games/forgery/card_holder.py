"""A player's secret card in the window. It shows only while it is held, since the window may be the room's TV."""

import pygame
from pygame import Rect, Surface

from ...engine.words import t
from ..window_kit import App, look, sprite, text

CARD = Rect(6, 318, 224, 38)
WARNING = Rect(160, 122, 320, 80)
WARNING_SECONDS = 2


class CardHolder:
    def __init__(self, app: App) -> None:
        self._app = app
        self._held_since: float | None = None

    def handle(self, event: pygame.Event) -> bool:
        """The key is one that presses nothing else, so that it is never struck out of habit."""
        keyed = event.type == pygame.KEYDOWN and event.key == pygame.K_c
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if keyed or (clicked and CARD.collidepoint(event.pos)):
            self._held_since = self._held_since or self._app.now
            return True
        if event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._held_since = None
        return False

    def shows(self, public: bool) -> bool:
        """On a screen that the room may be watching, the room is first told to look away."""
        return self._held_since is not None and self._app.now - self._held_since >= WARNING_SECONDS * public

    def draw(self, canvas: Surface, word: str, public: bool) -> None:
        shows = self.shows(public)
        face = look.block(canvas, CARD, "dusk" if shows else "gold")
        if shows:  # In small letters, and alike for the Forger, so that a glance from across the room tells nothing.
            room = face.inflate(-8, 0)
            large = not public and all(text.width(_line(one), 2) <= room.w for one in ("", "zebra"))
            text.paragraph(canvas, _line(word), room, scale=1 + large, align="center", middle=True)
        else:
            look.place(canvas, sprite("eye", 2), midleft=(face.x + 6, face.centery))
            # Translators: C is the key to hold, in every language.
            text.fit(canvas, t("HOLD TO PEEK (C)"), Rect(face.x + 32, face.y, face.w - 34, face.h), "ink", scale=2)
        if public and self._held_since is not None:
            look.panel(canvas, WARNING, "ink", "red")
            look.headline(canvas, t("LOOK AWAY!"), WARNING.move(0, -12), scale=4)
            waited = (self._app.now - self._held_since) / WARNING_SECONDS
            look.bar(canvas, Rect(WARNING.x + 30, WARNING.bottom - 22, WARNING.w - 60, 10), 1 - waited, "red")


def _line(word: str) -> str:
    return t("The word is: {word}", word=word) if word else t("You are the Forger.")
