"""Letters as pictures: the pixel font in assets/font.txt, and system fonts for the scripts it lacks."""

import unicodedata
import warnings
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from .art import ASSETS, PALETTE

LINE = 12
CAPITAL_TOP = 3
BASELINE = 10
# How far a system font may reach above and below the line.
OVERHANG = 1

_BOX = "□"
_JOINER = "\u200d"
_HORN = "\u031b"
_CARON = "\u030c"
_OGONEK = "\u0328"
_ABOVE = 230  # Unicode's combining class for marks over a letter.
_MAX_MARKS = 8
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")

# Tried in this order: Linux, then Windows, then macOS, as pygame spells them.
_FAMILIES = (
    *("dejavusans", "notosans", "notosanscjksc", "notosanscjkjp", "notosanssymbols", "notosanssymbols2"),
    *("wenquanyimicrohei", "wenquanyizenhei", "droidsansfallback", "notocoloremoji", "liberationsans"),
    *("tahoma", "segoeui", "microsoftyahei", "yugothic", "msgothic", "malgungothic", "nirmalaui"),
    *("leelawadeeui", "segoeuiemoji", "segoeuisymbol", "ebrima"),
    *("lucidagrande", "geezapro", "pingfang", "hiraginosansgb", "applesdgothicneo", "kohinoor", "thonburi"),
    *("applecoloremoji", "arialunicode", "arialunicodems", "applesymbols", "freesans", "unifont"),
)
# The first word of a letter's Unicode name, and the ISO 15924 code that turns on its shaping rules.
_SCRIPTS = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}
_UNSHAPED = "Zyyy"

_Dots = set[tuple[int, int]]


class _Run(NamedTuple):
    """Neighbouring characters drawn alike. With no family they are drawn in the pixel font."""

    text: str
    family: str | None
    script: str
    leftward: bool


def clusters(text: str) -> list[str]:
    """The text as a reader counts it: each character with its marks. What cannot be shown is left out."""
    found: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(char)
        if char.isspace():
            found.append(" ")
        elif kind[0] == "M" or char in (_JOINER, "\u200c") or "\U0001f3fb" <= char <= "\U0001f3ff":
            if not found:
                found.append(" ")
            if len(found[-1]) <= _MAX_MARKS:
                found[-1] += char
        elif kind == "So" and found and found[-1].endswith(_JOINER):
            found[-1] += char
        elif kind not in ("Cc", "Cf"):
            found.append(_BOX if kind == "Cs" else char)
    return found


@lru_cache(maxsize=4096)
def measure(text: str, scale: int, bold: bool) -> int:
    return max(0, sum(_run_width(run, scale, bold) + scale for run in _runs(text)) - scale)


def render(text: str, colour: str, scale: int, bold: bool) -> pygame.Surface:
    """One line, as wide as `measure` says, with OVERHANG to spare above and below."""
    size = measure(text, scale, bold), (LINE + 2 * OVERHANG) * scale
    image = pygame.Surface(size, pygame.SRCALPHA)
    x = 0
    for run in _runs(text):
        if run.family:
            pieces = [_system_image(run, colour, scale, bold)]
        else:
            pieces = [_pixel_image(cluster, colour, scale, bold) for cluster in clusters(run.text)]
        for piece in pieces:
            image.blit(piece, (x, 0))
            x += piece.get_width() + scale
    return image


def _run_width(run: _Run, scale: int, bold: bool) -> int:
    if run.family:
        return _system_image(run, "white", scale, bold).get_width()
    return (sum(_glyph(cluster, bold)[0] + 1 for cluster in clusters(run.text)) - 1) * scale


@lru_cache(maxsize=512)
def _runs(text: str) -> list[_Run]:
    """The runs of a line, from left to right."""
    found = clusters(text)
    runs: list[tuple[int, _Run]] = []
    for (level, (family, script)), group in groupby(
        zip(_levels(found), found, strict=True), lambda pair: (pair[0], _source(pair[1]))
    ):
        letters = [cluster for _, cluster in group]
        if level == 1 and not family:
            letters = [cluster.translate(_MIRRORED) for cluster in reversed(letters)]
        runs.append((level, _Run("".join(letters), family, script, level == 1)))
    ordered = []
    for turned, stretch in groupby(runs, lambda pair: pair[0] > 0):
        ordered += [run for _, run in stretch][:: -1 if turned else 1]
    return ordered


def _levels(found: list[str]) -> list[int]:
    """A small cut of Unicode's bidirectional rules: 0 reads rightward, 1 leftward, 2 is a number among 1s.

    The arcade's own sentences are English, so a line reads leftward only if all its letters do.
    """
    kinds = [unicodedata.bidirectional(cluster[0]).replace("AL", "R") for cluster in found]
    if "R" not in kinds:
        return [0] * len(found)
    edge = int("L" not in kinds)
    digits = [False, *(kind in ("EN", "AN") for kind in kinds), False]
    levels: list[int | None] = []
    side = edge
    for at, kind in enumerate(kinds):
        before, digit, after = digits[at : at + 3]
        if kind in ("L", "R"):
            side = int(kind == "R")
            levels.append(side)
        elif digit or (kind in ("CS", "ES") and before and after) or (kind == "ET" and (before or after)):
            levels.append(2 * side)
        else:
            levels.append(None)
    settled: list[int] = []
    for level, group in groupby(levels):
        count = len(list(group))
        if level is None:
            end = len(settled) + count
            level = int(all([settled[-1] if settled else edge, levels[end] if end < len(levels) else edge]))
        settled += [level] * count
    return settled


