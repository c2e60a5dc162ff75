"""The pieces that every screen is drawn from."""

from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from lanarcade.protocol.person import COLOURS, Person

from . import text
from .art import PALETTE, has_sprite, sprite
from .display import SCREEN, Point

_CLEAR = (255, 0, 255)
HEADER_RIGHT = 552  # Where a header's words end, to leave room for the tools.
HEADER = Rect(0, 0, 640, 28)
# Each colour's light and dark companions.
SHADES = {
    "red": ("pink", "maroon"),
    "blue": ("cyan", "navy"),
    "green": ("lime", "pine"),
    "yellow": ("white", "gold"),
    "purple": ("pink", "plum"),
    "orange": ("peach", "brown"),
    "cyan": ("white", "teal"),
    "pink": ("white", "maroon"),
    "plum": ("lilac", "dusk"),
    "dusk": ("plum", "night"),
    "gold": ("yellow", "brown"),
    "teal": ("cyan", "navy"),
    "slate": ("mist", "dusk"),
}


def colour_of(person: Person) -> str:
    return COLOURS[person.colour % len(COLOURS)].lower()


def fill(canvas: Surface, colour: str, rect: Rect | tuple[int, int, int, int]) -> None:
    # Clipped first: Surface.fill moves a rectangle that starts off the edge, where it should cut it.
    canvas.fill(PALETTE[colour], canvas.get_rect().clip(rect))


def rounded(canvas: Surface, colour: str, rect: Rect) -> None:
    fill(canvas, colour, rect.inflate(0, -2))
    fill(canvas, colour, (rect.x + 1, rect.y, rect.w - 2, 1))
    fill(canvas, colour, (rect.x + 1, rect.bottom - 1, rect.w - 2, 1))


def panel(canvas: Surface, rect: Rect, face: str = "night", edge: str = "plum", title: str = "") -> None:
    canvas.blit(_panel(rect.size, face, edge, text.said(title)), rect.move(-1, -1))


def block(canvas: Surface, rect: Rect, colour: str, depth: int = 3, lit: bool = False) -> Rect:
    """A bevelled slab. Returns its face."""
    canvas.blit(_block(rect.size, colour, depth, lit), rect)
    return _face_of(rect, depth)


def _stencil(size: Point) -> Surface:
    """A clear surface for a piece that is drawn once and shown often. Copying it is far quicker than filling."""
    image = Surface(size)
    image.fill(_CLEAR)
    image.set_colorkey(_CLEAR, pygame.RLEACCEL)
    return image


@text.kept(96)
def _panel(size: Point, face: str, edge: str, title: str) -> Surface:
    image, rect = _stencil((size[0] + 2, size[1] + 2)), Rect((1, 1), size)
    rounded(image, "ink", rect.inflate(2, 2))
    rounded(image, edge, rect)
    rounded(image, face, rect.inflate(-2, -2))
    if title:
        fill(image, edge, (rect.x + 1, rect.y + 1, rect.w - 2, 14))
        text.fit(image, title, Rect(rect.x + 6, rect.y + 1, rect.w - 12, 14), bold=True, shadow="ink")
    return image


@lru_cache(maxsize=96)
def _block(size: Point, colour: str, depth: int, lit: bool) -> Surface:
    light, dark = SHADES[colour]
    image, rect = _stencil(size), Rect((0, 0), size)
    face = _face_of(rect, depth)
    rounded(image, "ink", rect)
    rounded(image, dark, rect.inflate(-2, -2))
    rounded(image, colour, face)
    fill(image, light, (face.x + 1, face.y, face.w - 2, 1))
    if lit:
        image.fill((22, 22, 22), face, pygame.BLEND_RGB_ADD)
    return image


def _face_of(slab: Rect, depth: int) -> Rect:
    return Rect(slab.x + 1, slab.y + 1, slab.w - 2, slab.h - 2 - depth)


def place(canvas: Surface, image: Surface, **anchor: Point) -> Rect:
    rect = image.get_rect(**anchor)
    canvas.blit(image, rect)
    return rect


def faded(image: Surface, lit: bool) -> Surface:
    """The image as it is if lit, or else a ghost of it."""
    if lit:
        return image
    ghost = image.copy()
    ghost.set_alpha(90)
    return ghost


def face(avatar: str, mood: str = "idle", scale: int = 1, tint: str = "white", flip: bool = False) -> Surface:
    name = f"{avatar}.{mood}"
    return sprite(name if has_sprite(name) else f"bot-custom.{mood}", scale, tint, flip)


