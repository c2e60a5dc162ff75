"""What is in the Vault, and who gets it."""

from collections.abc import Sequence
from statistics import median
from typing import Final

from ..cards.model import HALF_POTS, SHARE, STEAL, Card

# What can be bet on, as the leader's card and the challenger's.
ENDINGS: Final[tuple[tuple[Card, Card], ...]] = ((SHARE, SHARE), (STEAL, SHARE), (SHARE, STEAL), (STEAL, STEAL))
ODDS = 3
LARGEST_BET = 5
SMALLEST_POT = 4
POT_SHARE = 20 / 24  # Of a middling player's points. Four games give them about 24, and so a pot of 20.

_HALF_POTS = HALF_POTS | {(STEAL, STEAL): -1}


def pot_for(points: Sequence[int]) -> int:
    """It grows with the party, so that it matters as much after two games as after ten. It is always even."""
    middling = median([held for held in points if held > 0] or [0])
    return max(2 * round(middling * POT_SHARE / 2), SMALLEST_POT)


def most_stake(pot: int, held: int) -> int:
    """A winning bet pays less than the pot, so a finalist's seat is always the better one."""
    return max(min(pot // (ODDS + 1), LARGEST_BET, held), 0)


def takings(mine: Card, theirs: Card, pot: int) -> int:
    return _HALF_POTS.get((mine, theirs), 0) * pot // 2
