"""A seat at Steal or Share, played by a strategy."""

from functools import partial
from random import Random

from ...engine.bots import Bot, BotKind, Plan
from ...engine.model import Reply
from .model import LONG_MATCH, TALK, Choose, StealShareView
from .strategies import STRATEGIES, Strategy, title_of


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


KINDS = tuple(
    BotKind(name, title_of(name), strategy.__doc__ or "", partial(Strategist, strategy))
    for name, strategy in STRATEGIES.items()
)
