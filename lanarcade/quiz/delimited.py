"""CSV and TSV."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from ..sheets.text import Unreadable
from . import sheet
from .checks import Entries
from .header import roles_in
from .source import Source

_SEPARATORS = ",;\t|"
_LONGEST_LINE = 100_000


def by_header(lines: list[str]) -> str | None:
    """The separator that reveals a header row, if any does."""
    for candidate in _SEPARATORS:
        for cells in _first_rows(lines, candidate, sheet.ROWS_SEARCHED):
            if any("question" in cell.lower() for cell in cells) and {"question", "correct"} <= set(
                roles_in(cells[: sheet.MOST_COLUMNS])
            ):
                return candidate
    return None


def by_shape(lines: list[str]) -> str | None:
    """With no header to go by, the separator that most often gives the first rows one width."""

    def evenness(candidate: str) -> tuple[int, int]:
        widths = [len(cells) for cells in _first_rows(lines, candidate, 50) if len(cells) > 1]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    best = max(reversed(_SEPARATORS), key=evenness)
    return best if any(evenness(best)) else None


def entries(lines: list[str], separator: str, source: Source) -> Entries:
    return sheet.entries(_rows(lines, separator), source)


def terms(lines: list[str], source: Source) -> Entries | None:
    """Flash cards: a term, a tab and its definition on every line."""
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) < 2 or any(line.count("\t") != 1 for line in filled):
        return None
    source.note("It has two columns and no header, so each line became a question whose answer is typed.")
    source.hints = replace(source.hints, columns=("question", "correct"))
    return sheet.entries(((number, line.strip().split("\t")) for number, line in enumerate(lines, 1)), source)


def _first_rows(lines: list[str], separator: str, count: int) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        shortened = (f"{line[:_LONGEST_LINE]}\n" for line in lines)
        rows.extend(islice(csv.reader(shortened, delimiter=separator, skipinitialspace=True), count))
    return rows


def _rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if len(longest := max(lines, key=len)) > 10 * _LONGEST_LINE:
        raise Unreadable(f"line {lines.index(longest) + 1} is far too long.")
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in reader:
            own, start = lines[start : reader.line_num], reader.line_num
            if len(own) > 1:  # An open quotation mark swallows the rows below, which must not vanish unreported.
                next(csv.reader((f"{line}\n" for line in own), delimiter=separator, skipinitialspace=True, strict=True))
            yield number, cells
            number += 1
    except csv.Error:
        raise Unreadable(f"row {number} has a quotation mark that is not closed, or a huge cell.") from None
