"""Which of a sheet's columns is which: from its header, or as the host has pointed them out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.words import t
from ..sheets.text import Unreadable, clean
from . import one_cell
from .source import Role

_CHOICE = "(?:choice|answer|option)"
_LABEL = re.compile(r"(\d{1,3}|\b[a-j])\b")
_ROLES: dict[Role, re.Pattern[str]] = {
    "question": re.compile(r"questions?(?: text)?"),
    "correct": re.compile(
        rf"(?:correct|right)(?: ?(?:{_CHOICE}s?|ans))?(?: number| letter| text| key| index| ?\d)?|answer (?:key|index)"
    ),
    "wrong": re.compile(rf"(?:incorrect|wrong|distractors?)(?: ?{_CHOICE}s?)?(?: ?\d+| [a-z])?"),
    "choice": re.compile(rf"(?:answer )?{_CHOICE}s?(?: ?#? ?\d+| ?[a-j])?|[a-h]"),
    "points": re.compile(r"points?"),
    "time": re.compile(r"time(?: limit.*| in seconds)?|seconds"),
    "picture": re.compile(r"(?:image|picture)(?: link| url| file)?"),
    "explanation": re.compile(r"(?:answer )?explanation|feedback"),
    "type": re.compile(r"(?:question )?type|kind"),
    "tolerance": re.compile(r"tolerance"),
}


class UnknownColumns(Unreadable):
    """The host can mend it by saying which column is which."""


class Header(NamedTuple):
    roles: tuple[Role, ...]  # By column.
    choices: list[int]  # In order. They hold the wrong answers, if any column's role is `wrong`.
    titles: Sequence[str]
    numbered: bool = False  # Kahoot, Blooket and Quizizz always give the correct answer by its number.
    separator: str = ""  # Between the choices, or the accepted answers, in one cell.
    bars_are_text: bool = False

    def cell(self, row: Sequence[str], role: Role) -> str:
        return row[column] if role in self.roles and (column := self.roles.index(role)) < len(row) else ""

    def marks(self, row: Sequence[str]) -> list[str]:
        return [cell for role, cell in zip(self.roles, row, strict=False) if role == "correct" and cell.strip()]

    def mark(self, row: Sequence[str]) -> str:
        return "; ".join(self.marks(row))

    def choices_in(self, row: Sequence[str]) -> list[str]:
        cells = [row[column] if column < len(row) else "" for column in self.choices]
        if self.separator and len(cells) == 1:
            return [choice.strip() for choice in cells[0].split(self.separator)]
        return one_cell.choices_in(cells[0]) if len(cells) == 1 and "choice" in self.roles else cells

    def widened(self, width: int) -> "Header":
        unused: tuple[Role, ...] = ("",)
        return self._replace(roles=self.roles + unused * (width - len(self.roles)))

    def titled(self, titles: Sequence[str]) -> "Header":
        header = self.widened(len(titles))
        named = {role: clean(cell).lower() for role, cell in zip(header.roles, titles, strict=False)}
        quizizz = (named.get("type"), named.get("time")) == ("question type", "time in seconds")
        numbered = quizizz or ("time" in named and "(s)" in named.get("correct", ""))
        labels = {at: _LABEL.search(titles[at].lower().replace("_", " ")) for at in self.choices if at < len(titles)}
        choices = self.choices
        # "Choice 2" is the second choice, wherever its column was dragged.
        if len(labels) == len(choices) and all(labels.values()):
            choices = sorted(choices, key=lambda column: label[1].zfill(3) if (label := labels[column]) else "")
        return header._replace(titles=titles, choices=choices, numbered=numbered)


def role_of(cell: str) -> Role:
    # Kahoot and Blooket add notes: "Answer 1 - max 75 characters", "Answer 3 (Optional)".
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_|^\s*\d{1,2}[.)] ", " ", cell[:200])  # Also questionText and "3. Question".
    words = re.split(r"\(| [-–—] (?=\w\w)", clean(words).lower())[0]
    words = words.replace("-", " ").strip(" :*?.")
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), "")


def roles_in(cells: Sequence[str]) -> list[Role]:
    roles = [role_of(cell) for cell in cells]
    # Beside "Option A" and "Option B", or by itself, a lone "Answer" is the right one, and no choice.
    lone = [column for column, cell in enumerate(cells) if clean(cell).lower().strip(":") in ("answer", "ans")]
    if len(lone) == 1 and (roles.count("choice") + roles.count("wrong") > 1 or "correct" not in roles):
        roles[lone[0]] = "" if "correct" in roles else "correct"
    if "wrong" in roles:
        roles = ["" if role == "choice" else role for role in roles]
    # A second column of an optional kind is not used, and is reported as that.
    extras = ("time", "picture", "explanation", "type", "tolerance")
    return ["" if role in extras and role in roles[:column] else role for column, role in enumerate(roles)]


def header_in(number: int, cells: Sequence[str], above: Sequence[str] = ()) -> Header | None:
    if not any("question" in cell.lower() for cell in cells) or "question" not in (roles := roles_in(cells)):
        return None
    marks = [clean(cell).lower() for role, cell in zip(roles, cells, strict=True) if role == "correct"]
    if not marks:  # One title, in the row above, may stand over several columns that have none.
        spanning = ""
        for column, cell in enumerate(cells):
            spanning = "" if cell.strip() else "".join(above[column : column + 1]).strip() or spanning
            roles[column] = "correct" if "correct" in spanning.lower().replace("incorrect", "") else roles[column]
    if "correct" not in roles:
        return None
    numbered_apart = len(set(marks)) == len(marks) and all(mark[-1].isdigit() for mark in marks)
    for role in ("question", "points") if numbered_apart else ("question", "correct", "points"):
        if roles.count(role) > 1:
            raise UnknownColumns(
                t('the header in row {number} has more than one "{role}" column.', number=number, role=role)
            )
    return pointed_at(roles).titled(cells)


def pointed_at(roles: Sequence[Role]) -> Header:
    if "question" not in roles or not ("correct" in roles or "type" in roles):
        raise Unreadable(t('the columns must include "question" and "correct".'))
    if {"choice", "wrong"} <= set(roles):
        raise Unreadable(t("the columns can hold choices or wrong answers, but not both."))
    for role in roles:
        if role not in ("choice", "wrong", "correct", "") and roles.count(role) > 1:
            raise Unreadable(t('only one column can hold the "{role}".', role=role))
    return Header(tuple(roles), [column for column, role in enumerate(roles) if role in ("choice", "wrong")], ())


def what_is_missing(rows: Sequence[tuple[int, Sequence[str]]]) -> str:
    """For a sheet in whose first rows no header was found."""
    for number, cells in rows:
        roles = roles_in(cells)
        if ("question" in roles) != ("correct" in roles) and len(set(roles) - {""}) > 1:
            missing = "correct" if "question" in roles else "question"
            return t('the header in row {number} has no "{role}" column.', number=number, role=missing)
    return t('no header row has a "question" column and a "correct" column.')
