"""A limit on how often each player or address may do something."""

import time


class RateLimiter:
    """Lets each key act a few times at once, and then only so often."""

    def __init__(self, burst: int, seconds: float) -> None:
        self._seconds = seconds
        self._slack = (burst - 1) * seconds
        self._rested: dict[str, float] = {}  # When each key will have its whole burst again.

    def allows(self, key: str) -> bool:
        return self._rested.get(key, 0) - time.monotonic() <= self._slack

    def count(self, key: str) -> None:
        now = time.monotonic()
        self._rested = {other: when for other, when in self._rested.items() if when > now}
        self._rested[key] = self._rested.get(key, now) + self._seconds
