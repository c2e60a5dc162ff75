"""The cabinets in the lobby and in Practice: the games that have a party version are large, over a row of the rest."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import t
from lanarcade.protocol.messages import GameInfo

from ..gfx import look, text
from ..gfx.art import PALETTE
from ..ui.buttons import Button, Tile
from ..ui.widget import Touch, Widget

GAP = 3
LABEL = 13
MORE_WIDTH = 16
WIDEST_SMALL = 150
# For each large cabinet: its colour, and the two players on its screen.
_LARGE = (
    ("red", (("cat", "smug", "purple"), ("frog", "robbed", "orange"))),
    ("blue", (("panda", "locked", "green"), ("dino", "happy", "yellow"))),
)
_SMALL = ("teal", "orange", "purple", "green", "blue", "red")

Pick = Callable[[GameInfo], object]


class Cabinets:
    def __init__(self, area: Rect, large_height: int, in_a_row: int, scale: int = 1) -> None:
        self._large = Rect(area.topleft, (area.w, large_height))
        self._row = Rect(area.x, self._large.bottom + GAP, area.w, area.h - large_height - GAP)
        self._in_a_row, self._scale = in_a_row, scale
        self._page = 0

    def tiles(self, games: Sequence[GameInfo], pick: Pick) -> list[Widget]:
        families = [
            [game, *versions] for game in games if (versions := [one for one in games if one.cabinet == game.name])
        ]
        housed = {game.name for family in families for game in family}
        tiles = self._families(families, pick) + self._others([one for one in games if one.name not in housed], pick)
        for tile in tiles[:1]:
            tile.default = True
        return tiles

    def _families(self, families: Sequence[Sequence[GameInfo]], pick: Pick) -> list[Widget]:
        tiles: list[Widget] = []
        slots = look.grid(self._large, max(len(families), 1), 1, 2 * GAP * self._scale)
        for index, (slot, (original, *versions)) in enumerate(zip(slots, families, strict=False)):
            colour, players = _LARGE[index % len(_LARGE)]
            large = Rect(slot.topleft, (slot.w * 71 // 100, slot.h))
            paint = partial(_paint_large, original, colour, players, self._scale)
            tiles.append(Tile(large, original.name, partial(pick, original), colour, paint=paint))
            beside = Rect(large.right, slot.y, slot.right - large.right, slot.h)
            beside = beside.clip(beside.move(0, 32 * (self._scale - 1)))
            for spot, game in zip(look.grid(beside, 1, len(versions), 0), versions, strict=True):
                paint = partial(_paint_version, game, colour)
                tiles.append(Tile(spot, game.name, partial(pick, game), "dusk", paint=paint))
        return tiles

    def _others(self, games: Sequence[GameInfo], pick: Pick) -> list[Widget]:
        """Each is as wide as its words need. Those past the first row are a page further on."""
        pages = max(math.ceil(len(games) / self._in_a_row), 1)
        first = self._page % pages * self._in_a_row
        shown = games[first : first + self._in_a_row]
        room = self._row.w - (MORE_WIDTH + GAP) * (pages > 1) - GAP * (len(shown) - 1)
        wants = [_wanted_width(game, False) for game in shown]
        if sum(wants) > room + 4 * len(shown):  # The margins can give that much.
            wants = [_wanted_width(game, True) for game in shown]
        spare = room - sum(wants)
        tiles: list[Widget] = []
        left = self._row.x
        for index, (game, wanted) in enumerate(zip(shown, wants, strict=True)):
            slot = Rect(left, self._row.y, min(wanted + (spare + index) // len(shown), WIDEST_SMALL), self._row.h)
            paint = partial(_paint_small, game, _SMALL[(first + index) % len(_SMALL)])
            tiles.append(Tile(slot, game.name, partial(pick, game), "dusk", paint=paint))
            left = slot.right + GAP
        if pages > 1:
            more = Rect(self._row.right - MORE_WIDTH, self._row.y, MORE_WIDTH, self._row.h)
            tiles.append(Button(more, "◀" if self._page % pages == pages - 1 else "▶", self._turn, key="more games"))
        return tiles

    def _turn(self) -> None:
        self._page += 1


def _wanted_width(game: GameInfo, narrow: bool) -> int:
    return min(max(text.width(game.title, narrow=narrow) + 8, 80 if game.needs else 48), WIDEST_SMALL)


def _paint_large(
    game: GameInfo,
    colour: str,
    players: Sequence[tuple[str, str, str]],
    scale: int,
    canvas: Surface,
    face: Rect,
    touch: Touch,
) -> None:
    lit = touch.hovered or touch.focused
    marquee = Rect(face.x + 3, face.y + 2, face.w - 6, 6 + 9 * scale)
    look.rounded(canvas, "ink", marquee.inflate(2, 2))
    look.rounded(canvas, "white" if lit else "yellow", marquee)
    look.fill(canvas, "gold", (marquee.x + 1, marquee.bottom - 2, marquee.w - 2, 2))
    words = game.title.upper() if scale == 1 else game.title
    text.fit(canvas, words, marquee.move(0, -1), look.SHADES[colour][1], scale=scale, align="center", bold=True)
    deck = Rect(face.x, face.bottom - 7, face.w, 7)
    screen = Rect(marquee.x + 2, marquee.bottom + 3, marquee.w - 4, deck.y - marquee.bottom - 3)
    look.rounded(canvas, "ink", screen.inflate(2, 2))
    canvas.blit(_rays(screen.size, colour if lit else "night", look.SHADES[colour][1]), screen)
    art = look.place(canvas, look.game_art("game", game.name, scale), center=(screen.centerx, screen.centery - lit))
    for side, (avatar, mood, tint) in enumerate(players):
        x = (screen.right + art.right if side else screen.x + art.x) // 2
        look.place(canvas, look.face(avatar, mood, 1, tint, bool(side)), midbottom=(x, screen.bottom))
    _draw_controls(canvas, deck.centerx, deck.y)


def _draw_controls(canvas: Surface, x: int, top: int) -> None:
    """A joystick and three buttons."""
    look.fill(canvas, "ink", (x - 17, top + 5, 7, 1))
    look.fill(canvas, "mist", (x - 14, top + 2, 1, 4))
    look.rounded(canvas, "ink", Rect(x - 17, top - 3, 7, 7))
    look.rounded(canvas, "yellow", Rect(x - 16, top - 2, 5, 5))
    for index, colour in enumerate(("white", "lime", "yellow")):
        look.rounded(canvas, "ink", Rect(x - 3 + 7 * index, top + 2, 6, 4))
        look.fill(canvas, colour, (x - 2 + 7 * index, top + 2, 4, 2))


def _paint_version(game: GameInfo, colour: str, canvas: Surface, face: Rect, touch: Touch) -> None:
    words = t("Party version") if face.w > 70 else t("For parties")
    text.fit(canvas, words, Rect(face.topleft, (face.w, LABEL + 1)), look.SHADES[colour][0], align="center")
    _paint_small(game, colour, canvas, face.clip(face.move(0, LABEL - 1)), touch)


def _paint_small(game: GameInfo, colour: str, canvas: Surface, face: Rect, touch: Touch) -> None:
    lit = touch.hovered or touch.focused
    screen = Rect(face.x + 3, face.y + 3, face.w - 6, face.h - LABEL - 4)
    look.rounded(canvas, "yellow" if lit else colour, screen.inflate(2, 2))
    look.fill(canvas, colour if lit else look.SHADES[colour][1], screen)
    art = look.game_art("game", game.name) if screen.h >= 46 else look.game_art("badge", game.name, 2)
    room = screen.copy()
    if game.needs:
        fits = len(text.wrap(game.needs, screen.w - art.width - 3, narrow=True)) <= screen.h // text.LINE
        room.w = art.width + 2 if fits else 0
        beside = Rect(room.right, screen.y, screen.right - room.right, screen.h)
        text.paragraph(canvas, game.needs, beside, align="center", middle=True, shadow="ink")
    if room:
        look.place(canvas, art, center=(room.centerx, room.centery - lit))
    label = Rect(face.x + 1, face.bottom - LABEL, face.w - 2, LABEL)
    text.fit(canvas, game.title, label, "yellow" if lit else "white", align="center", bold=face.h > 52)


@lru_cache(maxsize=48)
def _rays(size: tuple[int, int], ground: str, ray: str) -> Surface:
    image = Surface(size)
    image.fill(PALETTE[ground])
    centre = pygame.Vector2(size) / 2
    for angle in range(0, 360, 30):
        ends = [centre + pygame.Vector2(max(size), 0).rotate(angle + turn) for turn in (-9, 9)]
        pygame.draw.polygon(image, PALETTE[ray], [centre, *ends])
    return image
