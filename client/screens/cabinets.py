"""The row of cabinets in the lobby and in Practice. A cabinet may offer several ways to play."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import Rect, Surface

from lanarcade.protocol.messages import GameInfo

from ..gfx import look, text
from ..ui.buttons import Tile
from ..ui.widget import Touch, Widget

GAP = 4
SHARED_WIDTH = 1.45  # Of a plain cabinet's, so that each of its games has room for a title on one line.
_COLOURS = ("green", "blue", "purple", "red", "orange")

Cabinet = list[GameInfo]


def cabinets_of(games: Iterable[GameInfo]) -> list[Cabinet]:
    """Each has its newer ways to play first, and its original last."""
    cabinets: dict[str, Cabinet] = {}
    for game in games:
        cabinets.setdefault(game.cabinet or game.name, []).append(game)
    return [sorted(cabinet, key=lambda game: not game.cabinet) for cabinet in cabinets.values()]


def cabinet_tiles(
    area: Rect, cabinets: Sequence[Cabinet], action: Callable[[GameInfo], object], scale: int
) -> list[Widget]:
    """A cabinet's first game has its screen, and each of the others a strip below."""
    shares = [SHARED_WIDTH if cabinet[1:] else 1 for cabinet in cabinets]
    tiles: list[Widget] = []
    left, strip_height = area.x, 12 + 7 * scale
    for index, ((first, *others), share) in enumerate(zip(cabinets, shares, strict=True)):
        width = int((area.w + GAP - GAP * len(shares)) * share / sum(shares))
        slot = Rect(left, area.y, width, area.h - len(others) * strip_height)
        paint = partial(_paint_screen, first, _COLOURS[index % len(_COLOURS)], scale, 1 if others else 2)
        tiles.append(Tile(slot, first.name, partial(action, first), "dusk", paint=paint, default=index == 0))
        for game in others:
            slot = Rect(left, slot.bottom, width, strip_height)
            tiles.append(Tile(slot, game.name, partial(action, game), "plum", paint=partial(_paint_strip, game)))
        left += width + GAP
    return tiles


def _paint_screen(
    game: GameInfo, colour: str, scale: int, lines: int, canvas: Surface, face: Rect, touch: Touch
) -> None:
    lit = touch.hovered or touch.focused
    label = Rect(face.x + 2, 0, face.w - 4, 26 if lines > 1 else 13 * scale)
    label.bottom = face.bottom - lines + 1
    window = Rect(face.x + 3, face.y + 3, face.w - 6, label.y - face.y - 3 - lines)
    look.rounded(canvas, colour, window)
    look.rounded(canvas, colour if lit else look.SHADES[colour][1], window.inflate(-2, -2))
    art = look.game_art("game", game.name, scale)
    if art.width > face.w:
        art = look.game_art("game", game.name)
    look.place(canvas, art, center=(window.centerx, window.centery - lit))
    ink, size = "yellow" if lit else "white", scale if lines == 1 else 1
    text.paragraph(canvas, game.title, label, ink, scale=size, align="center", middle=True, bold=True)


def _paint_strip(game: GameInfo, canvas: Surface, face: Rect, touch: Touch) -> None:
    words = face.inflate(-2, 0)
    if face.w > text.width(game.title) + 30:
        badge = look.place(canvas, look.game_art("badge", game.name), midleft=(face.x + 4, face.centery))
        words = Rect(badge.right, face.y, face.right - badge.right, face.h)
    text.fit(canvas, game.title, words, "yellow" if touch.hovered or touch.focused else "white", align="center")
