"""What an event asks the server to do. Unlike a fact, an order is not stored."""

from typing import NamedTuple

from ..engine.inputs import Kind
from ..engine.library import Library
from .facts import Seating


class Manners(NamedTuple):
    """How an event's tables differ from ordinary ones."""

    anonymous: bool = False
    banked: bool = False  # Each player keeps their own score, whoever has more.
    in_lesson: bool = False  # There is no chat and no audience, and only a student's own moves earn anything.
    binding: bool = False  # Nobody can leave.


class Open(NamedTuple):
    """Plays a table that has been booked, from wherever it had got to."""

    table: int


class Seat(NamedTuple):
    table: int
    players: tuple[str, ...]


class Close(NamedTuple):
    table: int


class Tell(NamedTuple):
    """Gives every running match this input."""

    kind: Kind


class Give(NamedTuple):
    """Gives one running match this input."""

    table: int
    kind: Kind
    detail: object = None


class Hold(NamedTuple):
    """Stops or starts the clock of every running match. `rewind` gives back seconds in which nobody could move."""

    paused: bool
    takes_replies: bool = False
    rewind: float = 0


class Notify(NamedTuple):
    player: str
    text: str


class GoBy(NamedTuple):
    """Shows the player under their real name."""

    player: str


class Practise(NamedTuple):
    """A table for one. It is not recorded, and gives way to the next event."""

    seating: Seating
    library: Library


class BeginAgain(NamedTuple):
    by_host: bool


Order = Open | Seat | Close | Tell | Give | Hold | Notify | GoBy | Practise | BeginAgain