@cache
def _grids() -> dict[str, tuple[str, ...]]:
    grids: dict[str, tuple[str, ...]] = {}
    chars: list[str] = []
    for line in (ASSETS / "font.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            chars = [chr(int(name[2:], 16)) if name.startswith("U+") else name for name in line[3:].split()]
        elif line and not line.startswith(";"):
            for char, row in zip(chars, line.split(), strict=True):
                grids[char] = (*grids.get(char, ()), row)
    return grids


def _spelling(cluster: str) -> str:
    """The cluster as a glyph of the pixel font and the marks to put on it."""
    if cluster in _grids():
        return cluster
    return unicodedata.normalize("NFD", cluster).replace("g\u0327", "g\u0312")


def _dots(rows: tuple[str, ...], bold: bool, keep_gaps: bool = False) -> _Dots:
    dots = {(x, y) for y, row in enumerate(rows) for x, ink in enumerate(row) if ink == "#"}
    if bold:
        dots |= {(x + 1, y) for x, y in dots if not (keep_gaps and (x + 2, y) in dots)}
    return dots


@lru_cache(maxsize=2048)
def _glyph(cluster: str, bold: bool) -> tuple[int, _Dots]:
    """A cluster's width and its ink, measured from the top of the line."""
    grids = _grids()
    base, *rest = list(_spelling(cluster))
    marks = [mark for mark in rest if mark in grids and unicodedata.combining(mark)]
    above = sum(unicodedata.combining(mark) == _ABOVE for mark in marks)
    if above:
        base = {"i": "ı", "j": "ȷ"}.get(base, base)
    rows = grids.get(base, grids[_BOX])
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


def _placed(mark: str, letter: _Dots, width: int, bold: bool) -> _Dots:
    """The ink of a mark, where it belongs on a letter."""
    rows = _grids()[mark]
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


@lru_cache(maxsize=2048)
def _pixel_image(cluster: str, colour: str, scale: int, bold: bool) -> pygame.Surface:
    width, dots = _glyph(cluster, bold)
    image = pygame.Surface((width * scale, (LINE + OVERHANG) * scale), pygame.SRCALPHA)
    for x, y in dots:
        image.fill(PALETTE[colour], (x * scale, (y + OVERHANG) * scale, scale, scale))
    return image


@lru_cache(maxsize=4096)
def _source(cluster: str) -> tuple[str | None, str]:
    """The system font family that draws a cluster, if one has to and can, and its script."""
    if _spelling(cluster)[0] not in _grids():
        word = unicodedata.name(cluster[0], "").partition(" ")[0].partition("-")[0]
        # Of the hundreds of Noto fonts only the one named for this script is tried: each try takes time.
        families = [name for name in (f"notosans{word.lower()}", *_FAMILIES) if name in _installed()]
        if cluster[0] >= "\U0001f000":
            families.sort(key=lambda name: "emoji" not in name)
        for family in families:
            if _has(family, cluster[0]):
                return family, _SCRIPTS.get(word, _UNSHAPED)
    return None, _UNSHAPED


@cache
def _installed() -> set[str]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns when the system cannot list its fonts.
        return set(pygame.font.get_fonts())


@lru_cache(maxsize=32)
def _opened(family: str, size: int, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(pygame.font.match_font(family, bold), size)


def _system_font(family: str, size: int, bold: bool) -> pygame.font.Font:
    try:
        _opened(family, size, bold).get_height()
    except pygame.error:  # pygame.quit() has closed every font.
        _opened.cache_clear()
    return _opened(family, size, bold)


def _has(family: str, char: str) -> bool:
    """pygame cannot say whether a font has a glyph, so see if it draws the same as one that no font has."""
    try:
        font = _system_font(family, 16, False)
        drawn, missing = (font.render(each, True, "white") for each in (char, "\U0010ffff"))
    except (pygame.error, OSError):
        return False
    inked = drawn.get_bounding_rect().width > 0
    return inked and pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(missing, "RGBA")


@lru_cache(maxsize=256)
def _system_image(run: _Run, colour: str, scale: int, bold: bool) -> pygame.Surface:
    assert run.family
    room = (LINE + 2 * OVERHANG) * scale
    # Alphabets match our capitals at 10 pixels. Denser scripts need more, and clog if bold when small.
    dense = run.script != _UNSHAPED or unicodedata.east_asian_width(run.text[0]) in "WF"
    size = 10 * scale + dense
    try:
        font = _system_font(run.family, size, bold and (scale > 1 or not dense))
        font.set_script(run.script)
        font.set_direction(pygame.DIRECTION_RTL if run.leftward else pygame.DIRECTION_LTR)
        drawn = font.render(run.text, True, PALETTE[colour])
    except (pygame.error, OSError):
        return _pixel_image(_BOX, colour, scale, bold)
    ink = drawn.get_bounding_rect()
    top = (OVERHANG + BASELINE) * scale - font.get_ascent() + ink.top
    drawn = drawn.subsurface(ink)
    if ink.height > room:
        # Colour emoji come in one large size, and stacked vowels can outgrow the line.
        drawn = pygame.transform.smoothscale(drawn, (max(1, ink.width * room // ink.height), room))
    image = pygame.Surface((drawn.get_width(), room), pygame.SRCALPHA)
    top = max(0, min(top, room - drawn.get_height()))
    # Thin smoothed strokes look faint beside solid pixels, so they get a second coat.
    for _ in range(2 if scale == 1 else 1):
        image.blit(drawn, (0, top))
    return image
