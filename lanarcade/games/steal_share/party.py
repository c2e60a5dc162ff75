"""Steal or Share in a party. benchmarks/balance.md says why it pays what it does."""

from collections.abc import Mapping
from random import Random

from ...engine.options import Value
from ...engine.party_plan import Partners, PartyPlan
from ...engine.show import Step
from ...engine.words import t
from .bots import STRANGER
from .scoring import Payoffs

PAYOFFS = Payoffs(both_share=3, both_steal=0, thief=4, victim=0)
LEAST_ROUNDS, MOST_EXTRA, ENDING = 3, 5, 25


def _last_round(options: Mapping[str, Value], rng: Random) -> int:
    extra = 0
    while options["ending"] and extra < MOST_EXTRA and rng.randrange(100) >= int(options["ending"]):
        extra += 1
    return int(options["rounds"]) + extra


PLAN = PartyPlan(
    options=lambda players: {"rounds": 7},
    seconds=lambda options, players: 8 * (options.rounds + MOST_EXTRA / 2 * bool(options.ending)),
    partners=Partners(
        matches=3,
        how_to=(
            Step(t("Both share: 3 coins each"), ("card.share", "card.share"), ("coin-pile", "coin-pile")),
            Step(t("A lone thief takes 4. Two get NOTHING"), ("card.steal", "card.share"), ("coin-pile", "emote.cry")),
            Step(t("From round 3, any round may be the last"), ("clock",), ("emote.wow",)),
            Step(t("Partners change. The richest in the room wins"), ("coin-pile", "coin-pile"), ("trophy",)),
        ),
        options={"rounds": LEAST_ROUNDS, "ending": ENDING, "move_time": 15, "algorithms": False, **PAYOFFS._asdict()},
        last_round=_last_round,
        walkover=PAYOFFS.both_share,
        bot=STRANGER.name,
    ),
)
