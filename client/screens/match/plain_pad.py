"""What the plain scene shows while the player is asked for a drawing."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.board import Board
from lanarcade.engine.words import joined, t
from lanarcade.remote.mirror import MatchState

from ...gfx import look, text
from ...gfx.drawing import colour_of, picture_of
from ...ui.buttons import Button, Tile
from ...ui.pad import Pad
from ...ui.widget import Touch, Widget, digit
from .hanging import hang

SHEET = Rect(22, 79, 320, 240)
HAND_IN = Rect(464, 284, 154, 32)
_TOOLS = Rect(354, 76, 270, 246)
_BRIEF = Rect(360, 82, 258, 136)
_INKS = Rect(360, 222, 258, 56)
_UNDO = Rect(360, 284, 100, 32)


def pad_tools(pad: Pad) -> list[Widget]:
    inks = [
        Tile(
            slot,
            f"ink {ink}",
            partial(setattr, pad, "ink", ink),
            "yellow" if ink == pad.ink else "dusk",
            paint=partial(_paint_ink, ink),
            hotkeys=digit(place) if place < 10 else (),
        )
        for place, (slot, ink) in enumerate(zip(look.grid(_INKS, 5, 2), pad.prompt.inks, strict=False), 1)
    ]
    return [
        *inks,
        Button(_UNDO, t("UNDO"), pad.undo, scale=2, enabled=bool(pad.strokes), hotkeys=(pygame.K_BACKSPACE,)),
    ]


def draw_pad(canvas: Surface, pad: Pad, board: Board, match: MatchState) -> None:
    look.panel(canvas, SHEET.inflate(6, 6), "gold", "yellow")
    canvas.blit(picture_of(pad.strokes, SHEET.size), SHEET)
    look.panel(canvas, _TOOLS, "ink", "gold")
    words, *wall = look.grid(_BRIEF, 1 + bool(board.drawings), 1)
    text.paragraph(canvas, joined("\n", (pad.prompt.text, *board.lines)), words, scale=2, align="center", middle=True)
    for area in wall:
        hang(canvas, area, board.drawings, match)


def _paint_ink(ink: str, canvas: Surface, face: Rect, touch: Touch) -> None:
    look.rounded(canvas, "white", face.inflate(-8, -6))
    look.rounded(canvas, colour_of(ink), face.inflate(-10, -8))
