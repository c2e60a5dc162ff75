"""A drawing is a short string, so it travels and is stored as any other answer is.

It is its strokes with a space between them. A stroke is one sign for its ink, and then four hexadecimal digits for
each point: two across from the left, and two down from the top. "00000ffbf" is a black line from corner to corner.
The signs 0 to 9 are plain inks, and the capitals A to J are the same inks, each with a pattern of its own.
"""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from msgspec import Struct

from .refusal import Refusal
from .words import t

WIDTH, HEIGHT = 256, 192
MOST_STROKES, MOST_POINTS = 200, 3000  # Together they are well within the largest request.
PLAIN_INKS, PATTERNED_INKS = "0123456789", "ABCDEFGHIJ"
COLOURS = ("ink", "red", "blue", "green", "orange", "purple", "teal", "pink", "brown", "gold")  # By ink.

Point = tuple[int, int]

_STROKE = re.compile("[0-9A-J](?:[0-9a-f]{2}[0-9ab][0-9a-f])+")


class Drawing(Struct, frozen=True, omit_defaults=True):
    """One that is put on show."""

    strokes: str
    caption: str = ""
    seat: int | None = None  # Whose it is, if that is no secret.


class Stroke(NamedTuple):
    ink: str
    points: Sequence[Point]

    def __str__(self) -> str:
        return self.ink + "".join(f"{x:02x}{y:02x}" for x, y in self.points)


def strokes_of(drawing: str) -> list[Stroke]:
    found = []
    for stroke in drawing.split():
        numbers = bytes.fromhex(stroke[1:])
        found.append(Stroke(stroke[0], list(zip(numbers[::2], numbers[1::2], strict=True))))
    return found


def written(strokes: Iterable[Stroke]) -> str:
    return " ".join(map(str, strokes))


def points_in(drawing: str) -> int:
    return (len(drawing) - 2 * drawing.count(" ")) // 4


def checked_drawing(
    value: object, strokes: int = MOST_STROKES, points: int = MOST_POINTS, inks: str = PLAIN_INKS + PATTERNED_INKS
) -> str:
    """It may be empty. Raises Refusal."""
    parts = value.split(" ") if isinstance(value, str) and value else []
    if not isinstance(value, str) or not all(map(_STROKE.fullmatch, parts)):
        raise Refusal("wrong_kind", "Answer with a drawing: strokes such as 00000ffbf, with a space between them.")
    if any(part[0] not in inks for part in parts):
        raise Refusal("wrong_ink", f"Begin each stroke with one of your inks: {inks}.")
    if len(parts) > strokes:
        limit = t("A drawing can have at most {most} strokes.", most=strokes)
        raise Refusal("too_long", t("Draw just one stroke.") if strokes == 1 else limit)
    if points_in(value) > points:
        raise Refusal("too_long", t("A drawing can have at most {most} points.", most=points))
    return value


def scribble(rng: Random, ink: str) -> str:
    return str(Stroke(ink, [(rng.randrange(WIDTH), rng.randrange(HEIGHT)) for _ in range(6)]))
