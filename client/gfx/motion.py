"""Animation as pure functions of time, so that drawing changes nothing."""

import math
from functools import cache
from random import Random

from pygame import Surface, Vector2

from . import look
from .art import sprite
from .display import HEIGHT, WIDTH, Point

CONFETTI_SECONDS = 4.0
_LONG_AGO = 1000.0
_SPARKS = [tuple(Vector2(1 if index % 2 else 0.75, 0).rotate(index * 36 + 10)) for index in range(10)]
_PARTY = ("red", "yellow", "green", "cyan", "pink", "white", "orange")


def age_of(elapsed: float, calm: bool) -> float:
    """How far along a movement is. With reduced motion, every one has already arrived."""
    return _LONG_AGO if calm else elapsed


def progress(age: float, start: float, end: float) -> float:
    """From 0 to 1 as the age passes from start to end."""
    return min(max((age - start) / (end - start), 0.0), 1.0)


def ease(t: float) -> float:
    return 1 - (1 - t) ** 3


def hop(t: float) -> float:
    """Up and down again, from 0 through 1 to 0."""
    return 4 * t * (1 - t)


def shake(age: float, seconds: float = 0.3, reach: int = 3) -> int:
    return round(math.sin(age * 60) * reach * (1 - age / seconds)) if 0 <= age < seconds else 0


def arc(start: Point, end: Point, t: float, height: int) -> Point:
    x, y = Vector2(start).lerp(end, t)
    return round(x), round(y - hop(t) * height)


def coin(age: float) -> Surface:
    return sprite(f"coin.{int(age * 14) % 4}")


def burst(canvas: Surface, centre: Point, t: float, reach: int, colour: str) -> None:
    """Sparks that fly outwards as t goes from 0 to 1."""
    if 0 < t < 1:
        far, size = reach * ease(t), 3 if t < 0.5 else 2 if t < 0.8 else 1
        for index, (x, y) in enumerate(_SPARKS):
            spot = (round(centre[0] + x * far), round(centre[1] + y * far), size, size)
            look.fill(canvas, colour if index % 2 else "white", spot)


def confetti(canvas: Surface, age: float) -> None:
    if age < CONFETTI_SECONDS:
        for index, (x, delay, sway) in enumerate(_scraps()):
            y = (age - delay) / 2.4 * HEIGHT
            flat = int(age * 8 + index) % 2
            spot = (round(x + math.sin(age * 3 + index) * sway), round(y), 2 + 2 * flat, 4 - 2 * flat)
            look.fill(canvas, _PARTY[index % len(_PARTY)], spot)


@cache
def _scraps() -> list[tuple[float, float, float]]:
    rng = Random(1)
    return [(rng.uniform(0, WIDTH), rng.uniform(0, 1.5), rng.uniform(4, 16)) for _ in range(90)]
