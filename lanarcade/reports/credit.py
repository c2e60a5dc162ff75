"""The credit sheet: a row for each student, absentees included."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median_high

from ..archive.reading import SavedEvent, with_every_move
from ..engine.rows import FOLLOW_UP
from ..events.event import AnyEvent
from ..events.ledger import Fixture
from ..sheets.writing import Identifier

HEADER = ("student_id", "name", "parts_played", "moves_made", "moves_missed", "coins")


def credit_rows(saved: SavedEvent) -> Iterator[Sequence[object]]:
    event = with_every_move(saved).event
    ledger, parts, register = event.ledger, event.parts_played(), event.ledger.register()
    made, due, coins = (Counter[str]() for _ in range(3))
    for whose, _, points in event.payments():
        coins[whose] += points
    for fixture in ledger.fixtures.values():
        for row in (row for row in event.rows(fixture) if not row.late):
            whose = ledger.whose(fixture.players[row.seat])
            made[whose] += row.is_move and row.role != FOLLOW_UP
    for _, tables in groupby(ledger.fixtures.values(), lambda fixture: fixture.stage):
        due.update(_decisions_due(event, list(tables), list(register)))
    yield HEADER
    for whose, student in register.items():
        missed = due[whose] - made[whose]
        yield Identifier(student.student_id), student.name, len(parts.get(whose, ())), made[whose], missed, coins[whose]


def _decisions_due(event: AnyEvent, tables: Sequence[Fixture], students: Sequence[str]) -> dict[str, int]:
    """In one stage. Whoever had a seat for only some of it, or none, was due as many as the others usually were."""
    asked, sides, throughout = Counter[str](), dict[str, int](), set[str]()
    for fixture in tables:
        owners, seating = [event.ledger.whose(player) for player in fixture.players], fixture.seating
        asked.update(owners[row.seat] for row in event.rows(fixture) if row.is_move and row.role != FOLLOW_UP)
        sides |= dict.fromkeys(owners, seating.treatment)
        left = fixture.end.outcome.forfeits if fixture.end and fixture.end.outcome else ()
        first = () if seating.rounds_before else owners[: len(seating.players)]
        throughout |= {whose for seat, whose in enumerate(first) if whose and seat not in left}
    usual = {
        side: median_high([asked[whose] for whose in throughout if side in (None, sides[whose])] or [0])
        for side in {None, *sides.values()}
    }
    return {whose: max(asked[whose], 0 if whose in throughout else usual[sides.get(whose)]) for whose in students}
