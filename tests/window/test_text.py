import string
import subprocess
import sys

import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lanarcade import languages
from lanarcade.client.gfx import font, glyphs, ideographs, look, text
from lanarcade.client.gfx.art import PALETTE
from lanarcade.engine.words import t
from tests.window import proofread, sofa
from tools.make_web_font import characters

LATIN = "".join(chr(code) for code in [*range(0x21, 0x7F), *range(0xA1, 0x180)] if code != 0xAD)
EXTRAS = "ȘșȚțƠơƯư‘’“”–—…−€←→↑↓▲▼◀▶✓★•" + "".join(map(chr, range(0x1EA0, 0x1EFA)))
AWKWARD = "\0\ud800\u0301\u200d\u202e\n\t \u0378😀中。ЖשبािัWi1-"
strings = st.text(st.sampled_from(AWKWARD + string.ascii_letters) | st.characters(max_codepoint=0x6FF))
quick = settings(max_examples=80, deadline=None, derandomize=True, database=None)


def blank():
    return pygame.Surface((640, 360), pygame.SRCALPHA)


def picture(line, **style):
    canvas = pygame.Surface((200, 60), pygame.SRCALPHA)
    text.write(canvas, line, (5, 5), **style)
    return pygame.image.tobytes(canvas, "RGBA")


def needs_font(line):
    if not all(font._source(cluster)[0] for cluster in font.clusters(line)):
        pytest.skip(f"no installed font has {line}")


@pytest.mark.parametrize("bold", [False, True])
def test_latin_letters_all_look_different(bold):
    letters = [char for char in LATIN + EXTRAS if char.isalpha() and char != "Ð"]  # Ð is drawn like Đ.
    seen = {picture("□", bold=bold): "□"}
    for letter in letters:
        assert seen.setdefault(picture(letter, bold=bold), letter) == letter


