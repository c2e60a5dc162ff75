"""An event's other tables, in small, along the foot of a big screen."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.protocol.messages import Glimpse

from ...gfx import look, text

ROW = Rect(2, 343, 636, 15)
IN_A_ROW = 4


def draw_glimpses(canvas: Surface, glimpses: Sequence[Glimpse], shown: int | None) -> None:
    for index, glimpse in enumerate(glimpses):
        row, column = divmod(index, IN_A_ROW)
        slot = look.grid(ROW, min(len(glimpses), IN_A_ROW), 1, 3)[column].move(0, -17 * row)
        look.panel(canvas, slot, "ink", "yellow" if glimpse.table == shown else "plum")
        score = text.fit(canvas, " – ".join(map(str, glimpse.scores)), slot, "yellow", align="center", bold=True)
        for left, person in zip((slot.x + 2, score.right + 2), glimpse.leaders, strict=False):
            look.name_tag(canvas, person, Rect(left, slot.y, (slot.w - score.w) // 2 - 4, slot.h))
