"""The podium, beside each game's own recap."""

from collections.abc import Sequence
from itertools import groupby, repeat
from typing import Any, NamedTuple

from pygame import Rect, Surface

from lanarcade.engine.verdict import Verdict
from lanarcade.engine.words import tn
from lanarcade.protocol.person import Person

from ...gfx import look, motion, scenery, text
from ...gfx.art import sprite
from .scene import Scene

HEADLINE = Rect(40, 26, 560, 40)  # Below a toast.
TOASTS = Rect(101, 2, 438, 68)  # Above the podium and the recap.
PODIUM = Rect(12, 72, 300, 240)
RECAP = Rect(324, 72, 304, 240)
TAKINGS = Rect(12, 232, 300, 80)
LIST_ROW, MOST_LIST_ROWS, NAME_WIDTH = 12, 6, 68  # At a scale of 1.
_STEPS = ("gold", "slate", "orange")


class Placing(NamedTuple):
    place: int
    person: Person
    score: str
    mood: str
    mine: bool
    figure: int  # The number in the score.


def draw_results(canvas: Surface, scene: Scene[Any], age: float) -> None:
    match, verdict, outcome = scene.match, scene.match.verdict, scene.match.outcome
    assert verdict and outcome
    canvas.blit(scenery.podium())
    if verdict.cheer and not verdict.banked:
        motion.confetti(canvas, age)
    look.headline(canvas, verdict.headline, HEADLINE, "yellow" if verdict.cheer or verdict.banked else "pink", 4)
    placings = [
        Placing(
            one.place, match.person(one.seat), one.score, one.mood, one.seat == match.seat, outcome.scores[one.seat]
        )
        for one in verdict.finishers
    ]
    if verdict.banked and match.seat is not None:
        _draw_takings(canvas, match.person(match.seat), verdict, age)
    elif verdict.banked and len(placings) == 2:
        _draw_partners(canvas, placings)
    else:
        draw_podium(canvas, PODIUM, placings, age, match.players > len(placings), scene.text_scale)
    scene.draw_recap(canvas, RECAP, age)


def _draw_takings(canvas: Surface, person: Person, verdict: Verdict, age: float) -> None:
    paid = verdict.cheer
    jump = round(8 * motion.hop(age * 2 % 1)) if age < 3 and paid else 0
    who = look.portrait(person, "happy" if paid else "robbed", 4)
    look.place(canvas, who, midbottom=(PODIUM.centerx, TAKINGS.y + 1 - jump))
    if paid:
        for side in (-100, 100):
            look.place(canvas, sprite("coin-pile", 2), midbottom=(PODIUM.centerx + side, TAKINGS.y + 1))
    look.panel(canvas, TAKINGS, "ink", "gold")
    text.paragraph(canvas, verdict.text, TAKINGS.inflate(-16, -8), scale=2, align="center", middle=True)


def _draw_partners(canvas: Surface, pair: Sequence[Placing]) -> None:
    """They stand level, since each is ranked against the whole room and not against the other."""
    for slot, one in zip(look.grid(TAKINGS, 2, 1), pair, strict=True):
        look.place(canvas, look.portrait(one.person, "idle", 4), midbottom=(slot.centerx, slot.y + 1))
        look.panel(canvas, slot, "ink", "gold")
        name = Rect(slot.x + 4, slot.y + 2, slot.w - 8, 50)
        _draw_name(canvas, name, one.person.name, "white", 2)
        _draw_score(canvas, Rect(name.bottomleft, (name.w, 24)), one, 2)


