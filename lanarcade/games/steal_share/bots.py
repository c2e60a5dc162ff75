"""A seat at Steal or Share, played by a strategy."""

from functools import partial
from random import Random

from ...engine.bots import Bot, BotKind, Plan
from ...engine.model import Reply
from ...engine.words import t
from .model import LONG_MATCH, TALK, Choose, StealShareView
from .strategies import STRATEGIES, Strategy, about_of, title_of


class Strategist(Bot[StealShareView]):
    def __init__(self, strategy: Strategy, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._strategy = strategy

    def plan(self, view: StealShareView, seat: int) -> Plan | None:
        if view.to_speak:
            return Plan(Reply(TALK + view.round, ""), 1.0)
        if not view.open or view.committed[seat]:
            return None
        choice = self._strategy(view.history(seat), self.rng)
        return Plan(Choose(view.round, choice), 0.2 if view.rounds >= LONG_MATCH else 1.0)


def _stranger(rng: Random, pace: float) -> Strategist:
    return Strategist(STRATEGIES[rng.choice(DISGUISES)], rng, pace)


# Over a few rounds, these are about as trusting as a room of people is.
DISGUISES = ("tit-for-tat", "friedman", "joss", "tester", "pavlov", "random", "systematic", "always-steal")
STRANGER = BotKind(
    "stranger", t("Stranger"), t("Plays one of the others, and does not say which."), _stranger, "custom"
)
KINDS = (
    *(BotKind(name, title_of(name), about_of(name), partial(Strategist, one)) for name, one in STRATEGIES.items()),
    STRANGER,
)
