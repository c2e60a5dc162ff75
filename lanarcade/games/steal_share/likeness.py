"""Which built-in strategy a student played most like."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from .scoring import Choice
from .strategies import STRATEGIES, History

# Those that leave nothing to chance and differ within a short match. Of two that fit alike, the earlier is named.
CANDIDATES = (
    "tit-for-tat",
    "always-share",
    "always-steal",
    "friedman",
    "tit-for-two-tats",
    "pavlov",
    "systematic",
    "tester",
)
Past = tuple[Choice, ...]
_UNUSED = Random(0)


class Likeness(NamedTuple):
    strategies: list[str]  # All that fit best.
    agreed: int
    moves: int


def likeness(moves: Iterable[tuple[Past, Past, Choice]]) -> Likeness:
    """Each move is the student's past, their opponent's, and what they chose then."""
    agreed, count = Counter(dict.fromkeys(CANDIDATES, 0)), 0
    for mine, theirs, choice in moves:
        agreed.update(_would_choose(mine, theirs, choice))
        count += 1
    best = max(agreed.values())
    return Likeness([name for name in CANDIDATES if agreed[name] == best], best, count)


@lru_cache(4096)
def _would_choose(mine: Past, theirs: Past, choice: Choice) -> tuple[str, ...]:
    return tuple(name for name in CANDIDATES if STRATEGIES[name](History(mine, theirs), _UNUSED) == choice)
