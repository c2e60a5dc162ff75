"""Light and shade for the backdrops, as patterns of dots, so that every pixel stays a palette colour."""

import math
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Rect, Surface, draw

from .art import PALETTE

Box = tuple[int, int, int, int]

_STRIP_WIDTH = 640
_ORDER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))  # A 4x4 Bayer matrix.
_CLEAR = (0, 0, 0)  # Not a palette colour, so it is safe as a colour key.


@cache
def _dots(colour: str, sixteenths: int) -> Surface:
    """A screen-wide strip of dots that covers so many sixteenths of what it is laid on."""
    strip = Surface((_STRIP_WIDTH, 40))
    for y, row in enumerate(_ORDER):
        for x, rank in enumerate(row):
            if rank < sixteenths:
                strip.set_at((x, y), PALETTE[colour])
    for power in range(2, 10):
        strip.blit(strip.copy(), (2**power, 0))
    for power in range(2, 6):
        strip.blit(strip.copy(), (0, 2**power))
    strip.set_colorkey(_CLEAR)
    return strip


def shade(scene: Surface, colour: str, sixteenths: int, box: Box | Rect) -> None:
    """Dither a box. The dots keep to one grid, so that neighbouring shades meet without a seam."""
    area = Rect(box).clip(scene.get_rect())
    for y in range(area.top, area.bottom, 36):
        source = (area.x, y % 4, area.width, min(36, area.bottom - y))
        scene.blit(_dots(colour, sixteenths), (area.x, y), source)


def fade(scene: Surface, colour: str, box: Box, levels: Sequence[int]) -> None:
    """Dither a box in equal bands, from top to bottom."""
    x, y, width, height = box
    for band, level in enumerate(levels):
        top, bottom = (y + height * edge // len(levels) for edge in (band, band + 1))
        shade(scene, colour, level, (x, top, width, bottom - top))


def beam(scene: Surface, colour: str, sixteenths: int, corners: Sequence[tuple[float, float]]) -> None:
    """Dither a polygon."""
    stencil = Surface(scene.get_size())
    area = draw.polygon(stencil, "white", corners)
    dots = Surface(scene.get_size())
    shade(dots, colour, sixteenths, area)
    dots.blit(stencil, area, area, pygame.BLEND_RGB_MIN)
    dots.set_colorkey(_CLEAR)
    scene.blit(dots, area, area)


def glow(scene: Surface, colour: str, sixteenths: int, box: Box) -> None:
    """Dither an ellipse."""
    x, y, width, height = box
    for row in range(height):
        half = round(width / 2 * math.sqrt(1 - ((2 * row + 1) / height - 1) ** 2))
        shade(scene, colour, sixteenths, (x + width // 2 - half, y + row, 2 * half, 1))
