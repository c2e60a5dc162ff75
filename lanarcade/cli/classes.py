"""`lanarcade class`."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from rich.cells import cell_len, set_cell_size

from ..archive.classes import save_class
from ..engine.refusal import Refusal
from ..engine.text import printable
from ..lessons.roster_columns import Use
from ..lessons.roster_file import MOST_BYTES, Choices, RosterReading, read_roster
from ..lessons.students import Student
from ..records.database import RecordsError
from ..sheets.text import Unreadable
from .arguments import Mistake, between

_USES = [use or "skip" for use in get_args(Use)]
_row = between(1, 2**20)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="CSV, XLSX or text, such as an export from the school's system")
    add("--save", metavar="NAME", help="keep it as this class's list, and make that the class last used")
    add("--sheet", metavar="NAME", default="", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", default="", help="that of a text file, such as windows-1254")
    add("--first-row", metavar="N", type=_row, default=0, help="the row of the first student")
    add("--columns", metavar="LIST", type=_columns, default=(), help=f"what each holds, from: {', '.join(_USES)}")
    add("--leave-out", metavar="ROWS", type=_rows, default=frozenset(), help="rows that are no students, as 4,17")
    add("--keep", metavar="ROWS", type=_rows, default=frozenset(), help="rows that are students after all")


def _columns(text: str) -> tuple[Use, ...]:
    uses = [word.strip().lower() or "skip" for word in text.split(",")]
    if not set(uses) <= set(_USES):
        raise argparse.ArgumentTypeError(f"give one of these for each column, with commas between: {', '.join(_USES)}")
    return tuple(cast(Use, "" if use == "skip" else use) for use in uses)


def _rows(text: str) -> frozenset[int]:
    return frozenset(map(_row, text.split(",")))


def run(arguments: argparse.Namespace) -> int:
    reading = _read(arguments)
    if reading.unclear:
        for number, cells in reading.sample:
            _say(f"Row {number}: {' | '.join(cells)}")
        flags = "--columns, as in --columns name,name,id" if "name" not in reading.chosen.uses else ""
        if not flags:
            _show_unused(reading)
        raise Mistake(f"{arguments.file}: {reading.unclear}" + f" Use {flags}." * bool(flags))
    _say(f"{_count(reading.students)}:")
    numbers = (line.number for line in reading.lines if not line.why_not)
    rows = [(str(row), one.name, one.student_id, one.email) for row, one in zip(numbers, reading.students, strict=True)]
    _show_table([("Row", "Name", "Id", "E-mail"), *rows])
    _show_unused(reading)
    if arguments.save is not None:
        _save(arguments.save, reading.students)
    return 0


def _read(arguments: argparse.Namespace) -> RosterReading:
    given = arguments.sheet, arguments.encoding, arguments.first_row, arguments.columns
    choices = Choices(*given, arguments.leave_out, arguments.keep)
    try:
        with arguments.file.open("rb") as file:
            reading = read_roster(file.read(MOST_BYTES + 1), choices)
    except OSError as error:
        raise Mistake(f"{arguments.file} cannot be read: {error.strerror}.") from None
    except Unreadable as error:
        raise Mistake(f"{arguments.file} cannot be used: {error}") from None
    if missing := (choices.left_out | choices.kept) - {line.number for line in reading.lines}:
        raise Mistake(f"{arguments.file} has nothing in row {min(missing)}.")
    return reading


def _save(name: str, students: Sequence[Student]) -> None:
    try:
        saved = save_class(name, students)
    except (RecordsError, Refusal) as error:
        raise Mistake(f"The class was not saved. {error}") from None
    _say(f'Saved "{saved.chosen.name}", with {_count(students)}. It is now the class last used.')
    for label, changed in (("Added", saved.added), ("Gone", saved.gone)):
        _say(f"{label}: {'; '.join(one.name for one in changed) or 'nobody'}")
    if saved.renamed:
        _say(f"Renamed: {'; '.join(saved.renamed.values())}")


def _show_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        _say(f"  {'  '.join(map(set_cell_size, row, widths))}".rstrip())


def _show_unused(reading: RosterReading) -> None:
    for line in reading.lines:
        if line.why_not:
            _say(f'Row {line.number} is no student. {line.why_not} "{line.text}"')
    for note in reading.notes:
        _say(note)


def _count(students: Sequence[Student]) -> str:
    return f"{len(students)} student{'s' * (len(students) != 1)}"


def _say(line: str) -> None:
    print(printable(line))
