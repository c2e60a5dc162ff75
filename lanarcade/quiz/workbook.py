"""XLSX workbooks."""

import io
import warnings
import zipfile

import openpyxl

from . import sheet
from .cells import displayed
from .checks import Entries, QuizError, quoted

_MOST_ROWS = 1_048_576  # A spreadsheet's own limit.
_MOST_CELLS = 5_000_000  # Empty ones included: a small file can claim billions.
_Sheets = dict[str, list[tuple[int, list[str]]]]


def entries(data: bytes, most_bytes: int) -> Entries:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions that do not matter here.
            sheets = _sheets(data, most_bytes)
    except QuizError:
        raise
    except Exception:  # The library has no error of its own: damage surfaces as almost any kind.
        raise QuizError("it is a damaged workbook, or a zip file that is not XLSX; save it as XLSX or CSV.") from None
    found = False
    for name, filled in sheets.items():
        rows = iter(filled)
        if header := sheet.find_header(rows):
            found = True
            yield from sheet.entries(header, rows, f"sheet {quoted(name)}, " if len(sheets) > 1 else "")
    if not found:
        raise QuizError(f"{sheet.NO_HEADER}." if sheets else "it is empty.")


def _sheets(data: bytes, most_bytes: int) -> _Sheets:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            raise QuizError(f"it is larger than {most_bytes >> 20} MB once unpacked.")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: _Sheets = {}
    cells = 0
    for page in book.worksheets:
        if page.sheet_state != "visible":
            continue
        page.reset_dimensions()  # Some programs state a size that leaves rows out.
        for number, row in enumerate(page.iter_rows(), 1):
            cells += len(row) + 1
            if number > _MOST_ROWS or cells > _MOST_CELLS:
                raise QuizError(f"sheet {quoted(page.title)} has too many cells by row {number}.")
            texts = ["" if cell.value is None else displayed(cell.value, cell.number_format) for cell in row]
            if any(texts):
                sheets.setdefault(page.title, []).append((number, texts))
    # A note to the right of the table is no surplus cell, as it would be in a CSV file.
    for rows in sheets.values():
        width = max(len(texts) for _, texts in rows)
        if width * len(rows) > _MOST_CELLS:
            raise QuizError("it has too many cells.")
        for _, texts in rows:
            texts.extend([""] * (width - len(texts)))
    return sheets
