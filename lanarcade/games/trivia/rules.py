"""The rules of Trivia."""

import re
import zlib
from collections import Counter
from random import Random
from typing import ClassVar

from msgspec.structs import replace

from ...engine.game import Entrant, Game, Setup
from ...engine.library import Library, Question
from ...engine.model import Move, Tally
from ...engine.options import OptionSpec, Value
from ...engine.prompt import ReplyValue
from ...engine.refusal import Refusal
from ...engine.show import Step
from .bots import KINDS
from .model import (
    MIXED,
    MOST_SEATS,
    NO_CHOICE,
    Answer,
    Answered,
    Asked,
    Previewed,
    Recap,
    Revealed,
    TriviaOptions,
    TriviaView,
)
from .rows import rows_of

PAUSE_SECONDS = 3
LEAST_READING_SECONDS, MOST_READING_SECONDS, LETTERS_A_SECOND = 1.5, 10, 30
SPEED_FACTOR = 10  # Scoring by speed needs finer steps than a question's few points allow.
_REFERS_TO_OTHERS = re.compile(
    r"\b(?:of (?:these|them|those|the (?:following|choices|options|answers))|above|below)\b"
    r"|^(?:both|neither)\b|^(?:all|none)$|(?-i:\b[A-F] (?:and|or|&) [A-F]\b)",
    re.IGNORECASE,
)


def shuffled(question: Question, rng: Random) -> Question:
    """With its choices in a new order, unless their order means something."""
    true_or_false = {text.casefold() for text in question.choices} == {"true", "false"}
    if true_or_false or any(map(_REFERS_TO_OTHERS.search, question.choices)):
        return question
    order = rng.sample(range(len(question.choices)), len(question.choices))
    return replace(
        question,
        choices=tuple(question.choices[index] for index in order),
        correct=tuple(sorted(map(order.index, question.correct))),
    )


def _drawn(library: Library, options: TriviaOptions, rng: Random) -> list[Question]:
    # The chosen pack may have been taken away since it was chosen.
    packs = [options.pack] if options.pack != MIXED and options.pack in library else library
    pool = list({(one.text, one.choices): one for pack in packs for one in library[pack]}.values())
    return rng.sample(pool, min(options.questions, len(pool)))


