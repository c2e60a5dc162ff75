"""Questions in rows: plain spreadsheets, quiz sites' templates, and flash cards.

Every cell that holds anything ends in a question, in a row that is skipped with its reason, or in a note.
"""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice
from statistics import mode

from ..engine.library import Kind, Question
from ..engine.marking import numbers_in
from ..engine.words import capitalised, t, tn
from ..sheets.text import Unreadable, clean, quoted
from . import checks, doubts
from .checks import Entries, Unusable, checked
from .extras import with_extras
from .header import Header, role_of
from .layout import Row, laid_out
from .marks import Marking, Placed
from .source import Role, Source

ROWS_SEARCHED, MOST_COLUMNS = 1000, 500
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
_KINDS = {spelling: kind for kind, spellings in _TYPES.items() for spelling in spellings}


def entries(
    rows: Iterable[Row], source: Source, sheet: str = "", cards: tuple[Role, ...] = (), roomy: bool = False
) -> Entries:
    """`cards` are the columns of flash cards. In `roomy` rows, a surplus cell is no sign of missing quotes."""
    rest = (row for row in map(_checked_width, rows) if any(map(str.strip, row[1])))
    top = list(islice(rest, ROWS_SEARCHED))
    header, header_row = laid_out(top, source, cards)
    header = header._replace(bars_are_text=header.bars_are_text or bool(cards))
    if roomy or (source.hints.columns and not header.titles and not cards):
        header = header.widened(max((len(cells) for _, cells in top), default=0))
    elif cards and top:
        header = header.widened(mode(len(cells) for _, cells in top))
    if header_row and not all(map(role_of, (header.cell(header.titles, "question"), header.mark(header.titles)))):
        place, titles = _within(sheet, t("row {number}", number=header_row)), quoted(_joined(header.titles))
        source.note(capitalised(t("{place} was taken for the header: {text}.", place=place, text=titles)))
    filled: list[Placed] = []
    for number, cells in chain(top, rest):
        place, row = (
            _within(sheet, t("row {number}", number=number)),
            [*cells, *[""] * (len(header.roles) - len(cells))],
        )
        if number == header_row or _repeats_header(header, row):
            continue
        if number >= max(header_row, source.hints.first_row) and _is_question(header, row, bool(cards)):
            filled.append((place, row))
        elif not (number > header_row and _joined(row).isdecimal() and not cards):  # A template numbers its blank rows.
            source.unused(place, _joined(row))
        if len(filled) > checks.MOST_QUESTIONS:
            raise Unreadable(checks.TOO_MANY)
    if filled and header.numbered and _is_help(header, filled[0][1]):
        source.note(capitalised(t("{place} holds the template's help, and was passed over.", place=filled.pop(0)[0])))
    if len(filled) > 1 and _is_total(header, filled):
        source.unused(filled[-1][0], _joined(filled.pop()[1]))
    _note_unused(header, filled, source, sheet)
    marking = Marking(header, filled, source)
    settled = header.numbered or any(_kind(header, row) == "several" for _, row in filled)
    for place, row in filled:
        yield place, partial(_question, header, row, marking, settled, source)


def _within(sheet: str, place: str) -> str:
    return t("sheet {sheet}, {place}", sheet=quoted(sheet), place=place) if sheet else place


def _joined(cells: Sequence[str]) -> str:
    return ", ".join(filter(None, map(str.strip, cells)))


def _checked_width(row: Row) -> Row:
    if len(row[1]) > MOST_COLUMNS and any(row[1][MOST_COLUMNS:]):
        raise Unreadable(t("row {number} has more than {most} columns.", number=row[0], most=MOST_COLUMNS))
    return row[0], row[1][:MOST_COLUMNS]


def _is_question(header: Header, row: Sequence[str], is_card: bool) -> bool:
    parts = [header.cell(row, "question").strip(), header.mark(row).strip()]
    return all(parts) if is_card else any(parts) or any(map(str.strip, header.choices_in(row)))


def _repeats_header(header: Header, row: Sequence[str]) -> bool:
    text = header.cell(row, "question")
    if header.titles and text == header.cell(header.titles, "question"):
        return header.mark(row) == header.mark(header.titles)
    return "question" in text[:40].lower() and role_of(text[:40]) == "question" and bool(role_of(header.mark(row)))


def _kind(header: Header, row: Sequence[str]) -> str:
    return _KINDS.get(re.sub(r"[\W_]", "", header.cell(row, "type").lower()), "")


def _is_help(header: Header, row: Sequence[str]) -> bool:
    return "type" in header.roles and not _kind(header, row) and not re.fullmatch(r"[\d,.; ]*", header.mark(row))


def _is_total(header: Header, rows: list[Placed]) -> bool:
    """Whether the last row sums the others up: it says so, or is a word and a number under choice questions."""
    last = rows[-1][1]
    word = header.cell(last, "question").strip(" :").lower()
    if _kind(header, last) or any(map(str.strip, header.choices_in(last))) or not numbers_in(header.mark(last)):
        return False
    under_choices = all(any(map(str.strip, header.choices_in(row))) for _, row in rows[:-1])
    return word in ("total", "totals", "sum") or (word.isalpha() and under_choices)


