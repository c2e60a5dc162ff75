"""A lesson's parts in words."""

import math

from msgspec.structs import asdict

from ..engine.words import plural
from ..games.built_in import GAMES
from ..protocol.messages import LessonInfo
from .plan import TEACHING, Part, Plan

# For the estimate. The slowest group sets the pace.
_SECONDS_A_PART, _SECONDS_A_PAIRING, _SECONDS_A_ROUND, _USUAL_CLASS = 90, 6, {"steal-share": 10}, 30


def meeting(part: Part, side: int = 0) -> str:
    options = part.options_for(side)
    values, who = asdict(options), "group" if GAMES[part.game].seating.seats(options) > 2 else "partner"
    rounds = "at least " * bool(values.get("ending")) + plural(values["rounds"], "round")
    if part.matching == "round-robin":
        return f"You meet everyone in turn, for {rounds} each."
    if part.pairings > 1:
        return f"You get a new {who} {part.pairings} times, for {rounds} each."
    return f"You keep one {who}, for {rounds}."


def instructions(part: Part, side: int) -> tuple[str, ...]:
    return meeting(part, side), *TEACHING[part.game].instructions(part.options_for(side))


def describe(name: str, plan: Plan) -> LessonInfo:
    seconds = 0.0
    for part in plan.parts:
        values = asdict(part.options_for(0))
        rounds = values["rounds"] + (100 / values["ending"] - 1 if values.get("ending") else 0)
        pairings = _USUAL_CLASS - 1 if part.matching == "round-robin" else part.pairings
        seconds += _SECONDS_A_PART + pairings * (_SECONDS_A_PAIRING + rounds * _SECONDS_A_ROUND.get(part.game, 30))
    parts = tuple((part.label, part.game, meeting(part)) for part in plan.parts)
    return LessonInfo(name, plan.title, plan.about, parts, math.ceil(seconds / 60))
