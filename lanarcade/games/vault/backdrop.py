"""The scenery behind the game in the window: a strongroom, and its door."""

import math

from pygame import Surface, draw

from ..window_kit import PALETTE, WIDTH, beam, fade, scenery, sprite


@scenery.painted
def backdrop(scene: Surface) -> None:
    for y in range(0, 250, 25):
        for x in range(0, WIDTH, 40):
            scenery.fill(scene, "ink", (x, y, 40, 25))
            scenery.fill(scene, "dusk", (x + 1, y + 1, 38, 23))
            scenery.fill(scene, "plum", (x + 1, y + 1, 38, 1))
            scenery.fill(scene, "brown", (x + 17, y + 11, 6, 3))
    fade(scene, "ink", (0, 0, WIDTH, 120), (16, 14, 12, 8, 4, 2))
    for colour, radius in ("ink", 112), ("slate", 110), ("mist", 106), ("slate", 104), ("ink", 92), ("brown", 90):
        draw.circle(scene, PALETTE[colour], (320, 176), radius)
    draw.circle(scene, PALETTE["night"], (320, 176), 86)
    for step in range(24):
        angle = math.tau * step / 24
        scenery.place(scene, "bulb", round(316.5 + 98 * math.cos(angle)), round(172.5 + 98 * math.sin(angle)))
    for x, y in (268, 150), (316, 150), (292, 132), (240, 172), (344, 172), (292, 170):
        scene.blit(sprite("coin-pile"), (x, y))
    scenery.checker(scene, "ink", "night", 246)
    for x in (152, 488):
        beam(scene, "lilac", 2, [(x - 6, 0), (x + 6, 0), (x + 60, 204), (x - 60, 204)])
