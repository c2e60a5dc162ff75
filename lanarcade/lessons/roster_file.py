"""Reads a class list, as people save or paste one. Each row and column is used, or is shown as not used."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..engine.text import LONGEST_REAL_NAME
from ..engine.words import sentences, t
from ..sheets.text import Unreadable, quoted
from .headings import is_heading_row, kind_of
from .roster_columns import Use, columns_of, heading_row, unknown_start, uses_of
from .roster_rows import MOST_BYTES as MOST_BYTES
from .roster_rows import MOST_STUDENTS as MOST_STUDENTS
from .roster_rows import Row, read_tables
from .roster_students import Table, known_by, shared_emails, table_end
from .students import Student, words_of

SAMPLE_ROWS, LONGEST_SHOWN = 4, 100


class Choices(Struct, frozen=True):
    """What the teacher has said. Whatever she has not is worked out."""

    sheet: str = ""
    encoding: str = ""
    first_row: int = 0  # The first that holds a student.
    uses: tuple[Use, ...] = ()  # By column. A name is all of its columns.
    left_out: frozenset[int] = frozenset()  # Rows, by number.
    kept: frozenset[int] = frozenset()  # Rows that are students, though they do not look it.


class Line(Struct, frozen=True):
    """What became of a row."""

    number: int
    text: str
    why_not: str = ""  # Empty for a student. The students are in the order of these.
    can_tick: bool = True


class RosterReading(Struct, frozen=True):
    students: tuple[Student, ...]
    lines: tuple[Line, ...]
    notes: tuple[str, ...]  # What else was not used, or needs a look.
    unclear: str  # If anything is, there are no students until the teacher has put it right.
    chosen: Choices  # With what was worked out filled in.
    sheets: tuple[str, ...]
    sample: tuple[Row, ...]  # The headings and the first few rows.


def read_roster(source: bytes | str, choices: Choices | None = None) -> RosterReading:
    """Raises Unreadable."""
    choices, notes = choices or Choices(), list[str]()
    sheets, encoding = read_tables(source, choices.encoding, notes)
    sheet = _sheet(sheets, choices.sheet)
    notes += [t("The sheet {name} was not used.", name=quoted(name)) for name in sheets if name != sheet]
    lengths = {number: len(cells) for number, cells in sheets[sheet]}
    width = max(lengths.values())
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in sheets[sheet]]
    top, first_row = _start(rows, choices.first_row)
    headings = top[1] if top else [""] * width
    below = [row for row in rows if row[0] >= first_row]
    body = below[: table_end(headings, below)] if top else below
    given = choices.uses or uses_of(headings, body)
    uses: tuple[Use, ...] = tuple(given[place] if place < len(given) else "" for place in range(width))
    chosen = replace(choices, sheet=sheet, encoding=encoding, first_row=first_row, uses=uses)

    not_used = {number: t("It is above the first student.") for number, _ in rows if number < first_row}
    not_used |= {number: t("It belongs to another table.") for number, _ in below[len(body) :]}
    not_used |= {number: t("It holds the headings.") for number, cells in rows if _repeats(cells, top)}
    # Such a row has a separator inside a cell, so the cells after that are in the wrong columns.
    most = lengths[top[0]] if top and not choices.uses and lengths[top[0]] > 1 else width
    shifted = {number for number, cells in body if any(cells[most:])}
    sorting = _Sorting(Table(headings, uses, [row for row in body if row[0] not in not_used]), chosen, shifted)
    lines = [
        Line(row[0], _shown(row[1]), *((not_used[row[0]], False) if row[0] in not_used else sorting.take(row)))
        for row in rows
    ]
    students = sorting.students()
    notes += [*sorting.notes, *_unused_columns(headings, uses, body)]
    taken = [line.number for line in lines if not line.why_not]
    if not (top or choices.first_row) and {*uses} - {""} == {"name"} and first_row in taken:
        notes.append(t("No headings were recognised. If row {row} holds them or a title, leave it out.", row=first_row))
    unclear = sorting.unclear
    if "name" not in uses:
        unclear = t("It is not clear which columns hold the names and the ids. Point at them.")
    elif not 0 < len(students) <= MOST_STUDENTS:
        unclear = unclear or t(
            "A class list needs 1 to {most} students, and this has {students}.",
            most=MOST_STUDENTS,
            students=len(students),
        )
    sample = [
        (number, [cell[:LONGEST_SHOWN] for cell in cells])
        for number, cells in (*filter(None, [top]), *below[:SAMPLE_ROWS])
    ]
    return RosterReading(
        () if unclear else students,
        tuple(lines),
        tuple(notes),
        unclear,
        chosen,
        tuple(filter(None, sheets)),
        tuple(sample),
    )


def _sheet(sheets: dict[str, list[Row]], wanted: str) -> str:
    """Unless one is wanted, the first with headings that are known, since a cover may come before the list."""
    filled = [name for name, rows in sheets.items() if rows]
    if not filled:
        raise Unreadable(t("it has no names."))
    if wanted and wanted not in filled:
        others = t("It has {names}.", names=", ".join(map(quoted, filled))) if any(filled) else ""
        raise Unreadable(sentences(t("it has no sheet {name}.", name=quoted(wanted)), others))
    return wanted or next((name for name in filled if heading_row(sheets[name])), filled[0])


def _start(rows: Sequence[Row], first_row: int) -> tuple[Row | None, int]:
    """The row of headings, if there is one, and the number of the row where the students start."""
    if first_row:
        above = [row for row in rows if row[0] < first_row]
        return next((row for row in reversed(above) if is_heading_row(row[1])), None), first_row
    return (top, top[0] + 1) if (top := heading_row(rows)) else unknown_start(rows)


def _repeats(cells: Sequence[str], top: Row | None) -> bool:
    if top is None:
        return False
    return cells == top[1] or (list(map(kind_of, cells)) == list(map(kind_of, top[1])) and is_heading_row(cells))


def _shown(cells: Sequence[str]) -> str:
    text = ", ".join(filter(None, cells))
    return text if len(text) <= LONGEST_SHOWN else f"{text[: LONGEST_SHOWN - 3]}..."


def _unused_columns(headings: Sequence[str], uses: Sequence[Use], body: Sequence[Row]) -> list[str]:
    unused = [
        f"{place} ({quoted(heading or next(filter(None, cells)))})"
        for place, (heading, use, cells) in enumerate(zip(headings, uses, columns_of(body, len(uses)), strict=True), 1)
        if not use and (heading or any(cells))
    ]
    return [t("Columns that were not used: {columns}.", columns=", ".join(unused))] if unused else []


class _Sorting:
    """Takes the table's rows in turn."""

    def __init__(self, table: Table, chosen: Choices, shifted: set[int]) -> None:
        self._table, self._chosen, self._shifted = table, chosen, shifted
        self._students: list[Student] = []
        self._seen: dict[object, tuple[int, Student]] = {}
        self._named: dict[object, int] = {}
        self.notes: list[str] = []
        self.unclear = ""

    def take(self, row: Row) -> tuple[str, bool]:
        """Why it is no student, if it is none, and whether the teacher can change that."""
        number, cells = row
        student, kept = self._table.student(cells), number in self._chosen.kept
        words, student_id = words_of(student.name), student.student_id
        if not any(map(str.isalnum, student.name)):
            return t("It has no name."), False
        if number in self._chosen.left_out:
            return t("You left it out."), True
        if not kept and number in self._shifted:
            return t("It has more cells than there are headings."), True
        if not kept and (doubt := self._table.doubt(row, student)):
            return doubt, True
        earlier, known = self._seen.setdefault(known_by(student), (number, student))
        if words_of(known.name) != words:
            self._stop(
                t(
                    "Rows {first} and {second} give the id {id} to different names.",
                    first=earlier,
                    second=number,
                    id=quoted(student_id),
                )
            )
        elif earlier != number and (student_id or student.email):
            return t("It is the same student as row {row}.", row=earlier), False
        elif earlier != number and not kept:
            both = t(
                "Rows {first} and {second} are both {name}, who is listed once.",
                first=earlier,
                second=number,
                name=quoted(student.name),
            )
            self.notes.append(sentences(both, t("If they are two students, give them ids or different names.")))
            return t("It has the same name as row {row}.", row=earlier), True
        elif (namesake := self._named.setdefault(words, number)) != number:
            self.notes.append(
                t(
                    "Rows {first} and {second} are two students called {name}.",
                    first=namesake,
                    second=number,
                    name=quoted(student.name),
                )
            )
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student_id, re.IGNORECASE):
            self._stop(
                t(
                    "Row {row} has the id {id}, which a spreadsheet has rounded. Save the list as XLSX.",
                    row=number,
                    id=student_id,
                )
            )
        if max(len(student.name), len(student_id)) > LONGEST_REAL_NAME:
            self._stop(
                t("Row {row} has a name or an id of more than {most} characters.", row=number, most=LONGEST_REAL_NAME)
            )
        for cell in self._table.unused_cells(cells, student):
            self.notes.append(
                t("In row {row}, {text} is no id or e-mail address, and was not used.", row=number, text=quoted(cell))
            )
        self._students.append(student)
        return "", True

    def students(self) -> tuple[Student, ...]:
        shared = shared_emails(self._students)
        self.notes += [
            t("Several students have the address {address}, so it was not used.", address=quoted(one))
            for one in sorted(shared)
        ]
        return tuple(replace(one, email="") if one.email.casefold() in shared else one for one in self._students)

    def _stop(self, reason: str) -> None:
        self.unclear = self.unclear or reason
