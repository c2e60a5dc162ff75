"""A class list's rows and cells, from a workbook, a text file or what was pasted."""

import csv
import io
import re
from contextlib import suppress
from typing import NamedTuple

from ..engine.phrase import Phrase
from ..engine.words import sentences, t
from ..sheets.text import Unreadable, clean, decode
from ..sheets.zipped import kind_of as kind_of_file
from .headings import NAMES, is_heading_row, kind_of
from .students import LONGEST_EMAIL

MOST_BYTES, MOST_STUDENTS, MOST_ROWS, MOST_COLUMNS = 2 * 2**20, 2000, 6000, 1000
Row = tuple[int, list[str]]

_ADDRESS = r"[^\s@<>(),;:]{1,64}@[^\s@<>(),;]{1,200}\.[^\s@<>(),;.]{2,30}"
_INLINE_EMAIL = re.compile(rf"[<(]?({_ADDRESS})[>)]?")
_INLINE_ID = re.compile(r"\(?(?<![\w/])(\w[\w/-]{0,30}\d{3}[\w/-]{0,30}|\d{3}[\w/-]{0,30})\)?")
_NUMBERED = re.compile(r"^(\d{1,4}[.)]|[-•*]) +")


class Tables(NamedTuple):
    sheets: dict[str, list[Row]]  # The rows that hold anything. Text has one sheet, with no name.
    encoding: str


def read_tables(source: bytes | str, encoding: str, notes: list[str]) -> Tables:
    """Raises Unreadable."""
    if len(source) > MOST_BYTES:
        raise Unreadable(t("it is larger than {size} MB.", size=MOST_BYTES >> 20))
    if isinstance(source, str) or not source:
        return Tables({"": _split(str(source or ""))}, "")
    if _is_workbook(source):
        from ..sheets.workbook import read_sheets  # Its library is slow to load.

        sheets = read_sheets(source, 10 * MOST_BYTES, notes.append)
        return Tables({name: _filled(rows) for name, rows in sheets.items()}, "")
    text, encoding = decode(source, encoding=encoding)
    if "\ufffd" in text or not (source.isascii() or encoding.lower().startswith("utf")):
        notes.append(
            t("The file was read as {encoding}. If the names look wrong, choose another encoding.", encoding=encoding)
        )
    return Tables({"": _split(text)}, encoding)


def email_in(cell: str) -> str:
    found = len(cell) <= LONGEST_EMAIL and _INLINE_EMAIL.fullmatch(cell.removeprefix("mailto:"))
    return found[1] if found else ""


def is_id(cell: str) -> bool:
    return bool(re.search(r"\d", cell) and re.fullmatch(r"[#'=\"]*[\w/.-]+\"?", cell))


def _is_workbook(data: bytes) -> bool:
    """Otherwise it is text. Raises Unreadable."""
    try:
        kind = kind_of_file(data)
        if kind not in ("workbook", "text"):
            raise Unreadable(t("it is a Word file.") if kind == "document" else t("it is a zip file, and no workbook."))
    except Unreadable as fault:
        advice = t("Copy the names from it and paste them, or save the list as XLSX or CSV.")
        raise Unreadable(sentences(_without_advice(str(fault)), advice)) from None
    return kind == "workbook"


def _without_advice(fault: str) -> str:
    """What a file is may be followed by advice that is meant for questions."""
    first = fault.parts[-1].get("sentence") if isinstance(fault, Phrase) and fault.form == "entry" else None
    return first or fault


def _filled(rows: list[Row]) -> list[Row]:
    rows = [(number, cells) for number, cells in rows if any(cells)]
    width = max((len(cells) for _, cells in rows), default=0)
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS or width * len(rows) > 10**6:
        raise _too_large()
    rows = [(number, [clean(cell) for cell in cells]) for number, cells in rows]
    return [(number, cells) for number, cells in rows if any(cells) and not cells[0].lower().startswith("sep=")]


