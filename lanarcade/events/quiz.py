"""A class quiz: one pack, asked of everyone together or of each pupil alone."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from msgspec.structs import replace

from ..engine.library import Library, Question
from ..engine.options import Options, Value, choice, number, switch
from ..engine.outcome import Outcome
from ..games.trivia.model import MIXED, MOST_SEATS
from ..games.trivia.rules import Trivia
from .format import Format, Seating

MOST_QUESTIONS = 200
UNNAMED_QUIZ = "Class quiz"  # For those who may not know its title.
_TIMERS: dict[Value, str] = {"off": "None", "file": "As written", "same": "All the same"}
_ORDERS: dict[Value, str] = {"written": "Nothing", "questions": "Questions", "all": "Choices too"}


class QuizOptions(Options, frozen=True):
    pace: Annotated[str, choice("Pace", {"teacher": "The teacher's", "self": "Each pupil's"})] = "teacher"
    timers: Annotated[str, choice("Timers", _TIMERS)] = "off"
    seconds: Annotated[int, number("Usual time", 1, 3600, (10, 20, 30, 45, 60, 90, 120), " s")] = 30
    order: Annotated[str, choice("Shuffle", _ORDERS)] = "written"
    questions: Annotated[int, number("Questions", 0, MOST_QUESTIONS, (0, 5, 10, 15, 20, 30, 50), zero="All")] = 0
    speed: Annotated[bool, switch("Points for", "Accuracy", "Speed too")] = False
    leaderboard: Annotated[bool, switch("Leaderboard", "Hidden", "Shown")] = False

    def chosen(self, pack: Sequence[Question], rng: Random) -> tuple[Question, ...]:
        """The first few or, if they are to be shuffled, any few."""
        count = min(self.questions or len(pack), len(pack))
        places = range(count) if self.order == "written" else sorted(rng.sample(range(len(pack)), count))
        return tuple(replace(pack[at], seconds=0) if self.timers == "same" else pack[at] for at in places)


class Quiz(Format):
    unit = "point"
    by_move = banked = taught = real_names = True
    programs = False

    def __init__(self, rng: Random, title: str, questions: Sequence[Question], options: QuizOptions) -> None:
        super().__init__(rng)
        self.title, self.questions, self.options = title, tuple(questions), options
        self.anonymous, self.featured = not options.leaderboard, not self.alone

    @property
    def alone(self) -> bool:
        return self.options.pace == "self"

    @property
    def library(self) -> Library:
        return {MIXED: self.questions}

    def games(self, players: int) -> tuple[str, ...]:
        return (Trivia.name,)

    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        order, size = self.rng.sample(players, len(players)), 1 if self.alone else MOST_SEATS
        return [self._table(order[at : at + size]) for at in range(0, len(order), size)]

    def seats_late(self, turns_played: int) -> bool:
        return self.alone

    def seat_late(self, players: Sequence[str], turns_played: int) -> list[Seating]:
        return self.seat(0, players)

    def points(self, outcome: Outcome) -> list[int]:
        return list(outcome.scores)

    def _table(self, players: list[str]) -> Seating:
        rules = self.options
        options: dict[str, Value] = {"seats": MOST_SEATS, "move_time": rules.seconds, "reading": False, "pack": MIXED}
        options |= {"scoring": "speed" if rules.speed else "accuracy", "questions": min(len(self.questions), 100)}
        shown = rules.leaderboard and not self.alone
        terms: dict[str, Value] = {
            "pace": rules.pace,
            "timed": rules.timers != "off",
            "order": rules.order,
            "leaderboard": shown,
        }
        return Seating(Trivia.name, options, players, terms=terms)
