"""The pixel font's shapes: the grids in assets/font.txt, and accented letters put together from them."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from .art import ASSETS

LINE = 12
CAPITAL_TOP = 3
BASELINE = 10
BOX = "□"
SPACES = ("\u00a0", "\u2009", "\u202f")  # French and the formats of numbers use these.

_HORN = "\u031b"
_CARON = "\u030c"
_OGONEK = "\u0328"
_ABOVE = 230  # Unicode's combining class for marks over a letter.

Dots = set[tuple[int, int]]


@cache
def grids() -> dict[str, tuple[str, ...]]:
    """The rows of each character and mark."""
    found: dict[str, tuple[str, ...]] = {}
    chars: list[str] = []
    for line in (ASSETS / "font.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            chars = [chr(int(name[2:], 16)) if name.startswith("U+") else name for name in line[3:].split()]
        elif line and not line.startswith(";"):
            for char, row in zip(chars, line.split(), strict=True):
                found[char] = (*found.get(char, ()), row)
    return found


def spelling(cluster: str) -> str:
    """The cluster as a glyph of the pixel font and the marks to put on it."""
    if cluster in grids():
        return cluster
    if cluster in SPACES:
        return " "
    return unicodedata.normalize("NFD", cluster).replace("g\u0327", "g\u0312")


def _stand_in(char: str) -> str:
    """For a character that no font has. A star passes for an emoji, where a box looks like a fault."""
    if char < "\u2600" or "\u2c00" <= char < "\U0001f000" or char >= "\U00020000":
        return BOX
    return "♥" if "HEART" in unicodedata.name(char, "") else "★"


def _dots(rows: tuple[str, ...], bold: bool, keep_gaps: bool = False) -> Dots:
    dots = {(x, y) for y, row in enumerate(rows) for x, ink in enumerate(row) if ink == "#"}
    if bold:
        dots |= {(x + 1, y) for x, y in dots if not (keep_gaps and (x + 2, y) in dots)}
    return dots


def _narrowed(rows: tuple[str, ...]) -> tuple[str, ...]:
    """Wherever a column is repeated, half of the copies go. So every stroke and gap is kept."""
    runs = [list(run) for _, run in groupby(zip(*rows, strict=True))]
    return tuple(map("".join, zip(*(column for run in runs for column in run[len(run) // 2 :]), strict=True)))


@lru_cache(maxsize=2048)
def glyph(cluster: str, bold: bool, narrow: bool = False) -> tuple[int, Dots]:
    """A cluster's width and its ink, measured from the top of the line."""
    base, *rest = list(spelling(cluster))
    marks = [mark for mark in rest if mark in grids() and unicodedata.combining(mark)]
    above = sum(unicodedata.combining(mark) == _ABOVE for mark in marks)
    if above:
        base = {"i": "ı", "j": "ȷ"}.get(base, base)
    rows = grids().get(base) or grids()[_stand_in(base)]
    if narrow and (base.isalpha() or base == " "):
        rows = _narrowed(rows)
    if above > 1 and base.isupper():
        # Vietnamese stacks two marks, and a capital has to duck under them.
        rows = ("." * len(rows[0]),) * 2 + rows[:2] + rows[3:4] + rows[5:]
    if base == '"' and bold:
        rows = tuple(row.replace(".", "..", 1) for row in rows)
    width = len(rows[0]) + bold
    dots = {(x, y + CAPITAL_TOP) for x, y in _dots(rows, bold, keep_gaps=base in "#%&@*$©®¶Øø")}
    for mark in marks:
        dots |= _placed(mark, dots, width, bold)
    left = min([0, *(x for x, _ in dots)])
    right = max([width, *(x + 1 for x, _ in dots)])
    return right - left, {(x - left, y) for x, y in dots if 0 <= y < LINE}


def _placed(mark: str, letter: Dots, width: int, bold: bool) -> Dots:
    """The ink of a mark, where it belongs on a letter."""
    rows = grids()[mark]
    span = len(rows[0])
    if span > 2 and all(row == row[::-1] for row in rows) and (bold or mark != _CARON):
        # A symmetrical mark gains or loses a middle column to sit squarely on its letter.
        # A thin caron keeps its point, or it would pass for a breve.
        half = span // 2
        middle = 1 if (width - span) % 2 == 0 else 0 if span > max(width, 3) else 2
        rows = tuple(row[:half] + row[half] * middle + row[half + 1 :] for row in rows)
    dots = _dots(rows, bold and span < 3)
    span, height = (max(axis) + 1 for axis in zip(*dots, strict=True))
    top = min((y for _, y in letter), default=CAPITAL_TOP)
    left = (width - span + (mark == "\u0301")) // 2
    if mark == _HORN:
        left, top = width - 1 - bold, top - 2
    elif unicodedata.combining(mark) == _ABOVE:
        if any(x >= width for x, _ in letter) and width > 3:
            top = min(y for x, y in letter if x < width - 1 - bold)
        top = max(0, top - 1 - height)
    else:
        left, top = width - span if mark == _OGONEK else left, BASELINE
        if (left, LINE - 1) in letter:
            left = width + 1
    return {(x + left, y + top) for x, y in dots}
