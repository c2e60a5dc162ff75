"""Years of classes in the records: opening the server, and opening a gradebook."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

import msgspec

from lanarcade.archive.classes import save_class
from lanarcade.archive.writing import Scribe
from lanarcade.engine.library import Question
from lanarcade.engine.outcome import Outcome
from lanarcade.engine.rows import Played
from lanarcade.events import facts
from lanarcade.events.quiz.event import Quiz
from lanarcade.events.quiz.terms import QuizOptions, QuizTerms
from lanarcade.lessons.students import ClassList, Student
from lanarcade.protocol.person import Person
from lanarcade.records.database import append, records_file
from lanarcade.records.record import Kept, Record

from .figure import Figure
from .hosted import hosted
from .processes import ask_host_page

CLASSES, STUDENTS, EVENTS, QUESTIONS, STARTS = 20, 200, 2000, 10, 5
_TERMS = QuizTerms(tuple(Question(f"Is it {n}?", ("Yes", "No"), (0,)) for n in range(QUESTIONS)), QuizOptions())


def term() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        with patch.dict(os.environ, LANARCADE_HOME=full):
            known, total = _fill()
            megabytes = records_file().stat().st_size >> 20
        runs = [(_open(Path(empty))[0], *_open(Path(full), known.key, total)) for _ in range(STARTS)]
    bare, opening, gradebook = (median(column) for column in zip(*runs, strict=True))
    yield Figure(
        f"Opening with {CLASSES} classes of {STUDENTS} and {EVENTS:,} past events",
        f"{opening:.2f} s with {megabytes} MB of records, {opening / bare:.2f}× an empty folder's {bare:.2f} s",
        "within 2×",
        opening <= 2 * bare,
        opening / bare,
    )
    work = f"One of their gradebooks, of {EVENTS // CLASSES} events, as soon as it has opened"
    yield Figure(work, f"{gradebook:.2f} s", "under 1 s", gradebook < 1, gradebook)


def _fill() -> tuple[ClassList, int]:
    """Returns one class, and how many right answers it has given."""
    rng, total = Random(1), 0
    classes = [
        save_class(f"Class {number}", [Student(f"Pupil {number} {at}", f"{at:08}") for at in range(STUDENTS)]).chosen
        for number in range(CLASSES)
    ]
    for number in range(EVENTS):
        kept, right = _quiz(number, classes[number % CLASSES], rng)
        append(records_file(), kept)
        total += right * (number % CLASSES == 0)
    return classes[0], total


def _quiz(number: int, known: ClassList, rng: Random) -> tuple[list[Kept], int]:
    """What a server stores for a quiz that nine in ten came to, with how many answers were right."""
    came = {f"id{one.key}": one for one in known.students if rng.random() < 0.9}
    began = facts.Began(
        f"id{number:012}", "quiz", f"Quiz {number}", 1.7e9 + 3600 * number, 0, msgspec.to_builtins(_TERMS)
    )
    told: list[facts.Fact] = [began, facts.Listed(known.students, known.key)]
    told += (
        fact for key, one in came.items() for fact in (facts.Entered(key, "Owl", "owl"), facts.Identified(key, one))
    )
    told += [
        facts.Reached("playing", 0, players=tuple(came)),
        facts.Booked(0, 0, facts.Seating("trivia", {}, tuple(came))),
    ]
    scores = [0] * len(came)
    for at, question in enumerate(_TERMS.questions):
        rows = []
        for seat, key in enumerate(came):
            right = rng.random() < 0.7
            scores[seat] += 10 * right
            answer = question.choices[not right]
            rows.append(
                (
                    key,
                    at,
                    Played(seat, at + 1, answer, 10 * right, number=at + 1, question=question.text, correct=right),
                )
            )
        told.append(facts.Moved(0, tuple(rows)))
    outcome, roster = Outcome(tuple(scores), (), ()), tuple(Person(key, "Owl", "owl") for key in came)
    told += [facts.Ended(0, outcome, outcome.scores), facts.Reached("over", 0)]
    quiz, kept = Quiz(began), list[Kept]()
    for fact in told:
        quiz.apply(fact)
    Scribe(quiz, lambda *more: kept.extend(more)).write_facts(
        told, Record("trivia", {}, began.at, 60, roster, outcome, False, b"")
    )
    return kept, sum(scores) // 10


def _open(home: Path, key: str = "", total: int = 0) -> tuple[float, float]:
    """The seconds until the host's page is answered, and then those that the gradebook takes."""
    began = time.monotonic()
    with hosted(home) as (started, _):
        page = f"127.0.0.1:{started.port}", started.host_secret
        classes, opened = ask_host_page(*page, "look")["classes"][1], time.monotonic()
        rows = ask_host_page(*page, "gradebook", key=key)["book"]["rows"] if key else []
        seconds = opened - began, time.monotonic() - opened
    if (len(classes), sum(row["total"] for row in rows)) != (CLASSES * bool(key), total):
        raise RuntimeError("The gradebook does not have the marks that were stored.")
    return seconds
