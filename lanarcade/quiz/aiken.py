"""Aiken: a question, `A) choice` lines, then `ANSWER: B`."""

import re
from functools import partial

from ..engine.library import Question
from ..sheets.text import quoted
from .checks import Entries, Unusable, checked

_ANSWER = re.compile(r"\s*(?:correct )?answer\s*:(.*)", re.IGNORECASE)
_CHOICE = re.compile(r"([A-Za-z])(?:\)|\.(?:\s|$))(.*)")


def is_mark(line: str) -> bool:
    return _ANSWER.match(line) is not None


def entries(lines: list[str]) -> Entries:
    block: list[str] = []
    start = 0
    letters: set[str] = set()  # Of the choices so far.
    after_gap = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            after_gap = True
            continue
        letter = found[1].upper() if (found := _CHOICE.match(line)) else ""
        # New text after choices, or after a paragraph with none, such as a title: that had no answer.
        has_choices, is_text = letters >= {"A", "B"}, not letter and not is_mark(line)
        if (has_choices and (is_text or letter == "A")) or (block and is_text and after_gap and not letters):
            yield f"line {start}", partial(_question, block)
            block, letters = [], set()
        if not block:
            start = number
        block.append(line)
        letters.update(letter)
        after_gap = False
        if is_mark(line):
            yield f"line {start}", partial(_question, block)
            block, letters = [], set()
    if block:
        yield f"line {start}", partial(_question, block)


def _question(lines: list[str]) -> Question:
    if not (answer := _ANSWER.match(lines[-1])):
        raise Unusable(f"no ANSWER line follows {quoted(lines[0])}")
    # The last "A", because a question may itself start with one: "A. A. Milne wrote...".
    firsts = [index for index, line in enumerate(lines) if _CHOICE.match(line) and line[0] in "Aa"]
    if not firsts:
        raise Unusable('no choice starts with "A)" or "A."')
    if any(_CHOICE.match(line) for line in lines[1 : firsts[-1]]):
        raise Unusable("the choices are not lettered A, B, C in order")
    choices: list[str] = []
    for line in lines[firsts[-1] : -1]:
        found = _CHOICE.match(line)
        if not found or ord(found[1].upper()) != ord("A") + len(choices):
            raise Unusable("the choices are not lettered A, B, C in order")
        choices.append(found[2])
    letters = [part.strip(" \t\xa0.()") for part in answer[1].upper().split(",")]
    if not all(len(letter) == 1 and 0 <= ord(letter) - ord("A") < len(choices) for letter in letters):
        raise Unusable(f"the answer {quoted(answer[1])} is not the letter of a choice")
    return checked(" ".join(lines[: firsts[-1]]), choices, {ord(letter) - ord("A") for letter in letters})
