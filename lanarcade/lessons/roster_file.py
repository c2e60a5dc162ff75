"""Reads a class list, as people save or paste one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from ..engine.text import LONGEST_REAL_NAME
from ..sheets.text import Unreadable, clean, decode, quoted
from .students import LONGEST_EMAIL, Student, words_of

MOST_BYTES, MOST_STUDENTS, MOST_COLUMNS = 2 * 2**20, 2000, 200
SAMPLE_ROWS, MOST_NOTES = 6, 12

Use = Literal["name", "id", ""]
Row = tuple[int, list[str]]
_NAME = re.compile(
    r"((student|pupil|learner|full|first|given|last|family|middle|fore|sur) ?)?(name|\(s\))*s?|student|pupil"
)
_ID = re.compile(r"((student|pupil|sis user|user) ?)?(id( ?number)?|number|no)")
_EMAIL = re.compile(r"<?\S+@\S+\.\S+")
_NUMBERED = re.compile(r"(\d{1,4}[.)]|[-•*]) +")
_INLINE_ID = re.compile(r"\(?([\w/-]*\d{3}[\w/-]*)\)?")


class Columns(Struct, frozen=True):
    uses: tuple[Use, ...]  # By column. A name is all of its columns, in order.
    first_row: int  # The first that holds a student.


class RosterReading(Struct, frozen=True):
    students: tuple[Student, ...]
    notes: tuple[str, ...]  # What was left out or merged.
    unclear: str  # If anything is, there are no students until the host has put it right or pointed at the columns.
    columns: Columns
    sample: tuple[Row, ...]


def read_roster(source: bytes | str, columns: Columns | None = None) -> RosterReading:
    """Raises Unreadable."""
    notes: list[str] = []
    rows = _rows(source, notes)
    if not rows:
        raise Unreadable("it has no names.")
    width = max(len(cells) for _, cells in rows)
    if len(rows) > MOST_STUDENTS + 20 or width > MOST_COLUMNS:
        raise Unreadable(f"a class list has at most {MOST_STUDENTS} students and {MOST_COLUMNS} columns.")
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    columns = columns or _by_header(rows) or _by_content(rows)
    students, unclear = [], ""
    try:
        students = _students(rows, columns, notes)
    except Unreadable as fault:
        unclear = str(fault)
    more = [f"And {len(notes) - MOST_NOTES} more like these."] if notes[MOST_NOTES:] else []
    return RosterReading(tuple(students), (*notes[:MOST_NOTES], *more), unclear, columns, tuple(rows[:SAMPLE_ROWS]))


def _rows(source: bytes | str, notes: list[str]) -> list[Row]:
    """Those that hold anything."""
    if len(source) > MOST_BYTES:
        raise Unreadable(f"it is larger than {MOST_BYTES >> 20} MB.")
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        from ..sheets.workbook import read_sheets  # Its library is slow to load.

        sheets = read_sheets(source, 10 * MOST_BYTES, notes.append)
        notes += [f"The sheet {quoted(name)} was not used." for name in list(sheets)[1:]]
        rows = next(iter(sheets.values()), [])
    else:
        text, encoding = decode(source) if isinstance(source, bytes) and source else (source or "", "")
        if encoding and not encoding.lower().startswith(("utf", "ascii")):
            notes.append(f"The file was read as {encoding}. Check that the names look right.")
        rows = _split(str(text))
    rows = [(number, [clean(cell) for cell in cells]) for number, cells in rows]
    rows = [(number, cells) for number, cells in rows if any(cells) and cells[0].lower() != "sep="]
    if (
        len(rows) == 1
        and not _by_header(rows)
        and len(cells := [cell for cell in rows[0][1] if cell]) > 2
        and not any(map(_is_id, cells))
    ):
        return [(place, [cell]) for place, cell in enumerate(cells, 1)]  # All the names on one line.
    return rows


def _split(text: str) -> list[Row]:
    for separator in "\t;,|":
        rows = _cells(text, separator) if separator in text else []
        filled = [cells for _, cells in rows if any(map(str.strip, cells))]
        if filled and 2 * sum(len(cells) > 1 for cells in filled) > len(filled) - (separator != ","):
            return rows
    lines = [(number, _EMAIL.sub("", " ".join(cells)).strip(" ,;")) for number, cells in _cells(text, "\t")]
    lines = [(number, line[found.end() :] if (found := _NUMBERED.match(line)) else line) for number, line in lines]
    ids = {number: found for number, line in lines if (found := _INLINE_ID.search(line))}
    if 2 * len(ids) <= sum(bool(line) for _, line in lines):
        return [(number, [line]) for number, line in lines]
    return [
        (number, [line.replace(ids[number][0], "").strip(" -–:,"), ids[number][1]] if number in ids else [line])
        for number, line in lines
    ]


def _cells(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, line = [], 0
    try:
        for number, cells in enumerate(reader, 1):
            if reader.line_num > line + 2:  # One line break in a cell is a name on two lines.
                raise csv.Error
            rows.append((number, cells))
            line = reader.line_num
    except csv.Error:
        raise Unreadable(f"line {line + 1} has a quotation mark that is not closed, or is far too long.") from None
    return [(number, cells) for number, cells in rows if cells]


def _by_header(rows: list[Row]) -> Columns | None:
    for number, cells in rows[:10]:
        headings = [cell.casefold().replace("_", " ").strip(" .:#*") for cell in cells]
        names = [place for place, heading in enumerate(headings) if heading and _NAME.fullmatch(heading)]
        if not names:
            continue
        whole = [place for place in names if headings[place] in ("full name", "student name")]
        below = _columns([row for row in rows if row[0] > number], len(cells))
        ids = [
            place for place, heading in enumerate(headings) if _ID.fullmatch(heading) and not _counts_up(below[place])
        ]
        names = whole[:1] or [place for place in names if not _mostly(below[place], _is_id)]
        # Of several, a learning platform's own number is called just "ID".
        ids = sorted(ids, key=lambda place: (not any(below[place]), headings[place] == "id"))[:1]
        return Columns(
            tuple("name" if place in names else "id" if place in ids else "" for place in range(len(cells))), number + 1
        )
    return None


def _by_content(rows: list[Row]) -> Columns:
    """With no header that we know, names are words that vary, and an id has a digit."""
    usual = Counter(sum(map(bool, cells)) for _, cells in rows).most_common(1)[0][0]
    start = next(index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) >= usual)
    columns = _columns(rows[start:], len(rows[0][1]))
    names = [
        place for place, cells in enumerate(columns) if _mostly(cells, _is_name) and 2 * len(set(cells)) > len(cells)
    ]
    ids = [
        place
        for place, cells in enumerate(columns)
        if _mostly(cells, _is_id) and 10 * len(set(cells)) > 7 * len(cells) and not _counts_up(cells)
    ]
    if len(names) > 2 or len(ids) > 1:
        names = []
    number, first = rows[start]
    if rows[start + 1 :] and names:
        apart = start == 0 and rows[2:] and rows[1][0] > number + 1 and rows[2][0] == rows[1][0] + 1
        heading = any(first[place] and not _is_id(first[place]) for place in ids)
        number += bool(apart or heading or not _is_name(first[names[0]]))
    return Columns(
        tuple("name" if place in names else "id" if place in ids else "" for place in range(len(columns))), number
    )


def _columns(rows: list[Row], width: int) -> list[list[str]]:
    return [[cells[place] for _, cells in rows] for place in range(width)]


def _mostly(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)


def _is_name(cell: str) -> bool:
    return bool(cell) and not re.search(r"[\d@]|:$", cell)


def _is_id(cell: str) -> bool:
    return bool(re.fullmatch(r"[\w/-]*\d[\w/-]*", cell))


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [cell.rstrip(".") for cell in cells if cell[:1].isdigit()]
    return bool(numbers) and numbers == [str(number + 1) for number in range(len(numbers))]


def _email_column(body: list[Row]) -> int | None:
    """The first that holds only addresses, and different ones: a tutor's would be the same all the way down."""
    for place, column in enumerate(zip(*(cells for _, cells in body), strict=True)):
        filled = [cell for cell in column if cell]
        if 2 * len(set(filled)) > len(filled) and all(
            _EMAIL.fullmatch(cell) and not cell[LONGEST_EMAIL:] for cell in filled
        ):
            return place
    return None


