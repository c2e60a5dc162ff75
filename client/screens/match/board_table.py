"""A board's table: a row for each player, with their face."""

from pygame import Rect, Surface

from lanarcade.engine.board import Board
from lanarcade.engine.words import tn
from lanarcade.remote.mirror import MatchState

from ...gfx import look, motion, text
from ...gfx.art import sprite

HEADING = 14
_SIGNS = {"locked": "check", "thinking": "clock", "happy": "crown"}


def draw_table(canvas: Surface, area: Rect, board: Board, match: MatchState, age: float) -> None:
    """The rows arrive from the bottom up, as the age passes a second."""
    if not board.rows:
        return
    width = min(76, (area.w - 108) // max(len(board.columns), 1))
    lefts = [area.right - 4 - width * (len(board.columns) - column) for column in range(len(board.columns))]
    for left, heading in zip(lefts, board.columns, strict=True):
        text.fit(canvas, heading.upper(), Rect(left + 3, area.y, width - 3, HEADING - 2), "lilac", align="right")
    if board.more:
        more = tn("and {count} more", "and {count} more", board.more)
        text.fit(canvas, more, Rect(area.x + 2, area.y, 110, HEADING - 2), "lilac")
    pitch = max(min((area.h - HEADING) // len(board.rows), 46), 14)
    for index, row in enumerate(board.rows[: (area.h - HEADING) // pitch]):
        if age < (len(board.rows) - index) / len(board.rows):
            continue
        slot, person = Rect(area.x, area.y + HEADING + index * pitch, area.w, pitch - 2), match.person(row.seat)
        best, large = row.mood == "happy", slot.h >= 32
        look.rounded(canvas, "gold" if best else "lilac" if row.seat == match.seat else "dusk", slot)
        look.rounded(canvas, "brown" if best else "dusk", slot.inflate(-2, -2))
        left = slot.x + 4
        if large:
            left = look.place(canvas, look.portrait(person, row.mood), bottomleft=(left, slot.bottom - 1)).right + 4
        right = lefts[0] if lefts else slot.right
        if sign := _SIGNS.get(row.mood):
            right = look.place(canvas, sprite(sign), midright=(right, slot.centery)).x
        colour = "slate" if row.seat in match.view.gone else "yellow" if row.seat == match.seat else "white"
        look.name_tag(canvas, person, Rect(left, slot.y, right - left - 2, slot.h), colour, "left")
        for left, cell in zip(lefts, row.cells, strict=False):
            spot = Rect(left + 2, slot.y, width - 2, slot.h)
            text.fit(
                canvas,
                cell,
                spot,
                "yellow" if best else "white",
                scale=1 + (large and width > 60),
                align="right",
                bold=True,
            )
        if best:
            motion.burst(canvas, slot.midleft, motion.progress(age, 1, 1.5), 40, "yellow")
