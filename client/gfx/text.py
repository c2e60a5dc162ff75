"""Text on the canvas: a line at a point, a line in a box, or a paragraph. Colours are palette names.

A phrase is said in the window's language as it is measured or drawn, so screens may keep theirs in constants.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

import pygame
from pygame.typing import Point, RectLike

from lanarcade.engine.phrase import ENGLISH, Language

from . import font, glyphs
from .art import PALETTE

LINE = glyphs.LINE

_ELLIPSIS = "…"
_NEVER_STARTS_A_LINE = (
    "、。，．！？：；）］｝」』】〕〉》・ー～〜々ゝゞヽヾ％,.!?:;)]}%…‥’”»"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
)
_NEVER_ENDS_A_LINE = "（［｛「『【〔〈《([{‘“«¥￥"
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_THICKEST_TRIM = 3  # Larger letters get half a dot of outline and shadow. A whole one would blot out their shape.
# Lines of more pixels than this are drawn afresh each time, so that the cache stays small.
_KEPT_AREA = 40_000
_language = ENGLISH
_forgetters: list[Callable[[], None]] = []
_Function = TypeVar("_Function", bound=Callable[..., object])


class _Style(NamedTuple):
    scale: int
    bold: bool
    narrow: bool = False


def kept(maxsize: int) -> Callable[[_Function], _Function]:
    """As `lru_cache`, for whatever holds or measures text. It is emptied when the language changes."""

    def keeping(function: _Function) -> _Function:
        cached = lru_cache(maxsize)(function)
        _forgetters.append(cached.cache_clear)
        return cast(_Function, cached)

    return keeping


def speak(language: Language) -> None:
    global _language
    _language = language
    font.use_shapes_of(language.tag)
    for forget in _forgetters:
        forget()


def language() -> Language:
    return _language


def said(text: str) -> str:
    """For code that takes a phrase apart before it is drawn, or hands it to something else than the canvas."""
    return text if type(text) is str else _language.say(text)


def width(text: str, scale: int = 1, bold: bool = False, narrow: bool = False) -> int:
    return font.measure(said(text), scale, bold, narrow)


def write(
    canvas: pygame.Surface,
    text: str,
    pos: Point,
    colour: str = "white",
    *,
    scale: int = 1,
    anchor: str = "topleft",
    bold: bool = False,
    narrow: bool = False,
    shadow: str | None = None,
    outline: str | None = None,
) -> pygame.Rect:
    """Draw one line with its `anchor`, a Rect point such as "center", at `pos`.

    Returns the line's box. An outline and a shadow each reach up to `scale` pixels beyond it.
    """
    text = said(text)
    box = pygame.Rect(0, 0, font.measure(text, scale, bold, narrow), LINE * scale)
    setattr(box, anchor, pos)
    if anchor in ("center", "midleft", "midright"):
        # There is a row more above the capitals than below them.
        box.y -= scale // 2
    draw = _kept_image if box.width * box.height <= _KEPT_AREA else _image
    image = draw(text, colour, scale, bold, narrow, shadow, outline)
    canvas.blit(image, (box.x - scale, box.y - (1 + font.OVERHANG) * scale))
    return box


def fit(
    canvas: pygame.Surface,
    text: str,
    rect: RectLike,
    colour: str = "white",
    *,
    scale: int = 1,
    least: int = 1,
    align: str = "left",
    bold: bool = False,
    shadow: str | None = None,
    outline: str | None = None,
) -> pygame.Rect:
    """Draw one line, vertically centred in `rect`.

    If it must, it shrinks to `least`, thins, narrows, takes two lines where there is height, and at last is cut short.
    """
    left, top, width, height = pygame.Rect(rect)
    anchor = {"left": "midleft", "center": "center", "right": "midright"}[align]
    lines, style, x, y = _placed(said(text), (width, height), scale, bold, least, anchor, shadow, outline)
    return _write_lines(canvas, lines, (left + x, top + y), colour, anchor, style, shadow, outline)


def wrap(text: str, max_width: int, scale: int = 1, bold: bool = False, narrow: bool = False) -> list[str]:
    """The lines of the text. Only a single character that is wider than `max_width` can exceed it."""
    return list(_wrapped(said(text), max_width, _Style(scale, bold, narrow))[0])


def paragraph(
    canvas: pygame.Surface,
    text: str,
    rect: RectLike,
    colour: str = "white",
    *,
    scale: int = 1,
    least: int = 1,
    align: str = "left",
    middle: bool = False,
    bold: bool = False,
    narrow: bool = False,
    shadow: str | None = None,
) -> pygame.Rect:
    """Draw wrapped text inside `rect`. If it must, it shrinks to `least`, thins, narrows, and at last is cut short."""
    rect = pygame.Rect(rect)
    lines, style = _set(said(text), rect.size, _Style(scale, bold, narrow), least, shadow)
    anchor = {"left": "topleft", "center": "midtop", "right": "topright"}[align]
    x, top = getattr(_inset(rect, style.scale, shadow, None), anchor)
    if middle:
        top += (rect.height - len(lines) * LINE * style.scale) // 2
    clip = canvas.get_clip()
    canvas.set_clip(clip.clip(rect))
    drawn = _write_lines(canvas, lines, (x, top), colour, anchor, style, shadow, None)
    canvas.set_clip(clip)
    return drawn if rect.contains(drawn) else drawn.clip(rect)


def _write_lines(
    canvas: pygame.Surface,
    lines: tuple[str, ...],
    first: tuple[int, int],
    colour: str,
    anchor: str,
    style: _Style,
    shadow: str | None,
    outline: str | None,
) -> pygame.Rect:
    """One below another, with the top one's anchor at `first`."""
    (x, y), (scale, bold, narrow) = first, style
    boxes = []
    for line in lines:
        box = write(
            canvas,
            line,
            (x, y),
            colour,
            scale=scale,
            anchor=anchor,
            bold=bold,
            narrow=narrow,
            shadow=shadow,
            outline=outline,
        )
        boxes.append(box)
        y += LINE * scale
    return boxes[0].unionall(boxes)


