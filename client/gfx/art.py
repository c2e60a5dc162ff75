"""The palette and the sprites, read from the text grids in assets/ and the games' folders.

In a sprite file, `== NAME` starts a grid of palette letters, where `.` is clear and `*` takes a tint.
`== NAME = PART PART@X,Y ...` stacks other sprites instead; the first part gives the size.
"""

from functools import cache
from importlib.resources import files

import pygame

from lanarcade.games.folders import sprite_sheets

ASSETS = files("lanarcade.assets")

_ENTRIES = [
    line.split()
    for line in (ASSETS / "palette.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
PALETTE = {name: pygame.Color(f"#{value}") for _, name, value in _ENTRIES}
_BY_LETTER = {letter: PALETTE[name] for letter, name, _ in _ENTRIES}


@cache
def _sources() -> dict[str, tuple[list[str], list[str]]]:
    """Each sprite's parts and rows. One of the two is empty."""
    sources: dict[str, tuple[list[str], list[str]]] = {}
    for sheet in sprite_sheets():
        rows: list[str] = []
        for line in sheet.splitlines():
            if line.startswith("== "):
                name, _, parts = line[3:].partition(" = ")
                rows = []
                sources[name.strip()] = (parts.split(), rows)
            elif line and not line.startswith("#"):
                rows.append(line)
    return sources


def sprite_names() -> list[str]:
    return sorted(_sources())


def has_sprite(name: str) -> bool:
    return name in _sources()


@cache
def sprite(name: str, scale: int = 1, tint: str = "white", flip: bool = False) -> pygame.Surface:
    """The named sprite. It is shared, so copy it before drawing on it."""
    if scale != 1 or flip:
        return pygame.transform.scale_by(pygame.transform.flip(sprite(name, 1, tint), flip, False), scale)
    parts, rows = _sources()[name]
    if parts:
        image = sprite(parts[0], 1, tint).copy()
        for part in parts[1:]:
            layer, _, offset = part.partition("@")
            image.blit(sprite(layer, 1, tint), [int(n) for n in (offset or "0,0").split(",")])
        return image
    # Each letter is its own index into the palette.
    letters = pygame.image.frombytes("".join(rows).encode(), (len(rows[0]), len(rows)), "P")
    for letter, colour in (_BY_LETTER | {"*": PALETTE[tint], ".": pygame.Color("magenta")}).items():
        letters.set_palette_at(ord(letter), colour)
    letters.set_colorkey("magenta")
    image = pygame.Surface(letters.size, pygame.SRCALPHA)
    image.blit(letters)
    return image
