"""The scenery behind the game in the window: a dungeon."""

from pygame import Surface, draw

from ..window_kit import PALETTE, WIDTH, fade, glow, scenery


@scenery.painted
def backdrop(scene: Surface) -> None:
    scenery.bricks(scene, "ink", "dusk", 246)
    fade(scene, "ink", (0, 0, WIDTH, 90), (16, 12, 8, 4))
    for x in (152, 488):
        for colour, inset in ("slate", 0), ("ink", 6):
            arch = (x - 66 + inset, 76 + inset, 132 - 2 * inset, 180)
            draw.rect(scene, PALETTE[colour], arch, border_top_left_radius=66, border_top_right_radius=66)
    for x in (40, 600):
        glow(scene, "brown", 4, (x - 36, 90, 72, 80))
        scenery.place(scene, "lantern", x - 9, 114, "orange")
    scenery.checker(scene, "ink", "night", 246)
