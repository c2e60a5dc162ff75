"""The Deny and Conquer board: where its cells are, and how they look."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ...protocol.messages import Person
from ..window_kit import PALETTE, Point, look
from .brush import DOTS, FARTHEST, GRID, NEAREST, coverage, is_enough
from .model import FREE

GAP = 2


class CellGrid:
    def __init__(self, area: Rect, size: int) -> None:
        self.size = size
        self._pitch = (area.h - GAP) // size
        self.rect = Rect(0, 0, self._pitch * size + GAP, self._pitch * size + GAP)
        self.rect.center = area.center
        self._corners = [self.cell_rect(cell).topleft for cell in range(size * size)]

    def cell_rect(self, cell: int) -> Rect:
        row, column = divmod(cell, self.size)
        side = self._pitch - GAP
        return Rect(self.rect.x + GAP + column * self._pitch, self.rect.y + GAP + row * self._pitch, side, side)

    def cell_at(self, point: Point) -> int | None:
        """A press in the gap between two cells goes to the nearer one."""
        column = (point[0] - self.rect.x - GAP // 2) // self._pitch
        row = (point[1] - self.rect.y - GAP // 2) // self._pitch
        return row * self.size + column if 0 <= row < self.size and 0 <= column < self.size else None

    def dot_at(self, cell: int, point: Point) -> Point:
        """A point on the canvas, on that cell's own grid."""
        rect = self.cell_rect(cell)
        x, y = (point[0] - rect.x) * GRID // rect.w, (point[1] - rect.y) * GRID // rect.h
        return min(max(x, NEAREST), FARTHEST), min(max(y, NEAREST), FARTHEST)

    def draw(self, canvas: Surface, owners: tuple[int, ...], roster: tuple[Person, ...]) -> None:
        look.panel(canvas, self.rect.inflate(6, 6), "ink", "tan")
        side = self._pitch - GAP
        tiles = {FREE: tile(None, side)} | {seat: tile(person, side) for seat, person in enumerate(roster)}
        canvas.fblits([(tiles[owner], corner) for owner, corner in zip(owners, self._corners, strict=True)])


@lru_cache(maxsize=128)
def tile(owner: Person | None, side: int) -> Surface:
    image = Surface((side, side))
    colour = look.colour_of(owner) if owner else "mist"
    light, dark = look.SHADES[colour] if owner else ("white", "lilac")
    image.fill(PALETTE[dark])
    look.fill(image, light, (0, 0, side - 1, side - 2))
    look.fill(image, colour, (1, 1, side - 2, side - 3))
    if owner:
        scale = max(side // 18, 1)
        look.place(image, look.emblem(owner, scale, light), center=(side // 2, side // 2))
        look.place(image, look.emblem(owner, scale, dark), center=(side // 2, side // 2 - 1))
    return image


@lru_cache(maxsize=64)
def paint_image(paint: int, colour: str, side: int) -> Surface:
    dots = f"{paint:0{DOTS}b}"[::-1].encode().translate(bytes.maketrans(b"01", b"\0\1"))
    image = pygame.image.frombytes(dots, (GRID, GRID), "P")
    image.set_palette([PALETTE["white"], PALETTE[colour]])
    return pygame.transform.scale(image, (side, side))


def draw_meter(canvas: Surface, rect: Rect, paint: int) -> None:
    look.bar(canvas, rect, coverage(paint), "green" if is_enough(paint) else "orange")
    look.fill(canvas, "white", (rect.centerx, rect.y - 1, 1, rect.h + 2))


def draw_held(canvas: Surface, rect: Rect, holder: Person, paint: int) -> None:
    colour = look.colour_of(holder)
    canvas.blit(paint_image(paint, colour, rect.w), rect)
    pygame.draw.rect(canvas, PALETTE[look.SHADES[colour][1]], rect, 1)
    pygame.draw.rect(canvas, PALETTE[colour], rect.inflate(2 * GAP, 2 * GAP), GAP)
    badge = Rect(rect.x - GAP, rect.y - GAP, 11, 11)
    look.fill(canvas, colour, badge)
    look.place(canvas, look.emblem(holder, tint="ink"), center=badge.center)
    draw_meter(canvas, Rect(rect.x + 1, rect.bottom - 4, rect.w - 2, 5), paint)
