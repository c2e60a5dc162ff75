"""How a thread hears that something it asked for has been done, or has failed."""

import logging
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)


class Future:
    """Like the standard one, with no value and no cancelling.

    That one holds a deque, whose block malloc keeps seven of in every thread that has passed one on. With a Future
    for each move, that comes to 10 MB in a thousand matches.
    """

    __slots__ = ("_callbacks", "_done", "_error", "_lock")

    def __init__(self) -> None:
        self._lock = threading.Lock()  # No callback is added between `_done` being set and the others being taken.
        self._done = False
        self._error: Exception | None = None
        self._callbacks: tuple[Callable[[Future], object], ...] = ()

    def resolve(self, error: Exception | None = None) -> None:
        with self._lock:
            self._error, self._done = error, True
            callbacks, self._callbacks = self._callbacks, ()
        for callback in callbacks:
            try:
                callback(self)
            except Exception:  # It is the asker's fault, and must not end the thread that answers.
                log.exception("An answer could not be passed on")

    def add_done_callback(self, callback: Callable[["Future"], object]) -> None:
        """It is called by whoever resolves this, or at once if that has happened."""
        with self._lock:
            if not self._done:
                self._callbacks += (callback,)
                return
        callback(self)

    def done(self) -> bool:
        return self._done

    def exception(self, timeout: float = -1) -> Exception | None:
        """Waits until it is resolved. Raises TimeoutError."""
        if not self._done:
            (pending := threading.Lock()).acquire()
            self.add_done_callback(lambda _: pending.release())
            if not pending.acquire(timeout=timeout):
                raise TimeoutError
        return self._error

    def result(self, timeout: float = -1) -> None:
        """Waits likewise, and raises its error if it has one."""
        if error := self.exception(timeout):
            raise error
