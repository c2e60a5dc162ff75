"""Picking a language. Someone who cannot read the present one finds it by its globe, and theirs by its own name."""

from functools import partial

import pygame
from pygame import Rect

from lanarcade import languages

from ..gfx import text
from .app import App
from .buttons import Button
from .dialogs import Action, Menu

KEY = pygame.K_F2  # It works on every screen.
CORNER = Rect(612, 4, 24, 20)


class LanguagePicker(Menu):
    def __init__(self, app: App, anchor: Rect = CORNER) -> None:
        now = text.language().tag
        choices = [
            Action(languages.own_name(tag), partial(app.speak, tag), "gold" if tag == now else "dusk")
            for tag in languages.tags()
        ]
        super().__init__(app, anchor, choices)

    @property
    def stays_on_top(self) -> bool:
        return True


def globe_button(app: App, slot: Rect, label: str = "") -> Button:
    return Button(slot, label, lambda: app.push(LanguagePicker(app, slot)), "blue", "globe", key="language")
