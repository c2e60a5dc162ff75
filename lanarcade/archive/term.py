"""A class's events, and each student's mark in each."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..engine.work import Piece
from ..lessons.students import DELETED, ClassList, Student, words_of
from ..records import database
from ..records.database import RecordsError, records_file
from ..records.record import EventHead, Grade, Grades, Kept, Line
from ..records.spool import read_spooled
from .reading import list_events, read_event
from .writing import grades_of


class TermEvent(NamedTuple):
    head: EventHead
    out_of: int
    work: tuple[Piece, ...]  # As in `Grades`.
    rows: dict[str, list[Grade]]  # By the identity that each has in the class now. One student can have been two rows.
    counted: bool  # Whether it is in the totals, and in the file for the school's system.
    make_ups: tuple[str, ...] = ()  # Later events whose marks are among the rows.

    def mark_of(self, identity: str) -> int | None:
        """A student who played under a name of their own has that mark, unless they have one as themselves."""
        return next((row.mark for row in self.rows.get(identity, ()) if row.mark is not None), None)

    @property
    def marked(self) -> set[str]:
        return {identity for identity in self.rows if self.mark_of(identity) is not None}

    def only(self, identities: Collection[str]) -> "TermEvent":
        """As if it had been set for nobody else."""
        return self._replace(rows={key: rows for key, rows in self.rows.items() if key in identities})

    def holds(self, event: str) -> bool:
        return event in (self.head.event, *self.make_ups)


def events_of(known: ClassList, unsaved: Sequence[Kept] = ()) -> list[TermEvent]:
    """Oldest first. An event with no class is this one's if most of its rows are, and counts once it is ticked.

    Raises RecordsError.
    """
    heads = [one for one in list_events(unsaved)[::-1] if one.class_key in ("", known.key) and one.kind != "party"]
    grades, register, found = _grades([head.event for head in heads], unsaved), _Register(known), []
    for head in (head for head in heads if head.event in grades):
        marked, rows = grades[head.event], defaultdict(list)
        for row in marked.rows:
            rows[register.identity_of(row, strict=not head.class_key)].append(row)
        # The second release had one list and no class. Only its students' keys are made of an id and a name.
        released = sum("|" in row.identity and row.identity in register.keys for row in marked.rows)
        had_its_list = bool(head.class_key) or 2 * released > len(known.students)
        ours, deleted = len(rows.keys() & register.keys), sum(key.startswith(DELETED) for key in rows)
        if had_its_list or (ours and 2 * (ours + deleted) > len(rows)):
            counted = head.event not in known.uncounted and (had_its_list or head.event in known.counted)
            found.append(TermEvent(head, marked.out_of, marked.work, rows, counted))
    return found


class _Register:
    """It knows a student who was on no list at the time by their name."""

    def __init__(self, known: ClassList) -> None:
        everyone = (*known.students, *known.gone)
        self.keys = {one.identity for one in everyone}
        self._named: defaultdict[tuple[str, ...], dict[str, Student]] = defaultdict(dict)
        for one in (*known.former, *everyone):
            self._named[words_of(one.name, True)][one.identity] = one

    def identity_of(self, row: Grade, strict: bool) -> str:
        """With `strict`, the event may have been another class's, so two different ids are two students."""
        if row.identity in self.keys:
            return row.identity
        words = words_of(row.name, True)
        namesakes = [*self._named[words].values()] if "|" in row.identity else []  # A nickname proves nothing.
        same = [one for one in namesakes if one.student_id == row.student_id] or [
            one for one in namesakes if not (strict and one.student_id and row.student_id)
        ]
        if len(same) == 1:
            return same[0].identity
        return f"{row.student_id}|{' '.join(words)}" if "|" in row.identity else row.identity


def _grades(events: Sequence[str], unsaved: Sequence[Kept]) -> Mapping[str, Grades]:
    """As they are stored or, where the facts have changed since, worked out again and stored."""
    waiting = {one.event for one in (*read_spooled(), *unsaved) if isinstance(one, Line)}
    found, fresh = dict[str, Grades](), list[Kept]()
    for event, (facts, stored) in database.read_shortcuts(records_file(), "grades", Grades, events).items():
        if stored and event not in waiting:
            found[event] = stored
            continue
        with suppress(RecordsError):  # Its first fact is lost, and without that it has no marks.
            found[event] = grades_of(read_event(event, unsaved).event, facts)
            if event not in waiting:
                fresh.append(found[event])
    with suppress(RecordsError):
        if fresh:
            database.append(records_file(), fresh)
    return found
