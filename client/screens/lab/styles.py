"""How each strategy looks: a face, a colour, and a pattern for those who cannot tell the colours apart."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from lanarcade.games.steal_share.strategies import STRATEGIES, title_of
from lanarcade.tournament import Competitor

from ...gfx import look
from ...gfx.art import PALETTE
from ...gfx.display import SCREEN

_COLOURS = {
    "tit-for-tat": ("yellow", "gold"),
    "random": ("mist", "lilac"),
    "systematic": ("green", "pine"),
    "friedman": ("orange", "tan"),
    "joss": ("lime", "green"),
    "graaskamp": ("maroon", "red"),
    "tit-for-two-tats": ("pink", "peach"),
    "tester": ("teal", "navy"),
    "rakshitha": ("purple", "plum"),
    "pavlov": ("tan", "brown"),
    "always-share": ("cyan", "white"),
    "always-steal": ("red", "maroon"),
}
_FILE_COLOURS = (("blue", "navy"), ("peach", "orange"), ("lilac", "plum"), ("white", "mist"), ("slate", "dusk"))
# Each tells whether a pixel of an 8x8 tile takes the second colour.
_PATTERNS = (
    lambda x, y: (x + y) % 8 == 0,
    lambda x, y: x % 4 == 0 and y % 4 == 0,
    lambda x, y: x % 4 == 0,
    lambda x, y: (x - y) % 8 == 0,
    lambda x, y: y % 4 == 0,
    lambda x, y: x % 8 < 2 and y % 8 < 2,
    lambda x, y: (x + y) % 8 == 0 or (x - y) % 8 == 0,
)


class Character(NamedTuple):
    entrant: Competitor
    title: str
    about: str
    colours: tuple[str, str]
    pattern: int

    @property
    def name(self) -> str:
        return self.entrant.name

    def face(self, mood: str = "idle", scale: int = 1, flip: bool = False) -> Surface:
        return _face(self._avatar, self._badge, mood, scale, flip)

    def token(self) -> Surface:
        """The face at half size."""
        return _token(self._avatar, self._badge)

    def cloth(self) -> Surface:
        """A screenful of its pattern."""
        return _cloth(self.colours, self.pattern)

    def swatch(self, canvas: Surface, rect: Rect) -> None:
        look.rounded(canvas, "ink", rect.inflate(2, 2))
        canvas.blit(self.cloth(), rect, Rect((0, 0), rect.size))

    @property
    def _avatar(self) -> str:
        return "bot-custom" if self.entrant.path else f"bot-{self.name}"

    @property
    def _badge(self) -> str:
        """Files share a face, so each wears its colour."""
        return self.colours[0] if self.entrant.path else ""


def cast_of(entrants: Sequence[Competitor]) -> list[Character]:
    spare, cast = cycle(_FILE_COLOURS), []
    for index, entrant in enumerate(entrants):
        if entrant.path:
            title, about, colours = entrant.name, f"{entrant.path.name} runs with your rights.", next(spare)
        else:
            about = (STRATEGIES[entrant.name].__doc__ or "").partition("\n")[0]
            title, colours = title_of(entrant.name), _COLOURS[entrant.name]
        cast.append(Character(entrant, title, about, colours, index % len(_PATTERNS)))
    return cast


@cache
def _face(avatar: str, badge: str, mood: str, scale: int, flip: bool) -> Surface:
    face = look.face(avatar, mood, flip=flip).copy()
    if badge:
        look.rounded(face, "ink", Rect(9, 25, 14, 7))
        look.fill(face, badge, (10, 26, 12, 6))
    return pygame.transform.scale_by(face, scale)


@cache
def _token(avatar: str, badge: str) -> Surface:
    return pygame.transform.smoothscale(_face(avatar, badge, "idle", 1, False), (16, 16))


@cache
def _cloth(colours: tuple[str, str], pattern: int) -> Surface:
    tile, cloth = Surface((8, 8)), Surface(SCREEN.size)
    for x in range(8):
        for y in range(8):
            tile.set_at((x, y), PALETTE[colours[_PATTERNS[pattern](x, y)]])
    cloth.fblits([(tile, (x, y)) for x in range(0, SCREEN.w, 8) for y in range(0, SCREEN.h, 8)])
    return cloth
