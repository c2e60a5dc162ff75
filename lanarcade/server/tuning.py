"""Sizing the process that a server has to itself."""

import contextlib
import gc
import os
import sys
import threading

from msgspec.structs import replace

from .config import Config
from .net.acceptor import SPARE_CONNECTIONS

_PR_FUTEX_HASH, _SET_SLOTS, _M_ARENA_MAX = 78, 1, -8
_OWN_DESCRIPTORS = 32 + SPARE_CONNECTIONS


def fit_process(config: Config) -> Config:
    """Makes room for a thread and a descriptor for each client. The result admits only as many as then fit."""
    threading.stack_size(256 * 1024)
    gc.freeze()  # What has been imported is never garbage, so no collection need pause to look at it.
    return replace(config, limits=replace(config.limits, clients=_clients_that_fit(config.limits.clients)))


def tune_process(config: Config) -> Config:
    """Also suits it to thousands of busy threads, at a price: one that computes for long now stalls all the rest.

    That is for `lanarcade serve`, which has read its question files by then. A window's server does without.
    """
    # Each thread that is waiting for the GIL wakes this often to ask again. At the usual 5 ms, a backlog of
    # a thousand spends the whole processor on asking, and never clears. Ours all let go within a millisecond.
    sys.setswitchinterval(0.2)
    _tune_linux()
    return fit_process(config)


def _tune_linux() -> None:
    """Three defaults suit a thread a core. Where these calls are unknown, so are the defaults."""
    if sys.platform != "linux":
        return
    with contextlib.suppress(ImportError, OSError, AttributeError):
        import ctypes

        libc = ctypes.CDLL(None)
        # Since Linux 6.17, sleeping threads are hashed into four slots a core, and each wake-up walks one slot.
        libc.prctl(_PR_FUTEX_HASH, *map(ctypes.c_ulong, (_SET_SLOTS, 4096, 0, 0)))
        libc.mallopt(_M_ARENA_MAX, 1)  # Under the GIL, more of glibc's arenas only scatter the free memory.
        # Under the GIL a second core adds nothing, while every hand-over to it costs a wake-up and a cold cache.
        if getattr(sys, "_is_gil_enabled", lambda: True)() and (core := libc.sched_getcpu()) >= 0:
            for thread in threading.enumerate():
                os.sched_setaffinity(thread.native_id or 0, {core})
                # A thread that is woken would take the core from its waker, only to find that the waker has the GIL.
                os.sched_setscheduler(thread.native_id or 0, os.SCHED_BATCH, os.sched_param(0))


def _clients_that_fit(clients: int) -> int:
    if sys.platform == "win32":
        return clients
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = clients + _OWN_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < wanted:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (OSError, ValueError):
            allowed = soft
        return max(allowed - _OWN_DESCRIPTORS, 2)
    return clients
