"""The bot that fills a seat in an experiment. It plays as the stand-in does."""

from collections.abc import Callable
from functools import partial
from random import Random

from ...engine.bots import DEFAULT_BOT, Bot, BotKind, Plan
from ...engine.model import Reply
from ...engine.prompt import Prompt
from ...engine.words import tc
from .model import ExperimentView

Habit = Callable[[str, Prompt, int | None], int]  # From a role, a prompt and a cue to an answer.


class Typical(Bot[ExperimentView]):
    def __init__(self, habit: Habit, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._habit = habit

    def plan(self, view: ExperimentView, seat: int) -> Plan | None:
        if view.asked is None:
            return None
        return Plan(Reply(view.asked.id, self._habit(view.role, view.asked, view.cue)), self.rng.uniform(1, 3))


def kinds(habit: Habit, about: str) -> tuple[BotKind, ...]:
    return BotKind("typical", tc("a bot's name", "Typical Bot"), about, partial(Typical, habit), "pavlov"), DEFAULT_BOT
