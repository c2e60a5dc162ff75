"""Finds a sheet's header and what each column holds, from the titles, the rows below them and the host's word."""

import re
from collections.abc import Sequence

from ..engine.marking import numbers_in
from ..engine.words import t
from ..sheets.text import Unreadable, clean
from . import doubts
from .checks import places_of
from .header import Header, UnknownColumns, header_in, pointed_at, roles_in, what_is_missing
from .header_words import has_title_word, sides_in
from .labels import longest_series, place_of_letter
from .source import Layout, Role, Source

Row = tuple[int, Sequence[str]]  # With its number as a spreadsheet shows it.
SAMPLE_ROWS, SAMPLE_COLUMNS, ROWS_WEIGHED = 6, 30, 50
CARD: tuple[Role, ...] = ("question", "correct")


class NoHeader(UnknownColumns):
    """The host can point at the columns."""


def laid_out(top: list[Row], source: Source, cards: tuple[Role, ...] = ()) -> tuple[Header, int]:
    """With the header's row, or 0. `top` has the first rows that hold anything, and `cards` the columns of cards."""
    try:
        header, number = _header(top, source, cards)
    except Unreadable:
        told = source.hints.header_row
        titles = _row(top, told) if told is not None else top[0][1] if top else ()
        guess = roles_in(titles)
        roles = source.hints.columns or (guess if "question" in guess else ())
        _offer(top, source, roles, told or (top[0][0] if told is None and "question" in guess else 0))
        raise
    _offer(top, source, header.roles, number)
    return _with_separator(header, _below(top, number), source), number


def _header(top: list[Row], source: Source, cards: tuple[Role, ...]) -> tuple[Header, int]:
    hints = source.hints
    if hints.header_row and not _row(top, hints.header_row):
        raise NoHeader(t("row {row} is empty or too far down, so it cannot be the header.", row=hints.header_row))
    if roles := hints.columns or cards:
        header = pointed_at(roles)
        number = _row_of_titles(top, header, source) if hints.header_row is None else hints.header_row
        return header.titled(_row(top, number)), number
    candidates = [at for at, (number, _) in enumerate(top) if hints.header_row in (None, number)]
    for at in candidates:
        number, cells = top[at]
        if found := header_in(number, cells, top[at - 1][1] if at and top[at - 1][0] == number - 1 else ()):
            return _with_choices(found, _below(top, number), source), number
    for number, cells in [top[at] for at in candidates if sum(map(bool, map(str.strip, top[at][1]))) > 1][:1]:
        if sides := sides_in(cells):
            roles = tuple(sides.get(at) or ("" if role in CARD else role) for at, role in enumerate(roles_in(cells)))
            header = pointed_at(roles).titled(cells)._replace(bars_are_text=True)
            return _with_choices(header, _below(top, number), source), number
    raise NoHeader(what_is_missing([top[at] for at in candidates[:20]]))


def _row(top: list[Row], number: int) -> Sequence[str]:
    return next((cells for at, cells in top if at == number), ())


def _below(top: list[Row], number: int) -> list[list[str]]:
    rows = [cells for at, cells in top if at > number][:ROWS_WEIGHED]
    return [list(cells) for cells in rows]


def _row_of_titles(top: list[Row], header: Header, source: Source) -> int:
    """Where it is known what the columns hold, but not whether a row names them."""
    if source.hints.first_row:
        return 0
    for number, cells in top[:20]:
        if {"question", "correct"} <= set(roles_in(cells)) and len(cells) > 2:
            return number
    full = [(number, cells) for number, cells in top if header.cell(cells, "question").strip() and header.mark(cells)]
    if not full:
        return 0
    (number, cells), rest = full[0], [cells for _, cells in full[1:ROWS_WEIGHED]]
    if sides_in(cells) and not (rest and sides_in(rest[0])):
        return number
    if "choice" in header.roles and rest:
        named = [_names_a_choice(header.mark(row), header.choices_in(row)) for row in (cells, *rest)]
        if named[0] or (all(named[1:]) and longest_series(cells)):
            return 0 if named[0] else number
    if "choice" in header.roles and _looks_like_titles(header, cells, rest):
        return number  # As a question it could not be used.
    return number if _looks_like_titles(header, cells, rest) and source.reading(doubts.TOP_ROW) == "header" else 0


