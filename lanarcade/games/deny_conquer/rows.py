"""A match's moves, for an export, read from its events."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ...engine.model import GameEvent
from ...engine.rows import Played
from .model import Claimed, Wiped


def rows_of(events: Iterable[GameEvent]) -> Iterator[Played]:
    locks: Counter[int] = Counter()
    for event in events:
        if isinstance(event, Claimed | Wiped):
            locks[event.seat] += 1
            claimed = isinstance(event, Claimed)
            yield Played(event.seat, locks[event.seat], "claim" if claimed else "wipe", int(claimed), cell=event.cell)
