"""The questions of a finished match and their answers, beside the podium."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from ...engine.words import joined, t
from ...remote.mirror import MatchState
from ..window_kit import look, text
from .model import Recap
from .words import height_of

PAGE_SECONDS = 4
MOST_ROWS = 30
FACE = 32


class _Row(NamedTuple):
    past: Recap
    answer: str
    scale: int
    question_height: int
    answer_height: int

    @property
    def height(self) -> int:
        return self.question_height + max(self.answer_height, FACE if self.scale > 1 else 14) + 4


def draw_recap(canvas: Surface, area: Rect, match: MatchState, recap: Sequence[Recap], age: float, scale: int) -> None:
    """As many as fit, a page at a time."""
    look.panel(canvas, area, title=t("The answers").upper())
    inside = Rect(area.x + 6, area.y + 16, area.w - 14, area.h - 18)
    pages: list[list[_Row]] = [[]]
    for row in (_measured(past, inside, scale) for past in recap[-MOST_ROWS:]):
        if pages[-1] and sum(one.height for one in pages[-1]) + row.height > inside.h:
            pages.append([])
        pages[-1].append(row)
    page = int(age / (PAGE_SECONDS * (3 - scale))) % len(pages)
    top, spare = inside.y, inside.h - sum(one.height for one in pages[page])
    for index, row in enumerate(pages[page]):
        gap = spare // len(pages[page]) if scale > 1 else min(spare // len(pages[page]), 12)
        look.fill(canvas, "night" if index % 2 else "ink", (area.x + 1, top, area.w - 2, row.height + gap))
        _draw_row(canvas, match, row, Rect(inside.x, top + gap // 2 + 2, inside.w, row.height - 4))
        top += row.height + gap
    if len(pages) > 1:
        look.scrollbar(canvas, Rect(inside.right + 3, inside.y + 1, 2, inside.h - 2), page, 1, len(pages))


def _beside(scale: int) -> int:
    """The width that is kept for whoever was first: a face for the sofa, and otherwise a name."""
    return FACE + 4 if scale > 1 else 100


def _measured(past: Recap, inside: Rect, scale: int) -> _Row:
    """One that would not fit the panel is made smaller, and then cut short."""
    answer = joined(" ", ["✓", past.answer]) if past.answer else t("A poll")
    row = _Row(
        past, answer, scale, height_of(past.text, inside.w, scale), height_of(answer, inside.w - _beside(scale), scale)
    )
    if row.height <= inside.h:
        return row
    if scale > 1:
        return _measured(past, inside, 1)
    answer_height = min(row.answer_height, 4 * text.LINE)
    return row._replace(
        question_height=min(row.question_height, inside.h - answer_height - 8), answer_height=answer_height
    )


def _draw_row(canvas: Surface, match: MatchState, row: _Row, area: Rect) -> None:
    text.paragraph(canvas, row.past.text, Rect(area.topleft, (area.w, row.question_height)), "mist", scale=row.scale)
    below = Rect(area.x, area.y + row.question_height, area.w - _beside(row.scale), area.h - row.question_height)
    text.paragraph(canvas, row.answer, below, "lime", scale=row.scale, middle=True)
    if row.past.first is None:
        return
    first = match.person(row.past.first)
    if row.scale > 1:
        look.place(canvas, look.portrait(first, "smug"), midright=(area.right, below.centery))
    else:
        look.name_tag(canvas, first, Rect(below.right + 4, below.centery - 7, 96, 14), align="left")
