"""Which row of a class list holds its headings, and what each column is for."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from .headings import NAMES, is_full_heading_row, is_heading_row, kind_of, names_family_first
from .roster_rows import Row, email_in, is_id
from .students import words_of

Use = Literal["name", "id", "email", "keep", ""]  # What is kept goes back to the school's system with the marks.
_SOMEONE_ELSES = re.compile("parent|guardian|carer|mother|father|contact|tutor|teacher|eltern|lehr|padre|madre", re.I)


def heading_row(rows: Sequence[Row]) -> Row | None:
    """A title such as "Students" may stand above it. A role such as "Student" stands in many rows."""
    top = rows[:40]
    alike = Counter(cell for cells in {tuple(cells) for _, cells in top} for cell in cells if kind_of(cell))
    found = [row for row in top if is_full_heading_row(row[1])] or [
        row for row in top if is_heading_row([cell for cell in row[1] if alike[cell] < 3])
    ]
    return max(found[:3], key=lambda row: sum(map(bool, row[1])) > 1, default=None)


def unknown_start(rows: Sequence[Row]) -> tuple[Row | None, int]:
    """Where no heading is known: the row that seems to hold them, if any, and the first student's row."""
    usual = Counter(sum(map(bool, cells)) for _, cells in rows).most_common(1)[0][0]
    start = 0
    while start < min(len(rows) - 1, 40) and _is_title(rows, start, usual):
        start += 1
    number, cells = rows[start]
    for first, column in zip(cells, columns_of(rows[start + 1 :], len(cells)), strict=True):
        if is_name(first) and mostly(column, lambda cell: re.search(r"[\d@]", cell)):
            return rows[start], number + 1
    return None, number


def _is_title(rows: Sequence[Row], index: int, usual: int) -> bool:
    """`usual` is how many cells most rows fill."""
    filled = [cell for cell in rows[index][1] if cell]
    if len(filled) == 1 and usual > 1:
        return usual > 2 or not is_name(filled[0]) or _gap_after(rows, index)
    apart = index == 0 and len(rows) > 2 and _gap_after(rows, 0) and not _gap_after(rows, 1)
    return apart and not any(email_in(cell) or (is_id(cell) and len(cell) > 4) for cell in filled)


def _gap_after(rows: Sequence[Row], index: int) -> bool:
    return index + 1 < len(rows) and rows[index + 1][0] > rows[index][0] + 1


def uses_of(headings: Sequence[str], body: Sequence[Row]) -> tuple[Use, ...]:
    """No column is a name where that is not clear. Without headings, give a blank one for each column."""
    columns = [[cell for cell in column if cell] for column in columns_of(body, len(headings))]
    kinds = [kind_of(heading) for heading in headings]
    places = range(len(headings))

    def of_kind(*wanted: str) -> list[int]:
        return [place for kind in wanted for place in places if kinds[place] == kind]

    def varies(place: int) -> bool:
        return 10 * len(set(columns[place])) > 7 * len(columns[place]) and 2 * len(columns[place]) >= len(body)

    emails = [place for place in of_kind("email") if columns[place]] + [
        place
        for place in places
        if varies(place) and mostly(columns[place], email_in) and not _SOMEONE_ELSES.search(headings[place])
    ]
    named = [
        place for place in of_kind(*NAMES) if not mostly(columns[place], lambda cell: is_id(cell) or email_in(cell))
    ]
    unknown = [
        place for place in of_kind("") if mostly(columns[place], is_name) and 2 * len(columns[place]) > len(body)
    ]
    names = _by_heading(sorted(named), kinds, columns, unknown) if named else _by_content(unknown, columns)
    if len(headings) == 1 and mostly(columns[0], lambda cell: " " in cell):
        names = [0]
    ids = [
        *of_kind("id"),
        *(place for place in of_kind("number") if not _counts_up(columns[place])),
        *(place for place in of_kind("whole") if mostly(columns[place], is_id)),
        *of_kind("login"),
    ]
    ids = [place for place in ids if columns[place] and not mostly(columns[place], email_in)]
    if not ids and not named:
        ids = [place for place in of_kind("") if varies(place) and mostly(columns[place], _is_bare_id)]
        ids = [place for place in ids if not _counts_up(columns[place])]
        names = [] if ids[1:] else names
    kept = [*of_kind("id", "login", "email", "section"), *(place for place in places if headings[place] == "ID")]
    chosen: tuple[tuple[Use, list[int]], ...] = (
        ("name", names),
        ("id", ids[:1]),
        ("email", emails[:1]),
        ("keep", kept),
    )
    return tuple(next((use for use, among in chosen if place in among), "") for place in places)


def _by_heading(named: list[int], kinds: Sequence[str], columns: list[list[str]], unknown: list[int]) -> list[int]:
    given, middle, family = (
        [place for place in named if kinds[place] == kind] for kind in ("given", "middle", "family")
    )
    general = [place for place in named if kinds[place] in ("whole", "name")][:1]
    parts = given[:1] + middle[:1] + [place for place in family[:2] if place - family[0] < 2]
    if given and family:
        return parts
    if general:
        held = {word for cell in columns[general[0]] for word in words_of(cell)}
        parts = [place for place in parts if not all(held.issuperset(words_of(cell)) for cell in columns[place])]
    names = general + parts
    return [] if len(names) == 1 and _may_be_half(names[0], unknown, columns) else names


def _by_content(wordy: list[int], columns: list[list[str]]) -> list[int]:
    """Names are words that vary. Two columns are one name only if the first is no whole name by itself."""
    names = [place for place in wordy if 2 * len(set(columns[place])) > len(columns[place])]
    if len(names) == 2 and names[1] == names[0] + 1 and not mostly(columns[names[0]], lambda cell: " " in cell):
        return names
    return names if len(names) == 1 and not _may_be_half(names[0], wordy, columns) else []


def _may_be_half(place: int, wordy: list[int], columns: list[list[str]]) -> bool:
    """Single words, beside a column that could hold the rest of each name."""
    beside = (columns[other] for other in (place - 1, place + 1) if other in wordy)
    return mostly(columns[place], is_one_word) and any(mostly(column, lambda cell: cell[1:]) for column in beside)


def name_order(headings: Sequence[str], uses: Sequence[Use]) -> list[int]:
    """The given name comes first, unless the list's language has it last."""
    places = [place for place, use in enumerate(uses) if use == "name"]
    kinds = [kind_of(headings[place]) for place in places]
    if "" in kinds or any(names_family_first(headings[place]) for place in places):
        return places
    ranks = {"given": 0, "middle": 2, "family": 3}
    return sorted(places, key=lambda place: ranks.get(kind_of(headings[place]), 3 if "given" in kinds else 1))


def columns_of(rows: Sequence[Row], width: int) -> list[list[str]]:
    return [[cells[place] for _, cells in rows] for place in range(width)]


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@:=]", cell)


def is_one_word(name: str) -> bool:
    """A whole Chinese, Japanese or Korean name has no space, so it does not count."""
    return " " not in name and name < "\u2e80"


def _is_bare_id(cell: str) -> bool:
    """With no heading to say so, a date, a mark or a form such as 7B is no id."""
    return is_id(cell) and not re.fullmatch(r"\d+[-/.]\d+[-/.]\d+|\d{1,2}[a-zA-Z]?|100|\d+\.\d*[1-9]0?", cell)


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [cell.rstrip(".") for cell in cells if cell[:1].isdigit()]
    return bool(numbers) and numbers == [str(number + 1) for number in range(len(numbers))]
