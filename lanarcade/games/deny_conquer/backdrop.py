"""The scenery behind the game in the window."""

from random import Random

from pygame import Surface, draw

from ..window_kit import PALETTE, WIDTH, fade, scenery


@scenery.painted
def backdrop(scene: Surface) -> None:
    scenery.bricks(scene, "ink", "dusk", 320)
    chance = Random(5)
    paints = ("maroon", "navy", "pine", "plum", "brown")
    for i, (x, y) in enumerate(
        ((4, 30), (92, 110), (14, 180), (100, 196), (500, 40), (590, 130), (506, 190), (250, 70), (350, 220))
    ):
        scenery.place(scene, "splat", x, y, paints[i % 5], i % 2 == 1)
    for x in range(0, WIDTH, 8):
        paint = PALETTE[paints[x // 72 % 5]]
        scene.fill(paint, (x, 0, 8, 5))
        draw.rect(scene, paint, (x + 1, -4, chance.choice((3, 5, 6)), chance.randrange(10, 36)), 0, 3)
    scenery.place(scene, "painting", 76, 48)
    scenery.place(scene, "painting", 568, 62, flip=True)
    scenery.fill(scene, "brown", (0, 324, WIDTH, 36))
    fade(scene, "ink", (0, 324, WIDTH, 36), (12, 8, 8))
    for row, y in enumerate((323, 331, 343, 358)):
        scenery.fill(scene, "ink", (0, y, WIDTH, 2))
        for x in range(row * 37, WIDTH, 110):
            scenery.fill(scene, "ink", (x, y, 1, 8 + 4 * row))
    for x, colours in ((14, ("red", "yellow")), (530, ("green", "blue"))):
        scenery.fill(scene, "ink", (x - 1, 269, 98, 8))
        scenery.fill(scene, "brown", (x, 270, 96, 5))
        scenery.fill(scene, "tan", (x, 270, 96, 1))
        scenery.place(scene, "pot", x + 4, 244, colours[0])
        scenery.place(scene, "pot", x + 30, 244, colours[1])
        scenery.place(scene, "jar", x + 66, 234)
    for x, colour, spill in ((20, "blue", "navy"), (92, "green", "pine"), (520, "red", "maroon")):
        draw.ellipse(scene, PALETTE[spill], (x - 4, 341, 48, 10))
        scenery.place(scene, "pot", x, 322, colour)
    scenery.place(scene, "jar", 596, 314)
