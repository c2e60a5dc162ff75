"""The podium, beside each game's own recap."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pygame import Rect, Surface

from lanarcade.engine.verdict import Verdict
from lanarcade.protocol.messages import Person

from ...gfx import look, motion, scenery, text
from ...gfx.art import sprite
from .scene import Scene

HEADLINE = Rect(40, 26, 560, 40)  # Below a toast.
PODIUM = Rect(12, 72, 300, 240)
RECAP = Rect(324, 72, 304, 240)
TAKINGS = Rect(12, 232, 300, 80)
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
        draw_podium(canvas, PODIUM, placings, age)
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


def draw_podium(canvas: Surface, area: Rect, ranked: Sequence[Placing], age: float) -> None:
    """The first three on steps, and below them as many others as fit, the viewer always among them."""
    others = list(ranked[3:9])
    if mine := [finisher for finisher in ranked[9:] if finisher.mine]:
        others[-1:] = mine
    rows = -(-len(others) // 2)
    floor = area.bottom - rows * 17
    top = ranked[:3]
    width = min(area.w // len(top), 132)
    left = area.centerx - width * len(top) // 2
    for index, finisher in enumerate(top):
        column = (1, 0, 2)[index] if len(top) == 3 else index
        _draw_step(canvas, Rect(left + column * width, floor, width - 2, 0), finisher, 3 if len(top) < 3 else 2, age)
    slots = look.grid(Rect(area.x, floor + 2, area.w, rows * 17 - 2), 2, rows, 2) if others else []
    for slot, finisher in zip(slots, others, strict=False):
        look.rounded(canvas, "ink", slot)
        text.write(canvas, str(finisher.place), (slot.x + 16, slot.centery), "lilac", anchor="midright")
        score = text.write(canvas, finisher.score, (slot.right - 3, slot.centery), "mist", anchor="midright")
        name = Rect(slot.x + 20, slot.y, score.x - slot.x - 23, slot.h)
        look.name_tag(canvas, finisher.person, name, "yellow" if finisher.mine else "white", "left")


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
