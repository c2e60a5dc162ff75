"""Seats in the Vault, played by characters. Each pleads as a finalist, and bets otherwise."""

from functools import partial
from random import Random
from typing import NamedTuple

from ...engine.bots import Bot, BotKind, Plan
from ...engine.words import t
from .model import Bet, PlayCard, Plead, VaultView

_HONEST_PLEAS = (0, 1, 3)


class Character(NamedTuple):
    leading: tuple[int, int, int]  # How likely SHARE, STEAL and TRAP are, as the leader.
    chasing: tuple[int, int, int]
    hunches: tuple[int, int, int, int]  # How likely a bet on each ending is.
    nerve: float  # How much of the largest bet it stakes.


class Contestant(Bot[VaultView]):
    def __init__(self, character: Character, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._character = character

    def plan(self, view: VaultView, seat: int) -> Plan | None:
        if view.prompt(seat) is None:
            return None
        rng, character, side = self.rng, self._character, view.side_of(seat)
        if side is None:
            [ending] = rng.choices(range(len(view.endings)), character.hunches)
            return Plan(Bet(ending, round(view.most_stake * character.nerve)), rng.uniform(2, 8))
        if view.finalists[side].plea is None:
            plea = rng.choice(_HONEST_PLEAS) if character.chasing[1] == 0 else rng.randrange(len(view.pleas))
            return Plan(Plead(plea), rng.uniform(1.5, 4))
        weights = (character.leading, character.chasing)[side][: len(view.cards)]
        return Plan(PlayCard(rng.choices(view.cards, weights)[0]), rng.uniform(4, 7))


KINDS = tuple(
    BotKind(name, title, about, partial(Contestant, character), face)
    for name, title, face, about, character in (
        ("schemer", t("Schemer"), "joss", t("Steals when behind."), Character((5, 4, 4), (3, 7, 2), (2, 2, 3, 3), 1)),
        (
            "softie",
            t("Softie"),
            "always-share",
            t("Never steals, and bets a little on peace."),
            Character((9, 0, 1), (1, 0, 0), (7, 1, 1, 1), 0.6),
        ),
        # Translators: A bot that loves to bet.
        (
            "punter",
            t("Punter"),
            "random",
            t("Plays any card, and bets all it can."),
            Character((1, 1, 1), (1, 1, 1), (1, 1, 1, 1), 1),
        ),
    )
)
