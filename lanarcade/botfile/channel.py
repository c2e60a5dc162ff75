"""What a bot's process is asked."""

from msgspec import Struct

from ..games.steal_share.scoring import Choice, Payoffs


class StartMatch(Struct, tag=True):
    seed: str
    payoffs: Payoffs


class AskMove(Struct, tag=True):
    mine: tuple[Choice, ...]
    theirs: tuple[Choice, ...]
