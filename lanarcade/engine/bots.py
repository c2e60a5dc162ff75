"""What a computer player is, and the runner that keeps its time wherever it runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from .library import Library
from .model import Move, Reply, View
from .words import t, tc

ViewT = TypeVar("ViewT", bound=View)
RETRY_SECONDS = 0.02  # Even with no pace, a bot that was refused must not spin.


class Plan(NamedTuple):
    move: Move
    seconds: float  # How long to seem to think first, at normal pace.


class Bot(ABC, Generic[ViewT]):
    def __init__(self, rng: Random, pace: float) -> None:
        self.rng = rng
        self.pace = pace

    def study(self, library: Library) -> None:
        """Reads up before the match."""

    @abstractmethod
    def plan(self, view: ViewT, seat: int) -> Plan | None:
        """The next move, if there is one to make."""


class BotKind(NamedTuple):
    name: str
    title: str
    about: str
    make: Callable[[Random, float], Bot[Any]]
    face: str = ""  # Another bot's, if it has none of its own.

    def hire(self, pace: float, library: Library) -> Bot[Any]:
        bot = self.make(Random(), pace)
        bot.study(library)
        return bot

    @property
    def avatar(self) -> str:
        return f"bot-{self.face or self.name}"


class Guesser(Bot[View]):
    """Answers any prompt of any game, at random."""

    def plan(self, view: View, seat: int) -> Plan | None:
        prompt = view.prompt(seat)
        return Plan(Reply(prompt.id, prompt.guess(self.rng)), self.rng.uniform(1, 3)) if prompt else None


DEFAULT_BOT = BotKind("normal", tc("a bot's name", "Dice"), t("Answers at random."), Guesser)


class BotRunner:
    """Holds a bot's one planned move until it is due."""

    def __init__(self, bot: Bot[Any]) -> None:
        self._bot = bot
        self._move: Move | None = None
        self._refused = False
        self.due = float("inf")

    @property
    def idle(self) -> bool:
        return self._move is None

    def see(self, view: View, seat: int, now: float, time_left: float) -> None:
        if self.idle and (plan := self._bot.plan(view, seat)):
            self._move = plan.move
            delay = min(plan.seconds * self._bot.pace, time_left / 2)
            self.due = now + max(delay, RETRY_SECONDS if self._refused else 0)
            self._refused = False

    def take(self) -> Move:
        """The planned move. No other is planned until this one is `settled`."""
        assert self._move is not None
        self.due = float("inf")
        return self._move

    def settled(self, accepted: bool) -> None:
        self._move = None
        self._refused = not accepted
