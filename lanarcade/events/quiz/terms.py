"""What a class quiz asks, and how."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import Question
from ...engine.options import Options, Value, choice, number, switch

MOST_QUESTIONS = 200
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
    answers: Annotated[str, choice("At their own pace, answers", {"end": "At the end", "each": "At once"})] = "end"

    @property
    def alone(self) -> bool:
        return self.pace == "self"

    @property
    def withholds(self) -> bool:
        """Whether no answer is shown until the teacher ends it. Otherwise a pupil with two devices could look ahead."""
        return self.alone and self.answers == "end"

    def chosen(self, pack: Sequence[Question], rng: Random) -> tuple[Question, ...]:
        """The first few or, if they are to be shuffled, any few."""
        count = min(self.questions or len(pack), len(pack))
        places = range(count) if self.order == "written" else sorted(rng.sample(range(len(pack)), count))
        return tuple(replace(pack[at], seconds=0) if self.timers == "same" else pack[at] for at in places)


class QuizTerms(Struct, frozen=True):
    questions: tuple[Question, ...]  # They are kept whole, since the pack may change. Their numbers count from 1.
    options: QuizOptions
