"""The ways in which a file can have two readings. A reader asks `Source.reading` which one the host has picked."""

from typing import NamedTuple

from ..engine.words import t


class Doubt(NamedTuple):
    name: str  # Also the flag of `lanarcade quiz` that settles it.
    asks: str
    ways: dict[str, str]  # From the flag's two values to what they mean.


COUNT_FROM = Doubt(
    "count-from",
    t("Is the first choice number 1 or number 0?"),
    {"1": t("The first choice is 1"), "0": t("The first choice is 0")},
)
SEVERAL = Doubt(
    "several",
    t("Where several choices are right, must a student pick them all?"),
    {"all": t("All of them must be picked"), "any": t("Any one of them counts")},
)
MARKS = Doubt(
    "answers-are",
    t("Does a right answer give a choice's place, or its text?"),
    {"places": t("It is the choice's number or letter"), "texts": t("It is what the choice says")},
)
LETTERS = Doubt(
    "letters",
    t("Are the answers' letters Cyrillic, or do they stand for the Latin ones that they look like?"),
    {"cyrillic": t("They run А, Б, В"), "latin": t("They run A, B, C")},
)
TOP_ROW = Doubt(
    "top-row",
    t("Is the top row a header or a question?"),
    {"header": t("It names the columns"), "question": t("It is the first question")},
)
OTHER_COLUMNS = Doubt(
    "other-columns",
    t("Do the columns whose names are not known hold choices?"),
    {"choices": t("They are the choices"), "unused": t("They are not used")},
)
BARS = Doubt(
    "bars",
    t("Is a bar (|) part of a typed answer?"),
    {"keep": t("It is part of the answer"), "split": t("It stands between answers that all count")},
)
LINE_ABOVE = Doubt(
    "line-above",
    t("Is a short line directly above a question a part of it, or a title?"),
    {"question": t("It is part of the question"), "title": t("It is a title")},
)
DOUBTS = (COUNT_FROM, SEVERAL, MARKS, LETTERS, TOP_ROW, OTHER_COLUMNS, BARS, LINE_ABOVE)
