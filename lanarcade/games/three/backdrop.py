"""The scenery behind the game in the window."""

import math

from pygame import Surface, draw

from ..window_kit import HEIGHT, PALETTE, WIDTH, fade, scenery, shade


@scenery.painted
def backdrop(scene: Surface) -> None:
    fade(scene, "ink", (0, 0, WIDTH, 120), (16, 14, 12, 8, 4, 2))
    fade(scene, "dusk", (0, 140, WIDTH, 110), (2, 4, 8, 12, 16))
    fade(scene, "maroon", (0, 208, WIDTH, 42), (2, 4, 8))
    scenery.stars(scene, 200, 170, ("plum", "plum", "lilac", "mist", "teal"))
    scenery.place(scene, "planet", 548, 52)
    for y in range(180, 250):
        if y < 204 or y % 8 > (y - 204) // 14:
            half = round(math.sqrt(70**2 - (249.5 - y) ** 2))
            scenery.fill(scene, "maroon", (320 - half, y, 2 * half, 1))
            shade(scene, "red", max(0, 4 - (y - 180) // 12), (320 - half, y, 2 * half, 1))
    for x, height in ((90, 66), (560, 72), (10, 48), (630, 44), (170, 38), (480, 42), (222, 18), (426, 20)):
        peak, left, right = (x, 250 - height), (x - height * 1.4, 250), (x + height * 1.4, 250)
        draw.polygon(scene, PALETTE["ink"], [left, peak, right])
        draw.polygon(scene, PALETTE["night"], [(x, 250), peak, right if x < 320 else left])
        draw.lines(scene, PALETTE["plum"], False, [left, peak, right])
    scenery.fill(scene, "ink", (0, 250, WIDTH, 110))
    fade(scene, "dusk", (0, 250, WIDTH, 40), (8, 4, 2, 1))
    for column in range(-16, 17):
        draw.line(scene, PALETTE["plum"], (320 + column * 20, 250), (320 + column * 84, HEIGHT))
    for row in range(1, 8):
        scenery.fill(scene, "plum", (0, 252 + 2 * row * row, WIDTH, 1))
    scenery.neon(scene, "purple", "plum", 0, 250, WIDTH)
