"""Which of a class's events share a column of its gradebook, and what each column is called."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from ..engine.words import t
from ..engine.work import shared
from ..lessons.students import ClassList
from ..records.record import Kept
from .term import TermEvent, events_of


def columns_of(known: ClassList, unsaved: Sequence[Kept] = ()) -> list[TermEvent]:
    """Oldest first. Raises RecordsError."""
    return list(_numbered(_with_make_ups(events_of(known, unsaved))))


def _with_make_ups(events: Sequence[TermEvent]) -> list[TermEvent]:
    """A second sitting for those who missed the first fills their gaps, and is no absence for everyone else.

    A student's second mark, or one that is out of another total, goes in a column that is set only for them.
    """
    columns, own_columns = list[TermEvent](), list[TermEvent]()
    for later in events:
        firsts = [at for at, one in enumerate(columns) if _makes_up(later, one)]
        if not firsts:
            columns.append(later)
            continue
        # It makes up the latest of those that the fewest of its students sat.
        at = min(reversed(firsts), key=lambda at: len(later.marked & columns[at].marked))
        first = columns[at]
        missed, again = later.marked - first.marked, later.marked & first.marked
        if later.out_of != first.out_of:
            columns[at] = first.only(first.rows.keys() - missed)
            own_columns.append(later.only(later.marked))
            continue
        if missed or not again:
            rows = first.rows | later.only(missed).rows
            columns[at] = first._replace(rows=rows, make_ups=(*first.make_ups, later.head.event))
        if again:
            own_columns.append(later.only(again))
    return sorted(columns + own_columns, key=lambda one: one.head.at)


def _makes_up(later: TermEvent, first: TermEvent) -> bool:
    if not (later.counted and _is_same_work(later, first)):
        return False
    before, now = first.marked, later.marked
    was_a_trial = len(before) < len(now) and not (first.counted and first.out_of == later.out_of)
    few_again = 4 * len(now & before) <= len(before)  # With more, the class is sitting it again.
    return few_again and not was_a_trial


def _is_same_work(one: TermEvent, other: TermEvent) -> bool:
    """A teacher may have corrected, added or removed a few questions in between."""
    names = {(event.head.title, event.head.kind, event.head.class_key) for event in (one, other)}
    fewest = min(len(one.work), len(other.work))
    return len(names) == 1 and bool(one.out_of and other.out_of) and 2 * shared(one.work, other.work) > fewest


def _numbered(events: Sequence[TermEvent]) -> Iterator[TermEvent]:
    """A school's system knows a column by its title and day, and would overwrite one event's marks with another's."""
    seen = Counter[tuple[str, date]]()
    for one in events:
        seen[label := (one.head.title.casefold(), date.fromtimestamp(one.head.at))] += bool(one.out_of)
        title = (
            t("{title} no. {number}", title=one.head.title, number=seen[label]) if seen[label] > 1 else one.head.title
        )
        yield one._replace(head=replace(one.head, title=title))
