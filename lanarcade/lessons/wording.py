"""A lesson's parts in words."""

import math

from msgspec.structs import asdict

from ..engine.words import joined, listed, sentences, t, tn
from ..games.built_in import GAMES
from ..protocol.messages import LessonInfo
from .plan import TEACHING, Part, Plan

# For the estimate. The slowest group sets the pace.
_SECONDS_A_PART, _SECONDS_A_PAIRING, _SECONDS_A_ROUND, _USUAL_CLASS = 90, 6, {"steal-share": 10}, 30


def meeting(part: Part, side: int = 0) -> str:
    options = part.options_for(side)
    values, in_groups = asdict(options), GAMES[part.game].seating.seats(options) > 2
    count = values["rounds"]
    # Translators: It follows "for", as in "You keep one partner, for at least 6 rounds."
    at_least = tn("at least {count} round", "at least {count} rounds", count)
    rounds = at_least if values.get("ending") else tn("{count} round", "{count} rounds", count)
    if part.matching == "round-robin":
        return t("You meet everyone in turn, for {rounds} each.", rounds=rounds)
    if part.pairings > 1 and in_groups:
        return t("You get a new group {times} times, for {rounds} each.", times=part.pairings, rounds=rounds)
    if part.pairings > 1:
        return t("You get a new partner {times} times, for {rounds} each.", times=part.pairings, rounds=rounds)
    if in_groups:
        return t("You keep one group, for {rounds}.", rounds=rounds)
    return t("You keep one partner, for {rounds}.", rounds=rounds)


def instructions(part: Part, side: int) -> tuple[str, ...]:
    return meeting(part, side), *TEACHING[part.game].instructions(part.options_for(side))


def treatments(part: Part) -> list[tuple[str, str]]:
    """Each one's name, and the options in which it differs from the other."""
    sides = [asdict(part.options_for(side)) for side in part.sides]
    specs = [one for one in GAMES[part.game].option_specs({}) if sides[0][one.key] != sides[-1][one.key]]
    readings = (
        [t("{label}: {value}", label=spec.label, value=spec.reading(own[spec.key])) for spec in specs] for own in sides
    )
    return [
        (one.name, joined(" · ", own) if own else t("The same options"))
        for one, own in zip(part.treatments, readings, strict=False)
    ]


def _outline(part: Part) -> str:
    """It says how students meet only if that is so in both treatments."""
    names = [one.name for one in part.treatments]
    split = t("Split between {treatments}.", treatments=listed(names)) if names else ""
    meetings = {meeting(part, side) for side in part.sides}
    return sentences(split, *meetings) if len(meetings) == 1 else split


def _seconds(part: Part, side: int) -> float:
    values = asdict(part.options_for(side))
    rounds: float = values["rounds"] + (100 / values["ending"] - 1 if values.get("ending") else 0)
    pairings = _USUAL_CLASS - 1 if part.matching == "round-robin" else part.pairings
    return _SECONDS_A_PART + pairings * (_SECONDS_A_PAIRING + rounds * _SECONDS_A_ROUND.get(part.game, 30))


def describe(name: str, plan: Plan) -> LessonInfo:
    seconds = sum(max(_seconds(part, side) for side in part.sides) for part in plan.parts)
    parts = tuple((part.label, part.game, _outline(part)) for part in plan.parts)
    return LessonInfo(name, plan.title, plan.about, parts, math.ceil(seconds / 60))
