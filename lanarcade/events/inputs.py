"""All that can happen to a live event, as data."""

from typing import Literal

from msgspec import Struct

from ..engine.outcome import Outcome
from ..engine.rows import Played
from ..lessons.students import Student
from ..protocol.messages import AnyView

PauseCause = Literal["", "host", "links", "empty", "restart"]


class Enrolled(Struct, frozen=True, tag="enrolled"):
    """Someone takes part, or has changed how they look."""

    player: str
    name: str
    avatar: str
    unnamed: bool = False  # A real name is required, and has yet to be given.
    program: bool = False
    student: Student | None = None


class Withdrawn(Struct, frozen=True, tag="withdrawn"):
    player: str


class Paused(Struct, frozen=True, tag="paused"):
    cause: PauseCause  # With none, it goes on.


class LatecomersSet(Struct, frozen=True, tag="latecomers_set"):
    admitted: bool


class CountdownBegan(Struct, frozen=True, tag="countdown_began"):
    pass


class Advanced(Struct, frozen=True, tag="advanced"):
    """The host moves a lesson on, from results to instructions, or from those to play."""


class StageBegan(Struct, frozen=True, tag="stage_began"):
    players: tuple[str, ...]


class SeatedLate(Struct, frozen=True, tag="seated_late"):
    players: tuple[str, ...]
    table: int | None = None  # With none, the format may find them tables of their own.
    turns_played: int = 0


class TableEnded(Struct, frozen=True, tag="table_ended"):
    table: int
    outcome: Outcome | None = None  # With none, it crashed.
    view: AnyView | None = None
    played: tuple[Played, ...] = ()  # In a lesson.


class TableCleared(Struct, frozen=True, tag="table_cleared"):
    table: int
    again: bool = False  # Whether to seat those whom the match still owes something.


class AnswerJudged(Struct, frozen=True, tag="answer_judged"):
    question: int
    text: str  # Folded.
    accepted: bool


class Finished(Struct, frozen=True, tag="finished"):
    """The host ends it early. It is over once its tables have ended and been cleared."""


EventInput = (
    Enrolled
    | Withdrawn
    | Paused
    | LatecomersSet
    | CountdownBegan
    | Advanced
    | StageBegan
    | SeatedLate
    | TableEnded
    | TableCleared
    | AnswerJudged
    | Finished
)
