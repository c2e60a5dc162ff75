"""How other threads reach the one thread that owns some state."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from ..engine.refusal import Refusal

ItemT = TypeVar("ItemT")
Job = Callable[[], object]


class Mailbox(Generic[ItemT]):
    """A queue of items, each answered by a Future. Closing refuses all that is pending or comes later.

    It needs no limit of its own: a client thread waits for each answer before it submits again.
    """

    def __init__(self, code: str, reason: str) -> None:
        self._refusal = (code, reason)
        # Not a SimpleQueue: in Python 3.11, its `get` can wait for ever once its timeout has just passed.
        self._queue: deque[tuple[ItemT, Future[None]]] = deque()
        self._wakeup = threading.Lock()  # The owner sleeps by acquiring it, and is woken by its release.
        # Guards the ringing, and _closed, so that nothing slips in behind the last sweep.
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, item: ItemT) -> Future[None]:
        answer: Future[None] = Future()
        with self._lock:
            if not self._closed:
                self._queue.append((item, answer))
                if self._wakeup.locked():
                    self._wakeup.release()
                return answer
        self.refuse(answer)
        return answer

    @property
    def empty(self) -> bool:
        return not self._queue

    def take(self, timeout: float | None) -> tuple[ItemT, Future[None]] | None:
        """For the owner. It may come back empty-handed before the time is up."""
        self._wakeup.acquire(False)  # Forgets old rings. Whatever they were for is in the queue.
        if not self._queue:
            self._wakeup.acquire(True, -1 if timeout is None else max(timeout, 0))
        return self._queue.popleft() if self._queue else None

    def refuse(self, answer: Future[None]) -> None:
        answer.set_exception(Refusal(*self._refusal))

    def close(self) -> None:
        with self._lock:
            self._closed = True
        while pending := self.take(0):
            self.refuse(pending[1])
