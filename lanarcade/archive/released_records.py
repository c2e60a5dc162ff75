"""The facts of an event in records of formats 1 to 3, which kept its matches and, in format 3, who was who."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from ..engine import phrase_json
from ..engine.library import Question
from ..events import facts
from ..events.quiz.rulings import Judged
from ..events.quiz.terms import QuizOptions, QuizTerms
from ..lessons.plan import Plan
from ..lessons.students import Student
from ..records.database import read_format_3_event, read_headless, read_whole
from ..records.record import FACTS, EventHead, Line, Record

Matches = Mapping[int, tuple[int, Record]]


class _Quiz(Struct):
    questions: tuple[Question, ...]
    alone: bool
    accepted: frozenset[tuple[int, str]]


class About(Struct):
    students: dict[str, Student] = {}
    listed: tuple[Student, ...] = ()
    plan: Plan | None = None
    quiz: _Quiz | None = None

    @property
    def kind(self) -> str:
        """A class event was kept just as a party was."""
        return "lesson" if self.plan else "quiz" if self.quiz else "party"


def by_table(records: Mapping[int, Record]) -> dict[int, tuple[int, Record]]:
    """The first release did not number an event's tables."""
    places = (record.event_result.table if record.event_result else None for record in records.values())
    return {
        at if table is None else table: item
        for at, (table, item) in enumerate(zip(places, records.items(), strict=True))
    }


def heads(source: Path) -> dict[str, EventHead]:
    matches = defaultdict(list)
    for record in read_headless(source):
        if record.event_result:
            matches[record.event_result.event, record.event_result.title].append(record)
    return {
        event: EventHead(event, title, about(source, event).kind, own[-1].ended, len(_people(own)), True)
        for (event, title), own in matches.items()
    }


def lines(source: Path, event: str, matches: Matches) -> list[Line]:
    """They are the same each time, and come before any that were stored, such as a later correction."""
    made = list(_facts(source, event, matches))
    return [Line(event, FACTS, at - len(made), "", phrase_json.encode(fact)) for at, fact in enumerate(made)]


def about(source: Path, event: str) -> About:
    try:
        return phrase_json.decode(read_format_3_event(source, event) or "{}", type=About)
    except msgspec.DecodeError:
        return About()


def _people(records: list[Record]) -> dict[str, facts.Entered]:
    return {
        one.player: facts.Entered(one.player, one.name, one.avatar, one.colour, program=one.bot)
        for record in records
        for one in record.roster
        if not one.player.startswith("bot-")
    }


def _facts(source: Path, event: str, matches: Matches) -> Iterator[facts.Fact]:
    known, records = about(source, event), [record for _, record in matches.values()]
    first, people = records[0], _people(records)
    assert first.event_result
    terms: object = known.plan or {"playlist": ()}
    if quiz := known.quiz:
        seconds, speed = int(first.options.get("move_time", 30)), first.options.get("scoring") == "speed"
        terms = QuizTerms(
            quiz.questions,
            QuizOptions("self" if quiz.alone else "teacher", seconds=seconds, speed=speed, answers="each"),
        )
    yield facts.Began(event, known.kind, first.event_result.title, records[-1].ended, 0, phrase_json.to_builtins(terms))
    yield facts.Listed(known.listed)
    yield from people.values()
    yield from (facts.Identified(player, student) for player, student in known.students.items())
    yield facts.Reached("playing", 0, players=(*people, *known.students))
    for table, (number, record) in sorted(matches.items()):
        place, rows = record.event_result, read_whole(source, number, record).played
        assert place
        players = tuple(one.player if one.player in people else "" for one in record.roster)
        seating = facts.Seating(record.game, record.options, players, place.by_move, place.rounds_before)
        seating = msgspec.structs.replace(seating, part=place.part, treatment=place.treatment, pairing=place.pairing)
        yield facts.Booked(table, place.stage - 1, seating)
        yield facts.Moved(table, tuple((players[row.seat], at, row) for at, row in enumerate(rows)))
        yield facts.Ended(table, record.outcome, place.points)
    yield from (Judged(question, text, True) for question, text in sorted(quiz.accepted if quiz else ()))
    yield facts.Reached("over", 0)
