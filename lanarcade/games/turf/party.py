"""How Turf is played in a party: its length and its twists."""

from ...engine.party_plan import PartyPlan, Twist
from ...engine.show import Step
from ...engine.words import t
from ..painting.bombs import BOMBS
from ..painting.game import COUNTDOWN_SECONDS
from .model import COUNTING_SECONDS, ROUNDS, TurfOptions


def _usual_seconds(options: TurfOptions, players: int) -> float:
    return options.seconds + (options.rounds or 1) * (COUNTDOWN_SECONDS + COUNTING_SECONDS)


PLAN = PartyPlan(
    options=lambda players: {"rounds": ROUNDS},
    twists=(
        Twist(
            t("Walls"),
            Step(t("Bricks help you to surround cells. Look for nooks"), ("turf.nook",), ("turf.nook.taken",)),
            {"twist": "walls"},
        ),
        BOMBS,
        Twist(
            t("Fog"),
            Step(t("In the fog, only your own team sees what you paint"), ("paint.taken",), ("turf.fogged",)),
            {"twist": "fog"},
        ),
    ),
    length="seconds",
    lengths=lambda players: (60, 75, 90, 120),
    seconds=_usual_seconds,
    by_standings=True,
)
