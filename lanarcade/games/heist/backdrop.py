"""The scenery behind the game in the window: a rooftop at night."""

from random import Random

from pygame import Surface

from ..window_kit import WIDTH, beam, fade, scenery


@scenery.painted
def backdrop(scene: Surface) -> None:
    fade(scene, "navy", (0, 0, WIDTH, 250), (0, 0, 2, 4, 8, 12))
    scenery.stars(scene, 150, 70, ("white", "lilac", "cyan"))
    for foot, tip in (150, 40), (340, 470):
        beam(scene, "teal", 2, [(foot - 4, 250), (foot + 4, 250), (tip + 40, 0), (tip - 40, 0)])
    chance = Random(8)
    for colour, lights, tallest in ("dusk", ("plum",), 130), ("ink", ("gold", "ink", "ink", "dusk"), 84):
        for left in range(-10, WIDTH, 44):
            top = 250 - chance.randrange(tallest // 2, tallest)
            scenery.fill(scene, colour, (left, top, 40, 250 - top))
            for y in range(top + 6, 244, 10):
                for x in range(left + 5, left + 36, 9):
                    scenery.fill(scene, chance.choice(lights), (x, y, 3, 4))
    scenery.checker(scene, "ink", "night", 250, 244)
    scenery.fill(scene, "plum", (0, 249, WIDTH, 2))
