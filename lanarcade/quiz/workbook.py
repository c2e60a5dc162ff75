"""Questions in an XLSX workbook."""

from ..engine.words import t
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
            yield from sheet.entries(rows, source, name if len(sheets) > 1 else "")
            source.sheet = source.sheet or name
        except NoHeader as fault:
            passed_over[name] = fault, source.layout
            source.layout = layout
    if len(passed_over) == len(sheets):
        if not sheets:
            raise Unreadable(t("it is empty."))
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
            raise (
                NoHeader(t("in the sheet {sheet}, {cause}", sheet=quoted(name), cause=str(first)))
                if len(source.sheets) > 1
                else first
            )
        source.note(t("It holds cards, so each became a question whose answer is typed."))
        yield from sheet.entries(rows, source, cards=CARD)
    for name in passed_over:
        source.note(t("The sheet {text} has no header that is known, and was not read.", text=quoted(name)))


def _chosen(sheets: Sheets, source: Source) -> Sheets:
    """The host gives a sheet's name or its number."""
    if not (wanted := source.hints.sheet):
        return sheets
    known = {str(number): name for number, name in enumerate(sheets, 1)}
    known |= {name.casefold().strip(): name for name in sheets}
    if (chosen := known.get(wanted.casefold().strip())) is None:
        raise Unreadable(
            t(
                "it has no sheet {sheet}. Its sheets are {names}.",
                sheet=quoted(wanted),
                names=", ".join(map(quoted, sheets)),
            )
        )
    for name in sheets:
        if name != chosen:
            source.note(t("The sheet {text} was not used.", text=quoted(name)))
    return {chosen: sheets[chosen]}
