"""The options of Ultimatum."""

from typing import Annotated

from ...engine.options import MoveTime, Options, number, switch
from ..experiments.model import Rounds

REJECT = "REJECT"
ANSWERS = ("ACCEPT", REJECT)


class UltimatumOptions(Options, frozen=True):
    pie: Annotated[int, number("Coins to split", 2, 1000, (4, 10, 20, 50, 100))] = 10
    rounds: Rounds = 4
    dictator: Annotated[bool, switch("Rejecting", "Allowed", "No: a dictator")] = False
    swap: Annotated[bool, switch("Roles", "Fixed", "Swap each round")] = True
    move_time: MoveTime = 30
