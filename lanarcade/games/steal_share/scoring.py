"""The two choices and what they earn."""

from typing import Final, Literal, NamedTuple

from msgspec import Struct

Choice = Literal["SHARE", "STEAL"]
SHARE: Final = "SHARE"
STEAL: Final = "STEAL"
OPPOSITE: Final[dict[Choice, Choice]] = {SHARE: STEAL, STEAL: SHARE}


class Payoffs(NamedTuple):
    both_share: int = 3
    both_steal: int = 1
    thief: int = 5
    victim: int = 0

    def coins(self, mine: Choice, theirs: Choice) -> int:
        if mine == SHARE:
            return self.both_share if theirs == SHARE else self.victim
        return self.thief if theirs == SHARE else self.both_steal


class Summary(Struct, frozen=True):
    """One player's match. A hit is a steal from a sharer, and a miss is being stolen from."""

    coins: int
    their_coins: int
    rounds: int
    hits: int
    misses: int

    @property
    def verdict(self) -> str:
        return "DRAW" if self.coins == self.their_coins else "WIN" if self.coins > self.their_coins else "LOSE"

    @property
    def rates(self) -> tuple[float, float, float]:
        """Hits, misses and neither, as percentages of the rounds played."""
        share = 100 / self.rounds if self.rounds else 0.0
        return self.hits * share, self.misses * share, (self.rounds - self.hits - self.misses) * share
