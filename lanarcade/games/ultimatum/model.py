"""The options of Ultimatum."""

from typing import Annotated

from ...engine.options import MoveTime, Options, number, switch
from ...engine.words import t
from ..experiments.model import Rounds

# Translators: The two answers to an offer of coins.
ACCEPT, REJECT = t("ACCEPT"), t("REJECT")
ANSWERS = (ACCEPT, REJECT)


class UltimatumOptions(Options, frozen=True):
    pie: Annotated[int, number(t("Coins to split"), 2, 1000, (4, 10, 20, 50, 100))] = 10
    rounds: Rounds = 4
    dictator: Annotated[bool, switch(t("Rejecting"), t("Allowed"), t("No: a dictator"))] = False
    swap: Annotated[bool, switch(t("Roles"), t("Fixed"), t("Swap each round"))] = True
    move_time: MoveTime = 30
