"""CSV and TSV."""

import csv
import itertools
from collections.abc import Iterator
from contextlib import suppress

from ..sheets.text import Unreadable
from . import sheet
from .checks import Entries

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 1000


def separator(lines: list[str]) -> str | None:
    """The one that reveals a header row, if any does."""
    for candidate in _SEPARATORS:
        with suppress(csv.Error):
            rows = csv.reader((f"{line}\n" for line in lines), delimiter=candidate, skipinitialspace=True)
            if sheet.find_header(itertools.islice(enumerate(rows, 1), _ROWS_SEARCHED)):
                return candidate
    return None


def entries(lines: list[str], separator: str) -> Entries:
    rows = _rows(lines, separator)
    if header := sheet.find_header(rows):
        yield from sheet.entries(header, rows)


def _rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in reader:
            own, start = lines[start : reader.line_num], reader.line_num
            if len(own) > 1:  # An open quotation mark swallows the rows below, which must not vanish unreported.
                next(csv.reader(own, delimiter=separator, skipinitialspace=True, strict=True))
            yield number, cells
            number += 1
    except csv.Error:
        raise Unreadable(f"row {number} has a quotation mark that is not closed, or a huge cell.") from None
