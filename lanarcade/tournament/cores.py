"""Bouts played in other processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress

from .referee import Bout, play_bout
from .results import Meetings
from .terms import Terms

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection


def play_on_cores(bouts: Iterable[Bout], terms: Terms, jobs: int) -> Generator[Meetings, None, None]:
    """Yields outcomes in the order of the bouts, of which it reads only a few ahead. Closing it ends the workers."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    waiting: deque[Future[Meetings]] = deque()
    with lifeline, ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,)) as pool, held_end:
        for bout in bouts:
            with _ctrl_c_held():
                waiting.append(pool.submit(play_bout, bout, terms))
            if len(waiting) >= 3 * jobs:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, and so cannot be interrupted before it is ready."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """Nothing is ever sent. The line closes when the parent has finished, given up or been killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
