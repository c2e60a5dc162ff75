"""Questions in an XLSX workbook."""

from ..sheets.text import Unreadable, quoted
from ..sheets.workbook import read_sheets
from . import sheet
from .checks import Entries
from .source import Layout, Source


def entries(data: bytes, most_bytes: int, source: Source) -> Entries:
    sheets = read_sheets(data, most_bytes, source.note)
    passed_over: dict[str, tuple[Unreadable, Layout | None]] = {}
    for name, rows in sheets.items():
        layout = source.layout
        try:
            yield from sheet.entries(rows, source, f"sheet {quoted(name)}, " if len(sheets) > 1 else "")
        except sheet.NoHeader as fault:
            passed_over[name] = fault, source.layout
            source.layout = layout
    if len(passed_over) == len(sheets):
        first, source.layout = next(iter(passed_over.values()), (Unreadable("it is empty."), None))
        raise first
    for name in passed_over:
        source.note(f"The sheet {quoted(name)} has no header that is known, and was not read.")
