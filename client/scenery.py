"""The backdrop of each screen, painted once from shapes, dither and the `scenery.*` sprites."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

import pygame
from pygame import Rect, Surface, draw

from .art import PALETTE, sprite
from .dither import Box, beam, fade, glow, shade

_WIDTH, _HEIGHT = 640, 360


@cache
def backdrop(name: str) -> Surface:
    """The named 640x360 backdrop. It is shared, so copy it before drawing on it."""
    scene = Surface((_WIDTH, _HEIGHT))
    scene.fill(PALETTE["night"])
    _PAINTERS[name](scene)
    return scene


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
        _fill(table, "white", (x, 33, length, 1))
    for x in range(17, 390, 20):
        _place(table, "bulb", x, 41)
    draw.polygon(table, PALETTE["ink"], [(184, 44), (200, 33), (216, 44), (200, 55)])
    draw.polygon(table, PALETTE["gold"], [(186, 44), (200, 34), (214, 44), (200, 54)])
    table.blit(sprite("emblem.3", tint="white"), (196, 40))
    return table


def _fill(scene: Surface, colour: str, box: Box) -> None:
    scene.fill(PALETTE[colour], Rect(box).clip(scene.get_rect()))


def _place(scene: Surface, piece: str, x: int, y: int, tint: str = "white", flip: bool = False) -> None:
    scene.blit(sprite(f"scenery.{piece}", 1, tint, flip), (x, y))


def _neon(scene: Surface, colour: str, halo: str, x: int, y: int, length: int) -> None:
    shade(scene, halo, 2, (x, y - 6, length, 13))
    shade(scene, halo, 8, (x, y - 3, length, 7))
    _fill(scene, halo, (x, y - 1, length, 3))
    _fill(scene, colour, (x, y, length, 1))


def _bricks(scene: Surface, mortar: str, face: str, bottom: int) -> None:
    chance = Random(1)
    for row, y in enumerate(range(0, bottom, 12)):
        _fill(scene, mortar, (0, y, _WIDTH, 1))
        for x in range(-14 * (row % 2), _WIDTH, 28):
            _fill(scene, mortar, (x, y, 1, 12))
            if chance.random() < 0.3:
                _fill(scene, face, (x + 2, y + 2, chance.randrange(6, 22), 1))


def _checker(scene: Surface, dark: str, light: str, top: int, centre: int = 320) -> None:
    """A floor of tiles that shrink towards the wall."""
    _fill(scene, dark, (0, top, _WIDTH, _HEIGHT - top))
    near, row = 100.0, 0
    while top + near - 100 < _HEIGHT:
        far, near, row = near, near * 1.11, row + 1
        for column in range(-14 + row % 2, 14, 2):
            corners = ((column, far), (column + 1, far), (column + 1, near), (column, near))
            draw.polygon(scene, PALETTE[light], [(centre + c * d * 0.34, top + d - 100) for c, d in corners])


def _truss(scene: Surface, y: int) -> None:
    _fill(scene, "ink", (0, y, _WIDTH, 12))
    draw.lines(scene, PALETTE["dusk"], False, [(8 * i, y + 1 + 9 * (i % 2)) for i in range(81)])
    for rail in (y, y + 10):
        _fill(scene, "plum", (0, rail, _WIDTH, 1))


def _stars(scene: Surface, bottom: int, count: int, colours: Sequence[str]) -> None:
    chance = Random(3)
    for star in range(count):
        x, y, colour = chance.randrange(_WIDTH), chance.randrange(bottom), chance.choice(colours)
        if star % 12 == 0:
            _fill(scene, "plum", (x - 2, y, 5, 1))
            _fill(scene, "plum", (x, y - 2, 1, 5))
        _fill(scene, colour, (x, y, 1, 1))


def _bunting(scene: Surface, left: int, y: int, colours: Sequence[str]) -> None:
    string = [(left + 16 * i, y + round(14 * math.sin(math.pi * i / 10))) for i in range(11)]
    for i in range(10):
        (x, start), (_, end) = string[i], string[i + 1]
        flag = [(x + 2, start), (x + 14, end), (x + 8, (start + end) // 2 + 12)]
        draw.polygon(scene, PALETTE[colours[i % len(colours)]], flag)
    draw.lines(scene, PALETTE["plum"], False, string)


def _title(scene: Surface) -> None:
    _bricks(scene, "ink", "dusk", 270)
    fade(scene, "ink", (0, 0, _WIDTH, 72), (16, 12, 8, 4, 2))
    _fill(scene, "ink", (0, 262, _WIDTH, 8))
    _fill(scene, "dusk", (0, 262, _WIDTH, 1))
    _checker(scene, "night", "dusk", 270)
    fade(scene, "ink", (0, 270, _WIDTH, 24), (8, 4, 2))
    fade(scene, "ink", (0, 324, _WIDTH, 36), (2, 4, 8))
    for left in (0, 440):
        _neon(scene, "pink", "purple", left, 124, 200)
        _neon(scene, "cyan", "navy", left, 138, 200)
    for left in range(0, _WIDTH, 160):
        _bunting(scene, left, -2, ("maroon", "gold", "teal", "plum"))
    for x, sign, halo in ((58, "neon-star", "brown"), (534, "neon-joystick", "navy")):
        glow(scene, halo, 2, (x - 16, 34, 80, 76))
        glow(scene, halo, 4, (x - 6, 44, 60, 56))
        _place(scene, sign, x, 48)
    for x, y, game, colour, halo in (
        (130, 152, "bricks", "gold", "brown"),
        (442, 152, "jumper", "green", "pine"),
        (66, 160, "racer", "blue", "navy"),
        (506, 160, "aliens", "purple", "plum"),
        (2, 168, "aliens", "red", "maroon"),
        (570, 168, "racer", "teal", "navy"),
    ):
        on_right = x > _WIDTH // 2
        glow(scene, halo, 6, (x - 4, y + 122, 76, 26))
        glow(scene, "ink", 16, (x - 2, y + 121, 72, 10))
        _place(scene, "cabinet", x, y, colour, on_right)
        _place(scene, "marquee", x + (15 if on_right else 5), y + 6)
        _place(scene, f"screen.{game}", x + (20 if on_right else 10), y + 30)


def _hall(scene: Surface) -> None:
    for row, y in enumerate(range(10, 310, 28)):
        for column, x in enumerate(range(8 - 20 * (row % 2), _WIDTH, 40)):
            scene.blit(sprite(f"emblem.{(column + 3 * row) % 8}", tint="dusk"), (x, y))
    shade(scene, "night", 8, (0, 0, _WIDTH, 320))
    fade(scene, "ink", (0, 0, _WIDTH, 48), (12, 8, 4, 2))
    _fill(scene, "ink", (0, 318, _WIDTH, 8))
    _checker(scene, "ink", "night", 326)
    _neon(scene, "plum", "dusk", 0, 317, _WIDTH)


def _curtain(scene: Surface, left: int, width: int, bottom: int) -> None:
    _fill(scene, "maroon", (left, 0, width, bottom))
    for x in range(left, left + width, 16):
        shade(scene, "red", 4, (x + 3, 0, 3, bottom))
        shade(scene, "ink", 8, (x + 10, 0, 6, bottom))
        _fill(scene, "ink", (x + 13, 0, 1, bottom))
    _fill(scene, "gold", (left, bottom - 5, width, 1))
    shade(scene, "gold", 8, (left, bottom - 3, width, 3))


def _sunburst(scene: Surface, colour: str, x: int, y: int, rays: int) -> None:
    for ray in range(rays):
        edges = [math.tau * (ray + side) / rays for side in (-0.25, 0.25)]
        tips = [(x + 500 * math.sin(edge), y - 500 * math.cos(edge)) for edge in edges]
        draw.polygon(scene, PALETTE[colour], [(x, y), *tips])


def _show(scene: Surface) -> None:
    _sunburst(scene, "dusk", 240, 180, 24)
    fade(scene, "night", (0, 0, _WIDTH, 190), (14, 12, 8, 8, 4, 4))
    for colour, radius, width in (("ink", 72, 13), ("brown", 71, 11), ("maroon", 70, 9)):
        draw.circle(scene, PALETTE[colour], (240, 186), radius, width)
    for step in range(15):
        angle = math.pi * step / 14
        _place(scene, "bulb", round(236.5 + 65 * math.cos(angle)), round(182.5 - 65 * math.sin(angle)))
    _checker(scene, "ink", "night", 190, 240)
    fade(scene, "ink", (0, 230, _WIDTH, 130), (2, 4, 8, 8, 12))
    _fill(scene, "dusk", (0, 190, _WIDTH, 1))
    for x in (130, 350):
        beam(scene, "plum", 4, [(x - 9, 30), (x + 9, 30), (x + 66, 190), (x - 66, 190)])
        beam(scene, "plum", 8, [(x - 6, 30), (x + 6, 30), (x + 48, 190), (x - 48, 190)])
        beam(scene, "lilac", 2, [(x - 3, 30), (x + 3, 30), (x + 28, 190), (x - 28, 190)])
    _curtain(scene, 0, 48, 194)
    _curtain(scene, 432, 208, 194)
    for x in (130, 350):
        _place(scene, "lamp", x - 11, 16)
    for x in range(0, _WIDTH, 40):
        for colour, drop in (("ink", 24), ("gold", 22), ("maroon", 20), ("ink", 15), ("maroon", 14)):
            draw.ellipse(scene, PALETTE[colour], (x - 2, drop - 26, 44, 26))
    _fill(scene, "ink", (0, 0, _WIDTH, 10))
    _fill(scene, "brown", (0, 0, _WIDTH, 9))
    for x in range(5, _WIDTH, 16):
        _place(scene, "bulb", x, 1)


def _studio(scene: Surface) -> None:
    _bricks(scene, "ink", "dusk", 320)
    chance = Random(5)
    paints = ("maroon", "navy", "pine", "plum", "brown")
    for i, (x, y) in enumerate(
        ((4, 30), (92, 110), (14, 180), (100, 196), (500, 40), (590, 130), (506, 190), (250, 70), (350, 220))
    ):
        _place(scene, "splat", x, y, paints[i % 5], i % 2 == 1)
    for x in range(0, _WIDTH, 8):
        paint = PALETTE[paints[x // 72 % 5]]
        scene.fill(paint, (x, 0, 8, 5))
        draw.rect(scene, paint, (x + 1, -4, chance.choice((3, 5, 6)), chance.randrange(10, 36)), 0, 3)
    _place(scene, "painting", 76, 48)
    _place(scene, "painting", 568, 62, flip=True)
    _fill(scene, "brown", (0, 324, _WIDTH, 36))
    fade(scene, "ink", (0, 324, _WIDTH, 36), (12, 8, 8))
    for row, y in enumerate((323, 331, 343, 358)):
        _fill(scene, "ink", (0, y, _WIDTH, 2))
        for x in range(row * 37, _WIDTH, 110):
            _fill(scene, "ink", (x, y, 1, 8 + 4 * row))
    for x, colours in ((14, ("red", "yellow")), (530, ("green", "blue"))):
        _fill(scene, "ink", (x - 1, 269, 98, 8))
        _fill(scene, "brown", (x, 270, 96, 5))
        _fill(scene, "tan", (x, 270, 96, 1))
        _place(scene, "pot", x + 4, 244, colours[0])
        _place(scene, "pot", x + 30, 244, colours[1])
        _place(scene, "jar", x + 66, 234)
    for x, colour, spill in ((20, "blue", "navy"), (92, "green", "pine"), (520, "red", "maroon")):
        draw.ellipse(scene, PALETTE[spill], (x - 4, 341, 48, 10))
        _place(scene, "pot", x, 322, colour)
    _place(scene, "jar", 596, 314)


def _quiz(scene: Surface) -> None:
    fade(scene, "navy", (0, 30, _WIDTH, 260), (1, 2, 4, 4, 6, 8, 8))
    for radius in (120, 190, 260):
        draw.circle(scene, PALETTE["night"], (320, 290), radius + 5, 5)
        draw.circle(scene, PALETTE["navy"], (320, 290), radius, 7)
        for step in range(radius // 6):
            angle = math.pi * (step + 0.5) / (radius // 6)
            stud = (319 + round((radius - 4) * math.cos(angle)), 289 - round((radius - 4) * math.sin(angle)))
            _fill(scene, "blue", (*stud, 2, 2))
    _checker(scene, "ink", "night", 290)
    fade(scene, "navy", (0, 290, _WIDTH, 36), (8, 4, 2, 1))
    for x, target in ((70, 190), (570, 450), (190, 60), (450, 580)):
        beam(scene, "navy", 16, [(x - 7, 24), (x + 7, 24), (target + 42, 290), (target - 42, 290)])
        beam(scene, "blue", 2, [(x - 4, 24), (x + 4, 24), (target + 26, 290), (target - 26, 290)])
        glow(scene, "navy", 8, (target - 56, 296, 112, 20))
        _place(scene, "lamp", x - 11, 8)
    _neon(scene, "blue", "navy", 0, 290, _WIDTH)
    _truss(scene, 0)
    for x in (0, _WIDTH - 15):
        _fill(scene, "ink", (x, 0, 15, 296))
        draw.rect(scene, PALETTE["blue"], (x + 1, -1, 13, 296), 1)
        for y in range(6, 290, 16):
            _place(scene, "bulb", x + 4, y)


def _ring(scene: Surface) -> None:
    fade(scene, "ink", (0, 0, _WIDTH, 70), (16, 12, 8, 4, 2))
    fade(scene, "dusk", (0, 70, _WIDTH, 70), (2, 4, 8, 12))
    _fill(scene, "dusk", (0, 140, _WIDTH, 90))
    for x in (190, 450):
        beam(scene, "plum", 2, [(x - 7, 24), (x + 7, 24), (x + 100, 230), (x - 100, 230)])
        _place(scene, "lamp", x - 11, 8)
    chance = Random(7)
    for y, rim in ((112, "plum"), (138, "dusk"), (164, "plum"), (192, "dusk")):
        for x in range(-chance.randrange(20), _WIDTH, 21):
            pose = chance.choice((0, 0, 0, 1, 1, 2))
            _place(scene, f"fan.{pose}", x, y + chance.randrange(7), rim, chance.random() < 0.5)
        _fill(scene, "ink", (0, y + 38, _WIDTH, 8))
        shade(scene, "night", 16 if y < 130 else 8, (0, y + 30, _WIDTH, 26))
    _truss(scene, 0)
    for x in (30, 100, 522, 592):
        drop = 24 + x % 3 * 10
        _fill(scene, "plum", (x + 8, 12, 1, drop - 11))
        glow(scene, "maroon", 4, (x - 11, drop - 8, 40, 40))
        _place(scene, "lantern", x, drop)
    _fill(scene, "dusk", (0, 230, _WIDTH, 130))
    fade(scene, "night", (0, 232, _WIDTH, 128), (8, 4, 4, 8, 12, 14))
    glow(scene, "dusk", 16, (110, 244, 420, 76))
    draw.ellipse(scene, PALETTE["plum"], (130, 248, 380, 68), 2)
    draw.ellipse(scene, PALETTE["plum"], (260, 270, 120, 22), 1)
    _fill(scene, "plum", (0, 230, _WIDTH, 2))
    for y, rope, shine in ((168, "maroon", "red"), (188, "plum", "lilac"), (208, "navy", "blue")):
        for colour, top, thickness in (("ink", y - 1, 5), (rope, y, 3), (shine, y, 1)):
            _fill(scene, colour, (24, top, 592, thickness))
    _place(scene, "post", 14, 152, "red")
    _place(scene, "post", 608, 152, "blue")


def _space(scene: Surface) -> None:
    fade(scene, "ink", (0, 0, _WIDTH, 120), (16, 14, 12, 8, 4, 2))
    fade(scene, "dusk", (0, 140, _WIDTH, 110), (2, 4, 8, 12, 16))
    fade(scene, "maroon", (0, 208, _WIDTH, 42), (2, 4, 8))
    _stars(scene, 200, 170, ("plum", "plum", "lilac", "mist", "teal"))
    _place(scene, "planet", 548, 52)
    for y in range(180, 250):
        if y < 204 or y % 8 > (y - 204) // 14:
            half = round(math.sqrt(70**2 - (249.5 - y) ** 2))
            _fill(scene, "maroon", (320 - half, y, 2 * half, 1))
            shade(scene, "red", max(0, 4 - (y - 180) // 12), (320 - half, y, 2 * half, 1))
    for x, height in ((90, 66), (560, 72), (10, 48), (630, 44), (170, 38), (480, 42), (222, 18), (426, 20)):
        peak, left, right = (x, 250 - height), (x - height * 1.4, 250), (x + height * 1.4, 250)
        draw.polygon(scene, PALETTE["ink"], [left, peak, right])
        draw.polygon(scene, PALETTE["night"], [(x, 250), peak, right if x < 320 else left])
        draw.lines(scene, PALETTE["plum"], False, [left, peak, right])
    _fill(scene, "ink", (0, 250, _WIDTH, 110))
    fade(scene, "dusk", (0, 250, _WIDTH, 40), (8, 4, 2, 1))
    for column in range(-16, 17):
        draw.line(scene, PALETTE["plum"], (320 + column * 20, 250), (320 + column * 84, _HEIGHT))
    for row in range(1, 8):
        _fill(scene, "plum", (0, 252 + 2 * row * row, _WIDTH, 1))
    _neon(scene, "purple", "plum", 0, 250, _WIDTH)


def _podium(scene: Surface) -> None:
    _sunburst(scene, "dusk", 320, 170, 16)
    glow(scene, "dusk", 8, (220, 70, 200, 200))
    glow(scene, "dusk", 16, (260, 110, 120, 120))
    fade(scene, "ink", (0, 0, _WIDTH, 60), (8, 4, 2, 1))
    fade(scene, "ink", (0, 260, _WIDTH, 100), (1, 2, 4, 8, 12))
    chance = Random(9)
    colours = ("maroon", "gold", "teal", "purple")
    for _ in range(110):
        x, y = chance.randrange(_WIDTH), chance.randrange(320)
        if abs(x - 320) > 130:
            end = (x + chance.randint(-3, 3), y + chance.randint(1, 3))
            draw.line(scene, PALETTE[chance.choice(colours)], (x, y), end, 2)
    for left in range(0, _WIDTH, 160):
        _bunting(scene, left, -2, colours)
    for x in range(-8, _WIDTH, 21):
        _place(scene, f"fan.{chance.randrange(3)}", x, 324 + chance.randrange(9), "plum", x % 2 == 0)


_PAINTERS: dict[str, Callable[[Surface], None]] = {
    "title": _title,
    "hall": _hall,
    "show": _show,
    "studio": _studio,
    "quiz": _quiz,
    "ring": _ring,
    "space": _space,
    "podium": _podium,
}
