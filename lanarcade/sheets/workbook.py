"""Reading an XLSX workbook's cells as text."""

import warnings
from collections.abc import Callable

from ..engine.words import t
from .cells import displayed
from .excel import openpyxl
from .text import Unreadable, quoted
from .workbook_parts import prepared

_MOST_ROWS = 1_048_576  # A spreadsheet's own limit.
_MOST_CELLS = 5_000_000  # Empty ones included: a small file can claim billions.
Sheets = dict[str, list[tuple[int, list[str]]]]


def read_sheets(data: bytes, most_bytes: int, note: Callable[[str], object]) -> Sheets:
    """By name, each visible sheet's rows that hold anything, with their numbers."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions that do not matter here.
            return _sheets(data, most_bytes, note)
    except Unreadable:
        raise
    except Exception:  # The library has no error of its own: damage surfaces as almost any kind.
        raise Unreadable(
            t("it is a damaged workbook, or a zip file that is not XLSX; save it as XLSX or CSV.")
        ) from None


def _sheets(data: bytes, most_bytes: int, note: Callable[[str], object]) -> Sheets:
    file, has_pictures = prepared(data, most_bytes)
    if has_pictures:
        note(t("The pictures inside the workbook were not read."))
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    sheets: Sheets = {}
    cells = 0
    for page in book.worksheets:
        if page.sheet_state != "visible":
            note(t("The hidden sheet {text} was not read.", text=quoted(page.title)))
            continue
        page.reset_dimensions()  # Some programs state a size that leaves rows out.
        for number, row in enumerate(page.iter_rows(), 1):
            cells += len(row) + 1
            if number > _MOST_ROWS or cells > _MOST_CELLS:
                raise Unreadable(
                    t("sheet {text} has too many cells by row {number}.", text=quoted(page.title), number=number)
                )
            texts = ["" if cell.value is None else displayed(cell.value, cell.number_format) for cell in row]
            if any(texts):
                sheets.setdefault(page.title, []).append((number, texts))
    # A note to the right of the table is no surplus cell, as it would be in a CSV file.
    for rows in sheets.values():
        width = max(len(texts) for _, texts in rows)
        if width * len(rows) > _MOST_CELLS:
            raise Unreadable(t("it has too many cells."))
        for _, texts in rows:
            texts.extend([""] * (width - len(texts)))
    return sheets
