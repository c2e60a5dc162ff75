"""Questions in rows under a header: plain spreadsheets, Kahoot's and Blooket's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..engine.library import Question
from ..sheets.text import Unreadable, clean, quoted
from .checks import Entries, Unusable, checked, checked_with_wrong, places_of, whole_number

Rows = Iterable[tuple[int, Sequence[str]]]  # Each with its number as a spreadsheet shows it.
NO_HEADER = 'no header row has a "question" column, "choice" columns and a "correct" column'

_CHOICE = "(?:choice|answer|option)"
_ROLES = {
    "question": re.compile(r"questions?(?: text)?"),
    "correct": re.compile(rf"(?:correct|right)(?: ?{_CHOICE}s?)?(?: number| letter| text)?|answer key"),
    "wrong": re.compile(rf"(?:incorrect|wrong)(?: ?{_CHOICE}s?)?(?: ?\d+| [a-z])?"),
    "choice": re.compile(rf"(?:answer )?{_CHOICE}s?(?: ?#? ?\d+| ?[a-j])?|[a-h]"),
    "points": re.compile(r"points?"),
    "time": re.compile(r"time limit.*"),
}


class Header(NamedTuple):
    question: int
    choices: list[int]
    correct: int
    points: int | None
    wrong_only: bool  # The choice columns hold the wrong answers, and `correct` the right one.
    numbered: bool  # Kahoot and Blooket always give the correct answer by its number.
    width: int


def find_header(rows: Iterator[tuple[int, Sequence[str]]]) -> Header | None:
    """Takes rows up to and including the header."""
    for number, cells in rows:
        if any("question" in cell.lower() for cell in cells) and (header := _header(number, cells)):
            return header
    return None


def entries(header: Header, rows: Rows, sheet: str = "") -> Entries:
    filled = []
    for number, cells in rows:
        row = [*map(clean, cells), *[""] * (header.width - len(cells))]
        has_content = any(row[column] for column in (header.question, header.correct, *header.choices))
        if has_content and not _repeats_header(header, row):
            filled.append((number, row))
    habits = {"number"} if header.numbered else _habits(header, [row for _, row in filled])
    for number, row in filled:
        yield f"{sheet}row {number}", partial(_question, header, row, habits)


def _repeats_header(header: Header, row: Sequence[str]) -> bool:
    return _role(row[header.correct]) == "correct" and _role(row[header.question]) == "question"


def _role(cell: str) -> str:
    # Kahoot and Blooket add notes: "Answer 1 - max 75 characters", "Answer 3 (Optional)".
    words = re.split(r"\(| [-–—] (?=\w\w)", clean(cell[:200].replace("_", " ")).lower())[0]
    words = words.replace("-", " ").strip(" :*?.")
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), "")


def _header(number: int, cells: Sequence[str]) -> Header | None:
    columns: dict[str, list[int]] = {role: [] for role in [*_ROLES, ""]}
    for column, cell in enumerate(cells):
        columns[_role(cell)].append(column)
    choices = columns["wrong"] or columns["choice"]
    # Beside "Option A" and "Option B", a lone "Answer" is the right one, and no choice.
    lone = [column for column in columns["choice"] if clean(cells[column]).lower() == "answer"]
    if len(lone) == 1 and len(choices) > 1:
        choices = [column for column in choices if column not in lone]
        columns["correct"] = columns["correct"] or lone
    if not (columns["question"] and choices and columns["correct"]):
        return None
    for role in ("question", "correct", "points"):
        if len(columns[role]) > 1:
            raise Unreadable(f'the header in row {number} has more than one "{role}" column.')
    labels = {column: re.search(r"(\d{1,3}|\b[a-j])\b", cells[column].lower().replace("_", " ")) for column in choices}
    if all(labels.values()):  # "Choice 2" is the second choice, wherever its column was dragged.
        choices = sorted(choices, key=lambda column: label[1].zfill(3) if (label := labels[column]) else "")
    numbered = bool(columns["time"]) and "(s)" in cells[columns["correct"][0]].lower()
    points = next(iter(columns["points"]), None)
    wrong_only = bool(columns["wrong"])
    return Header(columns["question"][0], choices, columns["correct"][0], points, wrong_only, numbered, len(cells))


def _readings(header: Header, row: Sequence[str]) -> dict[str, set[int]]:
    """The choices that the `correct` cell could mean, by the way it is read."""
    mark, choices = row[header.correct], [row[column] for column in header.choices]
    # With a decimal comma, a spreadsheet takes Kahoot's 1,3 for a number, and saves it as 1.3.
    separators = r"[,;&|\s.]+|\band\b" if header.numbered else r"[,;&|\s]+|\band\b"
    parts = [part.strip("().") for part in re.split(separators, mark[:100].lower()) if part]
    numbers = [whole_number(part) for part in ([mark] if whole_number(mark) else parts)]
    readings = {"text": places_of(mark, choices)}
    if None not in numbers:
        readings["number"] = {(number or 0) - 1 for number in numbers}
    if all(len(part) == 1 and "a" <= part <= "z" for part in parts):
        readings["letter"] = {ord(part) - ord("a") for part in parts}
    present = {place for place, choice in enumerate(choices) if choice}
    return {way: places for way, places in readings.items() if places and places <= present}


def _habits(header: Header, rows: Sequence[Sequence[str]]) -> set[str]:
    """The ways of naming the right answer that the sheet uses in rows where only one way fits."""
    return {way for row in rows if len(readings := _readings(header, row)) == 1 for way in readings}


def _question(header: Header, row: Sequence[str], habits: set[str]) -> Question:
    text, mark, choices = row[header.question], row[header.correct], [row[column] for column in header.choices]
    points = "" if header.points is None else row[header.points]
    if any(row[header.width :]):
        raise Unusable("it has more cells than the header; put quotes around text that holds a separator")
    if header.wrong_only:
        return checked_with_wrong(text, mark, choices, points)
    readings = _readings(header, row)
    if header.numbered or len(habits) == 1:
        readings = {way: places for way, places in readings.items() if way in habits} or readings
    meanings = {frozenset(places) for places in readings.values()}
    if len(meanings) > 1:
        way = "letter" if "letter" in readings else "number"
        other = "number" if way == "letter" else "letter"
        raise Unusable(f"the correct answer {quoted(mark)} could be a choice's {way} or its text; give its {other}")
    if mark and not meanings:
        checked(text, choices, [place for place, choice in enumerate(choices) if choice])  # A plainer fault is first.
        raise Unusable(f"the correct answer {quoted(mark)} is not the number, letter or text of a choice")
    return checked(text, choices, next(iter(meanings), ()), points)
