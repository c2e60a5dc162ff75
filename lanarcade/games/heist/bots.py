"""Seats at a heist, played by characters who read their partner's record."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from ...engine.bots import Bot, BotKind, Plan
from ...engine.model import Reply
from ...engine.words import t
from ..cards.model import CARDS, SHARE, STEAL, TRAP, Card
from .model import BUTLER, HONOUR_COINS, HeistView, Record


class Situation(NamedTuple):
    rounds_left: int  # After this one.
    partner: Record
    their_claim: Card | None

    @property
    def suspicious(self) -> bool:
        """Whether the partner has stolen in half of their rounds, or says that they will."""
        thefts = self.partner.cards.count(STEAL)
        return self.their_claim == STEAL or (thefts > 0 and 2 * thefts >= len(self.partner.cards))


Habit = Callable[[Situation, Random], Card]


def butler_card(rng: Random) -> Card:
    return rng.choices(CARDS, (6, 3, 1))[0]


def saint(seen: Situation, rng: Random) -> Card:
    return TRAP if seen.partner.hat == "LIAR" and seen.suspicious else SHARE


def bandit(seen: Situation, rng: Random) -> Card:
    return SHARE if (seen.their_claim == TRAP and seen.partner.traps_left) or rng.random() < 0.2 else STEAL


def sheriff(seen: Situation, rng: Random) -> Card:
    return TRAP if seen.suspicious or not seen.rounds_left else SHARE


def sleeper(seen: Situation, rng: Random) -> Card:
    return STEAL if seen.rounds_left < 2 or not seen.partner.traps_left else SHARE


def joker(seen: Situation, rng: Random) -> Card:
    return rng.choices(CARDS, (3, 2, 1))[0]


class Crook(Bot[HeistView]):
    def __init__(self, habit: Habit, claims: tuple[int, int, int], rng: Random, pace: float) -> None:
        """`claims` is how likely each claim is."""
        super().__init__(rng, pace)
        self._habit, self._claims = habit, claims

    def plan(self, view: HeistView, seat: int) -> Plan | None:
        prompt, sides = view.prompt(seat), view.sides_of(seat)
        if prompt is None or sides is None:
            return None
        if view.beat == "talk":
            return Plan(Reply(prompt.id, self.rng.choices(range(len(CARDS)), self._claims)[0]), self.rng.uniform(2, 5))
        partner = sides[1]
        record = Record() if partner.seat == BUTLER else view.records[partner.seat]
        card = self._habit(Situation(len(view.pots) - view.round, record, partner.claim), self.rng)
        said = sides[0].claim
        if view.twist == "honour" and said and view.pot_of(seat) < 2 * HONOUR_COINS:
            card = said
        return Plan(
            Reply(prompt.id, CARDS.index(card if card in CARDS[: len(prompt.choices)] else SHARE)),
            self.rng.uniform(1.5, 3),
        )


KINDS = tuple(
    BotKind(habit.__name__, title, about, partial(Crook, habit, claims), face)
    for habit, title, about, claims, face in (
        # Translators: A bot, named after a sleeper agent.
        (sleeper, t("Sleeper"), t("Earns your trust, until the pots are worth it."), (1, 0, 0), "graaskamp"),
        (sheriff, t("Sheriff"), t("Saves its traps for thieves, and for the last pot."), (3, 0, 1), "friedman"),
        (bandit, t("Bandit"), t("Promises to share, and seldom does."), (1, 0, 0), "always-steal"),
        (saint, t("Saint"), t("Keeps every promise, and traps only a known liar."), (1, 0, 0), "always-share"),
        (joker, t("Joker"), t("Says anything, and plays anything."), (2, 1, 1), "joss"),
    )
)
