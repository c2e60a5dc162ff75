"""Which of an event's tables the big screen shows, and the others in small. Only the lobby thread is here."""

from collections.abc import Sequence
from heapq import nlargest

from ...protocol.messages import Glimpse
from ..match.thread import Match
from .table import Table

DWELL_SECONDS = 6  # Long enough to take a table in, and to see its result.
MOST_GLIMPSES = 12
STAYING_BONUS = 0.05  # Another table must be clearly better.


class Featured:
    def __init__(self, pace: float) -> None:
        self.table: int | None = None
        self.glimpses: tuple[Glimpse, ...] = ()
        self._dwell = DWELL_SECONDS * pace
        self._stays_until = 0.0
        self._was_running = False

    def review(self, running: Sequence[tuple[Table, Match]], now: float) -> bool:
        """Tells whether anything has changed."""
        before = self.table, self.glimpses
        drama = {table.id: match.viewers.public.drama() for table, match in running}
        if self._was_running and self.table not in drama:
            self._stays_until = now + self._dwell / 2
        if not drama or self.table is None or now >= self._stays_until:
            self.table = max(drama, key=lambda table: drama[table] + STAYING_BONUS * (table == before[0]), default=None)
            if self.table != before[0]:
                self._stays_until = now + self._dwell
        self._was_running = self.table in drama
        self.glimpses = tuple(_glimpse(table.id, match) for table, match in running[:MOST_GLIMPSES] if running[1:])
        return before != (self.table, self.glimpses)


def _glimpse(table: int, match: Match) -> Glimpse:
    people, scores = match.viewers.people, match.viewers.public.scores
    seats = sorted(nlargest(2, range(min(len(people), len(scores))), key=scores.__getitem__))
    return Glimpse(table, tuple(people[seat] for seat in seats), tuple(scores[seat] for seat in seats))
