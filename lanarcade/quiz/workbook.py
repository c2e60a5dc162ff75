"""Questions in an XLSX workbook."""

from ..sheets.text import Unreadable, quoted
from ..sheets.workbook import Sheets, read_sheets
from . import sheet
from .checks import Entries
from .layout import CARD, NoHeader
from .source import Layout, Source


def entries(data: bytes, most_bytes: int, source: Source) -> Entries:
    source.sheets = source.sheets or read_sheets(data, most_bytes, source.note)
    sheets = _chosen(source.sheets, source)
    passed_over: dict[str, tuple[Unreadable, Layout | None]] = {}
    for name, rows in sheets.items():
        layout = source.layout
        try:
            yield from sheet.entries(rows, source, f"sheet {quoted(name)}, " if len(sheets) > 1 else "")
            source.sheet = source.sheet or name
        except NoHeader as fault:
            passed_over[name] = fault, source.layout
            source.layout = layout
    if len(passed_over) == len(sheets):
        if not sheets:
            raise Unreadable("it is empty.")
        # A cover sheet holds less than the questions do.
        name = max(sheets, key=lambda name: sum(bool(cell) for _, cells in sheets[name] for cell in cells))
        source.sheet, rows = name, sheets[name]
        first, layout = passed_over.pop(name)
        if (
            len(rows) < 2
            or any(any(cells[2:]) for _, cells in rows)
            or not any(all(cells[:2]) and cells[1:] for _, cells in rows)
        ):
            source.layout = layout
            raise NoHeader(f"in the sheet {quoted(name)}, {first}") if len(source.sheets) > 1 else first
        source.note("It holds cards, so each became a question whose answer is typed.")
        yield from sheet.entries(rows, source, cards=CARD)
    for name in passed_over:
        source.note(f"The sheet {quoted(name)} has no header that is known, and was not read.")


def _chosen(sheets: Sheets, source: Source) -> Sheets:
    """The host gives a sheet's name or its number."""
    if not (wanted := source.hints.sheet):
        return sheets
    known = {str(number): name for number, name in enumerate(sheets, 1)}
    known |= {name.casefold().strip(): name for name in sheets}
    if (chosen := known.get(wanted.casefold().strip())) is None:
        raise Unreadable(f"it has no sheet {quoted(wanted)}. Its sheets are {', '.join(map(quoted, sheets))}.")
    for name in sheets:
        if name != chosen:
            source.note(f"The sheet {quoted(name)} was not used.")
    return {chosen: sheets[chosen]}
