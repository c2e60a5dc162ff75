"""Builds the page's fonts from assets/font.txt. Run it after editing that: python -m tools.make_web_font"""

import unicodedata
from io import BytesIO
from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]

from lanarcade.client.gfx import ideographs
from lanarcade.client.gfx.glyphs import BASELINE, BOX, LINE, SPACES, Dots, glyph, grids, spelling

PAGE = Path(__file__).parent.parent / "lanarcade" / "web" / "page"
FILES = {"arcade.woff2": False, "arcade-bold.woff2": True}
NAMES_FILE = "language-names.woff2"
# Those of the languages' own names, as browsers write them, so that a picker needs no large font.
NAMES = {"ja": "日本語", "zh": "简体中文（）"}
DOT = 100  # Font units.
_LATIN = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
_MADE = 3_800_000_000  # A fixed date, so that the same grids give the same file.


def characters() -> list[str]:
    """Those with a grid, and the accented letters that can be put together from grids."""
    accented = (char for char in map(chr, _LATIN) if all(part in grids() for part in spelling(char)))
    return sorted(char for char in {*grids(), *accented, *SPACES} if not unicodedata.combining(char))


def outline(dots: Dots) -> object:
    """One rectangle for each run of ink in a row."""
    pen = TTGlyphPen(None)
    for x, y in sorted(dots):
        if (x - 1, y) in dots:
            continue
        end = x + 1
        while (end, y) in dots:
            end += 1
        top = (BASELINE - y) * DOT
        pen.moveTo((x * DOT, top - DOT))
        for corner in ((x * DOT, top), (end * DOT, top), (end * DOT, top - DOT)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def build(bold: bool) -> bytes:
    return _font("Arcade", bold, {char: glyph(char, bold) for char in characters()})


def build_names() -> bytes:
    drawn = {char: ideographs.glyph(char, language) for language, name in NAMES.items() for char in name}
    return _font("Language Names", False, {char: shape for char, shape in drawn.items() if shape})


def _font(family: str, bold: bool, by_char: dict[str, tuple[int, Dots]]) -> bytes:
    names = {ord(char): f"u{ord(char):04X}" for char in by_char}
    shapes = {".notdef": glyph(BOX, bold)} | {name: by_char[chr(code)] for code, name in names.items()}
    ascent, descent = BASELINE * DOT, (LINE - BASELINE) * DOT
    builder = FontBuilder(LINE * DOT)
    builder.updateHead(created=_MADE, modified=_MADE)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: outline(dots) for name, (_, dots) in shapes.items()})
    builder.setupHorizontalMetrics(
        {
            name: ((width + 1) * DOT, min((x for x, _ in dots), default=0) * DOT)
            for name, (width, dots) in shapes.items()
        }
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": family, "styleName": "Bold" if bold else "Regular"})
    builder.setupOS2(sTypoAscender=ascent, sTypoDescender=-descent, usWinAscent=ascent, usWinDescent=descent, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff2"
    builder.save(file := BytesIO())
    return file.getvalue()


if __name__ == "__main__":
    for file_name, is_bold in FILES.items():
        (PAGE / file_name).write_bytes(build(is_bold))
    (PAGE / NAMES_FILE).write_bytes(build_names())
