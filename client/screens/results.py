"""The podium, beside each game's own recap."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pygame import Rect, Surface

from lanarcade.protocol.messages import Person
from lanarcade.remote.mirror import MatchState

from .. import look, motion, text
from ..art import sprite
from ..games.scene import Scene
from ..scenery import backdrop

HEADLINE = Rect(40, 26, 560, 40)  # Below a toast.
PODIUM = Rect(12, 72, 300, 240)
RECAP = Rect(324, 72, 304, 240)
TAKINGS = Rect(12, 232, 300, 80)
_STEPS = ("gold", "slate", "orange")


class Finisher(NamedTuple):
    place: int
    person: Person
    score: str
    mood: str
    mine: bool


def has_won(match: MatchState, banked: bool = False) -> bool:
    """A spectator cheers for whoever won. Where scores are banked, anything earned is a win."""
    outcome, seat = match.outcome, match.seat
    if outcome is None or seat is None:
        return outcome is not None
    return seat not in outcome.forfeits and outcome.scores[seat] > 0 if banked else seat in outcome.honoured


def victory(winners: list[str]) -> str:
    return f"{look.listed(winners, 2)} {'win' if winners[1:] else 'wins'}!"


def draw_results(canvas: Surface, scene: Scene[Any], age: float, banked: bool = False) -> None:
    """Where scores are banked, as in a class event, a match has no winner or loser to make a show of."""
    match = scene.match
    canvas.blit(backdrop("podium"))
    if banked and match.seat is not None:
        _draw_takings(canvas, scene, match.seat, age)
    else:
        _draw_honours(canvas, scene, age)
    scene.draw_recap(canvas, RECAP, age)


def _draw_honours(canvas: Surface, scene: Scene[Any], age: float) -> None:
    match, outcome = scene.match, scene.match.outcome
    assert outcome
    if has_won(match):
        motion.confetti(canvas, age)
    look.headline(canvas, _verdict(match), HEADLINE, "yellow" if has_won(match) else "pink", 4)
    honoured = outcome.honoured
    finishers = [
        Finisher(
            place,
            match.person(seat),
            scene.score_text(seat) + (" (left)" if seat in outcome.forfeits else ""),
            "happy" if seat in honoured else "idle" if place < len(outcome.scores) else "robbed",
            seat == match.seat,
        )
        for seat, place in enumerate(outcome.places())
    ]
    draw_podium(canvas, PODIUM, sorted(finishers, key=lambda finisher: finisher.place), age)


def _draw_takings(canvas: Surface, scene: Scene[Any], seat: int, age: float) -> None:
    lost = scene.match.outcome is not None and seat in scene.match.outcome.forfeits
    look.headline(canvas, "FORFEITED" if lost else f"+{scene.score_text(seat).upper()}", HEADLINE, scale=4)
    paid = has_won(scene.match, banked=True)
    jump = round(8 * motion.hop(age * 2 % 1)) if age < 3 and paid else 0
    who = look.portrait(scene.match.person(seat), "happy" if paid else "robbed", 4)
    look.place(canvas, who, midbottom=(PODIUM.centerx, TAKINGS.y + 1 - jump))
    if paid:
        for side in (-100, 100):
            look.place(canvas, sprite("coin-pile", 2), midbottom=(PODIUM.centerx + side, TAKINGS.y + 1))
    look.panel(canvas, TAKINGS, "ink", "gold")
    words = f"{'Added to your total' if paid else 'Nothing this time'}. The richest in the room wins."
    if lost:
        words = "You ran out of time twice, so this match pays nothing."
    text.paragraph(canvas, words, TAKINGS.inflate(-16, -8), scale=2, align="center", middle=True)


def draw_podium(canvas: Surface, area: Rect, ranked: Sequence[Finisher], age: float) -> None:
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


def _draw_step(canvas: Surface, base: Rect, finisher: Finisher, scale: int, age: float) -> None:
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


def _verdict(match: MatchState) -> str:
    assert match.outcome
    winners = match.outcome.honoured
    if not winners:
        return "NOBODY WINS"
    if len(winners) == len(match.info.roster):
        return "IT'S A DRAW!"
    if match.seat in winners and len(winners) > 1:
        return "YOU SHARE THE WIN!"
    if match.seat in winners:
        return "YOU WIN!" if winners == match.outcome.winners else "YOU WIN BY FORFEIT"
    if match.seat is not None and len(match.info.roster) == 2:
        return "YOU LOSE"
    return victory([match.person(seat).name for seat in winners])
