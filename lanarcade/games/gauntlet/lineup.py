"""Who can be behind a mask, and the most that can be won from each."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..steal_share.scoring import SHARE, STEAL, Choice, Payoffs
from ..steal_share.strategies import STRATEGIES, History

# None leaves anything to chance, and five rounds are enough to tell any two apart.
SUSPECTS = (
    "always-share",
    "always-steal",
    "systematic",
    "tit-for-tat",
    "tit-for-two-tats",
    "friedman",
    "pavlov",
    "tester",
)
MASKS, FEWEST_ROUNDS, MOST_ROUNDS = 5, 5, 9
NAMING_BONUS = 5
STAR_PERCENTS = (70, 85, 95)
PAYOFFS = Payoffs()

Moves = tuple[Choice, ...]
_NO_CHANCE = Random(0)


class Opponent(NamedTuple):
    suspect: str
    rounds: int


def lineup(seed: int | str) -> list[Opponent]:
    rng = Random(seed)
    return [Opponent(suspect, rng.randint(FEWEST_ROUNDS, MOST_ROUNDS)) for suspect in rng.sample(SUSPECTS, MASKS)]


def next_move(suspect: str, player: Sequence[Choice], mask: Sequence[Choice]) -> Choice:
    return STRATEGIES[suspect](History(mask, player, PAYOFFS), _NO_CHANCE)


def most_coins(suspect: str, rounds: int, player: Moves = (), mask: Moves = ()) -> int:
    """In so many more rounds, found by trying every way to play them."""
    if not rounds:
        return 0
    theirs = next_move(suspect, player, mask)
    return max(
        PAYOFFS.coins(mine, theirs) + most_coins(suspect, rounds - 1, (*player, mine), (*mask, theirs))
        for mine in (SHARE, STEAL)
    )


def stars_for(percent: int) -> int:
    return sum(percent >= needed for needed in STAR_PERCENTS)