def _too_large() -> Unreadable:
    return Unreadable(
        t("it has too many rows or columns. A class list has at most {most} students.", most=MOST_STUDENTS)
    )


def _split(text: str) -> list[Row]:
    text = text.lstrip("\ufeff")
    if max(text.count("\n"), text.count("\r")) > 10 * MOST_ROWS:
        raise _too_large()
    if re.match(r'\s*(<[!?]|<html|<table|\[\s*["{]|\{\s*")', text, re.IGNORECASE):
        raise Unreadable(t("it is a web page, XML or JSON. Paste the names, or save the list as XLSX or CSV."))
    by = {separator: rows for separator in "\t;,|" if separator in text and (rows := _cells(text, separator))}
    splits = list(by.values())
    # The headings say best what stands between cells, since titles and names may hold commas too.
    headed = [(_headings_in(rows), -place) for place, rows in enumerate(splits)]
    if headed and max(headed)[0] > 1:
        return splits[-max(headed)[1]]
    lines = _cells(text, "\t")
    if lines is None and not splits:
        raise Unreadable(t("a line has a quotation mark that is not closed, or is far too long."))
    lines = lines or []
    one_column = bool(lines) and len(lines[0][1]) == 1 and kind_of(lines[0][1][0]) in NAMES
    for separator, rows in by.items():
        if len(rows) == 1 and len(cells := [cell for cell in rows[0][1] if cell]) > 1:
            addressed = all(_INLINE_EMAIL.search(cell) for cell in cells)
            if addressed or (cells[2:] and not any(is_id(cell) or email_in(cell) for cell in cells)):
                return _taken_apart(list(enumerate(cells, 1)))  # All the names are on one line.
        needed = len(rows) - (separator != ",")
        if 2 * sum(len(cells) > 1 for _, cells in rows) > needed and not (one_column and separator == ","):
            return rows
    return _taken_apart([(number, " ".join(filter(None, cells))) for number, cells in lines])


def _headings_in(rows: list[Row]) -> int:
    return max((sum(map(bool, map(kind_of, cells))) for _, cells in rows[:40] if is_heading_row(cells)), default=0)


def _taken_apart(lines: list[tuple[int, str]]) -> list[Row]:
    """Lines such as `3. Ann Lee (007) <ann@school.example>`, as a name, an id and an address."""
    rows = [(number, [_NUMBERED.sub("", line), "", ""]) for number, line in lines]
    for place, pattern in ((2, _INLINE_EMAIL), (1, _INLINE_ID)):
        finds = [pattern.search(cells[0][:400]) for _, cells in rows]
        sizes = [len(found[1]) for found in finds if found]
        if pattern is _INLINE_ID and finds[2:] and finds[0] and sizes[1:] and sizes[0] + 1 < min(sizes[1:]):
            # A title, such as Econ 101, has a shorter number than the ids and a shorter name than the students.
            finds[0] = finds[0] if len(rows[0][1][0].split()) > 2 or "(" in finds[0][0] else None
        if pattern is _INLINE_EMAIL or 2 * sum(map(bool, finds)) >= len(rows) + (len(rows) < 4):
            for (_, cells), found in zip(rows, finds, strict=True):
                if found:
                    cells[0], cells[place] = clean(cells[0].replace(found[0], " ", 1)).strip(' -–:,;"'), found[1]
    wanted = [place for place in range(3) if not place or any(cells[place] for _, cells in rows)]
    return [(number, [cells[place] for place in wanted]) for number, cells in rows]


def _cells(text: str, separator: str) -> list[Row] | None:
    """None if a quotation mark is left open, which would make one cell of the lines after it."""
    for strict in (True, False):
        # A last line is added, which an open quotation mark would swallow.
        lines = io.StringIO(text + "\n.", newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        with suppress(csv.Error):
            *rows, last = enumerate(reader, 1)
            if last[1] == ["."] and (strict or reader.line_num == last[0]):
                return _filled(rows)
    return None
