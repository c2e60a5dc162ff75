"""The gradebook: a row for each student of a class, and a column for each of its events."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Final, Literal

from msgspec import Struct

from ..archive.term import TermEvent
from ..engine.marking import percent_of
from ..lessons.students import DELETED, ClassList, Student
from ..sheets.writing import Identifier

ABSENT: Final = "absent"
Mark = int | Literal["absent"] | None  # With none, they were not in the class at the time.
Enrolment = Literal["listed", "gone", "unlisted"]


class GradeColumn(Struct, frozen=True):
    event: str
    title: str
    kind: str
    at: float  # Unix time.
    out_of: int
    counted: bool  # Whether it is in the totals.
    make_ups: tuple[str, ...]  # Later sittings whose marks it holds. They are unticked with it.

    @property
    def heading(self) -> str:
        return f"{self.title} {date.fromtimestamp(self.at)}"


class GradeRow(Struct, frozen=True):
    identity: str
    student_id: str
    name: str
    enrolment: Enrolment
    marks: tuple[Mark, ...]  # By column.
    absences: int
    total: int
    out_of: int  # An absence counts as no marks. An event from before they joined the class does not count.
    percent: int | None


class Gradebook(Struct, frozen=True):
    key: str
    name: str
    columns: tuple[GradeColumn, ...]
    rows: tuple[GradeRow, ...]


def gradebook_of(known: ClassList, events: Sequence[TermEvent]) -> Gradebook:
    """The list in its own order, then those who have gone, then anyone else who played. An event needs one mark."""
    events = [one for one in events if one.out_of]
    columns = tuple(
        GradeColumn(one.head.event, one.head.title, one.head.kind, one.head.at, one.out_of, one.counted, one.make_ups)
        for one in events
    )
    people: dict[str, tuple[Student, Enrolment]] = {one.identity: (one, "listed") for one in known.students}
    people |= {one.identity: (one, "gone") for one in known.gone}
    for event in events:
        for identity, (row, *_) in event.rows.items():
            if identity not in people and row.mark is not None and not identity.startswith(DELETED):
                people[identity] = Student(row.name, row.student_id), "unlisted"
    rows = (
        _row(identity, student, enrolment, tuple(_mark(event, identity) for event in events), columns)
        for identity, (student, enrolment) in people.items()
    )
    return Gradebook(known.key, known.name, columns, tuple(rows))


def gradebook_rows(book: Gradebook) -> Iterator[Sequence[object]]:
    """For a spreadsheet. An absence is an empty cell, so that a column can be added up."""
    headings = (f"{one.heading} (of {one.out_of}{', not counted' * (not one.counted)})" for one in book.columns)
    yield "student_id", "name", "enrolment", "total", "out_of", "percent", "absences", *headings
    for row in book.rows:
        marks = (None if mark == ABSENT else mark for mark in row.marks)
        yield (
            Identifier(row.student_id),
            row.name,
            row.enrolment,
            row.total,
            row.out_of,
            row.percent,
            row.absences,
            *marks,
        )


def _mark(event: TermEvent, identity: str) -> Mark:
    mark = event.mark_of(identity)
    return ABSENT if mark is None and identity in event.rows else mark


def _row(
    identity: str, student: Student, enrolment: Enrolment, marks: tuple[Mark, ...], columns: Sequence[GradeColumn]
) -> GradeRow:
    due = [
        (mark, column.out_of)
        for mark, column in zip(marks, columns, strict=True)
        if column.counted and mark is not None
    ]
    total, out_of = sum(mark for mark, _ in due if isinstance(mark, int)), sum(most for _, most in due)
    percent, absences = percent_of(total, out_of), sum(mark == ABSENT for mark, _ in due)
    return GradeRow(identity, student.student_id, student.name, enrolment, marks, absences, total, out_of, percent)
