"""An event's tables in small, beside the one that a big screen shows."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.engine.words import joined, t
from lanarcade.protocol.messages import Glimpse

from ...gfx import look, text
from ...gfx.art import sprite

NARROWEST, LINE, TITLE = 146, 19, 17
PAGE_SECONDS = 4


def draw_glimpses(canvas: Surface, area: Rect, glimpses: Sequence[Glimpse], shown: int | None, now: float = 0) -> None:
    """Where they do not all fit, they take turns."""
    height = 2 * LINE + 4
    columns, rows = max(area.w // NARROWEST, 1), max((area.h - TITLE) // height, 1)
    room = columns * rows
    pages = -(-len(glimpses) // room)
    page = int(now / PAGE_SECONDS) % pages
    look.panel(canvas, area, title=joined(" ", [t("TABLES"), f"{page + 1}/{pages}" if pages > 1 else ""]))
    slots = look.grid(Rect(area.x + 3, area.y + TITLE, area.w - 6, rows * height - 2), columns, rows, 2)
    for slot, glimpse in zip(slots, glimpses[page * room :], strict=False):
        look.panel(canvas, slot, "ink", "yellow" if glimpse.table == shown else "plum")
        lines = look.grid(slot.inflate(-6, -2), 1, 2, 0)
        for line, person, score in zip(lines, glimpse.leaders, glimpse.scores, strict=False):
            right = text.fit(canvas, str(score), line, "yellow", scale=2, align="right", bold=True).x - 4
            left = look.place(canvas, sprite("plug"), midleft=line.midleft).right + 2 if person.away else line.x
            text.fit(canvas, person.name, Rect(left, line.y, right - left, line.h), scale=2, least=2)
