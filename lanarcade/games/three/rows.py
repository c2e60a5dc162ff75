"""A match's moves, for an export, read from its events."""

from collections.abc import Iterable, Iterator

from ...engine.model import GameEvent
from ...engine.rows import Played
from .model import Added, Opened, Slipped


def rows_of(events: Iterable[GameEvent]) -> Iterator[Played]:
    turn = 0
    for event in events:
        if isinstance(event, Opened):
            yield Played(0, 0, "open", number=event.number)
        elif isinstance(event, Added):
            turn += 1
            yield Played(event.seat, turn, event.added, int(event.result == 1), number=event.result)
        elif isinstance(event, Slipped):
            yield Played(event.seat, turn + 1, "slip")
