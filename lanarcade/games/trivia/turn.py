"""One question of a match, from its stakes to its reveal."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from ...engine.library import Question
from ...engine.marking import solution
from ...engine.rows import Played
from ...engine.text import unfenced
from .answers import Given, given
from .model import STREAK, Asked, Recap, Revealed, Rule, TriviaOptions
from .scoring import STREAK_BONUS, marks_for, points_for, scaled

MOST_VANISHED = 2
QUOTED_LETTERS = 200  # Of a question, in each pupil's row for it.


class Turn:
    def __init__(
        self, number: int, place: int, question: Question, rule: Rule, options: TriviaOptions, rng: Random
    ) -> None:
        """`number` is the question's in the match, and `place` its number in a class's pack, or 0."""
        self.number, self.question, self.rule = number, question, rule
        self.seconds = question.seconds or options.move_time
        self.answers: dict[int, Given] = {}  # By seat, in order of arrival.
        self.stakes: dict[int, int] = {}  # By seat.
        self.vanished: tuple[int, ...] = ()
        self._place, self._options = place, options
        self._picked = Counter[int]()
        wrong = [at for at in range(len(question.choices)) if at not in question.correct]
        self._to_vanish = rng.sample(wrong, min(len(wrong) - 1, MOST_VANISHED)) if rule == "vanishing" else []

    @property
    def asked(self) -> Asked:
        question = self.question
        points = points_for(question, self._options.scoring == "speed")
        name, picture = (
            f"{zlib.crc32(data):08x}" if data else "" for data in (question.text.encode(), question.picture)
        )
        text, choices = question.worded(lambda one: one.text), question.shown_choices
        return Asked(self.number, name, text, choices, points, question.kind, picture, self.rule)

    @property
    def to_read(self) -> Asked:
        return replace(self.asked, choices=("",) * len(self.question.choices))

    @property
    def unseen(self) -> Asked:
        """All that is told of it while the stakes are laid."""
        return Asked(self.number, "", "", (), 0, rule=self.rule)

    @property
    def votes(self) -> tuple[int, ...]:
        return tuple(self._picked[choice] for choice in range(len(self.question.choices)))

    @property
    def vanishes_after(self) -> float:
        """The seconds from its opening until the next wrong choice goes. One goes at each quarter of its time."""
        return self.seconds * (len(self.vanished) + 1) / 4 if self._to_vanish else float("inf")

    def vanish(self) -> int:
        self.vanished += (self._to_vanish.pop(),)
        return self.vanished[-1]

    def answer(self, seat: int, answer: int | str, seconds: float, languages: Iterable[str]) -> None:
        """`languages` are the table's. Raises Refusal."""
        taken = given(self.question, self.rule, answer, seconds, languages)
        self.answers[seat] = taken._replace(vanished=len(self.vanished))
        self._picked.update(self.answers[seat].picks)

    def reveal(self, scores: Sequence[int], streaks: Sequence[int]) -> Revealed:
        """Given the scores and streaks before it. Nobody loses more than they have."""
        question, answers, options, seats = self.question, self.answers, self._options, range(len(scores))
        marks = marks_for(question, self.rule, answers, options.scoring, self.seconds)
        right, bonus = set(marks.right), scaled(STREAK_BONUS, options.scoring) * options.streaks

        def earned(seat: int) -> int:
            stake = self.stakes.get(seat, 0)
            more = stake + bonus * (streaks[seat] + 1 >= STREAK) if seat in right else -stake
            return max(marks.earned.get(seat, 0) + more, -max(scores[seat], 0))

        return Revealed(
            self.number,
            question.correct,
            tuple(answers[seat].choice if seat in answers else None for seat in seats),
            tuple(map(earned, seats)),
            next(iter(marks.right), None),
            tuple(seat in right for seat in seats) if question.kind != "choice" else (),
            len(right),
            "" if question.choices else solution(question),
            question.worded(lambda one: one.explanation),
            tuple(answers[seat].text if seat in answers else "" for seat in seats) if self.rule == "nearest" else (),
            tuple(self.stakes.get(seat, 0) for seat in seats) if self.rule == "wager" else (),
            bonus,
        )

    def recap(self, reveal: Revealed) -> Recap:
        question = self.question
        answer = question.shown_choice(question.correct[0]) if question.kind == "choice" else solution(question)
        return Recap(question.worded(lambda one: unfenced(one.text)), answer, reveal.first)

    def row(self, seat: int, reveal: Revealed) -> Played:
        question, answer = self.question, self.answers.get(seat)
        return Played(
            seat,
            self.number,
            answer.spelt(question) if answer else "",
            reveal.earned[seat],
            late=answer is None,
            number=self._place or None,
            question=unfenced(question.text)[:QUOTED_LETTERS],
            correct=None if question.kind == "poll" else reveal.was_right(seat),
            seconds=answer and round(answer.seconds, 2),
        )
