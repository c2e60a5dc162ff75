"""A match's moves, for an export, read from its events."""

from collections.abc import Iterable, Iterator

from ...engine.model import GameEvent
from ...engine.rows import Played
from .model import Shown


def rows_of(events: Iterable[GameEvent]) -> Iterator[Played]:
    for event in events:
        if isinstance(event, Shown):
            for side, seat in enumerate(event.seats):
                won = int(event.duel_over and event.winner == seat)
                yield Played(seat, event.bout, event.hands[side], won, event.seats[1 - side], event.hands[1 - side])
