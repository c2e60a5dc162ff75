"""Events, read back from the records and from whatever is waiting to join them."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..engine import phrase_json
from ..engine.inputs import Input
from ..engine.words import t
from ..events.event import AnyEvent
from ..events.facts import Moved
from ..events.kinds import KINDS, Kinds, rebuilt
from ..records import database
from ..records.database import RecordsError, records_file
from ..records.moves import moves_of
from ..records.record import FACTS, EventHead, Kept, Line, Record
from ..records.spool import read_spooled
from . import released_records
from .file_names import with_names
from .titles import known_title
from .writing import MatchBegan

SAVING_SECONDS = 10.0
_GLANCE_SECONDS = 0.1


class SavedEvent(NamedTuple):
    event: AnyEvent
    lines: list[Line]  # In order.
    matches: dict[int, tuple[int | None, Record]]  # By table, each with its number once it is in the records file.

    def match_so_far(self, table: int) -> tuple[MatchBegan, list[Input | None]] | None:
        """How an unfinished match began, and its inputs, with None for each that has been lost."""
        own = {line.number: line.data for line in self.lines if line.table == table}
        began, *inputs = (
            _decoded(own.get(number), Input if number else MatchBegan) for number in range(max(own, default=0) + 1)
        )
        return (began, inputs) if began else None


def list_events(unsaved: Sequence[Kept] = ()) -> list[EventHead]:
    """Newest first. Raises RecordsError."""
    waiting = {kept.event: kept for kept in (*read_spooled(), *unsaved) if isinstance(kept, EventHead)}
    try:
        heads = released_records.heads(records_file()) | database.read_heads(records_file()) | waiting
        names = {one.key: one.name for one in database.read_classes(records_file())}
    except RecordsError:
        if not waiting:
            raise
        heads, names = waiting, {}
    titled = (replace(head, title=known_title(head.title)) for head in heads.values())
    named = (with_names(head, names.get(head.class_key, "")) for head in titled)
    return sorted(named, key=lambda head: head.at)[::-1]


def read_event(event: str, unsaved: Sequence[Kept] = (), kinds: Kinds = KINDS) -> SavedEvent:
    """`unsaved` is what a running server has only in memory. Raises RecordsError."""
    # The spool is read first, since its lines move from there to the records.
    waiting = [one for one in (*read_spooled(), *unsaved) if isinstance(one, Line) and one.event == event]
    source = records_file()
    try:
        stored, records = database.read_lines(source, event), database.read_matches(source, event)
    except RecordsError:
        if not waiting:
            raise
        stored, records = [], {}
    by_key = {(line.table, line.number, line.writer): line for line in (*stored, *waiting)}
    lines = [by_key[key] for key in sorted(by_key)]
    matches = released_records.by_table(records)
    machine = rebuilt((line.data for line in lines if line.table == FACTS), kinds)
    if machine is None and matches:
        lines = released_records.lines(source, event, matches) + lines
        machine = rebuilt((line.data for line in lines if line.table == FACTS), kinds)
    if machine is None:
        raise RecordsError(t("No match of that event has been saved on this computer."))
    places = ((line.record.event_result, line.record) for line in waiting if line.record)
    unfiled = {place.table or 0: (None, record) for place, record in places if place and place.table not in matches}
    return SavedEvent(machine, lines, {**matches, **unfiled})


def with_every_move(saved: SavedEvent) -> SavedEvent:
    """Some games post no rows to their event, because their tapes tell every move. Raises RecordsError."""
    for table, (number, record) in saved.matches.items():
        if (fixture := saved.event.ledger.fixtures.get(table)) and not fixture.rows:
            rows = enumerate(
                moves_of(record if number is None else database.read_whole(records_file(), number, record))
            )
            saved.event.apply(Moved(table, tuple((fixture.players[row.seat], place, row) for place, row in rows)))
    return saved


def wait_until_saved(event: str, played: int) -> int:
    """A server saves in the background, so an event's end can come first. Returns how many matches are missing."""
    deadline = time.monotonic() + SAVING_SECONDS
    while (missing := max(played - _matches_saved(event), 0)) and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
    return missing


def _matches_saved(event: str) -> int:
    try:
        fixtures = read_event(event).event.ledger.fixtures.values()
    except RecordsError:
        return 0
    return sum(bool(fixture.end and fixture.end.outcome) for fixture in fixtures)


def _decoded(data: bytes | None, kind: type) -> Any:
    try:
        return phrase_json.decode(data or b"", type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
