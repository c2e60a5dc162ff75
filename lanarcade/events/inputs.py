"""All that an event can be told. Each input comes with the room as it then is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from ..engine.library import Library
from ..engine.match_report import MatchReport
from ..engine.model import View
from ..engine.options import Value
from ..engine.outcome import Outcome
from ..engine.registry import Games
from ..lessons.plan import Plan
from ..lessons.students import ClassList, Student
from ..protocol.person import Person
from ..protocol.requests import Request


class Guest(Protocol):
    """Someone who is on the server, or whose place there is being kept."""

    id: str
    name: str
    nickname: str
    avatar: str
    device: str
    host: bool
    sits_out: bool
    program: bool
    classic: bool
    lean: bool
    named_by_host: bool
    dropped_at: float

    @property
    def away(self) -> bool: ...

    @property
    def in_match(self) -> bool: ...


class Table(Protocol):
    """Where one of an event's matches is being played."""

    id: int

    @property
    def people(self) -> Sequence[Person]:
        """By seat, as a spectator sees them."""


class Room(NamedTuple):
    """An event reads this and never changes it. One that is read back from the records has an empty room."""

    now: float = 0
    pace: float = 1
    games: Games = {}  # noqa: RUF012 - never changed
    guests: Mapping[str, Guest] = {}
    students: Mapping[str, Student] = {}  # By player, whom the server takes them for.
    in_use: ClassList = ClassList()
    sharing: bool = False  # Whether the host lets several pupils use one device.
    tables: Mapping[int, Table] = {}  # By their numbers in the event.
    crowned: frozenset[str] = frozenset()  # Those who won the last night.


class Stock(NamedTuple):
    """What a host can begin an event with."""

    games: Games
    packs: Library
    plans: Mapping[str, Plan]
    defaults: Mapping[str, Mapping[str, Value]]  # By game, the options that the host has set for the whole server.
    languages: frozenset[str] = frozenset()  # Those of the people who are here.
    doubts: Mapping[str, str] = {}  # By pack, why no class may be marked on it.


class Opened(NamedTuple):
    """The first input on each server. With `again`, the event was picked up from one that had stopped."""

    again: bool = False


class RoomChanged(NamedTuple):
    """Someone may have come, gone or changed."""


class Arrived(NamedTuple):
    """They have connected, stopped sitting out, or been given another name."""

    player: str


class Named(NamedTuple):
    player: str
    student: Student | None


class Asked(NamedTuple):
    request: Request
    player: str = ""  # Empty for a host's command.


class Reported(NamedTuple):
    table: int
    report: MatchReport


class MatchEnded(NamedTuple):
    table: int
    outcome: Outcome | None = None  # With none, it crashed.
    view: View | None = None


class LinksFailed(NamedTuple):
    seconds: float  # For how long most of the room has been silent.


class LinksMended(NamedTuple):
    pass


class TimeUp(NamedTuple):
    """The event's deadline has passed."""


Input = Opened | RoomChanged | Arrived | Named | Asked | Reported | MatchEnded | LinksFailed | LinksMended | TimeUp
