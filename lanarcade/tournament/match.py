"""One match between strategies of our own, as fast as Python allows."""

import math
from random import Random

from ..games.steal_share.scoring import OPPOSITE, Choice, Payoffs
from ..games.steal_share.strategies import History, Strategy

_LEFT, _RIGHT = bytes.maketrans(b"HT", b"02"), bytes.maketrans(b"HT", b"\0\1")


def slips(rounds: int, noise: float, rng: Random) -> list[int]:
    """The rounds, from 0, in which a player's choice comes out the wrong way. It draws only the gaps between."""
    if not 0 < noise < 1:
        return list(range(rounds if noise else 0))
    steady, at, slipped, draw, log, floor = math.log1p(-noise), 0, [], rng.random, math.log, math.floor
    while (gap := log(1.0 - draw()) / steady) < rounds - at:
        at += floor(gap)
        slipped.append(at)
        at += 1
    return slipped


def play_match(
    strategies: tuple[Strategy, Strategy],
    rngs: tuple[Random, Random],
    rounds: int,
    slipped: tuple[list[int], list[int]],
    payoffs: Payoffs,
) -> bytes:
    """A digit a round: 2 if the left stole, and 1 more if the right did. Both remember what came out."""
    (left, right), (left_rng, right_rng) = strategies, rngs
    lefts: list[Choice] = []
    rights: list[Choice] = []
    left_history, right_history = History(lefts, rights, payoffs), History(rights, lefts, payoffs)
    flips: list[tuple[list[Choice], ...]] = [()] * rounds
    for choices, own in (lefts, slipped[0]), (rights, slipped[1]):
        for at in own:
            flips[at] += (choices,)
    for flipped in flips:
        choice = left(left_history, left_rng)
        rights.append(right(right_history, right_rng))
        lefts.append(choice)
        if flipped:
            for choices in flipped:
                choices[-1] = OPPOSITE[choices[-1]]
    # SHARE and STEAL differ in their second letters. Adding the two rows as whole numbers does every round at once.
    one, other = "".join(lefts)[1::5].encode(), "".join(rights)[1::5].encode()
    return (int.from_bytes(one.translate(_LEFT)) + int.from_bytes(other.translate(_RIGHT))).to_bytes(rounds)
