"""How the cells of Deny and Conquer look."""

from functools import lru_cache

from pygame import Surface

from ...protocol.person import Person
from ..painting.board import CellGrid
from ..window_kit import PALETTE, look
from .model import FREE


def draw_board(canvas: Surface, grid: CellGrid, owners: tuple[int, ...], roster: tuple[Person, ...]) -> None:
    look.panel(canvas, grid.rect.inflate(6, 6), "ink", "tan")
    tiles = {FREE: tile(None, grid.side)} | {seat: tile(person, grid.side) for seat, person in enumerate(roster)}
    canvas.fblits([(tiles[owner], corner) for owner, corner in zip(owners, grid.corners, strict=True)])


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
