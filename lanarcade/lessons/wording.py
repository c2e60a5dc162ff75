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


def treatments(part: Part) -> list[tuple[str, str]]:
    """Each one's name, and the options in which it differs from the other."""
    sides = [asdict(part.options_for(side)) for side in part.sides]
    specs = [one for one in GAMES[part.game].option_specs({}) if sides[0][one.key] != sides[-1][one.key]]
    return [
        (one.name, " · ".join(f"{spec.label}: {spec.reading(own[spec.key])}" for spec in specs) or "The same options")
        for one, own in zip(part.treatments, sides, strict=False)
    ]


def _outline(part: Part) -> str:
    """It says how students meet only if that is so in both treatments."""
    split = [f"Split between {' and '.join(one.name for one in part.treatments)}."] if part.treatments else []
    meetings = {meeting(part, side) for side in part.sides}
    return " ".join([*split, *meetings] if len(meetings) == 1 else split)


def _seconds(part: Part, side: int) -> float:
    values = asdict(part.options_for(side))
    rounds: float = values["rounds"] + (100 / values["ending"] - 1 if values.get("ending") else 0)
    pairings = _USUAL_CLASS - 1 if part.matching == "round-robin" else part.pairings
    return _SECONDS_A_PART + pairings * (_SECONDS_A_PAIRING + rounds * _SECONDS_A_ROUND.get(part.game, 30))


def describe(name: str, plan: Plan) -> LessonInfo:
    seconds = sum(max(_seconds(part, side) for side in part.sides) for part in plan.parts)
    parts = tuple((part.label, part.game, _outline(part)) for part in plan.parts)
    return LessonInfo(name, plan.title, plan.about, parts, math.ceil(seconds / 60))
