"""Shows a file's two readings on one of its own questions, so that the host can pick."""

from functools import reduce

from msgspec import Struct

from ..engine.library import Question
from ..engine.marking import solution
from ..engine.words import listed, t
from ..sheets.text import Unreadable, quoted
from .checks import MOST_QUESTIONS, Unusable
from .doubts import Doubt
from .formats import entries_of
from .source import Source


class Way(Struct, frozen=True):
    value: str
    words: str
    answer: str  # What is right in the example, if it is read this way. Empty if it is then no question.


class Fork(Struct, frozen=True):
    name: str
    asks: str
    place: str
    question: str
    choices: tuple[str, ...]
    ways: tuple[Way, ...]


def forks(data: bytes, source: Source, open_only: bool = False) -> list[Fork]:
    """The doubts that `source` met in reading `data`, less those that change no question."""
    doubts = [doubt for doubt in source.doubts.values() if not (open_only and doubt.name in source.hints.picks)]
    return [fork for doubt in doubts if (fork := _fork(data, source, doubt))]


def _fork(data: bytes, source: Source, doubt: Doubt) -> Fork | None:
    others = {name: next(iter(other.ways)) for name, other in source.doubts.items()} | source.hints.picks
    one, other = (_questions(data, source.again(others | {doubt.name: value})) for value in doubt.ways)
    if not (differing := [place for place in one | other if one.get(place) != other.get(place)]):
        return None
    place = next((place for place in differing if place in one and place in other), differing[0])
    examples = one.get(place), other.get(place)
    shown = max(filter(None, examples), key=lambda question: len(question.choices))
    answers = [_answer(example) for example in examples]
    if answers[0] == answers[1] and len(texts := {example.text: None for example in examples if example}) > 1:
        answers = [t("{answer}, to {question}", answer=answers[0], question=quoted(text)) for text in texts]
    elif answers[0] == answers[1]:
        picked, typed = t("{answer}, picked", answer=answers[0]), t("{answer}, typed", answer=answers[0])
        answers = [picked if example and example.choices else typed for example in examples]
    ways = (Way(*way, answer) for way, answer in zip(doubt.ways.items(), answers, strict=True))
    return Fork(doubt.name, doubt.asks, place, shown.text, shown.choices, tuple(ways))


def _questions(data: bytes, source: Source) -> dict[str, Question]:
    """By place."""
    questions = {}
    try:
        for count, (place, build) in enumerate(entries_of(data, source)[0]):
            if count > MOST_QUESTIONS:
                return {}
            try:
                if not source.is_left_out(place):
                    questions[place] = build()
            except Unusable:
                continue
    except Unreadable:
        return {}
    return questions


def _answer(question: Question | None) -> str:
    if question is None:
        return ""
    if question.kind in ("number", "poll"):
        return solution(question) or t("any choice")
    right = question.answers or [question.choices[place] for place in question.correct]
    if question.kind == "several":
        return listed(right, len(right))
    return reduce(lambda one, other: t("{one} or {other}", one=one, other=other), right) if right else ""
