"""Who meets whom, with as few repeats as can be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

SHUFFLES = 60


def fresh_groups(players: Sequence[str], size: int, earlier: Iterable[Sequence[str]], rng: Random) -> list[list[str]]:
    """Of some shuffles, the one that least repeats the `earlier` groups. The last group may be short."""
    met = Counter(meeting for group in earlier for meeting in _meetings(group))
    orders = (rng.sample(players, len(players)) for _ in range(SHUFFLES if met else 1))
    drafts = ([order[at : at + size] for at in range(0, len(order), size)] for order in orders)
    return min(drafts, key=lambda groups: sum(met[one] for group in groups for one in _meetings(group)))


def round_robin_pairs(circle: Sequence[str], turn: int) -> list[list[str]]:
    """If the circle is odd, one is left out."""
    pivot, *rest = [*circle, *[""] * (len(circle) % 2)]
    turn %= len(rest)
    ring = [pivot, *rest[turn:], *rest[:turn]]
    return [pair for index in range(len(ring) // 2) if all(pair := [ring[index], ring[-1 - index]])]


def round_robin_turns(players: int) -> int:
    return max(players + players % 2 - 1, 1)


def _meetings(group: Sequence[str]) -> Iterator[frozenset[str]]:
    """Being the odd one out counts as a meeting too."""
    return map(frozenset, combinations(group, min(len(group), 2)))
