"""Letters as pictures: the pixel fonts, and system fonts for the scripts that they lack."""

import re
import unicodedata
import warnings
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

from . import ideographs
from .art import PALETTE
from .glyphs import BASELINE, BOX, CAPITAL_TOP, LINE, Dots, glyph, grids, spelling

# How far a system font may reach above and below the line.
OVERHANG = 1

NO_BREAK = "\u00a0"

_JOINER = "\u200d"
_MAX_MARKS = 8
# Latin letters, signs, kana and ideographs, each of which is a cluster by itself and reads rightward.
_SIMPLE = re.compile("[ -~\u00a0-\u00ac\u00ae-\u017f\u3001\u3002\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff]*")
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
_language = "en"


class _Run(NamedTuple):
    """Neighbouring characters drawn alike. With no family they are drawn in the pixel font."""

    text: str
    family: str | None
    script: str
    leftward: bool


def use_shapes_of(tag: str) -> None:
    global _language
    if (language := tag.partition("-")[0]) != _language:
        _language = language
        for cached in (measure, height, _runs, _glyph, _pixel_image, _source):
            cached.cache_clear()


def clusters(text: str) -> list[str]:
    """The text as a reader counts it: each character with its marks. What cannot be shown is left out."""
    if _SIMPLE.fullmatch(text):
        return list(text)
    found: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(char)
        if char.isspace():
            found.append(NO_BREAK if char in "\u00a0\u2007\u202f" else " ")
        elif kind[0] == "M" or char in (_JOINER, "\u200c") or "\U0001f3fb" <= char <= "\U0001f3ff":
            if not found:
                found.append(" ")
            if len(found[-1]) <= _MAX_MARKS:
                found[-1] += char
        elif kind == "So" and found and found[-1].endswith(_JOINER):
            found[-1] += char
        elif kind not in ("Cc", "Cf"):
            found.append(BOX if kind == "Cs" else char)
    return found


@lru_cache(maxsize=4096)
def measure(text: str, scale: int, bold: bool, narrow: bool = False) -> int:
    return max(0, sum(_run_width(run, scale, bold, narrow) + scale for run in _runs(text)) - scale)


@lru_cache(maxsize=1024)
def height(text: str, narrow: bool) -> int:
    """Of the line's capitals, or of its ideographs."""
    if any(ideographs.glyph(char, _language) for char in text):
        return ideographs.NARROW_HEIGHT if narrow else ideographs.HEIGHT
    return BASELINE - CAPITAL_TOP


def render(text: str, colour: str, scale: int, bold: bool, narrow: bool = False) -> pygame.Surface:
    """One line, as wide as `measure` says, with OVERHANG to spare above and below."""
    size = measure(text, scale, bold, narrow), (LINE + 2 * OVERHANG) * scale
    image = pygame.Surface(size, pygame.SRCALPHA)
    x = 0
    for run in _runs(text):
        if run.family:
            pieces = [_system_image(run, colour, scale, bold)]
        else:
            pieces = [_pixel_image(cluster, colour, scale, bold, narrow) for cluster in clusters(run.text)]
        for piece in pieces:
            image.blit(piece, (x, 0))
            x += piece.get_width() + scale
    return image


@lru_cache(maxsize=4096)
def _glyph(cluster: str, bold: bool, narrow: bool) -> tuple[int, Dots]:
    """An ideograph has no dot to spare, so it is never bold. A narrow one is a size smaller."""
    return ideographs.glyph(cluster, _language, narrow) or glyph(cluster, bold, narrow)


def _run_width(run: _Run, scale: int, bold: bool, narrow: bool) -> int:
    if run.family:
        return _system_image(run, "white", scale, bold).get_width()
    return (sum(_glyph(cluster, bold, narrow)[0] + 1 for cluster in clusters(run.text)) - 1) * scale


@lru_cache(maxsize=512)
def _runs(text: str) -> list[_Run]:
    """The runs of a line, from left to right."""
    found = clusters(text)
    if _SIMPLE.fullmatch(text) and set(map(_source, found)) == {(None, _UNSHAPED)}:
        return [_Run(text, None, _UNSHAPED, False)]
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
    """Each cluster's level, by Unicode's bidirectional rules: an odd one reads leftward.

    The arcade's own languages read rightward, so a line reads leftward only if all its letters do.
    """
    kinds = {unicodedata.bidirectional(cluster[0]) for cluster in found}
    if kinds.isdisjoint(("R", "AL")):
        return [0] * len(found)
    from bidi import algorithm  # Most players never need it.

    storage = algorithm.get_empty_storage() | {"base_level": int("L" not in kinds)}
    # The library knows nothing of characters that have yet to be assigned.
    letters = (cluster[0] if unicodedata.category(cluster[0]) != "Cn" else "?" for cluster in found)
    algorithm.get_embedding_levels("".join(letters), storage)
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
    ):
        step(storage, False)
    return [char["level"] for char in storage["chars"]]


@lru_cache(maxsize=2048)
def _pixel_image(cluster: str, colour: str, scale: int, bold: bool, narrow: bool = False) -> pygame.Surface:
    width, dots = _glyph(cluster, bold, narrow)
    image = pygame.Surface((width * scale, (LINE + OVERHANG) * scale), pygame.SRCALPHA)
    for x, y in dots:
        image.fill(PALETTE[colour], (x * scale, (y + OVERHANG) * scale, scale, scale))
    return image


@lru_cache(maxsize=4096)
def _source(cluster: str) -> tuple[str | None, str]:
    """The system font family that draws a cluster, if one has to and can, and its script."""
    if spelling(cluster)[0] not in grids() and not ideographs.glyph(cluster, _language):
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
        return _pixel_image(BOX, colour, scale, bold)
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