def test_latin_text_never_looks_for_system_fonts():
    script = f"""
import pygame, pygame.sysfont
from lanarcade.client.gfx import text
text.write(pygame.Surface((9, 9)), {LATIN + EXTRAS!a}, (0, 0))
assert not pygame.sysfont.Sysfonts and not pygame.font.get_init()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_every_glyph_is_a_rectangle_that_fits_the_line():
    for char, rows in glyphs.grids().items():
        assert len({len(row) for row in rows}) == 1, char
        assert len(rows) <= text.LINE - glyphs.CAPITAL_TOP, char
        assert set("".join(rows)) <= {"#", "."}, char


@pytest.mark.parametrize("bold", [False, True])
def test_digits_are_equally_wide(bold):
    assert len({text.width(digit, bold=bold) for digit in string.digits}) == 1


def test_an_accent_may_come_apart_from_its_letter():
    assert picture("e\u0301") == picture("é")


@pytest.mark.parametrize("scale", [1, 2, 3, 4])
def test_capitals_are_centred(scale):
    canvas = blank()
    box = text.write(canvas, "HE", (100, 100), anchor="center", scale=scale)
    ink = canvas.get_bounding_rect()
    assert (ink.x, ink.size) == (box.x, (text.width("HE", scale), 7 * scale))
    assert abs((ink.top + ink.bottom) / 2 - 100) <= 0.5


def test_outline_and_shadow_lie_under_the_letters():
    canvas = blank()
    text.write(canvas, "|", (10, 10), "yellow", outline="red", shadow="blue")
    row = [canvas.get_at((x, 15)) for x in range(9, 13)]
    assert row == [PALETTE[name] for name in ("red", "yellow", "red", "blue")]


@pytest.mark.parametrize("word", ["Привет", "Ελλάδα", "مرحبا", "שלום", "नमस्ते", "สวัสดี"])
def test_other_scripts_get_real_letters(word):
    needs_font(word)
    assert len({picture(word[0]), picture(word[1]), picture("□")}) == 3


def test_right_to_left_words_are_turned_but_numbers_are_not():
    needs_font("אב")
    assert [run.text.strip() for run in font._runs("Hi א 12 ב ok") if run.text.strip()] == [
        *("Hi", "ב", "12", "א", "ok")
    ]


def test_a_character_that_no_font_has_is_a_box():
    assert picture("\u0378") == picture("\ud800") == picture("□")


def test_a_flood_of_unknown_characters_opens_each_font_once():
    font._opened.cache_clear()
    text.width("".join(map(chr, range(0xF0000, 0xF0040))))
    assert font._opened.cache_info().misses <= len(font._FAMILIES)


def test_system_fonts_survive_a_restart():
    needs_font("Жук")
    text.width("Жук")
    pygame.font.quit()
    pygame.font.init()
    assert picture("кЖу") != picture("□")


def test_wrapping():
    assert text.wrap("one two three\n\nfour", text.width("one two")) == ["one two", "three", "", "four"]
    assert text.wrap("0123456", text.width("000")) == ["012", "345", "6"]
    assert text.wrap("", 50) == [""]


@pytest.mark.parametrize("mark", "。,.!?:")
def test_punctuation_stays_with_its_sentence(mark):
    assert text.wrap(f"山山山{mark}", text.width("山山山")) == ["山山", f"山{mark}"]


def test_fit_shrinks_before_it_cuts():
    room = pygame.Rect(0, 0, text.width("Wombat", 2), 40)
    assert text.fit(blank(), "Wombat", room, scale=4).size == (room.width, 2 * text.LINE)
    canvas = pygame.Surface((200, 60), pygame.SRCALPHA)
    text.fit(canvas, "Wombatwombat", (5, 5, text.width("Wom…"), text.LINE), scale=4)
    assert pygame.image.tobytes(canvas, "RGBA") == picture("Wom…")


def test_a_paragraph_that_is_too_long_ends_with_an_ellipsis():
    canvas = pygame.Surface((200, 60), pygame.SRCALPHA)
    text.paragraph(canvas, "one\ntwo", (5, 5, 100, 20), scale=2)
    assert pygame.image.tobytes(canvas, "RGBA") == picture("one…")


@quick
@given(strings, st.integers(0, 200), st.integers(1, 3), st.booleans())
@example("W" * 2000, 100, 1, False)
@example("中" * 2000, 100, 2, True)
def test_wrapping_loses_nothing_and_fits(words, room, scale, bold):
    lines = text.wrap(words, room, scale, bold)
    assert "".join(lines).replace(" ", "") == "".join(font.clusters(words)).replace(" ", "")
    assert all(text.width(line, scale, bold) <= room or len(font.clusters(line)) <= 1 for line in lines)


@quick
@given(
    strings,
    st.builds(pygame.Rect, st.just(50), st.just(50), st.integers(0, 200), st.integers(0, 80)),
    st.fixed_dictionaries(
        {
            "scale": st.integers(1, 3),
            "bold": st.booleans(),
            "align": st.sampled_from(["left", "center", "right"]),
            "shadow": st.sampled_from([None, "ink"]),
        }
    ),
)
@example(AWKWARD, pygame.Rect(50, 50, 90, 30), {})
@example("ب" * 2000, pygame.Rect(50, 50, 90, 30), {"scale": 3})
@example("e" + "\u0301" * 2000, pygame.Rect(50, 50, 90, 30), {})
def test_any_text_stays_in_its_box(words, room, style):
    assert text.write(blank(), words, (0, 0)).width == text.width(words)
    line, block = blank(), blank()
    text.fit(line, words, room, outline="red", **style)
    text.paragraph(block, words, room, middle=True, **style)
    ink = line.get_bounding_rect()
    assert not ink or room.left <= ink.left <= ink.right <= room.right
    ink = block.get_bounding_rect()
    assert not ink or room.contains(ink)


def test_the_view_from_the_sofa_finds_text_that_is_small_or_shrank_or_is_covered():
    canvas = pygame.Surface((640, 360))

    def draw():
        text.write(canvas, "Large", (0, 0), scale=2)
        text.write(canvas, "Small", (0, 100))
        text.fit(canvas, "Shrunk to fit", (0, 200, 80, 30), scale=3)
        text.write(canvas, "Banner", (10, 4), scale=3)

    assert sofa.small_print(draw) == ["Small", "Shrunk to fit"]
    assert sofa.small_print(draw, but=["Shr"]) == ["Small"]
    assert sofa.collisions(draw) == [("Large", "Banner")]


@pytest.mark.parametrize("draw", [text.fit, text.paragraph])
def test_text_with_a_least_size_is_cut_rather_than_shrunk_below_it(draw):
    canvas = pygame.Surface((640, 360))
    [line] = sofa.lines_drawn(lambda: draw(canvas, "Far too long for its box", (0, 0, 90, 30), scale=3, least=2))
    assert line.words.endswith("…") and line.letters.size <= (90, 14) and line.letters.h == 14


def test_fit_thins_and_narrows_and_takes_two_lines_before_it_cuts():
    words = "Zurück zur Auswahl"
    plain, narrow = font.measure(words, 1, False), font.measure(words, 1, False, True)
    assert narrow < 0.88 * plain

    def drawn(*size):
        lines = sofa.lines_drawn(lambda: text.fit(blank(), words, ((0, 0), size), bold=True))
        return [(line.words, line.letters.w) for line in lines]

    assert drawn(plain, 12) == [(words, plain)]
    assert drawn(plain - 1, 12) == [(words, narrow)]
    assert [line for line, _ in drawn(narrow - 1, 24)] == ["Zurück zur", "Auswahl"]
    assert drawn(narrow - 1, 12)[0][0].endswith("…")


def test_narrow_letters_all_look_different():
    letters = string.ascii_letters + string.digits + "äöüÄÖÜßñçéèêãõáíóú"
    assert len({picture(letter, narrow=True) for letter in letters}) == len(letters)


def test_a_paragraph_shrinks_rather_than_break_a_word():
    room = (0, 0, text.width("Spielleitung", 2), 200)
    lines = sofa.lines_drawn(lambda: text.paragraph(blank(), "Die Spielleitung", room, scale=3))
    assert [line.words for line in lines] == ["Die", "Spielleitung"]


@pytest.mark.parametrize("space", "\u00a0\u202f")
def test_a_line_never_breaks_at_a_no_break_space(space):
    assert text.wrap(f"Tu viens{space}?", text.width("Tu viens")) == ["Tu", "viens\u00a0?"]
    assert picture(f"a{space}b") == picture("a b")


def test_the_proofreader_finds_each_kind_of_fault(made_up):
    canvas = blank()

    def draw():
        text.write(canvas, t("Fine"), (0, 0))
        text.write(canvas, "Forgotten", (0, 20))
        text.fit(canvas, t("Far too long"), (0, 40, 30, 12))
        text.fit(canvas, "Wombat the Great", (0, 60, 30, 12))
        text.write(canvas, t("Edge"), (630, 0))
        look.rounded(canvas, "ink", pygame.Rect(0, 80, 30, 12))
        text.write(canvas, t("Spilling"), (0, 80))
        text.write(canvas, t("Over"), (4, 2))
        text.write(canvas, t("Hidden"), (0, 100))
        look.block(canvas, pygame.Rect(20, 100, 50, 20), "red")

    kinds = [fault.split()[0] for fault in proofread.faults(draw, typed=["Wombat the Great"])]
    assert kinds == ["Cut", "Off", "Out", "Overlap:", "Under", "English"]


@pytest.fixture
def no_system_fonts(window, monkeypatch):
    monkeypatch.setattr(font, "_FAMILIES", ())
    monkeypatch.setattr(font, "_installed", set)
    font._source.cache_clear()
    yield
    font._source.cache_clear()


@pytest.mark.parametrize("height", range(18, 26))
def test_large_ideographs_stay_inside_a_low_box(window, height):
    window.speak("zh-Hans")
    canvas, box = blank(), pygame.Rect(0, 10, 100, height)
    text.fit(canvas, "橙队", box, scale=2)
    assert box.contains(ink := canvas.get_bounding_rect())
    assert ink.height >= 18


QUOTED = "АБВ\ufffd"  # Two phrases quote these from a teacher's file, in English too.


def everyday(encoding, rows):
    return {bytes([row, cell]).decode(encoding, "ignore") for row in rows for cell in range(0xA1, 0xFF)} - {""}


@pytest.mark.parametrize(
    ("tag", "encoding", "rows"),
    [("ja", "euc_jp", [0xA4, 0xA5, *range(0xB0, 0xD0)]), ("zh-Hans", "gb2312", range(0xB0, 0xD8))],
)
def test_japanese_and_chinese_need_no_system_font(window, no_system_fonts, tag, encoding, rows):
    window.speak(tag)
    written = "".join(file.read_text(encoding="utf-8") for file in (languages.FOLDER / tag).iterdir() if file.is_file())
    wanted = everyday(encoding, rows) | set("、。「」！？（）：～・ー") | (set(written) - set(QUOTED))
    pixel = {char for char in wanted if not char.strip() or glyphs.spelling(char)[0] in glyphs.grids()}
    assert [char for char in wanted - pixel if not ideographs.glyph(char, tag[:2])] == []
    canvas = blank()
    text.write(canvas, "国", (0, 0), scale=2)
    assert canvas.get_bounding_rect() == (0, 2, 22, 22)
    assert set(pygame.image.tobytes(canvas, "RGBA")[3::4]) == {0, 255}


def test_each_language_has_its_own_shapes_and_any_draws_a_typed_name(window, no_system_fonts):
    in_english = picture("直")
    assert picture("안") not in (picture("녕"), picture("□"))
    window.speak("ja")
    assert len({picture("直"), in_english, picture("□")}) == 3
    window.speak("zh-Hans")
    assert picture("直") == in_english


def test_japanese_takes_a_smaller_size_before_it_is_cut(window):
    window.speak("ja")
    canvas = blank()
    [line] = sofa.lines_drawn(lambda: text.fit(canvas, "パーティー用", (0, 0, 58, 12)))
    assert (line.words, canvas.get_bounding_rect().h) == ("パーティー用", 9)


def test_lines_break_by_the_rules_of_japanese():
    three = text.width("山山山")
    assert text.wrap("山山「山」", three) == ["山山", "「山」"]
    assert text.wrap("山山チャット", three) == ["山山", "チャッ", "ト"]


def test_the_pixel_font_and_the_web_font_have_what_the_latin_languages_need():
    needed = "¿¡ßẞœŒ«»‹›„“”‚‘’ºª\u00a0\u202fÀÁÂÃÄÇÈÉÊËÍÎÏÑÓÔÕÖÙÚÛÜŸ"
    assert set(needed + needed.lower()) <= set(characters())
