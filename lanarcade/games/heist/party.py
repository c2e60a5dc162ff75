"""How Heist is played in a party: its length and its twists."""

from ...engine.party_plan import PartyPlan, Twist
from ...engine.show import Step
from ...engine.words import t
from .model import HONOUR_COINS, MOST_SPOTLIT, SHOW_SECONDS, HeistOptions


def _usual_seconds(options: HeistOptions, players: int) -> float:
    """A larger room waits longer for its slowest, and has more betrayals to show."""
    asking = min(options.talk_time, 8 + 0.75 * players) + min(options.move_time, 4 + players / 3)
    spotlit = 1 if players == 2 else min(0.6 * ((players + 1) // 2), MOST_SPOTLIT)
    showing = SHOW_SECONDS["peace"] * (players > 2) + spotlit * (SHOW_SECONDS["suspense"] + SHOW_SECONDS["betrayal"])
    return options.rounds * (asking + showing)


PLAN = PartyPlan(
    twists=(
        Twist(
            t("Double pots"),
            Step(t("Whoever is poorest plays for a double pot"), ("coin-pile",), ("coin-pile", "coin-pile")),
            {"twist": "double"},
            least=3,
        ),
        Twist(
            t("Masks"),
            Step(t("Your partner is masked until the cards turn"), ("masked.idle",), ("fox.smug",)),
            {"twist": "masks"},
            least=4,
        ),
        Twist(
            t("Honour"),
            Step(
                t("Play the card that you claimed, and get {coins} more", coins=HONOUR_COINS),
                ("card.share",),
                ("hat.halo", "coin-pile"),
            ),
            {"twist": "honour"},
        ),
    ),
    length="rounds",
    lengths=lambda players: (4, 5, 6),
    seconds=_usual_seconds,
)
