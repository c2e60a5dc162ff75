"""The ways in which a file can have two readings. A reader asks `Source.reading` which one the host has picked."""

from typing import NamedTuple


class Doubt(NamedTuple):
    name: str  # Also the flag of `lanarcade quiz` that settles it.
    asks: str
    ways: dict[str, str]  # From the flag's two values to what they mean.


COUNT_FROM = Doubt(
    "count-from",
    "Is the first choice number 1 or number 0?",
    {"1": "The first choice is 1", "0": "The first choice is 0"},
)
SEVERAL = Doubt(
    "several",
    "Where several choices are right, must a student pick them all?",
    {"all": "All of them must be picked", "any": "Any one of them counts"},
)
MARKS = Doubt(
    "answers-are",
    "Does a right answer give a choice's place, or its text?",
    {"places": "It is the choice's number or letter", "texts": "It is what the choice says"},
)
LETTERS = Doubt(
    "letters",
    "Are the answers' letters Cyrillic, or do they stand for the Latin ones that they look like?",
    {"cyrillic": "They run А, Б, В", "latin": "They run A, B, C"},
)
TOP_ROW = Doubt(
    "top-row",
    "Is the top row a header or a question?",
    {"header": "It names the columns", "question": "It is the first question"},
)
OTHER_COLUMNS = Doubt(
    "other-columns",
    "Do the columns whose names are not known hold choices?",
    {"choices": "They are the choices", "unused": "They are not used"},
)
BARS = Doubt(
    "bars",
    "Is a bar (|) part of a typed answer?",
    {"keep": "It is part of the answer", "split": "It stands between answers that all count"},
)
LINE_ABOVE = Doubt(
    "line-above",
    "Is a short line directly above a question a part of it, or a title?",
    {"question": "It is part of the question", "title": "It is a title"},
)
DOUBTS = (COUNT_FROM, SEVERAL, MARKS, LETTERS, TOP_ROW, OTHER_COLUMNS, BARS, LINE_ABOVE)
