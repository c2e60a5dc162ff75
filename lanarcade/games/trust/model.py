"""The options of Trust."""

from typing import Annotated

from ...engine.options import MoveTime, Options, number, switch
from ...engine.words import t
from ..experiments.model import Rounds


class TrustOptions(Options, frozen=True):
    endowment: Annotated[int, number(t("Sender's coins"), 1, 1000, (5, 10, 20, 50, 100))] = 10
    multiplier: Annotated[int, number(t("Multiplier"), 1, 10, (1, 2, 3, 4, 5))] = 3
    rounds: Rounds = 4
    swap: Annotated[bool, switch(t("Roles"), t("Fixed"), t("Swap each round"))] = True
    move_time: MoveTime = 30