def portrait(person: Person, mood: str = "idle", scale: int = 1, flip: bool = False) -> Surface:
    image = face(person.avatar, mood, scale, colour_of(person), flip)
    return crowned(image) if person.crown and person.avatar != "masked" else image


@lru_cache(maxsize=64)
def crowned(head: Surface) -> Surface:
    """It is no larger, so that it fits wherever a face does."""
    image = head.copy()
    place(image, sprite("worn-crown", head.width // 32), midtop=(head.width // 2, 0))
    return image


def emblem(person: Person, scale: int = 1, tint: str = "") -> Surface:
    return sprite(f"emblem.{person.colour % len(COLOURS)}", scale, tint or colour_of(person))


def game_art(kind: str, game: str, scale: int = 1) -> Surface:
    """A game's `game` emblem or small `badge`. One that has none gets a cartridge, in a colour that its name picks."""
    if has_sprite(f"{kind}.{game}"):
        return sprite(f"{kind}.{game}", scale)
    return sprite(f"cartridge.{kind}", scale, COLOURS[sum(game.encode()) % len(COLOURS)].lower())


def name_tag(
    canvas: Surface,
    person: Person,
    rect: Rect,
    colour: str = "white",
    align: str = "center",
    mark: Surface | None = None,
    scale: int = 1,
) -> None:
    """An emblem and a name, and a sign if the player's link is down or their client is a classic one."""
    sign = "plug" if person.away else "terminal" if person.classic else ""
    mark = mark or emblem(person, scale)
    indent = max(12, mark.width + 3)
    trimmings = indent + (13 if sign else 0)
    width = min(text.width(person.name, scale) + scale, rect.w - trimmings)
    left = rect.x if align == "left" else rect.centerx - (width + trimmings) // 2
    place(canvas, mark, midleft=(left, rect.centery))
    text.fit(
        canvas, person.name, Rect(left + indent, rect.y, width, rect.h), colour, scale=scale, least=scale, shadow="ink"
    )
    if sign:
        place(canvas, sprite(sign), midleft=(left + indent + 2 + width, rect.centery))


def bar(canvas: Surface, rect: Rect, share: float, colour: str) -> None:
    rounded(canvas, "ink", rect)
    inner = rect.inflate(-2, -2)
    fill(canvas, "dusk", inner)
    inner.w = round(inner.w * min(max(share, 0), 1))
    fill(canvas, colour, inner)
    if inner.h > 3:
        fill(canvas, SHADES[colour][0], (inner.x, inner.y, inner.w, 1))


def header(canvas: Surface, title: str, note: str = "", right: int = HEADER_RIGHT) -> None:
    fill(canvas, "ink", HEADER)
    fill(canvas, "plum", (0, HEADER.bottom - 1, HEADER.w, 1))
    used = text.fit(canvas, title, Rect(72, 1, min(right - 72, 250), 26), "yellow", scale=2, bold=True, shadow="maroon")
    text.fit(canvas, note, Rect(used.right + 10, 2, right - 10 - used.right, 26), "lilac")


def headline(canvas: Surface, words: str, rect: Rect, colour: str = "yellow", scale: int = 3) -> None:
    text.fit(canvas, words, rect, colour, scale=scale, align="center", bold=True, shadow="ink", outline="ink")


def caption(canvas: Surface, words: str, rect: Rect, colour: str = "white", scale: int = 1, least: int = 1) -> None:
    """One centred line on a plate of its own size, legible over any backdrop."""
    if words:
        plate = rect.inflate(min(text.width(words, scale) + 12 - rect.w, 0), 0)
        rounded(canvas, "ink", plate)
        text.fit(canvas, words, plate.inflate(-8, 0), colour, scale=scale, least=least, align="center")


def dim(canvas: Surface, area: Rect = SCREEN) -> None:
    canvas.blit(_veil(), area, area)


@cache
def _veil() -> Surface:
    veil = Surface(SCREEN.size, pygame.SRCALPHA)
    veil.fill((*PALETTE["ink"][:3], 190))
    return veil


def grid(area: Rect, columns: int, rows: int, gap: int = 4) -> list[Rect]:
    """Equal cells, row by row."""
    width, height = (area.w + gap) // columns - gap, (area.h + gap) // rows - gap
    return [
        Rect(area.x + column * (width + gap), area.y + row * (height + gap), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def scrollbar(canvas: Surface, track: Rect, first: int, room: int, total: int) -> None:
    """Nothing, while the whole list fits."""
    if total > room:
        length = max(track.h * room // total, 8)
        top = (track.h - length) * min(first, total - room) // (total - room)
        fill(canvas, "dusk", track)
        fill(canvas, "yellow", (track.x, track.y + top, track.w, length))
