"""Who meets whom."""

from collections.abc import Mapping, Sequence

from .model import BUTLER

Meeting = frozenset[int]


def pair_up(seats: Sequence[int], last_met: Mapping[Meeting, int]) -> list[tuple[int, int]]:
    """The turn of a round robin whose pairs have gone longest without meeting. The Butler is always second."""
    pivot, *rest = [*seats, BUTLER] if len(seats) % 2 else seats
    rings = ([pivot, *rest[turn:], *rest[:turn]] for turn in range(len(rest)))
    turns = ([(ring[index], ring[-1 - index]) for index in range(len(ring) // 2)] for ring in rings)
    best = min(turns, key=lambda pairs: sorted((last_met.get(frozenset(pair), 0) for pair in pairs), reverse=True))
    return [(second, first) if first == BUTLER else (first, second) for first, second in best]
