"""Writes and checks a language's file of questions. `lanarcade/quiz/translated.py` describes the format."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

from lanarcade.engine.library import Question
from lanarcade.engine.marking import solution
from lanarcade.languages import Damaged
from lanarcade.quiz.packs import built_in
from lanarcade.quiz.translated import QUESTIONS, Entry, Wording, entries_in, wording_of

FEWEST = 300
OFFERED = Path(__file__).with_name("questions_to_translate.txt")
_HEADING = """\
# The built-in questions. Fill in the empty quotes, and leave the lines that begin with "english" as they are.
# Keep the choices in the same order. Where the answer is a number, keep the unit. Write \\" for a straight quote.
# Leave a question empty if it does not work in your language, or if translating it gives the answer away.
version = 1
"""


@cache
def _questions() -> dict[Wording, Question]:
    return {wording_of(one): one for pack in built_in().values() for one in pack}


def _offered() -> set[str]:
    return set(OFFERED.read_text(encoding="utf-8").splitlines()[1:])


def update(folder: Path) -> None:
    """An entry whose English has changed is kept at the end, for its translator to move or delete. Raises Damaged."""
    begun = [entry for entry in entries_in(folder / QUESTIONS) if _is_begun(entry)]
    held, offered, parts = {entry.english: entry for entry in reversed(begun)}, _offered(), [_HEADING]
    for english, question in _questions().items():
        if english in held or question.text in offered:
            entry = held.get(english) or Entry("", ("",) * len(english.choices), english=english)
            parts.append(_written(entry, f"{question.subject}. The answer: {solution(question)}"))
    spare = [entry for entry in begun if entry.english not in _questions() or held[entry.english] != entry]
    parts += [_written(entry, "Not used: its English has changed, or it is here twice.") for entry in spare]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / QUESTIONS).write_text("\n".join(parts), encoding="utf-8", newline="\n")


def _is_begun(entry: Entry) -> bool:
    return any([entry.question, *entry.choices, entry.explanation])


def _written(entry: Entry, note: str) -> str:
    lines = [f"[[questions]] # {note}"]
    for prefix, wording in (("english.", entry.english), ("", entry)):
        for field in Wording.__struct_fields__:
            if (value := getattr(wording, field)) or getattr(entry.english, field):
                lines.append(f"{prefix}{field} = {json.dumps(value, ensure_ascii=False)}")
    return "\n".join([*lines, ""])


def faults(folder: Path) -> list[str]:
    try:
        begun = [entry for entry in entries_in(folder / QUESTIONS) if _is_begun(entry)]
    except Damaged as error:
        return [str(error)]
    times, found = Counter(entry.english for entry in begun), []
    for entry in begun:
        stale = "" if entry.english in _questions() else "No built-in question has this English now."
        if fault := stale or entry.fault() or "It is here twice." * (times[entry.english] > 1):
            found.append(f"{QUESTIONS}, {entry.english.question!r}: {fault}")
    if (whole := len(begun) - len(found)) < FEWEST:
        found.append(f"{QUESTIONS} has {whole} whole questions, and needs {FEWEST}.")
    return found
