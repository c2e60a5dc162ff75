"""The shared backdrops, and the pieces that games build theirs from: shapes, dither and the `scenery.*` sprites."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from pygame import Rect, Surface, draw

from .art import PALETTE, sprite
from .display import HEIGHT, WIDTH
from .dither import Box, beam, fade, glow, shade


def painted(paint: Callable[[Surface], None]) -> Callable[[], Surface]:
    """Makes a backdrop of a function that paints one. It is shared, so copy it before drawing on it."""

    @cache
    def backdrop() -> Surface:
        scene = Surface((WIDTH, HEIGHT))
        scene.fill(PALETTE["night"])
        paint(scene)
        return scene

    return backdrop


def fill(scene: Surface, colour: str, box: Box) -> None:
    scene.fill(PALETTE[colour], Rect(box).clip(scene.get_rect()))


def place(scene: Surface, piece: str, x: int, y: int, tint: str = "white", flip: bool = False) -> None:
    scene.blit(sprite(f"scenery.{piece}", 1, tint, flip), (x, y))


def neon(scene: Surface, colour: str, halo: str, x: int, y: int, length: int) -> None:
    shade(scene, halo, 2, (x, y - 6, length, 13))
    shade(scene, halo, 8, (x, y - 3, length, 7))
    fill(scene, halo, (x, y - 1, length, 3))
    fill(scene, colour, (x, y, length, 1))


def bricks(scene: Surface, mortar: str, face: str, bottom: int) -> None:
    chance = Random(1)
    for row, y in enumerate(range(0, bottom, 12)):
        fill(scene, mortar, (0, y, WIDTH, 1))
        for x in range(-14 * (row % 2), WIDTH, 28):
            fill(scene, mortar, (x, y, 1, 12))
            if chance.random() < 0.3:
                fill(scene, face, (x + 2, y + 2, chance.randrange(6, 22), 1))


def checker(scene: Surface, dark: str, light: str, top: int, centre: int = 320) -> None:
    """A floor of tiles that shrink towards the wall."""
    fill(scene, dark, (0, top, WIDTH, HEIGHT - top))
    near, row = 100.0, 0
    while top + near - 100 < HEIGHT:
        far, near, row = near, near * 1.11, row + 1
        for column in range(-14 + row % 2, 14, 2):
            corners = ((column, far), (column + 1, far), (column + 1, near), (column, near))
            draw.polygon(scene, PALETTE[light], [(centre + c * d * 0.34, top + d - 100) for c, d in corners])


def truss(scene: Surface, y: int) -> None:
    fill(scene, "ink", (0, y, WIDTH, 12))
    draw.lines(scene, PALETTE["dusk"], False, [(8 * i, y + 1 + 9 * (i % 2)) for i in range(81)])
    for rail in (y, y + 10):
        fill(scene, "plum", (0, rail, WIDTH, 1))


def stars(scene: Surface, bottom: int, count: int, colours: Sequence[str]) -> None:
    chance = Random(3)
    for star in range(count):
        x, y, colour = chance.randrange(WIDTH), chance.randrange(bottom), chance.choice(colours)
        if star % 12 == 0:
            fill(scene, "plum", (x - 2, y, 5, 1))
            fill(scene, "plum", (x, y - 2, 1, 5))
        fill(scene, colour, (x, y, 1, 1))


def bunting(scene: Surface, left: int, y: int, colours: Sequence[str]) -> None:
    string = [(left + 16 * i, y + round(14 * math.sin(math.pi * i / 10))) for i in range(11)]
    for i in range(10):
        (x, start), (_, end) = string[i], string[i + 1]
        flag = [(x + 2, start), (x + 14, end), (x + 8, (start + end) // 2 + 12)]
        draw.polygon(scene, PALETTE[colours[i % len(colours)]], flag)
    draw.lines(scene, PALETTE["plum"], False, string)


@painted
def title(scene: Surface) -> None:
    bricks(scene, "ink", "dusk", 270)
    fade(scene, "ink", (0, 0, WIDTH, 72), (16, 12, 8, 4, 2))
    fill(scene, "ink", (0, 262, WIDTH, 8))
    fill(scene, "dusk", (0, 262, WIDTH, 1))
    checker(scene, "night", "dusk", 270)
    fade(scene, "ink", (0, 270, WIDTH, 24), (8, 4, 2))
    fade(scene, "ink", (0, 324, WIDTH, 36), (2, 4, 8))
    for left in (0, 440):
        neon(scene, "pink", "purple", left, 124, 200)
        neon(scene, "cyan", "navy", left, 138, 200)
    for left in range(0, WIDTH, 160):
        bunting(scene, left, -2, ("maroon", "gold", "teal", "plum"))
    for x, sign, halo in ((58, "neon-star", "brown"), (534, "neon-joystick", "navy")):
        glow(scene, halo, 2, (x - 16, 34, 80, 76))
        glow(scene, halo, 4, (x - 6, 44, 60, 56))
        place(scene, sign, x, 48)
    for x, y, game, colour, halo in (
        (130, 152, "bricks", "gold", "brown"),
        (442, 152, "jumper", "green", "pine"),
        (66, 160, "racer", "blue", "navy"),
        (506, 160, "aliens", "purple", "plum"),
        (2, 168, "aliens", "red", "maroon"),
        (570, 168, "racer", "teal", "navy"),
    ):
        on_right = x > WIDTH // 2
        glow(scene, halo, 6, (x - 4, y + 122, 76, 26))
        glow(scene, "ink", 16, (x - 2, y + 121, 72, 10))
        place(scene, "cabinet", x, y, colour, on_right)
        place(scene, "marquee", x + (15 if on_right else 5), y + 6)
        place(scene, f"screen.{game}", x + (20 if on_right else 10), y + 30)


@painted
def hall(scene: Surface) -> None:
    for row, y in enumerate(range(10, 310, 28)):
        for column, x in enumerate(range(8 - 20 * (row % 2), WIDTH, 40)):
            scene.blit(sprite(f"emblem.{(column + 3 * row) % 8}", tint="dusk"), (x, y))
    shade(scene, "night", 8, (0, 0, WIDTH, 320))
    fade(scene, "ink", (0, 0, WIDTH, 48), (12, 8, 4, 2))
    fill(scene, "ink", (0, 318, WIDTH, 8))
    checker(scene, "ink", "night", 326)
    neon(scene, "plum", "dusk", 0, 317, WIDTH)


def curtain(scene: Surface, left: int, width: int, bottom: int) -> None:
    fill(scene, "maroon", (left, 0, width, bottom))
    for x in range(left, left + width, 16):
        shade(scene, "red", 4, (x + 3, 0, 3, bottom))
        shade(scene, "ink", 8, (x + 10, 0, 6, bottom))
        fill(scene, "ink", (x + 13, 0, 1, bottom))
    fill(scene, "gold", (left, bottom - 5, width, 1))
    shade(scene, "gold", 8, (left, bottom - 3, width, 3))


def sunburst(scene: Surface, colour: str, x: int, y: int, rays: int) -> None:
    for ray in range(rays):
        edges = [math.tau * (ray + side) / rays for side in (-0.25, 0.25)]
        tips = [(x + 500 * math.sin(edge), y - 500 * math.cos(edge)) for edge in edges]
        draw.polygon(scene, PALETTE[colour], [(x, y), *tips])


@painted
def stage(scene: Surface) -> None:
    """For a game that has no scene of its own."""
    sunburst(scene, "navy", 320, 200, 20)
    fade(scene, "night", (0, 0, WIDTH, 300), (14, 12, 8, 8, 4, 4))
    checker(scene, "ink", "night", 300)
    for x, target in ((110, 30), (530, 610)):
        beam(scene, "teal", 4, [(x - 7, 24), (x + 7, 24), (target + 60, 300), (target - 60, 300)])
        place(scene, "lamp", x - 11, 8)
    neon(scene, "cyan", "teal", 0, 300, WIDTH)
    truss(scene, 0)
    for x, colour in ((2, "purple"), (570, "red")):
        place(scene, "cabinet", x, 186, colour, x > 320)
        place(scene, "marquee", x + (15 if x > 320 else 5), 192)
        place(scene, "screen.aliens", x + (20 if x > 320 else 10), 216)


@painted
def podium(scene: Surface) -> None:
    sunburst(scene, "dusk", 320, 170, 16)
    glow(scene, "dusk", 8, (220, 70, 200, 200))
    glow(scene, "dusk", 16, (260, 110, 120, 120))
    fade(scene, "ink", (0, 0, WIDTH, 60), (8, 4, 2, 1))
    fade(scene, "ink", (0, 260, WIDTH, 100), (1, 2, 4, 8, 12))
    chance = Random(9)
    colours = ("maroon", "gold", "teal", "purple")
    for _ in range(110):
        x, y = chance.randrange(WIDTH), chance.randrange(320)
        if abs(x - 320) > 130:
            end = (x + chance.randint(-3, 3), y + chance.randint(1, 3))
            draw.line(scene, PALETTE[chance.choice(colours)], (x, y), end, 2)
    for left in range(0, WIDTH, 160):
        bunting(scene, left, -2, colours)
    for x in range(-8, WIDTH, 21):
        place(scene, f"fan.{chance.randrange(3)}", x, 324 + chance.randrange(9), "plum", x % 2 == 0)
