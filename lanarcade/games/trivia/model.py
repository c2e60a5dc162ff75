"""The options, moves, events and view of Trivia."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import Kind
from ...engine.marking import LETTERS
from ...engine.model import GameEvent, Move, SeatMap, View, renumbered
from ...engine.options import MoveTime, Options, Value, choice, number, switch
from ...engine.prompt import Prompt
from ...engine.show import Award
from ...engine.words import t, tc, tn

MOST_SEATS = 1000
MIXED = ""  # In place of a pack's name.
NO_CHOICE = -1  # An answer that names none of the choices.
ONWARD = 10_000  # Added to a question's number, it is the id of the prompt to go on from its answer.
STAKE = 20_000  # The id of the prompt for a stake.
PASSED = -2  # In a minefield, the answer of one who passes.
PASS = tc("give no answer", "Pass")  # The last of that prompt's choices.
STREAK = 3  # Right answers in a row, from which each earns the bonus.

# What is special about one question, if anything.
Rule = Literal["", "nearest", "wager", "minefield", "copycat", "vanishing"]
_TWISTS: dict[Value, str] = {
    "": t("None"),
    "minefield": t("Minefield"),
    "copycat": t("Copycat"),
    "vanishing": t("Vanishing Act"),
}


class TriviaOptions(Options, frozen=True):
    seats: Annotated[int, number(t("Players"), 2, MOST_SEATS, (2, 3, 4, 5, 6, 8, 12, 20, 30, 60, 100))] = 2
    questions: Annotated[int, number(t("Questions"), 1, 100, (1, 3, 5, 10, 15, 20, 30))] = 5
    move_time: MoveTime = 30
    # Translators: A pack of questions.
    pack: Annotated[str, choice(t("Pack"), {MIXED: t("All packs")})] = MIXED
    scoring: Annotated[
        str,
        choice(
            t("Points go to"),
            {"first": t("First right"), "speed": t("All, by speed"), "accuracy": t("All who are right")},
        ),
    ] = "first"
    reading: Annotated[bool, switch(t("Time to read first"))] = False
    estimates: Annotated[bool, switch(t("Nearest number"))] = False
    streaks: Annotated[bool, switch(t("Streak bonus"))] = False
    wager: Annotated[bool, switch(t("Last wager"))] = False
    twist: Annotated[Rule, choice(t("Twist"), _TWISTS)] = ""

    @property
    def has_extras(self) -> bool:
        return self.estimates or self.streaks or self.wager or bool(self.twist)


class Conduct(Struct, frozen=True):
    """How a class quiz is run. An ordinary table has the defaults."""

    pace: Literal["timer", "teacher", "self"] = "timer"  # Who moves on from an answer.
    timed: bool = True
    order: Literal["written", "questions", "all"] = "written"  # What is shuffled.
    leaderboard: bool = True
    reveals: bool = True  # Otherwise nothing tells whether an answer was right, not even the score.
    only: int = 0  # The number of the one question to ask, if not all.


class Seen(Move, frozen=True, tag="seen"):
    """The client has the question's picture."""

    prompted: ClassVar[bool] = True
    question: int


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
    kind: Kind = "choice"
    picture: str = ""  # Its id. The picture itself comes in messages of its own.
    rule: Rule = ""


class WagerOpened(GameEvent, frozen=True, tag="wager_opened"):
    """The last question is blank until the stakes are laid."""


class Vanished(GameEvent, frozen=True, tag="vanished"):
    choice: int


class Previewed(GameEvent, frozen=True, tag="previewed"):
    """The question is up to be read. Its choices are blank until it is asked."""


class Answered(GameEvent, frozen=True, tag="answered"):
    minor: ClassVar[bool] = True
    seat: int


class Revealed(GameEvent, frozen=True, tag="revealed"):
    number: int
    correct: tuple[int, ...]
    answers: tuple[int | None, ...]
    earned: tuple[int, ...]
    first: int | None  # The seat whose right answer came first.
    right: tuple[bool, ...] = ()  # By seat, where `answers` and `correct` do not tell.
    rights: int = 0
    solution: str = ""  # Where there is no choice to mark.
    explanation: str = ""
    guesses: tuple[str, ...] = ()  # By seat, where the nearest wins.
    stakes: tuple[int, ...] = ()  # By seat, in the wager.
    bonus: int = 0  # The part of what they earned that each who is on a streak has for it.

    def was_right(self, seat: int) -> bool:
        return self.right[seat] if self.right else self.answers[seat] in self.correct

    def narrowed(self, shown: SeatMap) -> Self:
        answers, earned = tuple(self.answers[seat] for seat in shown), tuple(self.earned[seat] for seat in shown)
        right, first = (
            self.right and tuple(self.right[seat] for seat in shown),
            None if self.first is None else shown.get(self.first),
        )
        guesses = self.guesses and tuple(self.guesses[seat] for seat in shown)
        stakes = self.stakes and tuple(self.stakes[seat] for seat in shown)
        return replace(self, answers=answers, earned=earned, right=right, first=first, guesses=guesses, stakes=stakes)

    def with_latecomer(self) -> Self:
        return replace(
            self,
            answers=(*self.answers, None),
            earned=(*self.earned, 0),
            right=self.right and (*self.right, False),
            guesses=self.guesses and (*self.guesses, ""),
            stakes=self.stakes and (*self.stakes, 0),
        )


class Wager(Struct, frozen=True, omit_defaults=True):
    subject: str = ""
    open: bool = False  # Stakes are being laid, and the view's `answered` are those who have laid one.
    offered: tuple[int, ...] = ()  # What the viewer may stake.
    stake: int | None = None  # The viewer's own.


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
    typed: str = ""  # The viewer's own answer, where it is not one choice.
    conduct: Conduct | None = None  # In a class quiz.
    wager: Wager | None = None
    vanished: tuple[int, ...] = ()  # Choices.
    votes: tuple[int, ...] = ()  # By choice, while a copycat question is open.

    def feats(self) -> Mapping[Award, Sequence[int]]:
        firsts = [one.first for one in self.recap]
        return {
            # Translators: An award for answering first most often, as a gunfighter draws.
            Award(t("Quick Draw"), tn("{count} fastest answer", "{count} fastest answers", 1), "flame"): [
                firsts.count(seat) for seat in range(len(self.scores))
            ]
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
        question = self.question
        if self.reveal and self.conduct and self.conduct.pace == "self" and not self.recap:
            return Prompt(
                ONWARD + question.number,
                "choice",
                t("Go on?"),
                (t("NEXT") if question.number < self.questions else t("FINISH"),),
            )
        if self.reveal or seat in self.answered or seat in self.gone:
            return None
        if self.wager and self.wager.open:
            return Prompt(STAKE, "choice", t("How many points do you stake?"), tuple(map(str, self.wager.offered)))
        if self.reading:
            return None
        return Prompt(
            question.number,
            "choice" if question.kind in ("choice", "poll") else "text",
            question.text,
            question.choices + (PASS,) * (question.rule == "minefield"),
        )

    @property
    def staking(self) -> bool:
        return self.wager is not None and self.wager.open

    @property
    def timed(self) -> bool:
        return self.conduct is None or self.conduct.timed

    @property
    def withholds(self) -> bool:
        return self.conduct is not None and not self.conduct.reveals

    @property
    def picks(self) -> list[int]:
        """The viewer's own choices."""
        if self.question.kind == "several":
            return [LETTERS.index(letter) for letter in self.typed.split(",") if letter]
        return [] if self.choice is None else [self.choice]
