"""Japanese, Chinese and Korean in dots, from the fonts in assets/fonts. `tools/fetch_fonts.py` says whose they are."""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from .art import ASSETS
from .glyphs import BASELINE, LINE, Dots, grids

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

HEIGHT = 11  # Of an ideograph.
_BASELINE = BASELINE + 1  # So an ideograph and a capital have the same middle.


def glyph(cluster: str, language: str) -> tuple[int, Dots] | None:
    """Its width and its ink, if these fonts are the ones to draw it. Japanese has its own shapes for many."""
    char = cluster[0]
    if char < "\u2000" or char in grids():
        return None
    wide = "\u2e80" <= char <= "\uffef" and unicodedata.east_asian_width(char) in "WFH"
    if wide or (language in ("ja", "zh") and char < "\u2e80" and unicodedata.east_asian_width(char) == "A"):
        shapes = "jp" if language == "ja" else "sc"
        return None if (found := _drawn(char, shapes)) == _drawn("\U0010ffff", shapes) else found
    return None


@lru_cache(maxsize=4096)
def _drawn(char: str, shapes: str) -> tuple[int, Dots]:
    from PIL import Image, ImageDraw

    width = max(round(_font(shapes).getlength(char)) - 1, 1)  # The last column is the gap before the next.
    image = Image.new("L", (width, LINE))
    ImageDraw.Draw(image).text((0, _BASELINE), char, 255, _font(shapes), "ls")
    return width, {(at % width, at // width) for at, ink in enumerate(image.tobytes()) if ink > 127}


@cache
def _font(shapes: str) -> "FreeTypeFont":
    """Pillow opens it, since not every build of pygame reads WOFF2."""
    from PIL import ImageFont

    data = (ASSETS / "fonts" / f"fusion-pixel-{shapes}.woff2").read_bytes()
    return ImageFont.truetype(BytesIO(data), LINE, layout_engine=ImageFont.Layout.BASIC)
