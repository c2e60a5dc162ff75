"""Questions in rows: plain spreadsheets, Kahoot's, Blooket's and Quizizz's."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice

from ..engine.library import Question
from ..engine.marking import numbers_in
from ..sheets.text import Unreadable, clean, quoted
from . import checks
from .checks import Entries, Unusable, checked, places_of, whole_number
from .extras import first_number, with_extras
from .header import Header, header_in, pointed_at, role_of, roles_in, what_is_missing
from .source import Layout, Role, Source

Row = tuple[int, Sequence[str]]  # With its number as a spreadsheet shows it.
ROWS_SEARCHED, SAMPLE_ROWS, MOST_COLUMNS = 1000, 6, 500
_TRUTHS = {"true": True, "t": True, "false": False, "f": False}
_TYPES = {
    "choice": ("choice", "multiplechoice", "multichoice", "multiple", "mcq", "mc", "single", "singlechoice"),
    "several": ("several", "checkbox", "multiselect"),
    "truth": ("truefalse", "trueorfalse", "tf", "boolean"),
    "typed": ("typed", "fillintheblank", "shortanswer"),
    "number": ("number", "numeric", "numerical"),
    "poll": ("poll", "survey"),
    "unmarked": ("openended", "draw", "essay"),
}
_PLACES = re.compile(r"(\W*[a-h0-8]\b)+\W*", re.IGNORECASE)  # Such as "B" or "1, 3".
_KINDS = {spelling: kind for kind, spellings in _TYPES.items() for spelling in spellings}


class NoHeader(Unreadable):
    """The host can point at the columns."""


def entries(rows: Iterable[Row], source: Source, sheet: str = "") -> Entries:
    rest = (row for row in map(_checked_width, rows) if any(map(str.strip, row[1])))
    top = list(islice(rest, ROWS_SEARCHED))
    header, first_row = _header(top, source)
    filled = []
    for number, cells in chain(top, rest):
        row = [*cells, *[""] * (len(header.roles) - len(cells))]
        core = (
            row[column]
            for column, role in enumerate(header.roles)
            if role in ("question", "correct", "choice", "wrong")
        )
        if number >= first_row and any(map(str.strip, core)) and not _repeats_header(header, row):
            filled.append((f"{sheet}row {number}", row))
        if len(filled) > checks.MOST_QUESTIONS:
            raise Unreadable(checks.TOO_MANY)
    if filled and header.numbered and _is_help(header, filled[0][1]):
        source.note(f"{filled.pop(0)[0].capitalize()} holds the template's help, and was passed over.")
    _note_unused(header, [row for _, row in filled], source)
    marking = _Marking(header, filled, source)
    for place, row in filled:
        yield place, partial(_question, header, row, marking, source)


def _checked_width(row: Row) -> Row:
    if len(row[1]) > MOST_COLUMNS and any(row[1][MOST_COLUMNS:]):
        raise Unreadable(f"row {row[0]} has more than {MOST_COLUMNS} columns.")
    return row[0], row[1][:MOST_COLUMNS]


def _header(top: list[Row], source: Source) -> tuple[Header, int]:
    """With the number of the first row that can hold a question."""
    hints = source.hints

    def offer(roles: Sequence[Role], first_row: int) -> None:
        start = max(next((index for index, row in enumerate(top) if row[0] >= first_row), 0) - 1, 0)
        shown = top[start : start + SAMPLE_ROWS]
        width = min(max((len(cells) for _, cells in shown), default=0), 30)
        sample = tuple(
            (number, tuple(clean(cell)[:80] for cell in [*cells, *[""] * width][:width])) for number, cells in shown
        )
        source.layout = source.layout or Layout(tuple(roles), first_row, sample)

    if hints.columns:
        offer(hints.columns, hints.first_row)
        return pointed_at(hints.columns), hints.first_row
    try:
        number, header = next((number, found) for number, cells in top if (found := header_in(number, cells)))
    except (StopIteration, Unreadable) as fault:
        guess = roles_in(top[0][1]) if top else []
        offer(guess if "question" in guess else [], 1 + ("question" in guess))
        raise fault if isinstance(fault, Unreadable) else NoHeader(what_is_missing(top[:20])) from None
    offer(header.roles, number + 1)
    return header, number + 1


def _repeats_header(header: Header, row: Sequence[str]) -> bool:
    return (
        "question" in (text := header.cell(row, "question")[:40].lower())
        and role_of(text) == "question"
        and bool(role_of(header.cell(row, "correct")))
    )


def _kind(header: Header, row: Sequence[str]) -> str:
    return _KINDS.get(re.sub(r"[\W_]", "", header.cell(row, "type").lower()), "")


def _is_help(header: Header, row: Sequence[str]) -> bool:
    return (
        "type" in header.roles
        and not _kind(header, row)
        and not re.fullmatch(r"[\d,.; ]*", header.cell(row, "correct"))
    )


def _note_unused(header: Header, rows: list[list[str]], source: Source) -> None:
    for column, role in enumerate(header.roles):
        unused = not role or (role == "type" and not any(_kind(header, row) for row in rows))
        cells = [cell for row in rows if (cell := row[column].strip())] if unused else []
        if cells != [str(number + 1) for number in range(len(cells))]:  # Those would only number the questions.
            title = clean(header.titles[column]) if header.titles else ""
            source.note(f"The column {quoted(title) if title else column + 1} was not used.")


class _Marking:
    """How a sheet names its right answers: by number, by letter or by text."""

    def __init__(self, header: Header, rows: list[tuple[str, list[str]]], source: Source) -> None:
        self._header, self._first = header, source.hints.counts_from
        if self._first is None:
            self._first = 1 if header.numbered or "wrong" in header.roles else first_number(self._numbers(rows), source)
        alone = (readings for _, row in rows if len(readings := self._readings(row)) == 1)
        self._habits = (
            {"number"}
            if header.numbered or source.hints.counts_from is not None
            else {way for ways in alone for way in ways}
        )

    def places(self, row: Sequence[str]) -> frozenset[int] | None:
        """None if the cell names no choice. Raises Unusable if it could name different ones."""
        readings, mark = self._readings(row), self._header.cell(row, "correct")
        if len(self._habits) == 1:
            readings = {way: places for way, places in readings.items() if way in self._habits} or readings
        if len(meanings := {frozenset(places) for places in readings.values()}) > 1:
            way, other = ("letter", "number") if "letter" in readings else ("number", "letter")
            raise Unusable(f"the correct answer {quoted(mark)} could be a choice's {way} or its text; give its {other}")
        return next(iter(meanings), None)

    def _numbers(self, rows: list[tuple[str, list[str]]]) -> Iterable[tuple[str, int, int]]:
        for place, row in rows:
            mark, choices = self._header.cell(row, "correct"), [row[column].strip() for column in self._header.choices]
            if (numbers := self._split(mark)[1]) and any(choices) and not places_of(mark, choices):
                yield from (
                    (place, number, max(at for at, choice in enumerate(choices, 1) if choice)) for number in numbers
                )

    def _split(self, mark: str) -> tuple[list[str], list[int]]:
        """The parts of a mark, and their numbers if they all are numbers."""
        # With a decimal comma, a spreadsheet takes Kahoot's 1,3 for a number, and saves it as 1.3.
        separators = r"[,;&|\s.]+|\band\b" if self._header.numbered else r"[,;&|\s]+|\band\b"
        mark = clean(mark[:100]).lower()
        parts = [part.strip("().") for part in re.split(separators, mark) if part]
        numbers = [whole_number(part) for part in ([mark] if whole_number(mark) is not None else parts)]
        return parts, [] if None in numbers else [number or 0 for number in numbers]

    def _readings(self, row: Sequence[str]) -> dict[str, set[int]]:
        """The choices that the `correct` cell could mean, by the way it is read."""
        mark, choices = self._header.cell(row, "correct"), [row[column] for column in self._header.choices]
        parts, numbers = self._split(mark)
        text = places_of(mark, choices) or places_of(mark, checks.unlabelled(choices, "abcdefgh"))
        readings = {"text": text, "number": {number - (self._first or 0) for number in numbers}}
        if all(len(part) == 1 and "a" <= part <= "z" for part in parts):
            readings["letter"] = {ord(part) - ord("a") for part in parts}
        present = {place for place, choice in enumerate(choices) if choice.strip()}
        return {way: places for way, places in readings.items() if places and places <= present}


def _question(header: Header, row: Sequence[str], marking: _Marking, source: Source) -> Question:
    if header.titles and any(map(str.strip, row[len(header.roles) :])):
        raise Unusable("it has more cells than the header; put quotes around text that holds a separator")
    if any(map(str.strip, row[len(header.roles) :])):
        source.note(f"The columns after column {len(header.roles)} were not used.")
    extras = header.cell(row, "time"), header.cell(row, "explanation"), header.cell(row, "picture")
    return with_extras(_bare_question(header, row, marking, source), source, *extras)


def _bare_question(header: Header, row: Sequence[str], marking: _Marking, source: Source) -> Question:
    text, mark, points = header.cell(row, "question"), header.cell(row, "correct"), header.cell(row, "points")
    choices, kind, tolerance = (
        [row[column] for column in header.choices],
        _kind(header, row),
        header.cell(row, "tolerance"),
    )
    has_choices, truth = any(map(str.strip, choices)), _TRUTHS.get(clean(mark).lower())
    if kind == "unmarked":
        raise Unusable(f"{quoted(header.cell(row, 'type'))} questions cannot be marked")
    if truth is not None and not has_choices and (kind == "truth" or (kind != "typed" and len(mark.strip()) > 1)):
        return checks.checked_truth(text, truth, points)
    if kind == "number" or (not kind and not has_choices and tolerance.strip()):
        return checks.checked_number(text, mark, tolerance, points)
    choices_forgotten = header.choices and (header.numbered or not mark.strip() or _PLACES.fullmatch(mark))
    if kind == "typed" or not (kind or has_choices or choices_forgotten):
        if (
            not kind
            and any(not role and cell.strip() for role, cell in zip(header.roles, row, strict=False))
            and len(clean(mark)) == 1
        ):
            raise Unusable(f"the answer {quoted(mark)} seems to name a choice, but no column is known to hold choices")
        if not kind and len(numbers_in(mark)) == 1 and "/" not in mark:
            return checks.checked_number(text, mark, "", points)
        return checks.checked_typed(
            text, choices if has_choices and header.numbered else [*mark.split("|"), *choices], points
        )
    if "wrong" in header.roles and kind != "poll":
        return checks.checked_with_wrong(text, mark, choices, points)
    places = None if kind == "poll" else marking.places(row)
    if (bare := checks.unlabelled(choices, "abcdefgh")) != choices:
        source.note("The letters in front of the choices were dropped.")
    if mark.strip() and places is None and kind != "poll":
        checked(
            text, choices, [place for place, choice in enumerate(choices) if choice.strip()]
        )  # A plainer fault is first.
        raise Unusable(f"the correct answer {quoted(mark)} is not the number, letter or text of a choice")
    return checked(
        text, bare, places or (), points, "poll" if kind == "poll" else "several" if kind == "several" else "choice"
    )
