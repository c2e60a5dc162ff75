"""Writing rows as CSV or XLSX, so that a spreadsheet takes every text as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ..engine.text import printable, xml_safe
from .plain_text import as_text


class Identifier(str):
    """Text that other programs must match exactly. In CSV it stays bare where a spreadsheet would not alter it."""


def write_csv(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    text.detach()


def would_run(text: str) -> bool:
    """Whether a spreadsheet could find a formula in it. Some start a new cell at a semicolon or a control character."""
    return printable(text) != text or bool(re.search(r'(?:^|;)[\s"]*[=+\-@]', unicodedata.normalize("NFKC", text)))


def csv_for_import(rows: Iterable[Sequence[object]], quote_all: bool = False) -> bytes:
    """For another program, which must find 007 as it is. Only text that a spreadsheet would run is altered."""
    file = io.StringIO(newline="")
    csv.writer(file, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(
        [as_text(cell) if isinstance(cell, str) and cell != "-" and would_run(cell) else cell for cell in row]
        for row in rows
    )
    # A byte order mark could spoil the first heading for a strict importer, so it is there only when it is needed.
    return file.getvalue().encode("ascii" if file.getvalue().isascii() else "utf-8-sig")


def write_xlsx(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    from .excel import openpyxl  # It takes longer to import than the rest of the arcade.

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("LAN Arcade")
    sheet.freeze_panes = "A2"
    for letter in "ABC":
        sheet.column_dimensions[letter].width = 20

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return int(value) if isinstance(value, bool) else value
        made = openpyxl.cell.WriteOnlyCell(sheet, xml_safe(" ".join(value.split())))
        made.data_type = "s"  # Or one that starts with = would be a formula.
        return made if value else None

    for row in rows:
        sheet.append([cell(value) for value in row])
    book.save(file)


def _csv_cell(value: object) -> object:
    if isinstance(value, Identifier) and re.fullmatch("[1-9][0-9]{0,10}", value):
        return value
    return as_text(value) if isinstance(value, str) else int(value) if isinstance(value, bool) else value
