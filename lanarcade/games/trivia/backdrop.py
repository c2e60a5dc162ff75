"""The scenery behind the game in the window."""

import math

from pygame import Surface, draw

from ..window_kit import PALETTE, WIDTH, beam, fade, glow, scenery


@scenery.painted
def backdrop(scene: Surface) -> None:
    fade(scene, "navy", (0, 30, WIDTH, 260), (1, 2, 4, 4, 6, 8, 8))
    for radius in (120, 190, 260):
        draw.circle(scene, PALETTE["night"], (320, 290), radius + 5, 5)
        draw.circle(scene, PALETTE["navy"], (320, 290), radius, 7)
        for step in range(radius // 6):
            angle = math.pi * (step + 0.5) / (radius // 6)
            stud = (319 + round((radius - 4) * math.cos(angle)), 289 - round((radius - 4) * math.sin(angle)))
            scenery.fill(scene, "blue", (*stud, 2, 2))
    scenery.checker(scene, "ink", "night", 290)
    fade(scene, "navy", (0, 290, WIDTH, 36), (8, 4, 2, 1))
    for x, target in ((70, 190), (570, 450), (190, 60), (450, 580)):
        beam(scene, "navy", 16, [(x - 7, 24), (x + 7, 24), (target + 42, 290), (target - 42, 290)])
        beam(scene, "blue", 2, [(x - 4, 24), (x + 4, 24), (target + 26, 290), (target - 26, 290)])
        glow(scene, "navy", 8, (target - 56, 296, 112, 20))
        scenery.place(scene, "lamp", x - 11, 8)
    scenery.neon(scene, "blue", "navy", 0, 290, WIDTH)
    scenery.truss(scene, 0)
    for x in (0, WIDTH - 15):
        scenery.fill(scene, "ink", (x, 0, 15, 296))
        draw.rect(scene, PALETTE["blue"], (x + 1, -1, 13, 296), 1)
        for y in range(6, 290, 16):
            scenery.place(scene, "bulb", x + 4, y)
