"""How each strategy looks: a face, a colour, and a pattern for those who cannot tell the colours apart."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from lanarcade.games.steal_share.strategies import STRATEGIES, about_of, title_of
from lanarcade.protocol.person import AVATARS, COLOURS
from lanarcade.tournament import Competitor
from lanarcade.tournament.saved import Card
from lanarcade.tournament.submissions import described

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
    avatar: str
    tint: str = "white"

    @property
    def name(self) -> str:
        return self.entrant.name

    def face(self, mood: str = "idle", scale: int = 1, flip: bool = False) -> Surface:
        return look.face(self.avatar, mood, scale, self.tint, flip)

    def token(self) -> Surface:
        """The face at half size."""
        return _token(self.avatar, self.tint)

    def cloth(self) -> Surface:
        """A screenful of its pattern."""
        return _cloth(self.colours, self.pattern)

    def swatch(self, canvas: Surface, rect: Rect) -> None:
        look.rounded(canvas, "ink", rect.inflate(2, 2))
        canvas.blit(self.cloth(), rect, Rect((0, 0), rect.size))


def cast_of(entrants: Sequence[Competitor], cards: Mapping[str, Card] | None = None) -> list[Character]:
    """Each that is not built in gets a face and a shirt that no other of 96 has, unless its card names the face."""
    spare, cast = cycle(_FILE_COLOURS), []
    for index, entrant in enumerate(entrants):
        name, pattern = entrant.name, index % len(_PATTERNS)
        card = (cards or {}).get(name)
        if card or entrant.path or name not in STRATEGIES:
            card = card or Card(entrant.fault or (described(entrant.path) if entrant.path else ""))
            turn, place = divmod(index, len(AVATARS))
            avatar, tint = card.avatar or AVATARS[place], COLOURS[(place + turn) % len(COLOURS)].lower()
            cast.append(Character(entrant, name, card.about, next(spare), pattern, avatar, tint))
        else:
            about = about_of(name)
            cast.append(Character(entrant, title_of(name), about, _COLOURS[name], pattern, f"bot-{name}"))
    return cast


@cache
def _token(avatar: str, tint: str) -> Surface:
    return pygame.transform.smoothscale(look.face(avatar, tint=tint), (16, 16))


@cache
def _cloth(colours: tuple[str, str], pattern: int) -> Surface:
    tile, cloth = Surface((8, 8)), Surface(SCREEN.size)
    for x in range(8):
        for y in range(8):
            tile.set_at((x, y), PALETTE[colours[_PATTERNS[pattern](x, y)]])
    cloth.fblits([(tile, (x, y)) for x in range(0, SCREEN.w, 8) for y in range(0, SCREEN.h, 8)])
    return cloth
