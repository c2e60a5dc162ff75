"""Hands for Rock Paper Scissors."""

from collections import Counter, defaultdict
from random import Random

from ...engine.bots import Bot, BotKind, Plan
from ...engine.words import t
from .model import BEATS, HANDS, Hand, RpsView, Throw


class Gambler(Bot[RpsView]):
    def plan(self, view: RpsView, seat: int) -> Plan | None:
        if not view.awaits(seat):
            return None
        opponent = view.duellists[view.duellists[0] == seat]
        return Plan(Throw(view.bout, self.choose(opponent)), self.rng.uniform(0.8, 1.6))

    def choose(self, opponent: int) -> Hand:
        return self.rng.choice(HANDS)


class Boulder(Gambler):
    def choose(self, opponent: int) -> Hand:
        return self.rng.choices(HANDS, (4, 1, 1))[0]


class Reader(Gambler):
    def __init__(self, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._habits: defaultdict[int, Counter[Hand]] = defaultdict(Counter)
        self._counted = 0

    def plan(self, view: RpsView, seat: int) -> Plan | None:
        if view.shown and view.shown.bout != self._counted:
            self._counted = view.shown.bout
            for thrower, hand in zip(view.shown.seats, view.shown.hands, strict=True):
                self._habits[thrower][hand] += 1
        return super().plan(view, seat)

    def choose(self, opponent: int) -> Hand:
        expected = self.rng.choices(HANDS, [(1 + self._habits[opponent][hand]) ** 2 for hand in HANDS])[0]
        return next(hand for hand in HANDS if BEATS[hand] == expected)


KINDS = (
    BotKind("normal", t("Gambler"), t("Throws at random."), Gambler),
    BotKind("easy", t("Boulder"), t("Is rather fond of rock."), Boulder),
    BotKind("hard", t("Mind Reader"), t("Learns your habits."), Reader),
)
