"""The scenery behind the game in the window: an alley that both teams have painted."""

from random import Random

from pygame import Surface

from ..window_kit import WIDTH, fade, scenery


@scenery.painted
def backdrop(scene: Surface) -> None:
    scenery.bricks(scene, "ink", "dusk", 360)
    chance = Random(4)
    for left, paints in (-14, ("brown", "maroon")), (490, ("navy", "teal")):
        for splat in range(14):
            x, y = left + chance.randrange(120), chance.randrange(330)
            scenery.place(scene, "splat", x, y, paints[splat % 3 == 0], splat % 2 == 1)
    fade(scene, "ink", (0, 0, WIDTH, 40), (12, 8, 4))
