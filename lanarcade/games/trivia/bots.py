"""A contestant who has read the packs, and remembers only some of them."""

from functools import partial
from random import Random

from ...engine.bots import Bot, BotKind, Plan
from ...engine.library import Library
from ...engine.marking import LETTERS
from ...engine.model import Reply
from ...engine.words import t, tc
from .model import Answer, Asked, TriviaView


class Contestant(Bot[TriviaView]):
    def __init__(self, memory: float, seconds: float, rng: Random, pace: float) -> None:
        super().__init__(rng, pace)
        self._memory, self._seconds = memory, seconds
        self._library: Library = {}

    def study(self, library: Library) -> None:
        self._library = library

    def plan(self, view: TriviaView, seat: int) -> Plan | None:
        prompt = view.prompt(seat)
        if prompt is None:
            return None
        if view.staking:
            behind = view.scores[seat] < max(view.scores)
            return Plan(Reply(prompt.id, self.rng.choice((2, 3) if behind else (0, 1, 2))), self._seconds / 2)
        asked, seconds = view.question, self._seconds * self.rng.uniform(0.6, 1.4)
        if asked.rule == "nearest":
            guess = float(self._recall(asked) or 42) * self.rng.lognormvariate(0, 1.05 - self._memory)
            return Plan(Reply(asked.number, str(round(guess))), seconds)
        known = self._recall(asked) if self.rng.random() < self._memory else None
        if known is None:
            known = self._guess(view) if asked.choices else "42"
        if asked.kind in ("choice", "poll"):
            return Plan(Answer(asked.number, int(known)), seconds)
        return Plan(Reply(asked.number, LETTERS[known] if isinstance(known, int) else known), seconds)

    def _guess(self, view: TriviaView) -> int:
        """The place after the last choice is a pass."""
        count = len(view.question.choices)
        if view.question.rule == "minefield" and self.rng.random() < self._memory:
            return count
        if any(view.votes):
            return view.votes.index(max(view.votes))
        return self.rng.choice([at for at in range(count) if at not in view.vanished])

    def _recall(self, asked: Asked) -> int | str | None:
        for known in (
            one
            for pack in self._library.values()
            for question in pack
            for one in (question.wordings if question.translations else (question,))
            if (one.text, one.kind) == (asked.text, asked.kind)
        ):
            if known.answers:
                return known.answers[0]
            if right := [
                asked.choices.index(known.choices[at]) for at in known.correct if known.choices[at] in asked.choices
            ]:
                return right[0] if asked.kind == "choice" else ",".join(LETTERS[at] for at in right)
        return None


KINDS = (
    BotKind(
        "normal", tc("a bot's name", "Bookworm"), t("Knows about half of the answers."), partial(Contestant, 0.45, 6)
    ),
    BotKind(
        "easy", tc("a bot's name", "Guesser"), t("Takes its time, and mostly guesses."), partial(Contestant, 0.1, 8)
    ),
    BotKind("hard", tc("a bot's name", "Know-All"), t("Quick, and seldom wrong."), partial(Contestant, 0.8, 4)),
)
