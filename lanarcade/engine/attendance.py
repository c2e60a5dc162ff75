"""Who in a match is away or idle, and how long each is worth waiting for."""

import math
from collections import Counter
from collections.abc import Iterable

GRACE_SECONDS = 2  # Time to reload a page, and for the server to notice that the whole room has dropped.
IDLE_SECONDS = 4  # An idle player still gets this long, or they could never come back in.
IDLE_AFTER = 2  # Turns missed in a row.


class Attendance:
    def __init__(self, in_event: bool, pace: float) -> None:
        self.in_event = in_event
        self.away: dict[int, float] = {}  # By seat, since when.
        self.lost: set[int] = set()
        self.movers: set[int] = set()  # The seats whose own players have made a move.
        self._idle_seconds = IDLE_SECONDS * min(pace, 1)
        self._misses: Counter[int] = Counter()
        self._missed_away: Counter[int] = Counter()

    def arrive(self, seat: int, away: bool, misses: int, now: float) -> None:
        self._misses[seat] = misses
        if away:
            self.drop(seat, now)
        else:
            self.back(seat)

    def drop(self, seat: int, now: float) -> None:
        self.away.setdefault(seat, now)

    def back(self, seat: int) -> int:
        """Returns how many turns went by without them."""
        self.away.pop(seat, None)
        return self._missed_away.pop(seat, 0)

    def moved(self, seat: int) -> None:
        self._misses[seat] = 0

    def missed(self, seat: int) -> int:
        """Returns how many they have now missed in a row while connected, or 0 if they are away."""
        if seat in self.away:
            self.lost.add(seat)
            self._missed_away[seat] += 1
            return 0
        self._misses[seat] += 1
        return self._misses[seat]

    def misses(self, seat: int) -> int:
        return self._misses[seat]

    @property
    def missers(self) -> frozenset[int]:
        """The seats that let their last turn go by while connected."""
        return frozenset(+self._misses)

    def is_idle(self, seat: int) -> bool:
        return self._misses[seat] >= IDLE_AFTER

    def is_absent(self, seat: int) -> bool:
        """In an event, away or idle."""
        return self.in_event and (seat in self.away or self.is_idle(seat))

    def waits_until(self, seats: Iterable[int], asked: float) -> float:
        """When a turn that opened at `asked` may close without these seats."""
        until = asked
        for seat in seats:
            if not self.is_absent(seat):
                return math.inf
            until = max(until, self.away[seat] + GRACE_SECONDS if seat in self.away else asked + self._idle_seconds)
        return until
