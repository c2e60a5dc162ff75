"""What a class quiz asks, and how."""

from collections.abc import Sequence
from random import Random
from typing import Annotated
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import Question
from ...engine.options import Options, Value, choice, number, switch
from ...engine.words import t
from ...engine.work import Piece

MOST_QUESTIONS = 200
_MOST_CHECKSUMS = 1000
_MOST_WORDED = 20
_TIMERS: dict[Value, str] = {"off": t("None"), "file": t("As written"), "same": t("All the same")}
_ORDERS: dict[Value, str] = {"written": t("Nothing"), "questions": t("Questions"), "all": t("Choices too")}


class QuizOptions(Options, frozen=True):
    # Translators: Whose pace a class quiz goes at: the teacher's, or each pupil's own.
    pace: Annotated[str, choice(t("Pace"), {"teacher": t("The teacher's"), "self": t("Each pupil's")})] = "teacher"
    timers: Annotated[str, choice(t("Timers"), _TIMERS)] = "off"
    seconds: Annotated[int, number(t("Usual time"), 1, 3600, (10, 20, 30, 45, 60, 90, 120), " s")] = 30
    # Translators: What is put in a random order: nothing, the questions, or their choices too.
    order: Annotated[str, choice(t("Shuffle"), _ORDERS)] = "written"
    questions: Annotated[int, number(t("Questions"), 0, MOST_QUESTIONS, (0, 5, 10, 15, 20, 30, 50), zero=t("All"))] = 0
    speed: Annotated[bool, switch(t("Points for"), t("Accuracy"), t("Speed too"))] = False
    leaderboard: Annotated[bool, switch(t("Leaderboard"), t("Hidden"), t("Shown"))] = False
    answers: Annotated[str, choice(t("At their own pace, answers"), {"end": t("At the end"), "each": t("At once")})] = (
        "end"
    )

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
    drawn_from: tuple[Piece, ...] = ()  # The pack, if the questions are a random few of it.


def pieces_of(questions: Sequence[Question]) -> tuple[Piece, ...]:
    """Marking another choice right, or accepting one more answer, changes no checksum.

    A large pack gives only its lowest, and without their words, since a few typos cannot hide it.
    """
    found = {}
    for one in questions:
        picture, answer = crc32(one.picture), one.answers[:1]
        checksum = crc32("\n".join((one.text, *sorted(one.choices), *answer)).encode(), picture)
        words = "\n".join((one.text, *one.choices)) if len(questions) <= _MOST_WORDED else ""
        found[checksum] = Piece(checksum, words, crc32("\n".join((*map(str, one.correct), *answer)).encode(), picture))
    return tuple(found[checksum] for checksum in sorted(found)[:_MOST_CHECKSUMS])
