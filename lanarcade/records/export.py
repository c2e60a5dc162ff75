"""The records as rows, one for each move."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from ..engine.rows import RESULT, UNREADABLE, Played
from ..games.built_in import GAMES
from ..lessons.marks import is_right
from ..lessons.students import Student
from ..sheets.writing import Identifier
from .database import read_events, read_matches, read_whole, records_file
from .record import EventRecord, Record
from .tape import frames_of


class Row(NamedTuple):
    match: int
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
    place: int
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


def move_rows(event: str | None = None) -> Iterator[Row]:
    """Of every match, or of one event's. Raises RecordsError."""
    source = records_file()
    events = read_events(source)
    for number, record in read_matches(source, event).items():
        known = events.get(record.event_result.event) if record.event_result else None
        yield from _rows(number, read_whole(source, number, record), known)


def _rows(number: int, record: Record, known: EventRecord | None) -> Iterator[Row]:
    moves, event_result, roster = moves_of(record), record.event_result, record.roster
    ended, places = datetime.fromtimestamp(int(record.ended)), record.outcome.places()
    totals = [int(record.options.get("coins", 0))] * len(roster)
    part = (
        known.plan.parts[event_result.part]
        if known and known.plan and event_result and event_result.part is not None
        else None
    )
    accepted = known.quiz.accepted if known and known.quiz else ()
    settings = " ".join(f"{key}={value}" for key, value in record.options.items())
    students = [(known.students if known else {}).get(person.player, Student("")) for person in roster]
    for played, points in zip(moves, _event_points(record, moves), strict=True):
        seat = played.seat
        totals[seat] += played.earned
        opponent = 1 - seat if len(roster) == 2 else played.opponent
        yield Row(
            match=number,
            time=ended,
            game=record.game,
            event=event_result.title if event_result else "",
            event_id=event_result.event if event_result else "",
            stage=event_result.stage if event_result else None,
            round=played.round and played.round + (event_result.rounds_before if event_result else 0),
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
            event_points=points,
            question=played.question,
            correct=None if played.correct is None else is_right(played, accepted),
            cell=played.cell,
            number=played.number,
            part=part.label if part else "",
            treatment=part.treatments[event_result.treatment].name if part and part.treatments and event_result else "",
            pairing=event_result.pairing + 1 if part and event_result else None,
            settings=settings,
            student_id=Identifier(students[seat].student_id),
            student=students[seat].name,
            opponent_id="" if opponent is None else roster[opponent].player,
            role=played.role,
            intended=played.intended,
            message=played.message,
            seconds=played.seconds,
        )


def moves_of(record: Record) -> list[Played]:
    """Every seat gets a row, and its `earned` comes to its score, even if the tape is lost."""
    moves, closing = list(record.played), RESULT
    try:
        if not moves and (game := GAMES.get(record.game)):
            moves = list(game.rows_of(event for _, update in frames_of(record.tape) for event in update.events))
            closing = RESULT if record.tape else UNREADABLE
    except ValueError:
        closing = UNREADABLE
    unexplained = [score - int(record.options.get("coins", 0)) for score in record.outcome.scores]
    for played in moves:
        unexplained[played.seat] -= played.earned
    moved = {played.seat for played in moves}
    return moves + [
        Played(seat, None, closing, rest) for seat, rest in enumerate(unexplained) if rest or seat not in moved
    ]


def _event_points(record: Record, moves: list[Played]) -> list[int] | list[None]:
    """What is not paid move by move goes on a seat's last row."""
    if not (event_result := record.event_result):
        return [None] * len(moves)
    points = [
        played.earned
        if event_result.by_move and (event_result.points[played.seat] or event_result.part is not None)
        else 0
        for played in moves
    ]
    owed = list(event_result.points)
    for played, paid in zip(moves, points, strict=True):
        owed[played.seat] -= paid
    for seat, last in {played.seat: index for index, played in enumerate(moves)}.items():
        points[last] += owed[seat]
    return points
