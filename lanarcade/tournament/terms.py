"""How a tournament is played."""

import math
from random import Random
from typing import NamedTuple

from ..games.steal_share.scoring import Payoffs

MOST_ROUNDS = 10_000


class Terms(NamedTuple):
    rounds: int = 200  # With an `ending`, those that are sure to be played.
    repeat: int = 1
    noise: float = 0.0  # The chance that a choice comes out as its opposite.
    payoffs: Payoffs = Payoffs()
    seed: int = 0
    ending: float = 0.0  # The chance that the last of `rounds`, and each one after it, ends the match.

    def length(self, repeat: int) -> int:
        """Every pair's first match is as long as every other's, and so on, or luck would decide the ranking."""
        if not 0 < self.ending < 1:
            return self.rounds
        more = math.log(1 - Random(f"{self.seed} length {repeat}").random()) / math.log1p(-self.ending)
        return int(min(self.rounds + more, MOST_ROUNDS))


class Abandoned(Exception):
    """The tournament was stopped before its end."""
