"""Text on the canvas: a line at a point, a line in a box, or a paragraph. Colours are palette names.

A phrase is said in the window's language as it is measured or drawn, so screens may keep theirs in constants.
"""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

import pygame
from pygame.typing import Point, RectLike

from lanarcade.engine.phrase import ENGLISH, Language

from . import font, glyphs
from .art import PALETTE

LINE = glyphs.LINE

_ELLIPSIS = "…"
_NEVER_STARTS_A_LINE = "、。，．！？：；）」』ー,.!?:;)…"
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_THICKEST_TRIM = 3  # Larger letters get half a dot of outline and shadow. A whole one would blot out their shape.
# Lines of more pixels than this are drawn afresh each time, so that the cache stays small.
_KEPT_AREA = 40_000
_language = ENGLISH


def speak(language: Language) -> None:
    global _language
    _language = language


def language() -> Language:
    return _language


def said(text: str) -> str:
    """For code that takes a phrase apart before it is drawn, or hands it to something else than the canvas."""
    return _language.say(text)


def width(text: str, scale: int = 1, bold: bool = False) -> int:
    return font.measure(said(text), scale, bold)


def write(
    canvas: pygame.Surface,
    text: str,
    pos: Point,
    colour: str = "white",
    *,
    scale: int = 1,
    anchor: str = "topleft",
    bold: bool = False,
    shadow: str | None = None,
    outline: str | None = None,
) -> pygame.Rect:
    """Draw one line with its `anchor`, a Rect point such as "center", at `pos`.

    Returns the line's box. An outline and a shadow each reach up to `scale` pixels beyond it.
    """
    text = said(text)
    box = pygame.Rect(0, 0, width(text, scale, bold), LINE * scale)
    setattr(box, anchor, pos)
    if anchor in ("center", "midleft", "midright"):
        # There is a row more above the capitals than below them.
        box.y -= scale // 2
    draw = _kept_image if box.width * box.height <= _KEPT_AREA else _image
    image = draw(text, colour, scale, bold, shadow, outline)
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
    """Draw one line, vertically centred in `rect`: smaller if it must be, down to `least`, and then cut short."""
    rect, text = pygame.Rect(rect), said(text)
    capitals = glyphs.BASELINE - glyphs.CAPITAL_TOP
    while True:
        room = _inset(rect, scale, shadow, outline)
        if scale <= least or (width(text, scale, bold) <= room.width and capitals * scale <= room.height):
            break
        scale -= 1
    if width(text, scale, bold) > room.width:
        text = _cut(text, room.width, scale, bold)
    anchor = {"left": "midleft", "center": "center", "right": "midright"}[align]
    pos = getattr(room, anchor)
    return write(canvas, text, pos, colour, scale=scale, anchor=anchor, bold=bold, shadow=shadow, outline=outline)


def wrap(text: str, max_width: int, scale: int = 1, bold: bool = False) -> list[str]:
    """The lines of the text. Only a single character that is wider than `max_width` can exceed it."""
    return list(_wrapped(said(text), max_width, scale, bold))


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
    shadow: str | None = None,
) -> pygame.Rect:
    """Draw wrapped text inside `rect`: smaller if it must be, down to `least`, and then ended with an ellipsis."""
    rect = pygame.Rect(rect)
    while True:
        room = _inset(rect, scale, shadow, None)
        lines = wrap(text, room.width, scale, bold)
        rows = room.height // (LINE * scale)
        if scale <= least or (len(lines) <= rows and all(width(x, scale, bold) <= room.width for x in lines)):
            break
        scale -= 1
    rows = max(1, rows)
    if len(lines) > rows:
        lines[rows - 1 :] = [_cut(lines[rows - 1], room.width, scale, bold)]
    anchor = {"left": "topleft", "center": "midtop", "right": "topright"}[align]
    x, top = getattr(room, anchor)
    step = LINE * scale
    if middle:
        top += (room.height - len(lines) * step) // 2
    clip = canvas.get_clip()
    canvas.set_clip(clip.clip(rect))
    boxes = [
        write(canvas, line, (x, top + n * step), colour, scale=scale, anchor=anchor, bold=bold, shadow=shadow)
        for n, line in enumerate(lines)
    ]
    canvas.set_clip(clip)
    drawn = boxes[0].unionall(boxes[1:])
    return drawn if rect.contains(drawn) else drawn.clip(rect)


def _inset(rect: pygame.Rect, scale: int, shadow: str | None, outline: str | None) -> pygame.Rect:
    """The part of `rect` that leaves room at the sides for an outline and a shadow."""
    left = scale if outline else 0
    right = left + (scale if shadow else 0)
    return pygame.Rect(rect.x + left, rect.y, max(0, rect.width - left - right), rect.height)


def _fitting(found: list[str], max_width: int, scale: int, bold: bool, ending: str = "") -> int:
    """How many of the first clusters fit, with `ending` after them."""

    def measured(count: int) -> int:
        return width("".join(found[:count]) + ending, scale, bold)

    # Doubling first keeps the cost in step with the line, however long the text is.
    most = 16
    while most < len(found) and measured(most) <= max_width:
        most *= 2
    return bisect_right(range(1, min(most, len(found)) + 1), max_width, key=measured)


@lru_cache(maxsize=512)
def _cut(text: str, max_width: int, scale: int, bold: bool) -> str:
    if width(_ELLIPSIS, scale, bold) > max_width:
        return ""
    found = font.clusters(text)
    count = _fitting(found, max_width, scale, bold, _ELLIPSIS)
    return "".join(found[:count]).rstrip() + _ELLIPSIS


@lru_cache(maxsize=512)
def _wrapped(text: str, max_width: int, scale: int, bold: bool) -> tuple[str, ...]:
    lines = []
    for part in text.split("\n"):
        rest = font.clusters(part.rstrip())
        if not rest:
            lines.append("")
        while rest:
            count = max(1, _fitting(rest, max_width, scale, bold))
            if count < len(rest):
                count = next((at for at in range(count, 0, -1) if _may_break(rest[at - 1], rest[at])), count)
            lines.append("".join(rest[:count]).rstrip())
            while rest[count : count + 1] == [" "]:
                count += 1
            rest = rest[count:]
    return tuple(lines)


def _may_break(before: str, after: str) -> bool:
    if " " in (before, after) or (before in "-–—" and after.isalpha()):
        return True
    wide = any(unicodedata.east_asian_width(cluster[0]) in "WF" for cluster in (before, after))
    return wide and after not in _NEVER_STARTS_A_LINE


def _image(text: str, colour: str, scale: int, bold: bool, shadow: str | None, outline: str | None) -> pygame.Surface:
    """The line with its trimmings, `scale` pixels in from the top left."""
    letters = font.render(text, colour, scale, bold)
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


_kept_image = lru_cache(maxsize=512)(_image)
