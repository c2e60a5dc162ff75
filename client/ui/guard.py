"""Ignores a press that was meant for what was on show a moment ago, such as the second half of a double click."""

import time
from collections.abc import Hashable


class Guard:
    def __init__(self) -> None:
        self.seconds = 0.4
        self._since = 0.0
        self._screen: object = None
        self._step: Hashable = None
        self._unseen = False

    @property
    def active(self) -> bool:
        return time.perf_counter() - self._since < self.seconds

    def start(self) -> None:
        self._since = time.perf_counter()

    def watch(self, screen: object, step: Hashable) -> None:
        if screen is not self._screen or step not in (None, self._step):
            self._screen, self._step, self._unseen = screen, step, True
            self.start()

    def drawn(self) -> None:
        """A slow first frame must not use up the time."""
        if self._unseen:
            self._unseen = False
            self.start()
