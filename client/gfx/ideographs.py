"""Japanese, Chinese and Korean in dots, from the fonts in assets/fonts. `tools/fetch_fonts.py` says whose they are."""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from .art import ASSETS
from .glyphs import BASELINE, CAPITAL_TOP, LINE, Dots, grids

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

HEIGHT, NARROW_HEIGHT = 11, 9  # Of an ideograph.
_MISSING = "\U0010ffff"  # No font has it.


def glyph(cluster: str, language: str, narrow: bool = False) -> tuple[int, Dots] | None:
    """Its width and its ink, if these fonts are the ones to draw it. Japanese has its own shapes for many."""
    char = cluster[0]
    if char < "\u2000" or char in grids():
        return None
    wide = "\u2e80" <= char <= "\uffef" and unicodedata.east_asian_width(char) in "WFH"
    if not (wide or (language in ("ja", "zh") and char < "\u2e80" and unicodedata.east_asian_width(char) == "A")):
        return None
    shapes = "jp" if language == "ja" else "sc"
    for height in (NARROW_HEIGHT, HEIGHT) if narrow else (HEIGHT,):
        if (found := _drawn(char, shapes, height)) != _drawn(_MISSING, shapes, height):
            return _trimmed(found[1]) if narrow and found[1] else found
    return None


def _trimmed(dots: Dots) -> tuple[int, Dots]:
    left, right = min(dots)[0], max(dots)[0]
    return right - left + 1, {(x - left, y) for x, y in dots}


@lru_cache(maxsize=4096)
def _drawn(char: str, shapes: str, height: int) -> tuple[int, Dots]:
    """An ideograph has the same middle as a capital, and its last row is below its font's baseline."""
    from PIL import Image, ImageDraw

    font = _font(shapes, height + 1)
    width = max(round(font.getlength(char)) - 1, 1)  # The last column is the gap before the next.
    image = Image.new("L", (width, LINE))
    ImageDraw.Draw(image).text((0, (CAPITAL_TOP + BASELINE + height) // 2 - 1), char, 255, font, "ls")
    return width, {(at % width, at // width) for at, ink in enumerate(image.tobytes()) if ink > 127}


@cache
def _font(shapes: str, size: int) -> "FreeTypeFont":
    """Pillow opens it, since not every build of pygame reads WOFF2."""
    from PIL import ImageFont

    data = (ASSETS / "fonts" / f"{size}px" / f"fusion-pixel-{shapes}.woff2").read_bytes()
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)
