"""The page's dots, colours, avatars and fonts are the arcade's own."""

from io import BytesIO
from random import Random

import pytest
from fontTools.ttLib import TTFont

from lanarcade.games.painting.brush import FARTHEST, NEAREST, WIDTHS, stroke
from lanarcade.protocol.person import AVATARS, COLOURS
from tools import make_web_font


def test_the_page_agrees_with_the_server_on_dots_colours_and_avatars(open_tab):
    page, rng = open_tab().page, Random(1)
    cases = [
        ([[rng.randint(NEAREST, FARTHEST) for _ in "xy"] for _ in range(rng.randint(1, 6))], brush)
        for brush in WIDTHS
        for _ in range(100)
    ]
    brush = "pageModule('/games/painting/brush.js')"
    script = f"(cases) => {brush}.then((it) => cases.map((one) => it.stroke(...one).toString(16)))"
    assert page.evaluate(script, cases) == [f"{stroke(*case):x}" for case in cases]
    assert page.evaluate("pageModule('/names.js').then((it) => Object.keys(it.avatarNames()))") == list(AVATARS)
    colours = page.evaluate("pageModule('/look.js').then((it) => it.range(8).map((colour) => it.colourOf({ colour })))")
    assert colours == [colour.lower() for colour in COLOURS]


@pytest.mark.parametrize(("name", "bold"), make_web_font.FILES.items())
def test_the_fonts_are_built_from_the_latest_grids(name, bold):
    def shapes(data):
        font = TTFont(BytesIO(data))
        return {
            code: (font["hmtx"][glyph], list(font["glyf"][glyph].getCoordinates(font["glyf"])[0]))
            for code, glyph in font.getBestCmap().items()
        }

    assert shapes((make_web_font.PAGE / name).read_bytes()) == shapes(make_web_font.build(bold))
