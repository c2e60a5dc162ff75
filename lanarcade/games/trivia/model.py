"""The options, moves, events and view of Trivia."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from ...engine.model import GameEvent, Move, SeatMap, View, renumbered
from ...engine.options import MoveTime, Options, choice, number, switch
from ...engine.prompt import Prompt
from ...engine.show import Award

MOST_SEATS = 1000
MIXED = ""  # In place of a pack's name.
NO_CHOICE = -1  # An answer that names none of the choices.


class TriviaOptions(Options, frozen=True):
    seats: Annotated[int, number("Players", 2, MOST_SEATS, (2, 3, 4, 5, 6, 8, 12, 20, 30, 60, 100))] = 2
    questions: Annotated[int, number("Questions", 1, 100, (1, 3, 5, 10, 15, 20, 30))] = 5
    move_time: MoveTime = 30
    pack: Annotated[str, choice("Pack", {MIXED: "All packs"})] = MIXED
    scoring: Annotated[str, choice("Points go to", {"first": "First right", "speed": "All, by speed"})] = "first"
    reading: Annotated[bool, switch("Time to read first")] = False


class Answer(Move, frozen=True, tag="answer"):
    prompted: ClassVar[bool] = True
    question: int  # Its number in the match.
    choice: int  # Counted from 0.


class Asked(GameEvent, frozen=True, tag="asked"):
    number: int
    id: str
    text: str
    choices: tuple[str, ...]
    points: int


class Previewed(GameEvent, frozen=True, tag="previewed"):
    """The question is up to be read. Its choices are blank until it is asked."""

    original: ClassVar[bool] = False


class Answered(GameEvent, frozen=True, tag="answered"):
    minor: ClassVar[bool] = True
    seat: int


class Revealed(GameEvent, frozen=True, tag="revealed"):
    number: int
    correct: tuple[int, ...]
    answers: tuple[int | None, ...]
    earned: tuple[int, ...]
    first: int | None  # The seat whose right answer came first.

    def narrowed(self, shown: SeatMap) -> Self:
        answers, earned = tuple(self.answers[seat] for seat in shown), tuple(self.earned[seat] for seat in shown)
        return replace(
            self, answers=answers, earned=earned, first=None if self.first is None else shown.get(self.first)
        )


class Recap(Struct, frozen=True):
    text: str
    answer: str
    first: int | None


class TriviaView(View, frozen=True, tag="trivia_view"):
    question: Asked
    questions: int
    answered: tuple[int, ...]
    reveal: Revealed | None
    recap: tuple[Recap, ...]  # Empty until the match is over.
    choice: int | None = None  # The viewer's own.
    reading: bool = False
    streaks: tuple[int, ...] = ()  # By seat, right answers in a row.

    def feats(self) -> Mapping[Award, Sequence[int]]:
        firsts = [one.first for one in self.recap]
        return {
            Award("Quick Draw", "fastest answer", "flame"): [firsts.count(seat) for seat in range(len(self.scores))]
        }

    def narrowed(self, shown: SeatMap) -> Self:
        return replace(
            super().narrowed(shown),
            answered=renumbered(self.answered, shown),
            streaks=tuple(self.streaks[seat] for seat in shown),
            reveal=self.reveal and self.reveal.narrowed(shown),
            recap=tuple(replace(one, first=None if one.first is None else shown.get(one.first)) for one in self.recap),
        )

    def prompt(self, seat: int) -> Prompt | None:
        if self.reveal or self.reading or seat in self.answered or seat in self.gone:
            return None
        return Prompt(self.question.number, "choice", self.question.text, self.question.choices)