def _note_unused(header: Header, rows: list[Placed], source: Source, sheet: str) -> None:
    any_kind = any(_kind(header, row) for _, row in rows)
    for column, role in enumerate(header.roles):
        unused = not role or (role == "type" and not any_kind)
        cells = [cell for _, row in rows if (cell := row[column].strip())] if unused else []
        if cells != [str(number + 1) for number in range(len(cells))]:  # Those would only number the questions.
            title = clean(header.titles[column]) if column < len(header.titles) else ""
            more = tn(
                "{text} and {count} more cell", "{text} and {count} more cells", len(cells) - 1, text=quoted(cells[0])
            )
            place = _within(sheet, t("the column {name}", name=quoted(title) if title else column + 1))
            source.note(
                capitalised(
                    t("{place} was not used: {text}.", place=place, text=more if cells[1:] else quoted(cells[0]))
                )
            )
    for place, row in rows if any_kind else ():
        if header.cell(row, "type").strip() and not _kind(header, row):
            source.unused(t("the type in {place}", place=place), header.cell(row, "type"))


def _question(header: Header, row: Sequence[str], marking: Marking, settled: bool, source: Source) -> Question:
    if surplus := _joined(row[len(header.roles) :]):
        raise Unusable(
            t("it has a cell too many, {text}; put quotes around text that holds a separator", text=quoted(surplus))
        )
    question = _bare_question(header, row, marking, settled, source)
    place = source.place
    idle = {
        t("the tolerance in {place}", place=place): question.kind != "number" and header.cell(row, "tolerance"),
        t("the answer in {place}", place=place): (question.kind == "poll" or _has_answers_as_choices(header, row))
        and header.mark(row),
        t("the score in {place}", place=place): question.kind == "poll" and header.cell(row, "points"),
        t("a choice in {place}", place=place): question.kind == "number" and _joined(header.choices_in(row)),
    }
    for what, text in idle.items():
        if text and text.strip():
            source.unused(what, text)
    extras = header.cell(row, "time"), header.cell(row, "explanation"), header.cell(row, "picture")
    return with_extras(question, source, *extras)


def _has_answers_as_choices(header: Header, row: Sequence[str]) -> bool:
    return header.numbered and _kind(header, row) == "typed" and any(map(str.strip, header.choices_in(row)))


def _bare_question(header: Header, row: Sequence[str], marking: Marking, settled: bool, source: Source) -> Question:
    """With `settled`, the sheet has its own way to ask for all of several choices."""
    text, mark, points = header.cell(row, "question"), header.mark(row), header.cell(row, "points")
    choices, kind, tolerance = header.choices_in(row), _kind(header, row), header.cell(row, "tolerance")
    has_choices, truth = any(map(str.strip, choices)), _TRUTHS.get(clean(mark).lower())
    if kind == "unmarked":
        raise Unusable(t("{text} questions cannot be marked", text=quoted(header.cell(row, "type"))))
    if truth is not None and not has_choices and (kind == "truth" or (kind != "typed" and len(mark.strip()) > 1)):
        return checks.checked_truth(text, truth, points)
    if kind == "number" or (not kind and not has_choices and tolerance.strip()):
        return checks.checked_number(text, mark, tolerance, points)
    forgotten = header.choices and not has_choices and (header.numbered or marking.could_name_choices(mark))
    if kind == "typed" or not (kind or has_choices or forgotten):
        return _typed(header, row, source)
    if "wrong" in header.roles and kind != "poll":
        return checks.checked_with_wrong(text, mark, choices, points)
    places = None if kind == "poll" else marking.places(row)
    if (bare := checks.unlabelled(choices, "abcdefgh")) != choices:
        source.note(t("The letters in front of the choices were dropped."))
    if mark.strip() and places is None and kind != "poll":
        checked(text, choices, [at for at, choice in enumerate(choices) if choice.strip()])  # A plainer fault is first.
        raise Unusable(t("the correct answer {text} is not the number, letter or text of a choice", text=quoted(mark)))
    needs_all = kind == "several" or (len(places or ()) > 1 and not settled and source.needs_all(text))
    asked: Kind = "poll" if kind == "poll" else "several" if needs_all else "choice"
    return checked(text, bare, places or (), points, asked)


def _typed(header: Header, row: Sequence[str], source: Source) -> Question:
    text, mark, points = header.cell(row, "question"), header.mark(row), header.cell(row, "points")
    if _has_answers_as_choices(header, row):
        return checks.checked_typed(text, header.choices_in(row), points)
    if not _kind(header, row):
        unplaced = sum(not role and bool(cell.strip()) for role, cell in zip(header.roles, row, strict=False))
        is_label = len(clean(mark)) == 1 and unplaced > (header.bars_are_text or clean(mark).isdecimal())
        if is_label and not header.choices and source.hints.picks.get(doubts.OTHER_COLUMNS.name) != "unused":
            raise Unusable(
                t("the answer {text} seems to name a choice, but no column is known to hold choices", text=quoted(mark))
            )
        # A space after a comma, or between single digits, makes a list and no number.
        if len(numbers_in(mark)) == 1 and not re.search(r"/|[,.]\s|\d\s+(?!\d{3})\d", mark.strip()):
            return checks.checked_number(text, mark, "", points)
    separator = header.separator
    if not separator and "|" in mark and not header.bars_are_text and source.reading(doubts.BARS) != "keep":
        separator = "|"
    answers = [part for cell in header.marks(row) for part in (cell.split(separator) if separator else [cell])]
    others = header.choices_in(row)
    if "wrong" in header.roles and _joined(others):
        source.unused(t("a wrong answer in {place}", place=source.place), _joined(others))
        others = []
    return checks.checked_typed(text, [*answers, *others], points)
