"""Native JSON and Open Trivia DB's JSON."""

import json
import re
from collections.abc import Sequence
from functools import partial

from ..engine.library import Question
from ..sheets.text import Unreadable, quoted
from .checks import Entries, Unusable, checked, checked_with_wrong, unescaped, whole_number


def found_in(text: str) -> str:
    """The JSON, less any comment lines or Markdown fence but with its line numbers. Empty for other text."""
    text = re.sub(r"^[ \t]*(//|```).*", "", text, flags=re.MULTILINE)
    return text if re.match(r"""\s*(\[\s*([{\["\]\d]|null|$)|\{\s*["'}])""", text) else ""


def entries(text: str) -> Entries:
    items = _items(text)
    # The parser keeps no positions, but in a regular file the nth "question" key is the nth question.
    lines = [
        number
        for number, line in enumerate(text.split("\n"), 1)
        for _ in re.finditer(r'"question"\s*:', line, re.IGNORECASE)
    ]
    left = iter(lines)
    keyed = [isinstance(item, _Fields) and "question" in item for item in items]
    regular = len(lines) == sum(keyed)
    for number, (item, has_key) in enumerate(zip(items, keyed, strict=True), 1):
        line = f" (line {next(left)})" if regular and has_key else ""
        yield f"question {number}{line}", partial(_question, item)


def native(questions: Sequence[Question]) -> str:
    """The questions as a native file."""
    items = []
    for question in questions:
        choices, correct = question.choices, [place + 1 for place in question.correct]
        if _unnumbered(choices) != list(choices):  # Reading takes one set of numbers away.
            choices = tuple(f"{number}. {choice}" for number, choice in enumerate(choices, 1))
        item = {
            "question": question.text,
            "choices": choices,
            "correct": correct if len(correct) > 1 else correct[0],
            "points": question.points,
        }
        items.append(f"  {json.dumps(item, ensure_ascii=False)}")
    return "[\n" + ",\n".join(items) + "\n]\n"


class _Fields(dict[str, object]):
    """A JSON object whose keys ignore letter case, and which remembers a key given twice."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        self.contradicted = ""
        for key, value in pairs:
            if self.setdefault(key.strip().lower(), value) != value:
                self.contradicted = key


def _items(text: str) -> list[object]:
    try:
        # Numbers stay as they were typed, since a choice of 1.50 is not shown as 1.5.
        found = json.loads(text, object_pairs_hook=_Fields, parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(f"the JSON is broken at line {error.lineno}, column {error.colno}: {cause}.") from None
    except RecursionError:
        raise Unreadable("the JSON is nested too deeply.") from None
    if isinstance(found, _Fields):
        if found.contradicted:
            raise Unreadable(f"the JSON gives {quoted(found.contradicted)} twice.")
        found = [found] if "question" in found else found.get("results", found.get("questions"))
    if not isinstance(found, list):
        raise Unreadable('the JSON is neither an array of questions nor an object with "results".')
    return found


def _question(item: object) -> Question:
    if not isinstance(item, _Fields):
        raise Unusable('it is not an object with "question", "choices" and "correct"')
    if item.contradicted:
        raise Unusable(f"{quoted(item.contradicted)} is given twice")
    text = _text(item.get("question"), "question")
    points = _text(item.get("points"), "points")
    if "incorrect_answers" in item:
        right = unescaped(_text(item.get("correct_answer"), "correct_answer"))
        wrong = [unescaped(choice) for choice in _texts(item["incorrect_answers"], "incorrect_answers")]
        return checked_with_wrong(unescaped(text), right, wrong, points)
    choices = _unnumbered(_texts(item.get("choices"), "choices"))
    marked = item.get("correct")
    correct = set()
    for mark in _texts(marked if isinstance(marked, list) else [marked], "correct"):
        if (number := whole_number(mark)) is None:
            raise Unusable(f'"correct" must be the number of a choice, not {quoted(mark) if mark else "missing"}')
        correct.add(number - 1)
    return checked(text, choices, correct, points)


def _text(value: object, key: str) -> str:
    if isinstance(value, str | bool):
        return str(value)
    if value is None:
        return ""
    raise Unusable(f'"{key}" must hold text or a number')


def _texts(value: object, key: str) -> list[str]:
    if not isinstance(value, list):
        raise Unusable(f'"{key}" must be a list')
    return [_text(item, key) for item in value]


def _unnumbered(choices: Sequence[str]) -> list[str]:
    rests = []
    for number, choice in enumerate(choices, 1):
        # A digit straight after the point makes a decimal: 1.5, 2.5 and 3.5 are not numbered.
        found = re.fullmatch(r"\s*(\d)[.)](?!\d)\s*(\S.*)", choice, re.DOTALL)
        if not found or found[1] != str(number):
            return list(choices)
        rests.append(found[2])
    return rests
