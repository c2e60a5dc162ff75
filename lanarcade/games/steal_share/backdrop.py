"""The scenery behind the game in the window."""

import math
from functools import cache

import pygame
from pygame import Surface, draw

from ..window_kit import PALETTE, WIDTH, beam, fade, glow, scenery, shade, sprite


@cache
def show_table() -> Surface:
    """The 400x56 table that stands in front of the two Steal or Share players."""
    table = Surface((400, 56), pygame.SRCALPHA)
    for colour, box in (
        ("ink", (0, 12, 400, 44)),
        ("gold", (1, 12, 398, 43)),
        ("brown", (1, 12, 398, 41)),
        ("maroon", (1, 12, 398, 39)),
        ("ink", (0, 0, 400, 38)),
        ("tan", (1, 1, 398, 36)),
        ("yellow", (1, 1, 398, 33)),
        ("gold", (2, 2, 396, 31)),
        ("ink", (6, 3, 388, 28)),
        ("pine", (7, 4, 386, 26)),
    ):
        draw.rect(table, PALETTE[colour], box, border_radius=16)
    shade(table, "ink", 4, (18, 4, 364, 3))
    glow(table, "green", 2, (110, 7, 180, 22))
    draw.ellipse(table, PALETTE["gold"], (150, 8, 100, 19), 1)
    for x in (54, 290):
        draw.rect(table, PALETTE["green"], (x, 10, 56, 15), 1, border_radius=4)
    for x, length in ((30, 40), (76, 8), (310, 22)):
        scenery.fill(table, "white", (x, 33, length, 1))
    for x in range(17, 390, 20):
        scenery.place(table, "bulb", x, 41)
    draw.polygon(table, PALETTE["ink"], [(184, 44), (200, 33), (216, 44), (200, 55)])
    draw.polygon(table, PALETTE["gold"], [(186, 44), (200, 34), (214, 44), (200, 54)])
    table.blit(sprite("emblem.3", tint="white"), (196, 40))
    return table


@scenery.painted
def backdrop(scene: Surface) -> None:
    scenery.sunburst(scene, "dusk", 240, 180, 24)
    fade(scene, "night", (0, 0, WIDTH, 190), (14, 12, 8, 8, 4, 4))
    for colour, radius, width in (("ink", 72, 13), ("brown", 71, 11), ("maroon", 70, 9)):
        draw.circle(scene, PALETTE[colour], (240, 186), radius, width)
    for step in range(15):
        angle = math.pi * step / 14
        scenery.place(scene, "bulb", round(236.5 + 65 * math.cos(angle)), round(182.5 - 65 * math.sin(angle)))
    scenery.checker(scene, "ink", "night", 190, 240)
    fade(scene, "ink", (0, 230, WIDTH, 130), (2, 4, 8, 8, 12))
    scenery.fill(scene, "dusk", (0, 190, WIDTH, 1))
    for x in (130, 350):
        beam(scene, "plum", 4, [(x - 9, 30), (x + 9, 30), (x + 66, 190), (x - 66, 190)])
        beam(scene, "plum", 8, [(x - 6, 30), (x + 6, 30), (x + 48, 190), (x - 48, 190)])
        beam(scene, "lilac", 2, [(x - 3, 30), (x + 3, 30), (x + 28, 190), (x - 28, 190)])
    scenery.curtain(scene, 0, 48, 194)
    scenery.curtain(scene, 432, 208, 194)
    for x in (130, 350):
        scenery.place(scene, "lamp", x - 11, 16)
    for x in range(0, WIDTH, 40):
        for colour, drop in (("ink", 24), ("gold", 22), ("maroon", 20), ("ink", 15), ("maroon", 14)):
            draw.ellipse(scene, PALETTE[colour], (x - 2, drop - 26, 44, 26))
    scenery.fill(scene, "ink", (0, 0, WIDTH, 10))
    scenery.fill(scene, "brown", (0, 0, WIDTH, 9))
    for x in range(5, WIDTH, 16):
        scenery.place(scene, "bulb", x, 1)
