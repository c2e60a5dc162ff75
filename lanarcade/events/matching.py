"""Who meets whom, with as few repeats as can be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

SHUFFLES = 60


class Matcher:
    def __init__(self, rng: Random, size: int = 2) -> None:
        self._rng, self._size = rng, size
        self._circle: list[str] = []  # For a round robin: those who began it, and a gap if they are odd.
        self._met: Counter[frozenset[str]] = Counter()

    def groups(self, players: Sequence[str], turn: int | None = None) -> list[list[str]]:
        """The last may be short. With `turn`, pairs take that turn of a round robin, as far as they are here for it."""
        groups = [] if turn is None or self._size > 2 or not players else self._turn_of_the_circle(turn, players)
        placed = {player for group in groups for player in group}
        groups += self.fresh([player for player in players if player not in placed])
        self._met.update(meeting for group in groups for meeting in _meetings(group))
        return groups

    def fresh(self, players: Sequence[str]) -> list[list[str]]:
        """The least repetitive of some shuffles."""
        orders = (self._rng.sample(players, len(players)) for _ in range(SHUFFLES))
        drafts = ([order[at : at + self._size] for at in range(0, len(order), self._size)] for order in orders)
        return min(drafts, key=lambda groups: sum(self._met[one] for group in groups for one in _meetings(group)))

    def _turn_of_the_circle(self, turn: int, players: Sequence[str]) -> list[list[str]]:
        self._circle = self._circle or self._rng.sample(players, len(players)) + [""] * (len(players) % 2)
        pivot, *rest = self._circle
        turn, here = turn % len(rest), set(players)
        ring = [pivot, *rest[turn:], *rest[:turn]]
        pairs = ([ring[index], ring[-1 - index]] for index in range(len(ring) // 2))
        return [pair for pair in pairs if here.issuperset(pair)]


def _meetings(group: list[str]) -> Iterator[frozenset[str]]:
    """Being the odd one out counts as a meeting too."""
    return map(frozenset, combinations(group, min(len(group), 2)))


def round_robin_turns(players: int) -> int:
    return max(players + players % 2 - 1, 1)
