"""An event's tables in small, beside the one that a big screen shows."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.protocol.messages import Glimpse

from ...gfx import look, text
from ...gfx.art import sprite

NARROWEST, ROW = 146, 17


def draw_glimpses(canvas: Surface, area: Rect, glimpses: Sequence[Glimpse], shown: int | None) -> None:
    """As many as fit in the area."""
    look.panel(canvas, area, title="TABLES")
    columns, rows = max(area.w // NARROWEST, 1), (area.h - 19) // ROW
    slots = look.grid(Rect(area.x + 3, area.y + 18, area.w - 6, rows * ROW - 2), columns, rows, 2)
    for slot, glimpse in zip(slots, glimpses, strict=False):
        look.panel(canvas, slot, "ink", "yellow" if glimpse.table == shown else "plum")
        score = text.fit(canvas, "–".join(map(str, glimpse.scores)), slot, "yellow", align="center", bold=True)
        width = (slot.w - score.w) // 2 - 4
        for left, person in zip((slot.x + 2, score.right + 2), glimpse.leaders, strict=False):
            sign = look.place(canvas, sprite("plug"), midleft=(left, slot.centery)).w if person.away else 0
            text.fit(canvas, person.name, Rect(left + sign, slot.y, width - sign, slot.h), align="center")