def _looks_like_titles(header: Header, cells: Sequence[str], rest: list[Sequence[str]]) -> bool:
    def sides(row: Sequence[str]) -> list[str]:
        return [clean(header.cell(row, "question")), clean(header.mark(row))]

    def shape(text: str) -> tuple[bool, ...]:
        return text[:1].islower(), text.endswith(("?", "؟", "？")), bool(numbers_in(text)), len(text.split()) > 3

    titles = sides(cells)
    if not rest or not all(re.fullmatch(r"[^\W\d][^?؟？!=<>|+]{0,40}", one) and one.count(" ") < 4 for one in titles):
        return False
    unlike = any(all(shape(sides(row)[at]) != shape(titles[at]) for row in rest) for at in (0, 1))
    return (
        unlike
        or any(map(has_title_word, titles))
        or max(map(len, titles)) < 3
        or not any(title[0].islower() for title in titles)
    )


def _names_a_choice(mark: str, choices: Sequence[str]) -> bool:
    first = re.split(r"[,;&|\s]", mark.strip().lower())[0].strip("().")
    place = int(first) - 1 if re.fullmatch("[0-9]", first) else place_of_letter(first)
    return bool(places_of(mark, choices)) or (place is not None and place < len(choices))


def _with_choices(header: Header, rows: list[list[str]], source: Source) -> Header:
    """Columns whose titles are not known hold the choices, if the right answers point into them."""
    if header.choices:
        return header
    rows = [[*row, *[""] * (len(header.roles) - len(row))] for row in rows if header.mark(row)]
    free = [column for column, role in enumerate(header.roles) if not role and any(row[column].strip() for row in rows)]

    def holding_choices(columns: list[int]) -> Header:
        roles = tuple("choice" if column in columns else role for column, role in enumerate(header.roles))
        return header._replace(roles=roles, choices=columns, separator=source.hints.separator)

    def are_named(columns: list[int]) -> bool:
        tried = holding_choices(columns)
        pairs = [(header.mark(row), tried.choices_in(row)) for row in rows]
        return 2 * sum(len(choices) > 1 and _names_a_choice(mark, choices) for mark, choices in pairs) >= len(rows) > 0

    columns = longest_series([title if column in free else "" for column, title in enumerate(header.titles)])
    is_sure = are_named(columns)
    if not is_sure:
        runs: list[list[int]] = []
        for column in free:
            runs += [[]] * (column - 1 not in free)
            runs[-1].append(column)
        columns = max(filter(are_named, [*runs, *([column] for column in free)]), key=len, default=[])
    # Beside "Hint 1" and "Hint 2", the answers 1 and 2 may be just that.
    elif all(header.mark(row).strip().isdecimal() for row in rows) and len(header.titles[columns[0]].strip()) > 1:
        is_sure = False
    if not (is_sure or (are_named(columns) and source.reading(doubts.OTHER_COLUMNS) == "choices")):
        return header
    return holding_choices(columns)


def _with_separator(header: Header, rows: list[list[str]], source: Source) -> Header:
    """One column may hold all of a question's choices, or all its wrong answers."""
    if source.hints.separator or len(header.choices) != 1:
        return header._replace(separator=source.hints.separator)
    filled = [choices for row in rows if any(choices := header.choices_in(row))]
    # One wrong answer is enough for a question, so a separator must be in most of the cells.
    usual = (mark for mark in "\n|;" if 2 * sum(mark in choices[0].strip() for choices in filled) > len(filled))
    separator = next(usual, "") if "wrong" in header.roles else ""
    if separator or any(len(choices) > 1 for choices in filled):
        source.note(t("The choices share one cell, and were split. If that went wrong, choose the separator."))
    return header._replace(separator=separator)


def _offer(top: list[Row], source: Source, roles: Sequence[Role], header_row: int) -> None:
    start = next((at for at, (number, _) in enumerate(top) if number >= header_row), 0)
    shown = top[start : start + SAMPLE_ROWS]
    filled = (at for _, cells in shown for at, cell in enumerate(cells[:SAMPLE_COLUMNS], 1) if cell.strip())
    width = max([*filled, *(at for at, role in enumerate(roles[:SAMPLE_COLUMNS], 1) if role)], default=0)
    sample = tuple((at, tuple(clean(cell)[:80] for cell in [*cells, *[""] * width][:width])) for at, cells in shown)
    rows = tuple((at, clean(" · ".join(filter(str.strip, cells))[:200])[:40]) for at, cells in top[: start + 30])
    source.layout = source.layout or Layout(tuple(roles), header_row, sample, rows)
