"""What the formats share: a question's time, explanation and picture, and where a file's counting starts."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ..engine.library import Question
from ..engine.words import sentences, t
from ..sheets.text import Unreadable, clean, clean_lines, quoted
from .checks import LONGEST_QUESTION, whole_number
from .doubts import COUNT_FROM
from .source import Source

MOST_SECONDS = 3600
_UNITS = re.compile(r"(.*?) ?(s|secs?|seconds?|(m|mins?|minutes?))?\.?", re.IGNORECASE)


def with_extras(
    question: Question, source: Source, time: str = "", explanation: str = "", picture: str = ""
) -> Question:
    if not (time or explanation or picture):
        return question
    if len(explanation := clean_lines(explanation)) > LONGEST_QUESTION:
        source.note_here(t("the explanation has more than {most} characters, and was left out", most=LONGEST_QUESTION))
        explanation = ""
    seconds = _seconds(clean(time), source) if time else 0
    return replace(question, seconds=seconds, explanation=explanation, picture=source.picture(picture))


def _seconds(time: str, source: Source) -> int:
    found = _UNITS.fullmatch(time[:40])
    seconds = (whole_number(found[1]) or 0) * (60 if found[3] else 1) if found else 0
    if clock := re.fullmatch(r"(\d):([0-5]\d)", time):
        seconds = 60 * int(clock[1]) + int(clock[2])
    if time not in ("", "0") and not 1 <= seconds <= MOST_SECONDS:
        source.note_here(
            t("the time {text} is not 1 to {most} seconds, and was left out", text=quoted(time), most=MOST_SECONDS)
        )
        return 0
    return seconds


def first_number(marks: Iterable[tuple[str, int, int]], source: Source, own_format: bool = False) -> int:
    """0 or 1. Each mark has its place, its number and how many choices it had.

    The arcade's `own_format` counts from 1, so only a 0 puts that in doubt.
    """
    marks = list(marks)
    zeros = [place for place, number, _ in marks if number == 0]
    reaches_last = any(number == choices for _, number, choices in marks)
    if COUNT_FROM.name not in source.hints.picks and (not marks or (reaches_last and not zeros)):
        return 1
    in_doubt = zeros or not own_format or COUNT_FROM.name in source.hints.picks
    if in_doubt and (picked := source.reading(COUNT_FROM)):
        return int(picked)
    how = t(
        "If it counts from 0, import it on the host's page, or convert it with: {command}",
        command="lanarcade quiz FILE --count-from 0 --json",
    )
    if zeros and not reaches_last:
        doubt = t("{place} has the answer 0 and none has the last choice, so it may count from 0.", place=zeros[0])
        raise Unreadable(sentences(doubt, how))
    if marks[1:] and not reaches_last:
        source.note(sentences(t("The last choice is never right. Choices were counted from 1."), how))
    return 1
