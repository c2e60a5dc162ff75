"""The records as CSV, a row a move."""

import csv
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..engine.rows import Played
from ..games.built_in import GAMES
from ..home import home
from ..spreadsheet import as_text
from .database import RecordsError, read_matches, read_whole, records_file
from .record import Record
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


def export_csv(path: Path, event: str | None = None) -> int:
    """Writes every match, or one event's, and returns the number of rows. Raises RecordsError."""
    source = records_file()
    matches = read_matches(source, event)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.part"  # A failure must not cost an earlier export.
    rows = 0
    try:
        if str(target).startswith(os.path.realpath(source)) or (target.exists() and not target.is_file()):
            raise RecordsError(f"{path} cannot be replaced with an export. Choose another name.")
        with draft.open("x", encoding="utf-8-sig", newline="") as file:
            sheet = csv.writer(file)
            sheet.writerow(Row._fields)
            for number, record in matches.items():
                for row in _rows(number, read_whole(source, number, record)):
                    sheet.writerow(map(_cell, row))
                    rows += 1
        draft.replace(target)
    except OSError as error:
        remedy = "Check the folder and the space on its disk, and close the file if it is open."
        raise RecordsError(f"{path} cannot be written: {error.strerror}. {remedy}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return rows


def default_export_path(stem: str) -> Path:
    """A name that is not taken, in a folder that people can find."""
    folder = home()
    if not os.environ.get("LANARCADE_HOME"):
        documents = platformdirs.user_documents_path()
        folder = documents if documents.is_dir() else Path.home()
    stem = re.sub(r"[^\w-]+", "-", stem).strip("-") or "lanarcade"
    paths = (folder / (f"{stem}-{copy}.csv" if copy > 1 else f"{stem}.csv") for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _cell(value: object) -> object:
    return as_text(value) if isinstance(value, str) else int(value) if isinstance(value, bool) else value


def _rows(number: int, record: Record) -> Iterator[Row]:
    moves, event_result, roster = _moves(record), record.event_result, record.roster
    ended, places = datetime.fromtimestamp(int(record.ended)), record.outcome.places()
    totals = [int(record.options.get("coins", 0))] * len(roster)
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
            correct=played.correct,
            cell=played.cell,
            number=played.number,
        )


def _moves(record: Record) -> list[Played]:
    """Every seat gets a row, and its `earned` comes to its score, even if the tape is lost."""
    moves, closing = list(record.played), "result"
    try:
        if not moves and (game := GAMES.get(record.game)):
            moves = list(game.rows_of(event for _, update in frames_of(record.tape) for event in update.events))
            closing = "result" if record.tape else "unreadable"
    except ValueError:
        closing = "unreadable"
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
    points = [played.earned if event_result.by_move and event_result.points[played.seat] else 0 for played in moves]
    owed = list(event_result.points)
    for played, paid in zip(moves, points, strict=True):
        owed[played.seat] -= paid
    for seat, last in {played.seat: index for index, played in enumerate(moves)}.items():
        points[last] += owed[seat]
    return points
