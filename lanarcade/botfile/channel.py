"""What a bot's process is asked and what it answers, as lines of JSON."""

from msgspec import Struct

from ..games.steal_share.scoring import Choice, Payoffs

# The file name that the bot's code is compiled under, so that its lines are easy to find in a traceback.
BOT_CODE = "<bot>"


class Start(Struct, tag=True):
    seconds: float
    seed: str
    payoffs: Payoffs


class Ask(Struct, tag=True):
    seconds: float
    mine: tuple[Choice, ...]
    theirs: tuple[Choice, ...]


class Answer(Struct):
    """A choice, or the cause of a fault, or neither once a match has started."""

    choice: Choice | None = None
    cause: str = ""
    line: int | None = None
