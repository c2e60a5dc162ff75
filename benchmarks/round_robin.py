"""A noisy round robin on one core, here and in the Axelrod library, with the strategies that both have."""

import importlib
import importlib.util
import inspect
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from math import comb
from pathlib import Path
from statistics import median

from lanarcade.games.steal_share.strategies import STRATEGIES
from lanarcade.tournament.entrants import Competitor
from lanarcade.tournament.round_robin import RoundRobin
from lanarcade.tournament.terms import Terms

from .figure import Figure

ROUNDS, REPEAT, FILE_REPEAT, NOISE, TURNS = 200, 20, 10, 0.05, 3
# Axelrod has no twin of graaskamp as it is here, nor of rakshitha.
TWINS = {
    "tit-for-tat": "TitForTat",
    "random": "Random",
    "systematic": "Alternator",
    "friedman": "Grudger",
    "joss": "FirstByJoss",
    "tit-for-two-tats": "TitFor2Tats",
    "tester": "SecondByTester",
    "pavlov": "WinStayLoseShift",
    "always-share": "Cooperator",
    "always-steal": "Defector",
}
PAIRS = len(TWINS) * (len(TWINS) + 1) // 2


def ours() -> float:
    began = time.process_time()
    RoundRobin([Competitor(name) for name in TWINS], Terms(ROUNDS, REPEAT, NOISE)).play(jobs=1)
    return PAIRS * ROUNDS * REPEAT / (time.process_time() - began)


def theirs(names: Sequence[str] = tuple(TWINS), repeat: int = REPEAT) -> float:
    """Matches and their scores alone. Its Tournament class adds a pass through a CSV file, which is left out."""
    axelrod = importlib.import_module("axelrod")
    kinds = [getattr(axelrod, TWINS[name]) for name in names]
    began = time.process_time()
    for index, left in enumerate(kinds):
        for right in kinds[index:]:
            match = axelrod.Match((left(), right()), turns=ROUNDS, noise=NOISE, seed=index)
            for _ in range(repeat):
                match.play()
                match.final_score()
    return comb(len(names) + 1, 2) * ROUNDS * repeat / (time.process_time() - began)


def against_axelrod() -> Iterator[Figure]:
    work, target = "A noisy round robin, one core", "20× Axelrod"
    if importlib.util.find_spec("axelrod") is None:
        yield Figure(work, f"{ours():,.0f} rounds/s; install the `benchmarks` extra to compare", target, None)
        return
    rate, base = (median(column) for column in zip(*((ours(), theirs()) for _ in range(TURNS)), strict=True))
    yield Figure(
        work,
        f"{rate:,.0f} rounds/s, {rate / base:.1f}× Axelrod's {base:,.0f}",
        target,
        rate >= 20 * base,
        rate / base,
        "{:.1f}×",
    )


@contextmanager
def tournament_of_files(count: int, imports: str = "") -> Iterator[subprocess.Popen[bytes]]:
    """The whole command, which must end with no complaint."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        for number, name in enumerate(islice(cycle(TWINS), count)):
            source = inspect.getsource(STRATEGIES[name]).replace(STRATEGIES[name].__name__, "strategy", 1)
            head = f"from __future__ import annotations\n{imports}\nSHARE, STEAL = 'SHARE', 'STEAL'\n"
            Path(folder, f"bot{number}.py").write_text(head + source)
        options = f"--repeat={FILE_REPEAT}", f"--noise={NOISE}"
        command = sys.executable, "-m", "lanarcade", "tournament", folder, *options
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as run:
            yield run
        errors.seek(0)
        if (complaint := errors.read()) or run.returncode:
            raise ChildProcessError(complaint)


def rate_of_files(count: int) -> float:
    began = time.perf_counter()
    with tournament_of_files(count) as run:
        run.wait()
        return comb(count + 1, 2) * ROUNDS * FILE_REPEAT / (time.perf_counter() - began)


def family(pid: int) -> Iterator[int]:
    """A process and all its descendants."""
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from family(int(child))


def held(pid: int) -> tuple[float, float]:
    """Its megabytes, first with a page that n processes share counted as 1/n, and then with it counted whole."""
    sizes = Path(f"/proc/{pid}/smaps_rollup").read_text().split()
    own, resident = (int(sizes[sizes.index(name) + 1]) * 1024 / 1e6 for name in ("Pss:", "Rss:"))
    return own, resident


def megabytes_with_numpy(count: int) -> tuple[float, float]:
    """The most that the command and its bots have `held` between them."""
    samples = []
    with tournament_of_files(count, "import numpy") as run:
        while run.returncode is None:
            with suppress(OSError):  # One of them has just ended.
                own, resident = map(sum, zip(*map(held, family(run.pid)), strict=True))
                samples.append((own, resident))
            with suppress(subprocess.TimeoutExpired):
                run.wait(0.5)
    return max(samples)


def bot_files() -> Iterator[Figure]:
    rate, crowded = rate_of_files(20), rate_of_files(64)
    work, target = "20 bot files, start-up included", "3× Axelrod"
    if importlib.util.find_spec("axelrod"):
        base = theirs(list(islice(cycle(TWINS), 20)), FILE_REPEAT)
        measured = f"{rate:,.0f} rounds/s, {rate / base:.1f}× Axelrod's {base:,.0f}"
        yield Figure(work, measured, target, rate >= 3 * base, rate / base, "{:.1f}×")
    else:
        yield Figure(work, f"{rate:,.0f} rounds/s; install the `benchmarks` extra to compare", target, None)
    measured = f"{crowded:,.0f} rounds/s, {crowded / rate:.2f}× the rate with 20"
    yield Figure("64 bot files", measured, "no lower", crowded >= rate, crowded / rate)
    work, (megabytes, resident) = "64 bot files that import numpy: memory", megabytes_with_numpy(64)
    measured = f"{megabytes:,.0f} MB, or {resident:,.0f} if each process counts all that it shares"
    yield Figure(work, measured, "under 1.5 GB", megabytes < 1500, megabytes, "{:,.0f}")
