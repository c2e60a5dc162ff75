"""What every question must satisfy, whatever format it came in."""

import html
import re
from collections.abc import Callable, Collection, Iterator, Sequence

from ..engine.library import Question
from ..sheets.text import clean, quoted

LONGEST_QUESTION = 700  # Published riddles run to about 650 characters.
LONGEST_CHOICE = 160
MOST_POINTS = 100_000
USUAL_POINTS = 10

# A format yields the place of each question and a way to build it, so that one failure spoils no other.
Entries = Iterator[tuple[str, Callable[[], Question]]]


class Unusable(Exception):
    """One question cannot be used. The text is a clause that says why."""


def unescaped(text: str) -> str:
    """With HTML's character references, such as `&amp;`, spelled out."""
    try:
        return html.unescape(text)
    except ValueError:  # More digits than Python will read.
        raise Unusable("a character reference is far too long") from None


def whole_number(text: str) -> int | None:
    """Reads 7, 7.0, 7E+00, 7,000 and 7.500 as spreadsheets write them, but not 7.000, which may be 7 or 7000."""
    text = clean(text)
    if re.fullmatch(r"\d(\.\d{1,15})?[Ee]\+?0?\d", text):
        return int(float(text)) if float(text).is_integer() else None
    found = re.fullmatch(r"\+?(\d{1,9}|[1-9]\d{0,2}(?:(?:[, '’]|\.(?!000))\d{3}){1,2})(?:[.,]0{1,2})?", text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def checked(text: str, choices: Sequence[str], correct: Collection[int], points: str = "") -> Question:
    """Blank choices are dropped, but `correct` counts them, from 0."""
    text = clean(text)
    kept = {place: cleaned for place, choice in enumerate(choices) if (cleaned := clean(choice))}
    worth = whole_number(points) if clean(points) else USUAL_POINTS
    if not text:
        raise Unusable("the question has no text")
    if len(text) > LONGEST_QUESTION:
        raise Unusable(f"the question has {len(text)} characters, and only {LONGEST_QUESTION} can be shown")
    if not 2 <= len(kept) <= 6:
        raise Unusable(f"a question needs 2 to 6 choices, and this has {len(kept)}")
    shown = tuple(kept.values())
    for choice in shown:
        if len(choice) > LONGEST_CHOICE:
            raise Unusable(f"a choice has {len(choice)} characters, and only {LONGEST_CHOICE} can be shown")
        if shown.count(choice) > 1:
            raise Unusable(f"the choice {quoted(choice)} appears twice")
    if not correct:
        raise Unusable("no choice is marked as correct")
    for place in correct:
        if place not in kept:
            raise Unusable(f"choice {place + 1} is marked as correct, but there is none (choices count from 1)")
    if worth is None or not 1 <= worth <= MOST_POINTS:
        raise Unusable(f"the points, {quoted(points)}, must be a whole number from 1 to {MOST_POINTS}")
    return Question(text, shown, tuple(index for index, place in enumerate(kept) if place in correct), worth)


def places_of(answer: str, choices: Sequence[str]) -> set[int]:
    """The choices that have this text. Letter case matters only where it tells them apart."""
    answer = clean(answer)
    texts = {place: text for place, choice in enumerate(choices) if (text := clean(choice))}
    exact = {place for place, text in texts.items() if text == answer}
    alike = {place for place, text in texts.items() if text.casefold() == answer.casefold()}
    return exact or (alike if len(alike) == 1 else set())


def checked_with_wrong(text: str, right: str, wrong: Sequence[str], points: str = "") -> Question:
    """For formats that keep the right answer apart. The choices are sorted, so its place gives nothing away."""
    if not clean(right):
        raise Unusable("the correct answer is missing")
    choices = sorted(map(clean, [right, *wrong]), key=_order)
    return checked(text, choices, places_of(right, choices), points)


def _order(choice: str) -> tuple[bool, bool, str]:
    choice = choice.casefold()
    return choice != "true", choice.startswith(("all of the", "none of the")), choice
