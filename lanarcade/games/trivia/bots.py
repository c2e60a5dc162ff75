"""A contestant who has read the packs, and remembers only some of them."""

from functools import partial
from random import Random

from ...engine.bots import Bot, BotKind, Plan
from ...engine.library import Library
from ...engine.marking import LETTERS
from ...engine.model import Reply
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
        asked, seconds = view.question, self._seconds * self.rng.uniform(0.6, 1.4)
        known = self._recall(asked) if self.rng.random() < self._memory else None
        if known is None:
            known = self.rng.randrange(len(asked.choices)) if asked.choices else "42"
        if asked.kind in ("choice", "poll"):
            return Plan(Answer(asked.number, int(known)), seconds)
        return Plan(Reply(asked.number, LETTERS[known] if isinstance(known, int) else known), seconds)

    def _recall(self, asked: Asked) -> int | str | None:
        for known in (
            one for pack in self._library.values() for one in pack if (one.text, one.kind) == (asked.text, asked.kind)
        ):
            if known.answers:
                return known.answers[0]
            if right := [
                asked.choices.index(known.choices[at]) for at in known.correct if known.choices[at] in asked.choices
            ]:
                return right[0] if asked.kind == "choice" else ",".join(LETTERS[at] for at in right)
        return None


KINDS = (
    BotKind("normal", "Bookworm", "Knows about half of the answers.", partial(Contestant, 0.45, 6)),
    BotKind("easy", "Guesser", "Takes its time, and mostly guesses.", partial(Contestant, 0.1, 8)),
    BotKind("hard", "Know-All", "Quick, and seldom wrong.", partial(Contestant, 0.8, 4)),
)
