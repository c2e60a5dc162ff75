"""The options of Public Goods, and what a round pays."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ...engine.options import MoveTime, Options, number, switch
from ...engine.words import t
from ..experiments.model import Rounds

MOST_SEATS = 10
FINE, MOST_SPENT = 3, 5  # Each coin spent on punishment takes FINE coins from its target.


def to_figures(amount: float, figures: int = 6) -> float:
    """For a blank of a phrase. A whole number shows no decimals."""
    rounded = float(f"{amount:.{figures}g}")
    return int(rounded) if rounded.is_integer() else rounded


class PublicGoodsOptions(Options, frozen=True):
    seats: Annotated[int, number(t("Group size"), 2, MOST_SEATS, (2, 3, 4, 5, 6, 8, 10))] = 4
    rounds: Rounds = 5
    endowment: Annotated[int, number(t("Coins a round"), 1, 1000, (5, 10, 20, 50, 100))] = 20
    multiplier: Annotated[float, number(t("Pot multiplier"), 0.5, 10, (1, 1.2, 1.5, 1.6, 2, 3, 4))] = 2
    punishment: Annotated[bool, switch(t("Punishment"))] = False
    move_time: MoveTime = 30

    def share(self, pot: int, players: int) -> int:
        """Each player's part of the multiplied pot, to the nearest coin. A half goes up."""
        return int(Fraction(str(self.multiplier)) * pot / players + Fraction(1, 2))

    def coins(self, given: Sequence[int]) -> list[int]:
        return [self.endowment - own + self.share(sum(given), len(given)) for own in given]
