"""What every question must satisfy, whatever format it came in."""

import html
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from textwrap import dedent

from ..engine.library import Kind, Question
from ..engine.marking import numbers_in
from ..engine.prompt import LONGEST_REPLY
from ..engine.words import t
from ..sheets.text import clean, clean_lines, quoted

LONGEST_QUESTION, LONGEST_CHOICE = 2000, 400  # As exam banks need.
MOST_QUESTIONS, MOST_ANSWERS = 100_000, 20
TOO_MANY = t("it has more than {most} questions.", most=MOST_QUESTIONS)
MOST_POINTS = 100_000
USUAL_POINTS = 10
_PLAIN_NUMBER = re.compile(r"-?\d{1,15}([.,](\d{1,2}|\d{4,15}))?")  # With three digits, it could be thousands.

# A format yields the place of each question and a way to build it, so that one failure spoils no other.
Entries = Iterator[tuple[str, Callable[[], Question]]]


class Unusable(Exception):
    """One question cannot be used. The text is a clause that says why."""


def unescaped(text: str) -> str:
    """With HTML's character references, such as `&amp;`, spelled out."""
    try:
        return html.unescape(text)
    except ValueError:  # More digits than Python will read.
        raise Unusable(t("a character reference is far too long")) from None


def whole_number(text: str) -> int | None:
    """Reads 7, 7.0, 7E+00, 7,000 and 7.500 as spreadsheets write them, but not 7.000, which may be 7 or 7000."""
    if len(text := clean(text)) < 10 and text.isdecimal():
        return int(text)
    if re.fullmatch(r"\d(\.\d{1,15})?[Ee]\+?0?\d", text):
        return int(float(text)) if float(text).is_integer() else None
    found = re.fullmatch(r"\+?(\d{1,9}|[1-9]\d{0,2}(?:(?:[, '’]|\.(?!000))\d{3}){1,2})(?:[.,]0{1,2})?", text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def checked(
    text: str, choices: Sequence[str], correct: Collection[int], points: str = "", kind: Kind = "choice"
) -> Question:
    """Blank choices are dropped, but `correct` counts them, from 0."""
    text = question_text(text)
    kept = {place: cleaned for place, choice in enumerate(choices) if (cleaned := clean_lines(choice))}
    if not 2 <= len(kept) <= 6:
        raise Unusable(t("a question needs 2 to 6 choices, and this has {found}", found=len(kept)))
    shown = tuple(kept.values())
    for choice in shown:
        if len(choice) > LONGEST_CHOICE:
            raise Unusable(
                t(
                    "a choice has {found} characters, and only {most} can be shown",
                    found=len(choice),
                    most=LONGEST_CHOICE,
                )
            )
        if shown.count(choice) > 1:
            raise Unusable(t("the choice {text} appears twice", text=quoted(choice)))
    if kind == "poll":
        return Question(text, shown, (), kind=kind)
    if not correct:
        raise Unusable(t("no choice is marked as correct"))
    for place in correct:
        if place not in kept:
            raise Unusable(
                t("choice {number} is marked as correct, but there is none (choices count from 1)", number=place + 1)
            )
    return Question(
        text, shown, tuple(index for index, place in enumerate(kept) if place in correct), _worth(points), kind
    )


def checked_truth(text: str, truth: bool, points: str = "") -> Question:
    return checked(text, ("True", "False"), (int(not truth),), points)


def checked_typed(text: str, answers: Sequence[str], points: str = "") -> Question:
    text, accepted = question_text(text), tuple(dict.fromkeys(filter(None, map(clean, answers))))
    if not 1 <= len(accepted) <= MOST_ANSWERS:
        raise Unusable(
            t(
                "a typed question needs 1 to {most} accepted answers, and this has {found}",
                most=MOST_ANSWERS,
                found=len(accepted),
            )
        )
    if (longest := max(map(len, accepted))) > LONGEST_REPLY:
        raise Unusable(
            t("an answer has {found} characters, and only {most} can be typed", found=longest, most=LONGEST_REPLY)
        )
    return Question(text, (), (), _worth(points), "typed", accepted)


def checked_number(text: str, answer: str, tolerance: str = "", points: str = "") -> Question:
    text, answer, tolerance = question_text(text), clean(answer), clean(tolerance)
    if not answer:
        raise Unusable(t("the answer is missing"))
    values, margins = numbers_in(answer), numbers_in(tolerance or "0")
    if not values:
        raise Unusable(t("the answer, {text}, is not a number", text=quoted(answer)))
    if not margins:
        raise Unusable(t("the tolerance, {text}, is not a number", text=quoted(tolerance)))
    for number, meanings in ((answer, values), (tolerance, margins)):
        if len(meanings) > 1:
            raise Unusable(
                t("the number {text} could have a decimal comma; write it without a comma", text=quoted(number))
            )
    if min(margins) < 0:
        raise Unusable(t("the tolerance cannot be below 0"))
    return Question(text, (), (), _worth(points), "number", (answer,), tolerance if any(margins) else "")


def checked_range(text: str, low: str, high: str, points: str = "") -> Question:
    """Any number from `low` to `high` is right."""
    if not all(
        re.fullmatch(r"\s*[+-]?(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][+-]?\d\d?)?\s*", end) for end in (low, high)
    ):
        raise Unusable(t("{text} is not a range of numbers", text=quoted(f"{low} to {high}")))
    first, last = Decimal(low), Decimal(high)
    return checked_number(text, f"{(first + last) / 2:f}", f"{abs(last - first) / 2:f}", points)


def question_text(text: str) -> str:
    if not (text := clean_lines(text)):
        raise Unusable(t("the question has no text"))
    if len(text) > LONGEST_QUESTION:
        raise Unusable(
            t(
                "the question has {found} characters, and only {most} can be shown",
                found=len(text),
                most=LONGEST_QUESTION,
            )
        )
    return text


def _worth(points: str) -> int:
    worth = whole_number(points) if clean(points) else USUAL_POINTS
    if worth is None or not 1 <= worth <= MOST_POINTS:
        raise Unusable(
            t("the points, {text}, must be a whole number from 1 to {most}", text=quoted(points), most=MOST_POINTS)
        )
    return worth


def places_of(answer: str, choices: Sequence[str]) -> set[int]:
    """The choices that have this text. Case, and a number's spelling, matter only where they tell them apart."""
    answer = clean(answer)
    texts = {place: text for place, choice in enumerate(choices) if (text := clean(choice))}
    if exact := {place for place, text in texts.items() if text == answer}:
        return exact
    alike = {place for place, text in texts.items() if text.casefold() == answer.casefold()}
    if not alike and _PLAIN_NUMBER.fullmatch(answer):
        spelt = {place: text for place, text in texts.items() if _PLAIN_NUMBER.fullmatch(text)}
        alike = {
            place for place, text in spelt.items() if float(text.replace(",", ".")) == float(answer.replace(",", "."))
        }
    return alike if len(alike) == 1 else set()


def unlabelled(choices: Sequence[str], labels: str) -> list[str]:
    """Without their labels, if every choice starts with its own. `labels` is such as "abcdef"."""
    rests = []
    for label, choice in zip(labels.ljust(len(choices)), choices, strict=False):
        # A digit straight after the point makes a decimal: 1.5, 2.5 and 3.5 are not numbered.
        found = re.fullmatch(r"\s*\(?(?:(\d)[.)](?!\d)\s*|([A-Za-z])(?:\)\s*|\.\s+))(\S.*)", choice, re.DOTALL)
        if choice and not (found and (found[1] or found[2]).lower() == label):
            return list(choices)
        rests.append(found[3] if found else "")
    return rests


def joined(lines: Sequence[str]) -> str:
    """A question from a text file, whose lines are broken anywhere unless it holds code."""
    coded = any("```" in line for line in lines) or any(
        line[:1] in (" ", "\t") for line in dedent("\n".join(lines)).split("\n")[2:]
    )
    return ("\n" if coded else " ").join(lines)


def checked_with_wrong(text: str, right: str, wrong: Sequence[str], points: str = "") -> Question:
    """For formats that keep the right answer apart. The choices are sorted, so its place gives nothing away."""
    if not clean(right):
        raise Unusable(t("the correct answer is missing"))
    choices = sorted(map(clean_lines, [right, *wrong]), key=_order)
    return checked(text, choices, [choices.index(clean_lines(right))], points)


def _order(choice: str) -> tuple[bool, bool, str]:
    choice = choice.casefold()
    return choice != "true", choice.startswith(("all of the", "none of the")), choice
