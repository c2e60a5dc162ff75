"""The credit sheet: a row for each student, absentees included."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..archive.reading import SavedEvent, with_every_move
from ..events.lesson.event import Lesson
from ..sheets.writing import Identifier

HEADER = ("student_id", "name", "parts_played", "moves_made", "moves_missed", "coins")


def credit_rows(saved: SavedEvent) -> Iterator[Sequence[object]]:
    event = with_every_move(saved).event
    ledger, parts = event.ledger, defaultdict(set)
    made, missed, coins = (Counter[str]() for _ in range(3))
    for whose, _, points in event.payments():
        coins[whose] += points
    for fixture in ledger.fixtures.values():
        for row in event.rows(fixture):
            whose = ledger.whose(fixture.players[row.seat])
            if row.is_move:
                (missed if row.late else made)[whose] += 1
            if not row.late:
                parts[whose].add(fixture.seating.part if isinstance(event, Lesson) else fixture.stage)
    yield HEADER
    for whose, student in ledger.register().items():
        yield Identifier(student.student_id), student.name, len(parts[whose]), made[whose], missed[whose], coins[whose]
