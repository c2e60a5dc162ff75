"""A noisy round robin on one core, here and in the Axelrod library, with the strategies that both have."""

import importlib
import importlib.util
import inspect
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from math import comb
from pathlib import Path
from statistics import median

from lanarcade.games.steal_share.strategies import STRATEGIES
from lanarcade.tournament.entrants import Competitor
from lanarcade.tournament.round_robin import RoundRobin
from lanarcade.tournament.terms import Terms

from .figure import Figure
from .processes import usage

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


def as_files(names: Sequence[str]) -> tuple[float, float]:
    """The rounds a second of the whole command, and the most megabytes that it and its bots held between them."""
    with tempfile.TemporaryDirectory() as folder:
        for number, name in enumerate(names):
            source = inspect.getsource(STRATEGIES[name]).replace(STRATEGIES[name].__name__, "strategy", 1)
            head = "from __future__ import annotations\nSHARE, STEAL = 'SHARE', 'STEAL'\n"
            Path(folder, f"bot{number}.py").write_text(head + source)
        command = [
            sys.executable,
            "-m",
            "lanarcade",
            "tournament",
            folder,
            f"--repeat={FILE_REPEAT}",
            f"--noise={NOISE}",
        ]
        began, megabytes = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            while run.returncode is None:
                with suppress(OSError, subprocess.TimeoutExpired):
                    bots = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
                    megabytes = max(megabytes, sum(usage(int(pid)).megabytes for pid in (str(run.pid), *bots)))
                    run.wait(1)
            if complaint := run.communicate()[1]:
                raise ChildProcessError(complaint)
        return comb(len(names) + 1, 2) * ROUNDS * FILE_REPEAT / (time.perf_counter() - began), megabytes


def bot_files() -> Iterator[Figure]:
    few, many = (list(islice(cycle(TWINS), count)) for count in (20, 64))
    (rate, _), (crowded, megabytes) = as_files(few), as_files(many)
    work, target = "20 bot files, start-up included", "at least Axelrod's"
    if importlib.util.find_spec("axelrod"):
        base = theirs(few, FILE_REPEAT)
        measured = f"{rate:,.0f} rounds/s, {rate / base:.1f}× Axelrod's {base:,.0f}"
        yield Figure(work, measured, target, rate >= base, rate / base, "{:.1f}×")
    else:
        yield Figure(work, f"{rate:,.0f} rounds/s; install the `benchmarks` extra to compare", target, None)
    measured = f"{crowded:,.0f} rounds/s, {crowded / rate:.2f}× the rate with 20"
    yield Figure("64 bot files", measured, "no lower", crowded >= rate, crowded / rate)
    yield Figure("64 bot files: memory", f"{megabytes:,.0f} MB", "under 1.5 GB", megabytes < 1500, megabytes, "{:,.0f}")
