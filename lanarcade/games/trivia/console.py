"""Trivia, in words."""

from collections.abc import Iterator

from ...console.narrator import Narrator
from ...console.query import BAD, GOOD, HEADING, QUIET, Line, Query, read_choice, waiting
from ...engine.model import GameEvent, Move
from ...engine.words import plural
from ...remote.mirror import MatchState
from .model import Answer, Asked, Revealed, TriviaView

LEADERS_SHOWN = 5


class TriviaNarrator(Narrator[TriviaView]):
    def __init__(self, match: MatchState) -> None:
        super().__init__(match)
        self._asked = self.view.question  # By the time of a reveal, the view may hold the next question.

    def catch_up(self) -> Iterator[Line]:
        return iter(()) if self.view.reading else self.tell(self.view.question)

    def tell(self, event: GameEvent) -> Iterator[Line]:
        if isinstance(event, Asked):
            self._asked = event
            yield Line("")
            yield Line(f"Question {event.number} of {self.view.questions}, for {plural(event.points, 'point')}", QUIET)
            yield Line(event.text, HEADING)
            yield from (Line(f"  {self._labelled(index)}") for index in range(len(event.choices)))
        elif isinstance(event, Revealed):
            yield from self._reveal(event)

    def query(self, seat: int) -> Query:
        if not self.match.prompt:
            return waiting("" if self.view.reveal or self.view.reading else "Waiting for the others.")
        return Query(self.view.question.number, "Your answer?", self._read, True)

    def _read(self, reply: str) -> Move:
        return Answer(self.view.question.number, read_choice(reply, self.view.question.choices))

    def _labelled(self, index: int) -> str:
        return f"{chr(ord('a') + index)}) {self._asked.choices[index]}"

    def _reveal(self, reveal: Revealed) -> Iterator[Line]:
        answer = f"The answer is {' or '.join(map(self._labelled, reveal.correct))}"
        seat, scores = self.match.seat, self.view.scores
        if seat is None:
            yield Line(answer)
        elif reveal.answers[seat] in reveal.correct:
            yield Line(f"Right, +{reveal.earned[seat]}! {answer}", GOOD)
        else:
            yield Line(f"{'Out of time' if reveal.answers[seat] is None else 'Wrong'}. {answer}", BAD)
        if reveal.first is None:
            yield Line("Nobody got it.")
        else:
            yield Line(f"{self.name(reveal.first)} was first, for {plural(reveal.earned[reveal.first], 'point')}.")
        ranking = sorted(range(len(scores)), key=lambda other: -scores[other])
        shown = [other for place, other in enumerate(ranking) if place < LEADERS_SHOWN or other == seat]
        yield Line("Scores: " + ", ".join(f"{self.name(other)} {scores[other]}" for other in shown), QUIET)
        if self.match.standing:
            yield Line(f"You are {self.match.standing}.")
