"""Trivia, in words."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from ..games.rules import Event, Move
from ..games.trivia.model import Answer, Asked, Revealed, TriviaView
from ..remote.mirror import MatchState
from .narrator import Narrator
from .prompt import BAD, GOOD, HEADING, QUIET, Line, Nonsense, Prompt, counted, one_of, plain, waiting

LEADERS_SHOWN = 5


def read_choice(reply: str, choices: Sequence[str]) -> int:
    """A letter is the label that was shown. A number is a choice's text if it can be, and otherwise its place."""
    letters = list(ascii_lowercase[: len(choices)])
    hint = f"Type a letter from a to {letters[-1]}, or the answer itself."
    word, texts = plain(reply), [plain(choice) for choice in choices]
    if word in letters:
        return letters.index(word)
    if reply.strip() in choices:
        return choices.index(reply.strip())
    if texts.count(word) > 1:
        raise Nonsense(hint)
    places = {str(index + 1): index for index in range(len(choices))}
    return one_of(reply, places | {text: index for index, text in enumerate(texts) if text}, hint)


class TriviaNarrator(Narrator[TriviaView]):
    unit = "point"

    def __init__(self, match: MatchState) -> None:
        super().__init__(match)
        self._asked = self.view.question  # By the time of a reveal, the view may hold the next question.

    def catch_up(self) -> Iterator[Line]:
        return self.tell(self.view.question)

    def tell(self, event: Event) -> Iterator[Line]:
        if isinstance(event, Asked):
            self._asked = event
            yield Line("")
            yield Line(f"Question {event.number} of {self.view.questions}, for {counted(event.points, 'point')}", QUIET)
            yield Line(event.text, HEADING)
            yield from (Line(f"  {self._labelled(index)}") for index in range(len(event.choices)))
        elif isinstance(event, Revealed):
            yield from self._reveal(event)

    def prompt(self, seat: int) -> Prompt:
        if self.view.reveal:
            return waiting("")
        if seat in self.view.answered:
            return waiting("Waiting for the others.")
        return Prompt(self.view.question.number, "Your answer?", self._read, True)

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
            yield Line(f"{self.name(reveal.first)} was first, for {counted(reveal.earned[reveal.first], 'point')}.")
        ranking = sorted(range(len(scores)), key=lambda other: -scores[other])
        shown = [other for place, other in enumerate(ranking) if place < LEADERS_SHOWN or other == seat]
        yield Line("Scores: " + ", ".join(f"{self.name(other)} {scores[other]}" for other in shown), QUIET)