def _styles(asked: _Style, least: int) -> Iterator[_Style]:
    """From the one that was asked for to the one that takes the least room.

    Boxes are made for the English, so a translation that is a little longer thins before it falls to half the size.
    """
    least = min(least, asked.scale)
    for size in range(asked.scale, least - 1, -1):
        yield asked._replace(scale=size)
        if size == least or (size == 2 and _language is not ENGLISH):
            if asked.bold:
                yield _Style(size, False)
            yield _Style(size, False, narrow=True)


@kept(1024)
def _placed(
    text: str,
    size: tuple[int, int],
    scale: int,
    bold: bool,
    least: int,
    anchor: str,
    shadow: str | None,
    outline: str | None,
) -> tuple[tuple[str, ...], _Style, int, int]:
    """What `fit` draws, and where in its box the first line's anchor is."""
    lines, style = _fitted(text, size, _Style(scale, bold), least, shadow, outline)
    x, y = getattr(_inset(pygame.Rect((0, 0), size), style.scale, shadow, outline), anchor)
    return lines, style, x, y + (1 - len(lines)) * LINE * style.scale // 2


def _fitted(
    text: str, size: tuple[int, int], asked: _Style, least: int, shadow: str | None, outline: str | None
) -> tuple[tuple[str, ...], _Style]:
    """One line or two."""
    for style in _styles(asked, least):
        room = _inset(pygame.Rect((0, 0), size), style.scale, shadow, outline)
        low_enough = style.scale <= least or font.height(text, style.narrow) * style.scale <= room.height
        if low_enough and font.measure(text, *style) <= room.width:
            return (text,), style
    smallest = asked._replace(scale=style.scale)
    for style in _styles(smallest, smallest.scale) if room.height >= (2 * LINE - 2) * smallest.scale else ():
        lines, whole = _wrapped(text, room.width, style)
        if whole and len(lines) == 2 and all(font.measure(line, *style) <= room.width for line in lines):
            return lines, style
    return (_cut(text, room.width, smallest),), smallest


