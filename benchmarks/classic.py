"""Classic Steal or Share matches, against the real server and the baseline in turn."""

import os
import selectors
import socket
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from statistics import median
from typing import NamedTuple

from lanarcade.protocol.address import Address

from .figure import Figure, percentile
from .processes import Served, arcade, baseline, cpu_seconds, usage

ROUNDS = 200
FLAT_OUT_TURNS, MATCHES_A_TURN = 41, 3
PACED_SECONDS, TURN_SECONDS = 30, 3
PATIENCE = 10

Pair = tuple[socket.socket, socket.socket]
Start = Callable[[], AbstractContextManager[Served]]


class Paced(NamedTuple):
    median: float
    p99: float
    cpu_a_round: float
    megabytes: float
    lost: int


@contextmanager
def apart(*starts: Start) -> Iterator[list[Served]]:
    """The servers get one core and the load another. Otherwise they would share one in some runs only."""
    if sys.platform != "linux":
        raise OSError("The benchmarks need Linux.")
    cores = os.sched_getaffinity(0)
    with ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {max(cores)})
        servers = [stack.enter_context(start()) for start in starts]
        os.sched_setaffinity(0, {min(cores)})
        yield servers


def read_through(sock: socket.socket, ending: bytes) -> None:
    data = b""
    while ending not in data:
        if not (more := sock.recv(4096)):
            raise ConnectionError(f"The server hung up after {data!r}.")
        data += more


def begin_match(address: Address) -> Pair:
    first, second = pair = (socket.create_connection(address, PATIENCE), socket.create_connection(address, PATIENCE))
    for sock in pair:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.sendall(b"ROUND_SELECTION:%d\nREADY_STATE:true\n" % ROUNDS)
    for sock in pair:
        read_through(sock, b"ROUND:1\n")
    return first, second


def play_round(first: socket.socket, second: socket.socket, ending: bytes) -> None:
    first.sendall(b"STEAL\n")
    second.sendall(b"SHARE\n")
    read_through(first, ending)
    read_through(second, ending)


def rounds_a_second(address: Address) -> float:
    """Getting seated is not timed."""
    seconds = 0.0
    for _ in range(MATCHES_A_TURN):
        first, second = begin_match(address)
        with first, second:
            began = time.perf_counter()
            for number in range(2, ROUNDS + 2):
                play_round(first, second, b"ROUND:%d\n" % number if number <= ROUNDS else b"FINAL_SUMMARY")
            seconds += time.perf_counter() - began
    return MATCHES_A_TURN * ROUNDS / seconds


def flat_out() -> Iterator[Figure]:
    with apart(arcade, baseline) as (ours, theirs):
        turns = [(rounds_a_second(ours.classic), rounds_a_second(theirs.classic)) for _ in range(FLAT_OUT_TURNS)]
    rate, base = (median(column) for column in zip(*turns, strict=True))
    measured = f"{rate:,.0f} rounds/s, {rate / base:.2f} of the baseline's {base:,.0f}"
    yield Figure("One classic match, flat out", measured, "at least 1/3", rate * 3 >= base, rate / base)


def megabytes_at_the_end(server: Served, matches: int) -> float:
    """With every match in its last round, and so with its whole tape in memory."""
    with ExitStack() as stack:
        pairs = [tuple(map(stack.enter_context, begin_match(server.classic))) for _ in range(matches)]
        for number in range(2, ROUNDS + 1):
            for first, second in pairs:
                play_round(first, second, b"ROUND:%d\n" % number)
        return usage(server.pid).megabytes


class Crowd:
    """Matches that each play a round a second, spread evenly. A round runs from its first move to its second result."""

    def __init__(self, server: Served, matches: int, stack: ExitStack) -> None:
        self._server = server
        self._pairs = [tuple(map(stack.enter_context, begin_match(server.classic))) for _ in range(matches)]
        self._selector = stack.enter_context(selectors.DefaultSelector())
        self._latencies: list[float] = []
        self._cpu = 0.0
        for index, pair in enumerate(self._pairs):
            for sock in pair:
                sock.setblocking(False)
                self._selector.register(sock, selectors.EVENT_READ, (index, sock))

    def play(self, seconds: int) -> None:
        matches, began, cpu = len(self._pairs), time.perf_counter(), cpu_seconds(self._server.pid)
        waiting: dict[int, tuple[float, int]] = {}  # By match: when its round began, and how many results are to come.
        schedule = deque((began + turn / matches, turn % matches) for turn in range(matches * seconds))
        while (schedule or waiting) and (now := time.perf_counter()) < began + seconds + PATIENCE:
            if schedule and schedule[0][0] <= now and (index := schedule.popleft()[1]) not in waiting:
                waiting[index] = (now, 2)
                self._pairs[index][0].send(b"STEAL\n")
                self._pairs[index][1].send(b"SHARE\n")
            for key, _ in self._selector.select(max(schedule[0][0] - time.perf_counter(), 0) if schedule else 0.1):
                index, sock = key.data
                if b"RESULT" in sock.recv(4096):
                    started, results = waiting.pop(index)
                    if results == 1:
                        self._latencies.append(time.perf_counter() - started)
                    else:
                        waiting[index] = (started, 1)
        self._cpu += cpu_seconds(self._server.pid) - cpu

    def figures(self) -> Paced:
        times, megabytes = self._latencies, usage(self._server.pid).megabytes
        lost = len(self._pairs) * PACED_SECONDS - len(times)
        return Paced(median(times), percentile(times, 0.99), self._cpu / len(times), megabytes, lost)


def pace(matches: int, *starts: Start) -> list[Paced]:
    """The servers take short turns, so that a change in the machine's speed falls on them alike."""
    with apart(*starts) as servers, ExitStack() as stack:
        crowds = [Crowd(server, matches, stack) for server in servers]
        for _ in range(PACED_SECONDS // TURN_SECONDS):
            for one in crowds:
                one.play(TURN_SECONDS)
        return [one.figures() for one in crowds]


def crowd() -> Iterator[Figure]:
    base, many = pace(1000, baseline, arcade)
    [few] = pace(100, arcade)
    with arcade() as server:
        fullest = megabytes_at_the_end(server, 1000)
    work = "1,000 classic matches"
    for name, ours, theirs, most in (("median", many.median, base.median, 2.5), ("p99", many.p99, base.p99, 8)):
        measured = f"{ours * 1e3:.2f} ms, {ours / theirs:.1f}× the baseline's {theirs * 1e3:.2f} ms"
        yield Figure(
            f"{work}: {name} round", measured, f"within {most}×", ours <= most * theirs, ours / theirs, "{:.1f}×"
        )
    for rounds, megabytes in ((PACED_SECONDS, many.megabytes), (ROUNDS, fullest)):
        yield Figure(
            f"{work}: memory at round {rounds}",
            f"{megabytes:.0f} MB resident",
            "under 130 MB",
            megabytes < 130,
            megabytes,
            "{:.0f}",
        )
    yield Figure(f"{work}: rounds lost", f"{many.lost} of {1000 * PACED_SECONDS:,}", "none", not many.lost)
    growth = many.cpu_a_round / few.cpu_a_round
    measured = f"{few.cpu_a_round * 1e6:.0f} µs to {many.cpu_a_round * 1e6:.0f} µs, {growth:.2f}×"
    yield Figure("CPU a round, from 100 to 1,000 matches", measured, "under 1.5×", growth < 1.5, growth)
