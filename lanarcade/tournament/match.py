"""One match, as fast as Python allows: every tournament spends its time here."""

import math
from collections import Counter
from random import Random

from ..games.steal_share.scoring import OPPOSITE, Choice, Payoffs
from ..games.steal_share.strategies import History, Strategy


def slips(rounds: int, noise: float, rng: Random) -> list[bool]:
    """The rounds in which a player's choice comes out the wrong way. It draws the gaps, which are far fewer."""
    slipped = [noise == 1] * rounds
    if 0 < noise < 1:
        steady, at = math.log1p(-noise), 0
        while (gap := math.log(1 - rng.random()) / steady) < rounds - at:
            at += int(gap) + 1
            slipped[at - 1] = True
    return slipped


def play_match(
    strategies: tuple[Strategy, Strategy],
    rngs: tuple[Random, Random],
    slipped: tuple[list[bool], list[bool]],
    payoffs: Payoffs,
) -> Counter[tuple[Choice, Choice]]:
    """How often each pair of choices came up. Both sides remember what was played, not what was meant."""
    (left, right), (left_rng, right_rng) = strategies, rngs
    lefts: list[Choice] = []
    rights: list[Choice] = []
    left_history, right_history = History(lefts, rights, payoffs), History(rights, lefts, payoffs)
    for left_slips, right_slips in zip(*slipped, strict=True):
        left_choice, right_choice = left(left_history, left_rng), right(right_history, right_rng)
        lefts.append(OPPOSITE[left_choice] if left_slips else left_choice)
        rights.append(OPPOSITE[right_choice] if right_slips else right_choice)
    return Counter(zip(lefts, rights, strict=True))