@kept(256)
def _set(
    text: str, size: tuple[int, int], asked: _Style, least: int, shadow: str | None
) -> tuple[tuple[str, ...], _Style]:
    """A paragraph's lines. To keep a long word whole it gives up some size, but never goes from large to small."""
    first = None
    for style in _styles(asked, least):
        if first and style.scale == 1 < first[1].scale:
            break
        room = _inset(pygame.Rect((0, 0), size), style.scale, shadow, None)
        lines, whole = _wrapped(text, room.width, style)
        rows = max(room.height // (LINE * style.scale), style.scale <= least)
        if len(lines) <= rows and all(font.measure(line, *style) <= room.width for line in lines):
            if whole:
                return lines, style
            first = first or (lines, style)
    if first:
        return first
    style = asked._replace(scale=style.scale)
    lines = _wrapped(text, room.width, style)[0]
    return ((*lines[: rows - 1], _cut(lines[rows - 1], room.width, style)) if len(lines) > rows else lines), style


def _inset(rect: pygame.Rect, scale: int, shadow: str | None, outline: str | None) -> pygame.Rect:
    """The part of `rect` that leaves room at the sides for an outline and a shadow."""
    left = scale if outline else 0
    right = left + (scale if shadow else 0)
    return pygame.Rect(rect.x + left, rect.y, max(0, rect.width - left - right), rect.height)


def _fitting(found: list[str], max_width: int, style: _Style, ending: str = "") -> int:
    """How many of the first clusters fit, with `ending` after them."""

    def measured(count: int) -> int:
        return font.measure("".join(found[:count]) + ending, *style)

    # Doubling first keeps the cost in step with the line, however long the text is.
    most = 16
    while most < len(found) and measured(most) <= max_width:
        most *= 2
    return bisect_right(range(1, min(most, len(found)) + 1), max_width, key=measured)


@kept(512)
def _cut(text: str, max_width: int, style: _Style) -> str:
    if font.measure(_ELLIPSIS, *style) > max_width:
        return ""
    found = font.clusters(text)
    count = _fitting(found, max_width, style, _ELLIPSIS)
    return "".join(found[:count]).rstrip() + _ELLIPSIS


@kept(512)
def _wrapped(text: str, max_width: int, style: _Style) -> tuple[tuple[str, ...], bool]:
    """The lines, and whether every word was kept whole."""
    lines, whole = [], True
    for part in text.split("\n"):
        rest = font.clusters(part.rstrip())
        if not rest:
            lines.append("")
        while rest:
            count = max(1, _fitting(rest, max_width, style))
            if count < len(rest):
                gap = next((at for at in range(count, 0, -1) if _may_break(rest[at - 1], rest[at])), 0)
                count, whole = gap or count, whole and gap > 0
            lines.append("".join(rest[:count]).rstrip())
            while rest[count : count + 1] == [" "]:
                count += 1
            rest = rest[count:]
    return tuple(lines), whole


def _may_break(before: str, after: str) -> bool:
    if font.NO_BREAK in (before, after):
        return False
    if " " in (before, after) or (before in "-–—" and after.isalpha()):
        return True
    wide = any(unicodedata.east_asian_width(cluster[0]) in "WF" for cluster in (before, after))
    return wide and after not in _NEVER_STARTS_A_LINE and before not in _NEVER_ENDS_A_LINE


def _image(
    text: str, colour: str, scale: int, bold: bool, narrow: bool, shadow: str | None, outline: str | None
) -> pygame.Surface:
    """The line with its trimmings, `scale` pixels in from the top left."""
    letters = font.render(text, colour, scale, bold, narrow)
    image = pygame.Surface(letters.get_rect().inflate(3 * scale, 3 * scale).size, pygame.SRCALPHA)
    spread = _AROUND if outline else [(0, 0)]
    reach = scale if scale <= _THICKEST_TRIM else scale // 2
    for name, offset in ((shadow, 1), (outline, 0)):
        if name:
            silhouette = letters.copy()
            silhouette.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
            silhouette.fill(PALETTE[name], special_flags=pygame.BLEND_RGB_ADD)
            for x, y in spread:
                image.blit(silhouette, (scale + (x + offset) * reach, scale + (y + offset) * reach))
    image.blit(letters, (scale, scale))
    return image


_kept_image = kept(512)(_image)
