"""What is kept of a finished match."""

from msgspec import Struct

from ..engine.library import Question
from ..engine.options import Value
from ..engine.outcome import Outcome
from ..engine.rows import Played
from ..lessons.plan import Plan
from ..lessons.students import Student
from ..protocol.person import Person


class EventResult(Struct, frozen=True):
    """A match's place in a live event."""

    event: str  # Unique to the event.
    title: str
    stage: int  # From 1.
    points: tuple[int, ...]  # By seat, what the match added to the event's standings.
    by_move: bool  # Whether those points are what each move earned, rather than a prize for the result.
    rounds_before: int = 0  # Played in the match that this one carries on from.
    table: int | None = None  # Its number in the event, so that a restarted server does not record it twice.
    part: int | None = None  # These three place it in a lesson, and count from 0.
    treatment: int = 0
    pairing: int = 0


class QuizRecord(Struct, frozen=True):
    questions: tuple[Question, ...]  # Without their pictures.
    alone: bool
    accepted: frozenset[tuple[int, str]]


class EventRecord(Struct, frozen=True):
    """What is kept of an event that asks for real names, beside its matches. A later one replaces it."""

    event: str
    title: str
    students: dict[str, Student]  # By player id.
    listed: tuple[Student, ...] = ()  # The class list, absentees included.
    plan: Plan | None = None
    quiz: QuizRecord | None = None

    @property
    def kind(self) -> str:
        return "lesson" if self.plan else "quiz" if self.quiz else ""


class Record(Struct, frozen=True):
    game: str
    options: dict[str, Value]
    ended: float  # Unix time.
    seconds: float
    roster: tuple[Person, ...]  # By seat. Every kind of bot is marked `bot`, and a built-in one has a lasting id.
    outcome: Outcome
    rated: bool
    tape: bytes
    event_result: EventResult | None = None
    title: str = ""  # These two are the game's, which may since have been removed.
    unit: str = "point"
    played: tuple[Played, ...] = ()  # Moves that the tape does not tell. Like the tape, they are read when wanted.

    @property
    def victors(self) -> tuple[int, ...]:
        """Those honoured, unless all drew."""
        honoured = self.outcome.honoured
        return honoured if len(honoured) < len(self.roster) else ()

    @property
    def verdict(self) -> str:
        names = [self.roster[seat].name for seat in self.victors]
        if len(names) > 1:
            return f"{len(names)} tied for first"
        if names:
            return f"{names[0]} won"
        return "Draw" if set(self.outcome.winners) - set(self.outcome.forfeits) else "Nobody won"


Kept = Record | EventRecord
