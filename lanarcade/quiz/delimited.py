"""CSV and TSV."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from ..engine.words import t
from ..sheets.text import Unreadable
from . import cards, sheet
from .checks import Entries
from .header import header_in, role_of
from .header_words import sides_in
from .layout import CARD
from .source import Source

_SEPARATORS = ",;\t|"
_LONGEST_LINE = 100_000


def by_header(lines: list[str]) -> str | None:
    """The separator that reveals a header row, if any does."""
    for candidate in _SEPARATORS:
        rows = [cells[: sheet.MOST_COLUMNS] for cells in _first_rows(lines, candidate, sheet.ROWS_SEARCHED)]
        for above, cells in pairwise([[], *rows]):
            try:
                if header_in(0, cells, above):
                    return candidate
            except Unreadable:  # It is a header, with a fault that reading it will name.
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


def as_told(lines: list[str], source: Source) -> Entries | None:
    """For a file that says it holds cards, or whose header or columns the host has pointed at."""
    if cards.is_anki(lines):
        return cards.entries(lines, by_shape([line for line in lines if line[:1] != "#"]) or "\t", source)
    if not source.hints.columns and source.hints.header_row is None:
        return None
    if separator := by_header(lines):
        return entries(lines, separator, source)
    return without_header(lines, source) or entries(lines, ",", source)


def without_header(lines: list[str], source: Source) -> Entries | None:
    """Cards, or else a sheet whose titles are not the usual ones."""
    shape, between = by_shape(lines), cards.separator_in(lines)
    rows = [cells for cells in _first_rows(lines, shape, 50) if cells] if shape else []
    # A sheet's cells may each hold one comma or dash, but a tab is never part of the text.
    if between not in ("\t", shape) and shape != "," and len(set(map(len, rows))) == 1 and len(rows[0]) > 2:
        between = None
    if roles := source.hints.columns:
        between = (between if len(roles) < 3 else None) or shape if set(roles) <= {*CARD, ""} else None
    elif rows and len(rows[0]) == 3 and sides_in(rows[0]) == dict(enumerate(CARD)) and not role_of(rows[0][2]):
        between = shape  # The third column has tags, or an example.
    if between:
        return cards.entries(lines, between, source)
    return entries(lines, shape, source) if shape else None


def _first_rows(lines: list[str], separator: str, count: int) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        shortened = (f"{line[:_LONGEST_LINE]}\n" for line in lines)
        rows.extend(islice(csv.reader(shortened, delimiter=separator, skipinitialspace=True), count))
    return rows


def _rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if len(longest := max(lines, key=len)) > 10 * _LONGEST_LINE:
        raise Unreadable(t("line {number} is far too long.", number=lines.index(longest) + 1))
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
        raise Unreadable(
            t("row {number} has a quotation mark that is not closed, or a huge cell.", number=number)
        ) from None