class Trivia(Game[TriviaOptions]):
    name = "trivia"
    title = "Trivia"
    card = (
        "You get one answer to each question.",
        "Be right, and be quick: speed decides who gets the points.",
        "Most points wins.",
    )
    how_to = (
        Step("Read the question, then pick one answer", ("owl.thinking",), ("owl.locked",)),
        Step("The quicker you are, the more you score", ("clock",), ("coin-pile",)),
        Step("Keep getting them right for a streak", ("check", "check", "check"), ("flame",)),
    )
    options_type = TriviaOptions
    unit = "point"
    moves = (Answer,)
    bots = KINDS
    rows_of = staticmethod(rows_of)
    order = 5
    needs_prompts = False
    closing = "The question closes. Anyone who has not answered gets nothing for it."
    among_friends: ClassVar = {"seats": 8}  # Friends who click Trivia mean to play it together.
    in_a_show: ClassVar = {"reading": True, "move_time": 20}
    party_keys = ("questions", "pack")
    ready_on_arrival = True
    most_seats = MOST_SEATS
    takes_latecomers = for_crowds = True
    turn_name = "question"

    @classmethod
    def room_for(cls, players: int) -> dict[str, Value]:
        return {"seats": players}

    @classmethod
    def party_options(cls, players: int) -> dict[str, Value]:
        return cls.room_for(players) | {"scoring": "speed"}

    @classmethod
    def option_specs(cls, library: Library) -> tuple[OptionSpec, ...]:
        packs = tuple((name, name) for name in library)
        specs = super().option_specs(library)
        return tuple(replace(spec, stops=spec.stops + packs) if spec.key == "pack" else spec for spec in specs)

    @classmethod
    def seats(cls, options: TriviaOptions) -> int:
        return options.seats

    @classmethod
    def quorum(cls, options: TriviaOptions) -> int:
        return options.seats

    @classmethod
    def suits_classic(cls, options: TriviaOptions) -> bool:
        return not options.reading

    @classmethod
    def draw_from(cls, library: Library, options: TriviaOptions, seed: int) -> Library:
        return {MIXED: _drawn(library, options, Random(seed))}

    def __init__(self, options: TriviaOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        rng = Random(setup.seed)
        self._questions = [shuffled(one, rng) for one in _drawn(setup.library, options, rng)]
        self._recap: list[Recap] = []
        self._reveal: Revealed | None = None
        self._unanswered: set[int] = set()
        self._streaks = (0,) * len(self.entrants)
        self._ask(now, options.reading)

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Answer):
            raise self._foreign()
        if self._reading:
            raise Refusal("stale", "That question is not open yet.")
        if self._reveal or move.question != self._asked.number:
            raise Refusal("stale", "That question is closed.")
        if seat in self._answers:
            raise Refusal("already_moved", "You have one answer, and you have given it.")
        self._answers[seat] = (move.choice if 0 <= move.choice < len(self._asked.choices) else NO_CHOICE, now)
        self._unanswered.discard(seat)
        self.attendance.moved(seat)
        self._emit(Answered(seat))
        self._close_if_all_in(now)

    def join(self, entrant: Entrant, now: float) -> None:
        self._unanswered.add(len(self.entrants))
        self._streaks += (0,)
        super().join(entrant, now)
        if reveal := self._reveal:
            self._reveal = replace(reveal, answers=(*reveal.answers, None), earned=(*reveal.earned, 0))

    def rejoin(self, seat: int, now: float) -> None:
        super().rejoin(seat, now)
        if seat not in self._answers:
            self._unanswered.add(seat)

    @property
    def deadline(self) -> float:
        if self._reveal or not self._answers:
            return self.timer.end
        return min(self.timer.end, self.attendance.waits_until(self._unanswered, self.timer.start))

    @property
    def turns_played(self) -> int:
        return len(self._recap)

    def tally(self) -> Tally:
        waited = 0 if self._reveal else sum(not self.attendance.is_absent(seat) for seat in self._unanswered)
        given = Counter(choice for choice, _ in self._answers.values())
        votes = tuple(given[choice] for choice in range(len(self._asked.choices))) if self._reveal else ()
        return Tally(len(self.scores), len(self._answers), len(self._answers) + waited, votes)

    def spotlight(self) -> list[int]:
        first = self._reveal.first if self._reveal else None
        return super().spotlight() + ([] if first is None else [first])

    def expire(self, now: float) -> None:
        if self._reveal or self._reading:
            self._ask(now, self.options.reading and not self._reading)
        else:
            self._close(now)

    def view(self, viewer: int | None) -> TriviaView:
        return TriviaView(
            tuple(self.scores),
            self.gone,
            self._asked,
            len(self._questions),
            tuple(self._answers),
            self._reveal,
            tuple(self._recap) if self.outcome else (),
            self._answers[viewer][0] if viewer is not None and viewer in self._answers else None,
            self._reading,
            self._streaks,
        )

    def _winners(self) -> list[int]:
        return super()._winners() if any(self.scores) else []

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        return Answer(prompt, int(value))

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._unanswered.discard(seat)
        if not self.present:
            self._finish()
        elif not self._reveal:
            self._close_if_all_in(now)

    def _ask(self, now: float, reading: bool) -> None:
        question = self._questions[len(self._recap)]
        points = question.points * (SPEED_FACTOR if self.options.scoring == "speed" else 1)
        question_id = f"{zlib.crc32(question.text.encode()):08x}"
        choices = ("",) * len(question.choices) if reading else question.choices
        self._asked = Asked(len(self._recap) + 1, question_id, question.text, choices, points)
        self._answers: dict[int, tuple[int, float]] = {}  # By seat, in order of arrival: the choice, and when.
        self._unanswered = set(self.present)
        self._reveal, self._reading = None, reading
        to_read = min(LEAST_READING_SECONDS + len(question.text) / LETTERS_A_SECOND, MOST_READING_SECONDS)
        self._wait(to_read * self.pace if reading else self.options.move_time, now)
        self._emit(Previewed() if reading else self._asked)

    def _close_if_all_in(self, now: float) -> None:
        if not self._unanswered:
            self._close(now)

    def _close(self, now: float) -> None:
        """Scores change only here: a score that rose with an answer would tell that it was right."""
        question, points = self._questions[len(self._recap)], self._asked.points
        for seat in self._unanswered:
            self.attendance.missed(seat)
        right = [seat for seat, (choice, _) in self._answers.items() if choice in question.correct]
        earned = [0] * len(self.scores)
        if self.options.scoring == "speed":
            for seat in right:
                slowness = (self._answers[seat][1] - self.timer.start) / self.options.move_time
                earned[seat] = round(points * (1 - min(max(slowness, 0), 1) / 2))
        elif right:
            earned[right[0]] = points
        self.scores = [score + more for score, more in zip(self.scores, earned, strict=True)]
        answers = tuple(self._answers[seat][0] if seat in self._answers else None for seat in range(len(earned)))
        self._streaks = tuple(
            streak + 1 if answer in question.correct else 0
            for streak, answer in zip(self._streaks, answers, strict=True)
        )
        first = right[0] if right else None
        self._reveal = Revealed(self._asked.number, question.correct, answers, tuple(earned), first)
        self._recap.append(Recap(question.text, question.choices[question.correct[0]], first))
        self._emit(self._reveal)
        if len(self._recap) == len(self._questions):
            self._finish()
        else:
            self._wait(PAUSE_SECONDS * self.pace, now)
