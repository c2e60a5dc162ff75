"""Aiken: a question, `A) choice` lines, then `ANSWER: B`. A star on the right choice will do in place of that line."""

import re
from functools import partial

from ..engine.library import Question
from ..sheets.text import quoted
from .checks import Entries, Unusable, checked, joined, places_of
from .source import Source

_ANSWER = re.compile(r"\s*(?:correct )?answer\s*:(.*)", re.IGNORECASE)
_CHOICE = re.compile(r"\s*(\*\s*)?([A-Za-z])(?:\)|\.(?:\s|$))(.*)")
_NUMBER = re.compile(r"\s*(?:Q|Question )?\d{1,4}[.):]\s+(?=\S)", re.IGNORECASE)


def is_mark(line: str) -> bool:
    return _ANSWER.match(line) is not None or bool((found := _CHOICE.match(line)) and found[1])


def entries(lines: list[str], source: Source) -> Entries:
    blocks: list[tuple[int, list[str]]] = []
    letters: set[str] = set()  # Of the choices so far.
    after_gap, closed, fenced = False, True, False
    for number, line in enumerate(map(str.rstrip, lines), 1):
        if not line and not fenced:
            after_gap = True
            continue
        letter = found[2].upper() if not fenced and (found := _CHOICE.match(line)) else ""
        is_answer = _ANSWER.match(line) is not None
        # New text after choices, or after a paragraph with none, such as a title: that had no answer.
        has_choices, is_text = letters >= {"A", "B"}, not letter and not is_answer
        is_code = line.lstrip().startswith("```")
        if (
            closed
            or (has_choices and (is_text or letter == "A"))
            or (is_text and after_gap and not (letters or is_code))
        ):
            blocks.append((number, []))
            letters = set()
        blocks[-1][1].append(line)
        letters.update(letter)
        after_gap, closed, fenced = False, is_answer, fenced != is_code and not is_answer
    # "1. " starts a question only where it starts most of them. By itself it may be a date.
    numbered = 2 * sum(bool(_NUMBER.match(block[0])) for _, block in blocks) > len(blocks)
    for start, (first, *rest) in blocks:
        found = _NUMBER.match(first) if numbered else None
        yield f"line {start}", partial(_question, [first[found.end() :] if found else first, *rest])


def _question(lines: list[str]) -> Question:
    answer = _ANSWER.match(lines[-1])
    lines = lines[:-1] if answer else lines
    found = [_CHOICE.match(line) for line in lines]
    if not (answer or any(one and one[1] for one in found)):
        raise Unusable(f"no ANSWER line follows {quoted(lines[0])}")
    # The last "A", because a question may itself start with one: "A. A. Milne wrote...".
    firsts = [index for index, one in enumerate(found) if one and one[2] in "Aa"]
    if not firsts:
        raise Unusable('no choice starts with "A)" or "A."')
    own = [one for one in found[firsts[-1] :] if one]
    in_order = "".join(one[2].upper() for one in own) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(found) - firsts[-1]]
    if not in_order or (any(found[1 : firsts[-1]]) and not any("```" in line for line in lines)):
        raise Unusable("the choices are not lettered A, B, C in order")
    choices, starred = [one[3] for one in own], {place for place, one in enumerate(own) if one[1]}
    correct = _named(answer[1], choices) if answer else starred
    if len(starred) == len(own) and not answer:
        raise Unusable("every choice has a star, so none is marked as correct")
    if 0 < len(starred) < len(own) and starred != correct:
        raise Unusable("the star and the ANSWER line mark different choices")
    return checked(joined(lines[: firsts[-1]]), choices, correct)


def _named(answer: str, choices: list[str]) -> set[int]:
    """By letters, by a letter with its text, or by the text alone."""
    letters = [part.strip(" \t\xa0.()") for part in answer.upper().split(",")]
    if all(len(letter) == 1 and 0 <= ord(letter) - ord("A") < len(choices) for letter in letters):
        return {ord(letter) - ord("A") for letter in letters}
    both = _CHOICE.match(answer)
    if both and (place := ord(both[2].upper()) - ord("A")) in places_of(both[3], choices):
        return {place}
    if places := places_of(answer, choices):
        return places
    raise Unusable(f"the answer {quoted(answer)} is not the letter of a choice, or does not agree with it")
