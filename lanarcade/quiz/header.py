"""Which of a sheet's columns is which: from its header, or as the host has pointed them out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..sheets.text import Unreadable, clean
from .source import Role

POINT_AT_THEM = (
    "Point at the columns on the host's page, "
    "or name them: lanarcade quiz FILE --columns question,choice,choice,correct"
)
_CHOICE = "(?:choice|answer|option)"
_ROLES: dict[Role, re.Pattern[str]] = {
    "question": re.compile(r"questions?(?: text)?"),
    "correct": re.compile(rf"(?:correct|right)(?: ?{_CHOICE}s?)?(?: number| letter| text| key)?|answer key"),
    "wrong": re.compile(rf"(?:incorrect|wrong)(?: ?{_CHOICE}s?)?(?: ?\d+| [a-z])?"),
    "choice": re.compile(rf"(?:answer )?{_CHOICE}s?(?: ?#? ?\d+| ?[a-j])?|[a-h]"),
    "points": re.compile(r"points?"),
    "time": re.compile(r"time(?: limit.*| in seconds)?|seconds"),
    "picture": re.compile(r"(?:image|picture)(?: link| url| file)?"),
    "explanation": re.compile(r"(?:answer )?explanation|feedback"),
    "type": re.compile(r"(?:question )?type|kind"),
    "tolerance": re.compile(r"tolerance"),
}


class Header(NamedTuple):
    roles: tuple[Role, ...]  # By column.
    choices: list[int]  # In order. They hold the wrong answers, if any column's role is `wrong`.
    titles: Sequence[str]
    numbered: bool = False  # Kahoot, Blooket and Quizizz always give the correct answer by its number.

    def cell(self, row: Sequence[str], role: Role) -> str:
        return row[self.roles.index(role)] if role in self.roles else ""


def role_of(cell: str) -> Role:
    # Kahoot and Blooket add notes: "Answer 1 - max 75 characters", "Answer 3 (Optional)".
    words = re.split(r"\(| [-–—] (?=\w\w)", clean(cell[:200].replace("_", " ")).lower())[0]
    words = words.replace("-", " ").strip(" :*?.")
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), "")


def roles_in(cells: Sequence[str]) -> list[Role]:
    roles = [role_of(cell) for cell in cells]
    # Beside "Option A" and "Option B", or by itself, a lone "Answer" is the right one, and no choice.
    lone = [column for column, cell in enumerate(cells) if clean(cell).lower() == "answer"]
    if len(lone) == 1 and (roles.count("choice") + roles.count("wrong") > 1 or "correct" not in roles):
        roles[lone[0]] = "" if "correct" in roles else "correct"
    if "wrong" in roles:
        roles = ["" if role == "choice" else role for role in roles]
    # A second column of an optional kind is not used, and is reported as that.
    extras = ("time", "picture", "explanation", "type", "tolerance")
    return ["" if role in extras and role in roles[:column] else role for column, role in enumerate(roles)]


def header_in(number: int, cells: Sequence[str]) -> Header | None:
    if not any("question" in cell.lower() for cell in cells) or not {"question", "correct"} <= set(
        roles := roles_in(cells)
    ):
        return None
    for role in ("question", "correct", "points"):
        if roles.count(role) > 1:
            raise Unreadable(f'the header in row {number} has more than one "{role}" column. {POINT_AT_THEM}')
    choices = [column for column, role in enumerate(roles) if role in ("choice", "wrong")]
    labels = {column: re.search(r"(\d{1,3}|\b[a-j])\b", cells[column].lower().replace("_", " ")) for column in choices}
    if all(labels.values()):  # "Choice 2" is the second choice, wherever its column was dragged.
        choices = sorted(choices, key=lambda column: label[1].zfill(3) if (label := labels[column]) else "")
    titles = {role: clean(cell).lower() for role, cell in zip(roles, cells, strict=True)}
    quizizz = (titles.get("type"), titles.get("time")) == ("question type", "time in seconds")
    return Header(tuple(roles), choices, cells, quizizz or ("time" in roles and "(s)" in titles["correct"]))


def pointed_at(roles: Sequence[Role]) -> Header:
    if "question" not in roles or not ("correct" in roles or "type" in roles):
        raise Unreadable('the columns must include "question" and "correct".')
    if {"choice", "wrong"} <= set(roles) or any(roles.count(role) > 1 for role in set(roles) - {"choice", "wrong", ""}):
        raise Unreadable('only "choice" or "wrong" can be given to several columns, and not both.')
    return Header(tuple(roles), [column for column, role in enumerate(roles) if role in ("choice", "wrong")], ())


def what_is_missing(rows: Sequence[tuple[int, Sequence[str]]]) -> str:
    """For a sheet in whose first rows no header was found."""
    for number, cells in rows:
        roles = roles_in(cells)
        if ("question" in roles) != ("correct" in roles) and len(set(roles) - {""}) > 1:
            missing = "correct" if "question" in roles else "question"
            return f'the header in row {number} has no "{missing}" column. {POINT_AT_THEM}'
    return f'no header row has a "question" column and a "correct" column. {POINT_AT_THEM}'
