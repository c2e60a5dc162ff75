"""The records as rows, one for each move."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ..archive.reading import SavedEvent, list_events, read_event, with_every_move
from ..engine.outcome import Outcome
from ..engine.rows import Played
from ..events.event import AnyEvent
from ..events.ledger import Fixture
from ..events.lesson.event import Lesson
from ..events.quiz.event import Quiz
from ..lessons.students import Student
from ..protocol.person import Person
from ..records.database import RecordsError, read_matches, read_whole, records_file
from ..records.moves import adding_up_to, moves_of
from ..records.record import Record
from ..sheets.writing import Identifier


class Row(NamedTuple):
    match: int | None
    time: datetime
    game: str
    event: str
    event_id: str
    stage: int | None
    round: int | None
    player: str
    player_id: str
    bot: bool
    opponent: str
    move: str | int | float
    opponent_move: str
    late: bool
    algorithm: bool
    earned: int
    total: int
    place: int | None
    forfeit: bool
    event_points: int | None
    question: str
    correct: bool | None
    cell: int | None
    number: int | None
    part: str
    treatment: str
    pairing: int | None
    settings: str
    student_id: str
    student: str
    opponent_id: str
    role: str
    intended: str
    message: str
    seconds: float | None


def all_move_rows() -> Iterator[Row]:
    """Of every match in the order of their ends, and then of those that events left unfinished. Raises RecordsError."""
    source, saved_event = records_file(), lru_cache(4)(lambda event: with_every_move(read_event(event)))
    for number, record in read_matches(source).items():
        if place := record.event_result:
            saved = saved_event(place.event)
            table = place.table if place.table is not None else _table_of(saved, number)
            if table in saved.event.ledger.fixtures:
                yield from _table_rows(saved, table)
                continue
        yield from _rows(number, record, moves_of(read_whole(source, number, record)))
    for head in reversed(list_events()):
        with suppress(RecordsError):
            saved = read_event(head.event)
            for table in sorted(saved.event.ledger.fixtures.keys() - saved.matches.keys()):
                yield from _table_rows(saved, table)


def move_rows(saved: SavedEvent) -> Iterator[Row]:
    """Of one event. Raises RecordsError."""
    fixtures = with_every_move(saved).event.ledger.fixtures
    for table in (
        *(table for table in saved.matches if table in fixtures),
        *sorted(fixtures.keys() - saved.matches.keys()),
    ):
        yield from _table_rows(saved, table)


def _table_of(saved: SavedEvent, match: int) -> int:
    return next(table for table, (number, _) in saved.matches.items() if number == match)


def _table_rows(saved: SavedEvent, table: int) -> Iterator[Row]:
    event = saved.event
    fixture = event.ledger.fixtures[table]
    if not (table in saved.matches or fixture.rows):
        return
    number, record = saved.matches.get(table) or (None, _unrecorded(event, fixture))
    earned = event.earned(fixture)[: len(record.roster)]
    moves = adding_up_to(earned, event.rows(fixture))
    if isinstance(event, Quiz):  # Its places follow the teacher's corrections, which may have come after its end.
        record = replace(record, outcome=Outcome(tuple(earned), (), record.outcome.forfeits))
    seating, students = fixture.seating, [event.ledger.student_of(one.player) or Student("") for one in record.roster]
    part = event.plan.parts[seating.part or 0] if isinstance(event, Lesson) else None
    points = _event_points(event.paid(fixture), moves, seating.by_move, part is not None)
    for row, played, paid in zip(_rows(number, record, moves), moves, points, strict=True):
        yield row._replace(
            event=event.title,
            event_id=event.id,
            stage=fixture.stage + 1,
            round=played.round and played.round + seating.rounds_before,
            place=row.place if fixture.end and fixture.end.outcome else None,
            event_points=paid,
            part=part.label if part else "",
            treatment=part.treatments[seating.treatment].name if part and part.treatments else "",
            pairing=seating.pairing + 1 if part else None,
            student_id=Identifier(students[played.seat].student_id),
            student=students[played.seat].name,
        )


def _unrecorded(event: AnyEvent, fixture: Fixture) -> Record:
    """In place of the record of a match that never ended, or has yet to reach the file."""
    entries, seating = event.ledger.entries, fixture.seating
    roster = tuple(
        Person(player, entries[player].who.name, "", bot=entries[player].who.program)
        if player
        else Person("bot-", "Bot", "", bot=True)
        for player in fixture.players
    )
    outcome = (fixture.end and fixture.end.outcome) or Outcome((0,) * len(roster), (), ())
    return Record(seating.game, seating.options, event.began.at, 0, roster[: len(outcome.scores)], outcome, False, b"")


def _rows(number: int | None, record: Record, moves: list[Played]) -> Iterator[Row]:
    """With nothing in the columns that an event fills."""
    roster, ended, places = record.roster, datetime.fromtimestamp(int(record.ended)), record.outcome.places()
    totals = [int(record.options.get("coins", 0))] * len(roster)
    settings = " ".join(f"{key}={value}" for key, value in record.options.items())
    for played in moves:
        seat = played.seat
        totals[seat] += played.earned
        opponent = 1 - seat if len(roster) == 2 else played.opponent
        yield Row(
            match=number,
            time=ended,
            game=record.game,
            event="",
            event_id="",
            stage=None,
            round=played.round,
            player=roster[seat].name,
            player_id=roster[seat].player,
            bot=roster[seat].bot,
            opponent="" if opponent is None else roster[opponent].name,
            move=played.move,
            opponent_move=played.opponent_move,
            late=played.late,
            algorithm=played.algorithm,
            earned=played.earned,
            total=totals[seat],
            place=places[seat],
            forfeit=seat in record.outcome.forfeits,
            event_points=None,
            question=played.question,
            correct=played.correct,
            cell=played.cell,
            number=played.number,
            part="",
            treatment="",
            pairing=None,
            settings=settings,
            student_id="",
            student="",
            opponent_id="" if opponent is None else roster[opponent].player,
            role=played.role,
            intended=played.intended,
            message=played.message,
            seconds=played.seconds,
        )


def _event_points(paid: Sequence[int], moves: list[Played], by_move: bool, in_lesson: bool) -> list[int]:
    """What is not paid move by move goes on a seat's last row. Outside a lesson, a seat that was paid nothing has 0."""
    points = [played.earned if by_move and (paid[played.seat] or in_lesson) else 0 for played in moves]
    owed = list(paid)
    for played, part in zip(moves, points, strict=True):
        owed[played.seat] -= part
    for seat, last in {played.seat: index for index, played in enumerate(moves)}.items():
        points[last] += owed[seat]
    return points
