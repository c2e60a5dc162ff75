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

from .referee import Bout, Outcome, Referee, Terms

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_referee: Referee  # In a worker, its own.


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 61)  # The most that Windows can wait for.


def play_on_cores(bouts: Iterable[Bout], terms: Terms, jobs: int) -> Generator[tuple[Bout, Outcome], None, None]:
    """Yields outcomes in the order of the bouts, of which it reads only a few ahead. Closing it ends the workers."""
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    waiting: deque[tuple[Bout, Future[Outcome]]] = deque()
    with lifeline, ProcessPoolExecutor(jobs, context, _start_worker, (terms, lifeline)) as pool, held_end:
        for bout in bouts:
            with _ctrl_c_held():
                waiting.append((bout, pool.submit(_play, bout)))
            if len(waiting) >= 3 * jobs:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        for bout, future in waiting:
            yield bout, future.result()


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


def _start_worker(terms: Terms, lifeline: Connection) -> None:
    global _referee
    _referee = Referee(terms)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # When one worker has gone, the pool terminates the rest, which must still take their bots with them.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=_end).start())
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """Nothing is ever sent. The line closes when the parent has finished, given up or been killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _end()


def _end() -> None:
    _referee.close()
    os._exit(0)


def _play(bout: Bout) -> Outcome:
    return _referee.play(bout)
