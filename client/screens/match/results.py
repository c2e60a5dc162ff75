"""The podium, beside each game's own recap."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pygame import Rect, Surface

from lanarcade.engine.verdict import Verdict
from lanarcade.protocol.person import Person

from ...gfx import look, motion, scenery, text
from ...gfx.art import sprite
from .scene import Scene

HEADLINE = Rect(40, 26, 560, 40)  # Below a toast.
PODIUM = Rect(12, 72, 300, 240)
RECAP = Rect(324, 72, 304, 240)
TAKINGS = Rect(12, 232, 300, 80)
LIST_ROW, MOST_LIST_ROWS, NAME_WIDTH = 12, 6, 68
_STEPS = ("gold", "slate", "orange")


class Placing(NamedTuple):
    place: int
    person: Person
    score: str
    mood: str
    mine: bool


def draw_results(canvas: Surface, scene: Scene[Any], age: float) -> None:
    match, verdict = scene.match, scene.match.verdict
    assert verdict
    canvas.blit(scenery.podium())
    if verdict.cheer and not verdict.banked:
        motion.confetti(canvas, age)
    look.headline(canvas, verdict.headline, HEADLINE, "yellow" if verdict.cheer or verdict.banked else "pink", 4)
    if verdict.banked and match.seat is not None:
        _draw_takings(canvas, match.person(match.seat), verdict, age)
    else:
        placings = [
            Placing(one.place, match.person(one.seat), one.score, one.mood, one.seat == match.seat)
            for one in verdict.finishers
        ]
        draw_podium(canvas, PODIUM, placings, age, match.players > len(placings))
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


def draw_podium(canvas: Surface, area: Rect, ranked: Sequence[Placing], age: float, partly: bool = False) -> None:
    """The first three places on steps, and below them as many others as fit, the viewer always among them.

    With `partly`, there are more finishers than are given.
    """
    top = ranked[: max(3, sum(finisher.place <= 3 for finisher in ranked))]
    others = list(ranked[len(top) : len(top) + 6])
    if mine := [finisher for finisher in ranked[len(top) + 6 :] if finisher.mine]:
        others[-1:] = mine
    rows = -(-len(others) // 2)
    floor = area.bottom - rows * 17
    if len(top) > 3:
        _draw_shared_steps(canvas, Rect(area.x, floor, area.w, 0), top, age, partly and not others)
    else:
        width = min(area.w // len(top), 132)
        left = area.centerx - width * len(top) // 2
        for index, finisher in enumerate(top):
            base = Rect(left + ((1, 0, 2)[index] if len(top) == 3 else index) * width, floor, width - 2, 0)
            _draw_step(canvas, base, finisher, 3 if len(top) < 3 else 2, age)
    slots = look.grid(Rect(area.x, floor + 2, area.w, rows * 17 - 2), 2, rows, 2) if others else []
    for slot, finisher in zip(slots, others, strict=False):
        look.rounded(canvas, "ink", slot)
        left = slot.x + max(16, 4 + text.width(str(others[-1].place)))
        text.write(canvas, str(finisher.place), (left, slot.centery), "lilac", anchor="midright")
        score = text.write(canvas, finisher.score, (slot.right - 3, slot.centery), "mist", anchor="midright")
        name = Rect(left + 4, slot.y, score.x - left - 7, slot.h)
        look.name_tag(canvas, finisher.person, name, "yellow" if finisher.mine else "white", "left")


def _draw_shared_steps(canvas: Surface, base: Rect, top: Sequence[Placing], age: float, open_ended: bool) -> None:
    """A step for each place, as wide as its share of the people."""
    *ahead, last = [list(tied) for _, tied in groupby(top, lambda finisher: finisher.place)]
    order = [*reversed(ahead), last]
    widths = [max(base.w // 4, base.w * len(tied) // len(top)) for tied in order[:-1]]
    widths.append(base.w - sum(widths))
    rows, left = max(map(_list_rows, widths, order)), base.x
    for width, tied in zip(widths, order, strict=True):
        _draw_shared_step(canvas, Rect(left, base.y, width, 0), tied, age, rows, open_ended and tied is last)
        left += width


def _list_rows(width: int, tied: Sequence[Placing]) -> int:
    return min(max(-(-len(tied) // max(width // NAME_WIDTH, 1)), 2), MOST_LIST_ROWS)


def _draw_shared_step(
    canvas: Surface, base: Rect, tied: Sequence[Placing], age: float, rows: int, open_ended: bool
) -> None:
    rank = tied[0].place - 1
    height = 42 + rows * LIST_ROW + round((2 - rank) * 16 * motion.ease(motion.progress(age, 0, 0.7)))
    step = Rect(base.x, base.y - height, base.w - 2, height)
    columns = min(max(base.w // NAME_WIDTH, 1), -(-len(tied) // rows))
    cut = open_ended or len(tied) > columns * rows
    shown = sorted(tied, key=lambda finisher: not finisher.mine)[: columns * rows - cut]
    faces = Rect(step.x + 16, step.y, step.w - 32, 1) if len(shown) * 32 > step.w else step
    for index, finisher in enumerate(shown):
        jump = round(6 * motion.hop((age * 2 + index / 3) % 1)) if finisher.mood == "happy" and age < 3 else 0
        spot = (faces.x + faces.w * (2 * index + 1) // (2 * len(shown)), step.y + 1 - jump)
        look.place(
            canvas,
            look.portrait(finisher.person, finisher.mood, 1 + (len(shown) * 64 <= step.w and rows < 5)),
            midbottom=spot,
        )
    face = look.block(canvas, step, _STEPS[rank])
    plate = Rect(face.x + 2, face.bottom - 18 - rows * LIST_ROW, face.w - 4, 16 + rows * LIST_ROW)
    look.headline(canvas, str(rank + 1), Rect(face.x, face.y + 1, face.w, plate.y - face.y - 1), "white", 3 - rank // 2)
    look.rounded(canvas, "ink", plate)
    slots = look.grid(Rect(plate.x + 2, plate.y + 1, plate.w - 4, rows * LIST_ROW), columns, rows, 0)
    for slot, finisher in zip(slots, shown, strict=False):
        text.fit(canvas, finisher.person.name, slot, "yellow" if finisher.mine else "white", align="center")
    if cut:
        more = "…" if open_ended else f"+{len(tied) - len(shown)} more"
        text.fit(canvas, more, slots[len(shown)], "lilac", align="center")
    if len({finisher.score for finisher in tied}) == 1:  # Team-mates share a place, but not a score.
        text.fit(
            canvas, tied[0].score, Rect(plate.x, plate.bottom - 14, plate.w, 13), "mist", align="center", bold=True
        )


def _draw_step(canvas: Surface, base: Rect, finisher: Placing, scale: int, age: float) -> None:
    rank = min(finisher.place, 3) - 1
    height = 58 + round((2 - rank) * 18 * motion.ease(motion.progress(age, 0, 0.7)))
    step = Rect(base.x, base.y - height, base.w, height)
    jump = round(8 * motion.hop(age * 2 % 1)) if finisher.mood == "happy" and age < 3 else 0
    who = look.portrait(finisher.person, finisher.mood, scale)
    head = look.place(canvas, who, midbottom=(step.centerx, step.y + 1 - jump))
    if finisher.mood == "happy":
        look.place(canvas, sprite("trophy"), midbottom=(head.centerx, head.y))
    face = look.block(canvas, step, _STEPS[rank])
    look.headline(canvas, str(finisher.place), Rect(face.x, face.y + 1, face.w, face.h - 32), "white", 3 - rank // 2)
    plate = Rect(face.x + 2, face.bottom - 30, face.w - 4, 28)
    look.rounded(canvas, "ink", plate)
    name, score = look.grid(plate.inflate(-4, -2), 1, 2, 0)
    look.name_tag(canvas, finisher.person, name, "yellow" if finisher.mine else "white")
    text.fit(canvas, finisher.score, score, "mist", align="center", bold=True)
