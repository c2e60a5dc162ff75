"""The table of standings, legible from the back of a room."""

import math
from collections.abc import Sequence

from pygame import Rect, Surface

from lanarcade.engine.words import signed
from lanarcade.protocol.messages import Standing

from ...gfx import look, text
from ...gfx.art import sprite

MOST_SHOWN = 45
LARGE_ROWS = 9  # Of one column, in letters that can be read from a sofa.
_FEWEST_ROWS = 6


def draw_standings(canvas: Surface, area: Rect, standings: Sequence[Standing], me: str, columns: int = 0) -> None:
    columns = columns or (1 if len(standings) <= LARGE_ROWS else 2 if len(standings) <= 30 else 3)
    rows = math.ceil(min(len(standings), MOST_SHOWN) / columns)
    cells = look.grid(area, columns, max(rows, _FEWEST_ROWS), 2 if rows < 15 else 1)
    best = max((one.points for one in standings), default=0)
    digits = max([2, *(len(str(one.place)) for one in standings)])
    for index, standing in enumerate(standings[:MOST_SHOWN]):
        _draw_row(
            canvas, cells[index % rows * columns + index // rows], standing, standing.person.player == me, best, digits
        )


def _draw_row(canvas: Surface, row: Rect, standing: Standing, mine: bool, best: int, digits: int) -> None:
    person, scale = standing.person, 2 if row.w > 300 else 1
    look.rounded(canvas, "plum" if mine else "dusk", row)
    if best:
        look.fill(canvas, look.colour_of(person), (row.x + 1, row.bottom - 2, (row.w - 2) * standing.points // best, 1))
    place = Rect(row.x + 1, row.y, (6 * digits + 1) * scale, row.h)
    text.fit(canvas, str(standing.place) if best else "", place, "yellow", scale=scale, align="right")
    left = place.right + 4 * scale
    if row.h >= 30:
        mood = "thinking" if standing.playing else "smug" if standing.place == 1 and best else "idle"
        left = look.place(canvas, look.portrait(person, mood), bottomleft=(left, row.bottom - 2)).right + 3
    elif person.crown:
        left = look.place(canvas, sprite("crown", scale), midleft=(left, row.centery)).right + 2
    right = text.write(
        canvas, str(standing.points), (row.right - 3, row.centery), scale=scale, anchor="midright", bold=True
    ).x
    if standing.gained and row.w > 150:
        ink, edge = "lime" if standing.gained > 0 else "pink", min(right, row.right - 14 * scale) - 5 * scale
        right = text.write(canvas, signed(standing.gained), (edge, row.centery), ink, scale=scale, anchor="midright").x
    sign = "plug" if person.away else "chat" if standing.unnamed else "clock" if standing.playing else ""
    if sign:
        right = look.place(canvas, sprite(sign), midright=(right - 3, row.centery)).x
    colour = "slate" if person.away else "yellow" if mine else "white"
    text.fit(canvas, person.name, Rect(left, row.y, right - left - 3, row.h), colour, scale=scale, least=scale)
