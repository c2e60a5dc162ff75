"""Sending a changing state to many clients, without letting anyone's changes flood the rest."""

import math
import time
from collections.abc import Callable

from .clock import Later
from .config import ROOM_BYTES_A_SECOND

QUICKEST_SECONDS = 0.1
# What one player's changes may add to each other client: a burst, and then so much a second.
CAUSE_BURST_BYTES, CAUSE_BYTES_A_SECOND = 4000, 600


class Merger:
    """Changes are sent together, and less often the more that costs the room or the one who made them."""

    def __init__(self, send: Callable[[], list[int]], later: Later) -> None:
        """`send` sends the latest state to whoever lacks it, and returns how many bytes each was sent."""
        self._send, self._later = send, later
        self._causes: set[str] = set()
        self._rested: dict[str, float] = {}  # By cause, when it will have its whole burst again.
        self._free = 0.0  # When the link has had time for what was last sent.
        self._due = math.inf

    def changed(self, cause: str, eager: bool = False) -> None:
        """`cause` is a player's id, or empty for the server's own doing. If it is `eager`, it may be sent at once."""
        now = time.monotonic()
        self._causes.add(cause)
        allowed = self._rested.get(cause, 0) - CAUSE_BURST_BYTES / CAUSE_BYTES_A_SECOND
        if eager and allowed <= now:
            self.send_now()
        elif (due := max(allowed, self._free)) < self._due:
            self._due = due
            self._later(due - now, lambda: self.send_now() if self._due == due else None)

    def is_overspent(self, cause: str) -> bool:
        return self._rested.get(cause, 0) - time.monotonic() > 2 * CAUSE_BURST_BYTES / CAUSE_BYTES_A_SECOND

    def send_now(self, cause: str = "") -> None:
        causes, self._causes, self._due = (self._causes | {cause}) - {""}, set(), math.inf
        sizes, now = self._send(), time.monotonic()
        self._free = now + max(QUICKEST_SECONDS, sum(sizes) / ROOM_BYTES_A_SECOND)
        if causes and any(sizes):
            cost = sum(sizes) / sum(map(bool, sizes)) / len(causes) / CAUSE_BYTES_A_SECOND
            self._rested = {key: when for key, when in self._rested.items() if when > now}
            self._rested |= {key: self._rested.get(key, now) + cost for key in causes}
