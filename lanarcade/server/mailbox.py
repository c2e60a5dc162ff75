"""How other threads reach the one thread that owns some state."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from ..games.rules import Refusal

ItemT = TypeVar("ItemT")
Job = Callable[[], object]


class Mailbox(Generic[ItemT]):
    """A queue of items, each answered by a Future. Closing refuses all that is pending or comes later.

    It needs no limit of its own: a client thread waits for each answer before it submits again.
    """

    def __init__(self, code: str, reason: str) -> None:
        self._refusal = (code, reason)
        self._queue: SimpleQueue[tuple[ItemT, Future[None]]] = SimpleQueue()
        self._lock = threading.Lock()  # Guards _closed, so that nothing slips in behind the last sweep.
        self._closed = False

    def submit(self, item: ItemT) -> Future[None]:
        answer: Future[None] = Future()
        with self._lock:
            if not self._closed:
                self._queue.put((item, answer))
                return answer
        self.refuse(answer)
        return answer

    def take(self, timeout: float | None) -> tuple[ItemT, Future[None]] | None:
        try:
            return self._queue.get(timeout=None if timeout is None else max(timeout, 0))
        except Empty:
            return None

    def refuse(self, answer: Future[None]) -> None:
        answer.set_exception(Refusal(*self._refusal))

    def close(self) -> None:
        with self._lock:
            self._closed = True
        while pending := self.take(0):
            self.refuse(pending[1])
