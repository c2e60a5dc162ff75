"""A question's text in the window: with its line breaks and its code, and a page at a time if it is long."""

from typing import NamedTuple

from pygame import Rect, Surface

from ..window_kit import look, text

PAGE_SECONDS = 7
CELL = 6  # The width of a letter of code.


class _Line(NamedTuple):
    words: str
    code: bool


def lines_of(words: str, width: int, scale: int) -> tuple[_Line, ...]:
    return _lines_of(text.said(words), width, scale)


@text.kept(64)
def _lines_of(words: str, width: int, scale: int) -> tuple[_Line, ...]:
    lines, code, columns = [], False, max((width - 6) // (CELL * scale), 1)
    for line in words.split("\n"):
        if line.lstrip().startswith("```") and line.count("```") == 1:
            code = not code
        elif code:
            lines += [_Line(line[at : at + columns], True) for at in range(0, len(line) or 1, columns)]
        else:
            lines += [_Line(part, False) for part in text.wrap(line, width, scale)]
    return tuple(lines)


def height_of(words: str, width: int, scale: int) -> int:
    return len(lines_of(words, width, scale)) * text.LINE * scale


def draw_words(
    canvas: Surface, area: Rect, words: str, colour: str, age: float, largest: int = 2, centred: bool = True
) -> None:
    """`age` turns the pages. Text whose lines were broken on purpose stands against the left."""
    scale = next(scale for scale in range(largest, 0, -1) if scale == 1 or height_of(words, area.w, scale) <= area.h)
    lines, pitch = lines_of(words, area.w, scale), text.LINE * scale
    rows = max(area.h // pitch, 1)
    if (pages := -(-len(lines) // rows)) > 1:
        page = int(age / PAGE_SECONDS) % pages
        look.scrollbar(canvas, Rect(area.right, area.y + 1, 2, area.h - 2), page, 1, pages)
        lines = lines[page * rows : (page + 1) * rows]
    top = area.y + (max(area.h - len(lines) * pitch, 0) // 2 if pages == 1 else 0)
    for row, (line, code) in enumerate(lines):
        y = top + row * pitch
        if code:
            canvas.blit(_code(line, area.w, scale), (area.x, y))
        elif centred and "\n" not in text.said(words):
            text.write(canvas, line, (area.centerx, y), colour, scale=scale, anchor="midtop", shadow="ink")
        else:
            text.write(canvas, line, (area.x, y), colour, scale=scale, shadow="ink")


@text.kept(128)
def _code(line: str, width: int, scale: int) -> Surface:
    strip = Surface((width, text.LINE * scale))
    look.fill(strip, "night", strip.get_rect())
    for column, letter in enumerate(line):
        text.write(strip, letter, (3 + (column * CELL + CELL // 2) * scale, 0), "lime", scale=scale, anchor="midtop")
    return strip
