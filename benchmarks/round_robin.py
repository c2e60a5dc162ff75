"""A noisy round robin on one core, here and in the Axelrod library, with the strategies that both have."""

import importlib
import importlib.util
import time
from collections.abc import Iterator
from statistics import median

from lanarcade.tournament.entrants import Competitor
from lanarcade.tournament.round_robin import RoundRobin
from lanarcade.tournament.terms import Terms

from .figure import Figure

ROUNDS, REPEAT, NOISE, TURNS = 200, 20, 0.05, 3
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


def theirs() -> float:
    """Matches and their scores alone. Its Tournament class adds a pass through a CSV file, which is left out."""
    axelrod = importlib.import_module("axelrod")
    kinds = [getattr(axelrod, name) for name in TWINS.values()]
    began = time.process_time()
    for index, left in enumerate(kinds):
        for right in kinds[index:]:
            match = axelrod.Match((left(), right()), turns=ROUNDS, noise=NOISE, seed=index)
            for _ in range(REPEAT):
                match.play()
                match.final_score()
    return PAIRS * ROUNDS * REPEAT / (time.process_time() - began)


def against_axelrod() -> Iterator[Figure]:
    work, target = "A noisy round robin, one core", "15× Axelrod"
    if importlib.util.find_spec("axelrod") is None:
        yield Figure(work, f"{ours():,.0f} rounds/s; install the `benchmarks` extra to compare", target, None)
        return
    rate, base = (median(column) for column in zip(*((ours(), theirs()) for _ in range(TURNS)), strict=True))
    yield Figure(work, f"{rate:,.0f} rounds/s, {rate / base:.1f}× Axelrod's {base:,.0f}", target, rate >= 15 * base)
