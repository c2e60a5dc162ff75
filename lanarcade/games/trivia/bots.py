"""A contestant who has read the packs, and remembers only some of them."""

from functools import partial
from random import Random

from ...engine.bots import Bot, BotKind, Plan
from ...engine.library import Library
from .model import Answer, Asked, TriviaView


class Contestant(Bot[TriviaView]):
    def __init__(self, memory: float, seconds: float, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._memory, self._seconds = memory, seconds
        self._library: Library = {}

    def study(self, library: Library) -> None:
        self._library = library

    def plan(self, view: TriviaView, seat: int) -> Plan | None:
        if view.prompt(seat) is None:
            return None
        asked = view.question
        choice = self._recall(asked) if self.rng.random() < self._memory else None
        choice = self.rng.randrange(len(asked.choices)) if choice is None else choice
        return Plan(Answer(asked.number, choice), self._seconds * self.rng.uniform(0.6, 1.4))

    def _recall(self, asked: Asked) -> int | None:
        for pack in self._library.values():
            for known in pack:
                if known.text == asked.text and (answer := known.choices[known.correct[0]]) in asked.choices:
                    return asked.choices.index(answer)
        return None


KINDS = (
    BotKind("normal", "Bookworm", "Knows about half of the answers.", partial(Contestant, 0.45, 6)),
    BotKind("easy", "Guesser", "Takes its time, and mostly guesses.", partial(Contestant, 0.1, 8)),
    BotKind("hard", "Know-All", "Quick, and seldom wrong.", partial(Contestant, 0.8, 4)),
)
