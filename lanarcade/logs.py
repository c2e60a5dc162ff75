"""Logging that never holds up the thread that logs."""

import atexit
import logging
from contextlib import suppress
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue

MOST_WAITING = 100_000


class _Handler(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            super().enqueue(record)


def start_logging(level: int) -> None:
    """To standard error, from a thread of its own: a Windows console takes nothing while its text is selected."""
    logging.getLogger("lanarcade").setLevel(level)
    if logging.root.handlers:
        return
    waiting: Queue[logging.LogRecord] = Queue(MOST_WAITING)
    logging.basicConfig(level=max(level, logging.INFO), format="%(asctime)s %(message)s", handlers=[_Handler(waiting)])
    QueueListener(waiting, logging.StreamHandler()).start()
    atexit.register(waiting.join)