def draw_podium(
    canvas: Surface, area: Rect, ranked: Sequence[Placing], age: float, partly: bool = False, scale: int = 1
) -> None:
    """The first three places on steps, and below them as many others as fit, the viewer always among them.

    With `partly`, there are more finishers than are given. `scale` is that of the words.
    """
    top = ranked[: max(3, sum(finisher.place <= 3 for finisher in ranked))]
    others = list(ranked[len(top) : len(top) + 6])
    if mine := [finisher for finisher in ranked[len(top) + 6 :] if finisher.mine]:
        others[-1:] = mine
    rows = -(-len(others) // 2)
    pitch = 14 + 3 * scale
    floor = area.bottom - rows * pitch
    if len(top) > 3:
        _draw_shared_steps(canvas, Rect(area.x, floor, area.w, 0), top, age, partly and not others, scale)
    else:
        order = [top[1], top[0], top[2]] if len(top) == 3 else top
        widths = _step_widths(order, min(area.w, 132 * scale * len(top)), scale)
        left = area.centerx - sum(widths) // 2
        for width, finisher in zip(widths, order, strict=True):
            _draw_step(canvas, Rect(left, floor, width - 2, 0), finisher, 3 if len(top) < 3 else 2, age, scale)
            left += width
    slots = look.grid(Rect(area.x, floor + 2, area.w, rows * pitch - 2), 2, rows, 2) if others else []
    for slot, finisher in zip(slots, others, strict=False):
        look.rounded(canvas, "ink", slot)
        left = slot.x + max(16, 4 + text.width(str(others[-1].place), scale))
        text.write(canvas, str(finisher.place), (left, slot.centery), "lilac", scale=scale, anchor="midright")
        figure = _score_within(finisher, slot.w // (scale + 1), scale)
        score = text.write(canvas, figure, (slot.right - 3, slot.centery), "mist", scale=scale, anchor="midright")
        left += 4 * scale
        name, ink = Rect(left, slot.y, score.x - left - 3, slot.h), "yellow" if finisher.mine else "white"
        if scale == 1:
            look.name_tag(canvas, finisher.person, name, ink, "left")
        else:
            text.fit(canvas, finisher.person.name, name, ink, scale=scale, least=scale)


def _step_widths(order: Sequence[Placing], total: int, scale: int) -> list[int]:
    """A long name borrows the room that the others can spare."""
    longest = (max((text.width(word, scale) for word in one.person.name.split()), default=0) for one in order)
    even = total // len(order)
    needs = [min(max(width + 12, even * 3 // 4), even * 3 // 2) for width in longest]
    return [even] * len(order) if max(needs) <= even else [total * need // sum(needs) for need in needs]


def _score_within(finisher: Placing, width: int, scale: int) -> str:
    """There may be room for the number alone."""
    return finisher.score if text.width(finisher.score, scale, True) <= width else str(finisher.figure)


def _draw_shared_steps(
    canvas: Surface, base: Rect, top: Sequence[Placing], age: float, open_ended: bool, scale: int
) -> None:
    """A step for each place, as wide as its share of the people."""
    *ahead, last = [list(tied) for _, tied in groupby(top, lambda finisher: finisher.place)]
    order = [*reversed(ahead), last]
    widths = [max(base.w // (5 - scale), base.w * len(tied) // len(top)) for tied in order[:-1]]
    widths.append(base.w - sum(widths))
    rows, left = max(map(_list_rows, widths, order, repeat(scale))), base.x
    for width, tied in zip(widths, order, strict=True):
        _draw_shared_step(canvas, Rect(left, base.y, width, 0), tied, age, rows, open_ended and tied is last, scale)
        left += width


def _list_rows(width: int, tied: Sequence[Placing], scale: int) -> int:
    return min(max(-(-len(tied) // _list_columns(width, scale)), 2), MOST_LIST_ROWS - 2 * (scale - 1))


def _list_columns(width: int, scale: int) -> int:
    return max(width // (NAME_WIDTH + 30 * (scale - 1)), 1)


def _line_height(scale: int) -> int:
    return LIST_ROW + 6 * (scale - 1)


def _draw_shared_step(
    canvas: Surface, base: Rect, tied: Sequence[Placing], age: float, rows: int, open_ended: bool, scale: int
) -> None:
    rank, line = tied[0].place - 1, _line_height(scale)
    height = 30 + (rows + 1) * line + round((2 - rank) * 16 // scale * motion.ease(motion.progress(age, 0, 0.7)))
    step = Rect(base.x, base.y - height, base.w - 2, height)
    columns = min(_list_columns(base.w, scale), -(-len(tied) // rows))
    cut = open_ended or len(tied) > columns * rows
    shown = sorted(tied, key=lambda finisher: not finisher.mine)[: columns * rows - cut]
    faces = Rect(step.x + 16, step.y, step.w - 32, 1) if len(shown) * 32 > step.w else step
    for index, finisher in enumerate(shown):
        jump = round(6 * motion.hop((age * 2 + index / 3) % 1)) if finisher.mood == "happy" and age < 3 else 0
        spot = (faces.x + faces.w * (2 * index + 1) // (2 * len(shown)), step.y + 1 - jump)
        look.place(
            canvas,
            look.portrait(finisher.person, finisher.mood, 1 + (len(shown) * 64 <= step.w and rows * line < 60)),
            midbottom=spot,
        )
    face = look.block(canvas, step, _STEPS[rank])
    plate = Rect(face.x + 2, face.bottom - 6 - (rows + 1) * line, face.w - 4, 4 + (rows + 1) * line)
    look.headline(canvas, str(rank + 1), Rect(face.x, face.y + 1, face.w, plate.y - face.y - 1), "white", 3 - rank // 2)
    look.rounded(canvas, "ink", plate)
    slots = look.grid(Rect(plate.x + 2, plate.y + 1, plate.w - 4, rows * line), columns, rows, 0)
    slots = [slot.inflate(4 - 4 * scale, 0) for slot in slots]
    for slot, finisher in zip(slots, shown, strict=False):
        text.fit(
            canvas,
            finisher.person.name,
            slot,
            "yellow" if finisher.mine else "white",
            scale=scale,
            least=scale,
            align="center",
        )
    if cut:
        rest = len(tied) - len(shown)
        more = "…" if open_ended else tn("+{count} more", "+{count} more", rest) if scale == 1 else f"+{rest}"
        text.fit(canvas, more, slots[len(shown)], "lilac", scale=scale, align="center")
    if len({finisher.score for finisher in tied}) == 1:  # Team-mates share a place, but not a score.
        _draw_score(canvas, Rect(plate.x, plate.bottom - line - 2, plate.w, line + 1), tied[0], scale)


def _draw_step(canvas: Surface, base: Rect, finisher: Placing, face_scale: int, age: float, scale: int) -> None:
    rank, line = min(finisher.place, 3) - 1, _line_height(scale) + 1
    plate_height = (scale + 1) * line + 2  # Large letters get a second line for the name.
    height = plate_height + 30 + round((2 - rank) * 18 // scale * motion.ease(motion.progress(age, 0, 0.7)))
    step = Rect(base.x, base.y - height, base.w, height)
    jump = round(8 * motion.hop(age * 2 % 1)) if finisher.mood == "happy" and age < 3 else 0
    who = look.portrait(finisher.person, finisher.mood, face_scale)
    head = look.place(canvas, who, midbottom=(step.centerx, step.y + 1 - jump))
    if finisher.mood == "happy":
        look.place(canvas, sprite("trophy"), midbottom=(head.centerx, head.y))
    face = look.block(canvas, step, _STEPS[rank])
    plate = Rect(face.x + 2, face.bottom - plate_height - 2, face.w - 4, plate_height)
    number = Rect(face.x, face.y + 1, face.w, plate.y - face.y - 2)
    look.headline(canvas, str(finisher.place), number, "white", 3 - rank // 2)
    look.rounded(canvas, "ink", plate)
    name, ink = Rect(plate.x + 2, plate.y + 1, plate.w - 4, scale * line), "yellow" if finisher.mine else "white"
    if scale == 1:
        look.name_tag(canvas, finisher.person, name, ink)
    else:
        _draw_name(canvas, name, finisher.person.name, ink, scale)
    _draw_score(canvas, Rect(name.bottomleft, (name.w, line)), finisher, scale)


def _draw_name(canvas: Surface, area: Rect, name: str, ink: str, scale: int) -> None:
    """On two lines if it must be, but never broken within a word."""
    parts = [name] if text.width(name, scale) <= area.w else name.split(" ", 1)
    for slot, part in zip(look.grid(area, 1, len(parts), 0), parts, strict=True):
        text.fit(canvas, part, slot, ink, scale=scale, least=scale, align="center")


def _draw_score(canvas: Surface, slot: Rect, finisher: Placing, scale: int) -> None:
    text.fit(canvas, _score_within(finisher, slot.w, scale), slot, "mist", scale=scale, align="center", bold=True)