def _students(rows: list[Row], columns: Columns, notes: list[str]) -> list[Student]:
    if "name" not in columns.uses:
        raise Unreadable("It is not clear which columns hold the names and the ids. Point at them.")
    body = [(number, cells) for number, cells in rows if number >= columns.first_row]
    emails = _email_column(body)
    for number, cells in rows[: len(rows) - len(body)]:
        notes.append(f"Row {number} was taken for a heading: {quoted(' '.join(cells))}.")
    for place, (use, cells) in enumerate(zip(columns.uses, _columns(rows, len(rows[0][1])), strict=False), 1):
        if not use and any(cells) and place - 1 != emails:
            notes.append(f"Column {place} was not used: {quoted(', '.join(filter(None, cells[:4])))}.")
    seen: dict[object, tuple[int, Student]] = {}
    for number, cells in body:
        name, student_id = (
            " ".join(cell for cell, use in zip(cells, columns.uses, strict=False) if use == wanted and cell)
            for wanted in ("name", "id")
        )
        student_id = re.sub(r"^(\d+)[.,]0$", r"\1", student_id)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id):
            raise Unreadable(
                f"Row {number} has the id {student_id}, which a spreadsheet has rounded. Save the list as XLSX."
            )
        if not words_of(name):
            notes.append(f"Row {number} has no name, and was left out: {quoted(' '.join(cells))}.")
            continue
        if max(len(name), len(student_id)) > LONGEST_REAL_NAME:
            raise Unreadable(
                f"Row {number} has a name or an id of more than {LONGEST_REAL_NAME} characters: {quoted(name)}."
            )
        student = Student(name, student_id, "" if emails is None else cells[emails].strip("<>"))
        earlier, known = seen.setdefault(student_id.casefold() or words_of(name), (number, student))
        if words_of(known.name) != words_of(name):
            raise Unreadable(f"Rows {earlier} and {number} give the id {quoted(student_id)} to different names.")
        if earlier != number:
            advice = "" if student_id else " If they are two students, give them ids or different names."
            notes.insert(0, f"Rows {earlier} and {number} are both {quoted(name)}, who is listed once.{advice}")
    if not 0 < len(seen) <= MOST_STUDENTS:
        raise Unreadable(f"A class list needs 1 to {MOST_STUDENTS} students, and this has {len(seen)}.")
    return [student for _, student in seen.values()]
