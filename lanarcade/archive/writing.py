"""An event's facts, and its matches' inputs, as lines for the records."""

import secrets
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..engine import phrase_json
from ..engine.game import Setup
from ..engine.options import Value
from ..events.event import AnyEvent
from ..events.facts import Ended, Fact, Listed, Reached
from ..records.record import FACTS, EventHead, EventResult, Grade, Grades, Kept, Line, Record


class MatchBegan(Struct, frozen=True):
    """The first of a match's lines. The rest are its inputs."""

    options: dict[str, Value]
    setup: Setup


Keep = Callable[..., object]  # Takes any number of `Kept`, to be saved together. It must not wait.


class Scribe:
    """It numbers one event's lines. A table's are written only by that table's thread, once it has started."""

    def __init__(self, event: AnyEvent, keep: Keep, earlier: Iterable[Line] = (), writer: str = "") -> None:
        self._event, self._keep, self._writer = event, keep, writer or secrets.token_hex(4)
        self._counts = {line.table: line.number + 1 for line in earlier}

    def write_input(self, table: int, given: object) -> None:
        self._keep(self._line(table, given))

    def write_facts(self, facts: Sequence[Fact], record: Record | None = None) -> None:
        """`record` is that of a match whose end is among the facts."""
        lines: list[Kept] = [
            self._line(FACTS, fact, self._placed(record, fact) if record and isinstance(fact, Ended) else None)
            for fact in facts
        ]
        if self._event.ledger.begun and any(isinstance(fact, Reached | Listed) for fact in facts):
            lines.append(head_of(self._event))
        if facts and self._event.ledger.over and self._event.needs_names:
            lines.append(grades_of(self._event, self._counts[FACTS]))
        if lines:
            self._keep(*lines)

    def seal(self) -> None:
        """Nothing more is written."""
        self._keep = lambda *_: None

    def _line(self, table: int, value: object, record: Record | None = None) -> Line:
        number = self._counts.get(table, 0)
        self._counts[table] = number + 1
        return Line(self._event.id, table, number, self._writer, phrase_json.encode(value), record)

    def _placed(self, record: Record, ended: Ended) -> Record:
        event = self._event
        fixture = event.ledger.fixtures[ended.table]
        seating = fixture.seating
        place = EventResult(
            event.id, event.title, fixture.stage + 1, ended.points, seating.by_move, seating.rounds_before, ended.table
        )
        outcome = replace(record.outcome, scores=ended.points) if event.keeps_points_back else record.outcome
        return replace(record, outcome=outcome, event_result=place, played=())


def head_of(event: AnyEvent) -> EventHead:
    ledger = event.ledger
    players = {ledger.whose(entry.who.player) for entry in ledger.entrants() if entry.stage >= 0}
    return EventHead(event.id, event.title, event.kind, event.began.at, len(players), ledger.over, ledger.class_key)


def grades_of(event: AnyEvent, facts: int) -> Grades:
    """A program, and a guest who gave no name and was not there, have no row."""
    if not event.needs_names:
        return Grades(event.id, facts, 0, (), ())
    (out_of, marks), ledger = event.grades(), event.ledger
    programs = {entry.who.player for entry in ledger.entrants() if entry.who.program}
    rows = (
        Grade(whose, student.student_id, student.name, marks.get(whose))
        for whose, student in ledger.register().items()
        if whose in ledger.listed or (whose in marks and whose not in programs)
    )
    return Grades(event.id, facts, out_of, tuple(rows), event.work())
