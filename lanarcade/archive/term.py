"""A class's events, and each student's mark in each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from ..engine.words import t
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
    rows: dict[str, list[Grade]]  # By the identity that each has in the class now. One student can have been two rows.
    counted: bool  # Whether it is in the totals, and in the file for the school's system.
    make_ups: tuple[str, ...] = ()  # Later events whose marks are among the rows.

    @property
    def marked(self) -> set[str]:
        return {identity for identity, rows in self.rows.items() if any(row.mark is not None for row in rows)}

    def holds(self, event: str) -> bool:
        return event in (self.head.event, *self.make_ups)


def term_of(known: ClassList, unsaved: Sequence[Kept] = ()) -> list[TermEvent]:
    """The gradebook's columns, oldest first. Raises RecordsError."""
    return list(_numbered(_with_make_ups(events_of(known, unsaved))))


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
            found.append(TermEvent(head, marked.out_of, rows, counted))
    return found


def _with_make_ups(events: Sequence[TermEvent]) -> list[TermEvent]:
    """A second sitting for those who missed the first fills their gaps, and is no absence for everyone else.

    Any who sat both have their second mark in a column that is theirs alone.
    """
    columns, retakes = list[TermEvent](), list[TermEvent]()
    for later in events:
        now = later.marked
        firsts = [(len(now & one.marked), -at) for at, one in enumerate(columns) if _makes_up(later, one)]
        if not firsts:
            columns.append(later)
            continue
        first = columns[at := -min(firsts)[1]]
        missed, again = now - first.marked, now & first.marked
        if missed or not again:
            rows = first.rows | {identity: later.rows[identity] for identity in missed}
            columns[at] = first._replace(rows=rows, make_ups=(*first.make_ups, later.head.event))
        if again:
            retakes.append(later._replace(rows={key: rows for key, rows in later.rows.items() if key in again}))
    return sorted(columns + retakes, key=lambda one: one.head.at)


def _makes_up(later: TermEvent, first: TermEvent) -> bool:
    if len({(one.head.title, one.head.kind, one.head.class_key, one.out_of) for one in (first, later)}) > 1:
        return False
    before, now = first.marked, later.marked
    was_a_trial = not first.counted and len(before) < len(now)
    few_again = 4 * len(now & before) <= len(before)  # With more, it is the class's next quiz.
    return later.counted and few_again and not was_a_trial


def _numbered(events: Sequence[TermEvent]) -> Iterator[TermEvent]:
    """A school's system knows a column by its title and day, and would overwrite one event's marks with another's."""
    seen = Counter[tuple[str, date]]()
    for one in events:
        seen[label := (one.head.title.casefold(), date.fromtimestamp(one.head.at))] += bool(one.out_of)
        title = (
            t("{title} no. {number}", title=one.head.title, number=seen[label]) if seen[label] > 1 else one.head.title
        )
        yield one._replace(head=replace(one.head, title=title))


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
    waiting = {one.event for one in (*read_spooled(), *unsaved) if isinstance(one, Line)}
    found, fresh = dict[str, Grades](), list[Kept]()
    for event, (facts, stored) in database.read_shortcuts(records_file(), "grades", Grades, events).items():
        if stored and event not in waiting:
            found[event] = stored
            continue
        with suppress(RecordsError):  # Its first fact is lost, and without that it has no marks.
            machine = read_event(event, unsaved).event
            found[event] = grades_of(machine, facts) if machine.needs_names else Grades(event, facts, 0, ())
            fresh += [found[event]] * (event not in waiting)
    with suppress(RecordsError):
        if fresh:
            database.append(records_file(), fresh)
    return found
