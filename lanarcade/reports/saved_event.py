"""One event, read back from the records."""

import time
from collections import defaultdict
from typing import NamedTuple

from ..games.experiments.teaching import Group
from ..lessons.results import debrief
from ..protocol.messages import Results
from ..records.database import RecordsError, read_events, read_matches, read_whole, records_file
from ..records.record import EventRecord, Record

SAVING_SECONDS = 10.0
_GLANCE_SECONDS = 0.1


class Listed(NamedTuple):
    event: str
    title: str
    ended: float
    players: int
    kind: str  # `lesson`, `quiz`, or nothing.


class SavedEvent(NamedTuple):
    about: EventRecord
    matches: list[Record]


def list_events() -> list[Listed]:
    """Newest first. Raises RecordsError."""
    known, matches = read_events(records_file()), defaultdict(list)
    for record in read_matches(records_file()).values():
        if record.event_result:
            matches[record.event_result.event, record.event_result.title].append(record)
    events = [
        Listed(
            event,
            title,
            own[-1].ended,
            len({person.player for record in own for person in record.roster if not person.bot}),
            known[event].kind if event in known else "",
        )
        for (event, title), own in matches.items()
    ]
    return sorted(events, key=lambda one: -one.ended)


def read_event(event: str) -> SavedEvent:
    """Raises RecordsError."""
    source = records_file()
    matches = [read_whole(source, number, record) for number, record in read_matches(source, event).items()]
    if not matches or not matches[0].event_result:
        raise RecordsError("No match of that event has been saved on this computer.")
    return SavedEvent(read_events(source).get(event) or EventRecord(event, matches[0].event_result.title, {}), matches)


def lesson_results(saved: SavedEvent) -> Results:
    """Raises RecordsError."""
    if saved.about.plan is None:
        raise RecordsError("That event was not a lesson, so it has no charts.")
    groups = defaultdict(list)
    for record in sorted(saved.matches, key=lambda one: (one.event_result and one.event_result.table) or 0):
        if (place := record.event_result) and place.part is not None:
            students = ["" if person.bot else person.player for person in record.roster]
            groups[place.part, place.treatment].append(
                Group(place.pairing + 1, students, record.played, place.rounds_before)
            )
    return debrief(saved.about.event, saved.about.plan, groups)[0]


def wait_until_saved(event: str, played: int) -> int:
    """The server saves in the background, so an event's end can come first. Returns how many matches are missing."""
    deadline = time.monotonic() + SAVING_SECONDS
    while (missing := max(played - len(read_matches(records_file(), event)), 0)) and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
    return missing
