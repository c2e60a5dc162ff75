"""A match's moves, for an export, read from its events."""

from collections.abc import Iterable, Iterator

from ...engine.model import GameEvent, Left
from ...engine.rows import Played
from .model import AlgorithmChosen, AlgorithmStopped, Committed, RoundScored


def rows_of(events: Iterable[GameEvent]) -> Iterator[Played]:
    gone: set[int] = set()
    automatic: set[int] = set()
    makers: dict[int, str] = {}  # By seat, who made this round's move.
    for event in events:
        if isinstance(event, Left):
            gone.add(event.seat)
        elif isinstance(event, AlgorithmChosen):
            automatic.add(event.seat)
        elif isinstance(event, AlgorithmStopped):
            automatic.discard(event.seat)
        elif isinstance(event, Committed):  # The rules share for one who has left.
            makers[event.seat] = "rules" if event.seat in gone else "algorithm" if event.seat in automatic else "player"
        elif isinstance(event, RoundScored):
            for seat, other in (0, 1), (1, 0):
                mine, theirs, maker = event.choices[seat], event.choices[other], makers.pop(seat, None)
                late = event.late[seat] or maker == "rules"
                yield Played(seat, event.round, mine, event.earned[seat], other, theirs, late, maker == "algorithm")
