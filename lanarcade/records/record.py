"""What is kept of a finished match."""

from msgspec import Struct

from ..games.options import Value
from ..games.rules import Outcome
from ..protocol.messages import Person


class Billing(Struct, frozen=True):
    """A match's place in a live event."""

    event: str  # Unique to the event.
    title: str
    stage: int  # From 1.
    points: tuple[int, ...]  # By seat, what the match added to the event's standings.


class Record(Struct, frozen=True):
    game: str
    options: dict[str, Value]
    ended: float  # Unix time.
    seconds: float
    roster: tuple[Person, ...]  # By seat. Every kind of bot is marked `bot`, and a built-in one has a lasting id.
    outcome: Outcome
    rated: bool
    tape: bytes
    billing: Billing | None = None
