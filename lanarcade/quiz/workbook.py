"""Questions in an XLSX workbook."""

from ..sheets.text import Unreadable, quoted
from ..sheets.workbook import read_sheets
from . import sheet
from .checks import Entries


def entries(data: bytes, most_bytes: int) -> Entries:
    sheets = read_sheets(data, most_bytes)
    found = False
    for name, filled in sheets.items():
        rows = iter(filled)
        if header := sheet.find_header(rows):
            found = True
            yield from sheet.entries(header, rows, f"sheet {quoted(name)}, " if len(sheets) > 1 else "")
    if not found:
        raise Unreadable(f"{sheet.NO_HEADER}." if sheets else "it is empty.")
