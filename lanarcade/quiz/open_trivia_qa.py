"""OpenTriviaQA: `#Q question`, `^ correct text`, then `A choice` lines."""

import re
from functools import partial
from itertools import pairwise

from ..engine.library import Question
from ..engine.words import t
from ..sheets.text import quoted
from .checks import Entries, Unusable, checked, places_of
from .source import Source

ENCODINGS = ("utf-8", "cp1252")  # Its published files mix the two, line by line.


def marks_in(lines: list[str]) -> int:
    return sum(map(_is_mark, lines))


def _is_mark(line: str) -> bool:
    return re.match(r"\s*#Q(\s|$)", line, re.IGNORECASE) is not None


def entries(lines: list[str], source: Source) -> Entries:
    starts = [index for index, line in enumerate(lines) if _is_mark(line)]
    for number, line in enumerate(lines[: starts[0]], 1):
        if line.strip():
            source.unused(t("line {number}", number=number), line)
    for start, end in pairwise([*starts, len(lines)]):
        yield (
            t("line {number}", number=start + 1),
            partial(_question, [line.strip() for line in lines[start:end] if line.strip()]),
        )


def _question(lines: list[str]) -> Question:
    marks = [index for index, line in enumerate(lines) if line.startswith("^")]
    if len(marks) != 1:
        raise Unusable(t("a question needs one ^ line with its correct answer, and this has {found}", found=len(marks)))
    answer = lines[marks[0]][1:]
    choices: list[str] = []
    for line in lines[marks[0] + 1 :]:
        if not (found := re.fullmatch(r"[A-Za-z][.)]?(?:\s(.*))?", line, re.DOTALL)):
            raise Unusable(t("{text} is not a choice, which starts with its letter", text=quoted(line)))
        choices.append(found[1] or "")
    correct = places_of(answer, choices)
    if choices and not correct:
        raise Unusable(t("the correct answer {text} is not among the choices", text=quoted(answer)))
    return checked(" ".join(lines[: marks[0]])[2:], choices, correct)
