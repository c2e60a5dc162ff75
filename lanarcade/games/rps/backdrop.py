"""The scenery behind the game in the window."""

from random import Random

from pygame import Surface, draw

from ..window_kit import PALETTE, WIDTH, beam, fade, glow, scenery, shade


@scenery.painted
def backdrop(scene: Surface) -> None:
    fade(scene, "ink", (0, 0, WIDTH, 70), (16, 12, 8, 4, 2))
    fade(scene, "dusk", (0, 70, WIDTH, 70), (2, 4, 8, 12))
    scenery.fill(scene, "dusk", (0, 140, WIDTH, 90))
    for x in (190, 450):
        beam(scene, "plum", 2, [(x - 7, 24), (x + 7, 24), (x + 100, 230), (x - 100, 230)])
        scenery.place(scene, "lamp", x - 11, 8)
    chance = Random(7)
    for y, rim in ((112, "plum"), (138, "dusk"), (164, "plum"), (192, "dusk")):
        for x in range(-chance.randrange(20), WIDTH, 21):
            pose = chance.choice((0, 0, 0, 1, 1, 2))
            scenery.place(scene, f"fan.{pose}", x, y + chance.randrange(7), rim, chance.random() < 0.5)
        scenery.fill(scene, "ink", (0, y + 38, WIDTH, 8))
        shade(scene, "night", 16 if y < 130 else 8, (0, y + 30, WIDTH, 26))
    scenery.truss(scene, 0)
    for x in (30, 100, 522, 592):
        drop = 24 + x % 3 * 10
        scenery.fill(scene, "plum", (x + 8, 12, 1, drop - 11))
        glow(scene, "maroon", 4, (x - 11, drop - 8, 40, 40))
        scenery.place(scene, "lantern", x, drop)
    scenery.fill(scene, "dusk", (0, 230, WIDTH, 130))
    fade(scene, "night", (0, 232, WIDTH, 128), (8, 4, 4, 8, 12, 14))
    glow(scene, "dusk", 16, (110, 244, 420, 76))
    draw.ellipse(scene, PALETTE["plum"], (130, 248, 380, 68), 2)
    draw.ellipse(scene, PALETTE["plum"], (260, 270, 120, 22), 1)
    scenery.fill(scene, "plum", (0, 230, WIDTH, 2))
    for y, rope, shine in ((168, "maroon", "red"), (188, "plum", "lilac"), (208, "navy", "blue")):
        for colour, top, thickness in (("ink", y - 1, 5), (rope, y, 3), (shine, y, 1)):
            scenery.fill(scene, colour, (24, top, 592, thickness))
    scenery.place(scene, "post", 14, 152, "red")
    scenery.place(scene, "post", 608, 152, "blue")
