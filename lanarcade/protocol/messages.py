"""What the server sends."""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import Struct

from ..games import catalogue  # noqa: F401 - importing the games declares their events and views
from ..games.options import Dial, Value
from ..games.rules import Event, Outcome, View, wire_name

if TYPE_CHECKING:
    AnyEvent = Event
    AnyView = View
else:
    AnyEvent = Union[tuple(Event.__subclasses__())]  # noqa: UP007
    AnyView = Union[tuple(View.__subclasses__())]  # noqa: UP007

COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Cyan", "Pink")
EMOTES = ("laugh", "wow", "cry", "angry", "heart", "thumbs-up")
AVATARS = ("cat", "fox", "frog", "panda", "owl", "pig", "bunny", "bear", "ghost", "alien", "dino", "penguin")


class Message(Struct, frozen=True, tag=wire_name, omit_defaults=True):
    pass


class Welcome(Message, frozen=True):
    version: int
    player: str
    secret: str
    name: str
    server: str
    pace: float
    addresses: tuple[str, ...]  # Where others can join; none if they cannot.
    tls: bool = False
    offline: bool = False  # There are no addresses only because the computer is on no network.


class Relocated(Message, frozen=True):
    """The server's computer has joined or left a network."""

    addresses: tuple[str, ...]


class Accepted(Message, frozen=True):
    ref: int


class Refused(Message, frozen=True):
    code: str
    reason: str
    ref: int | None = None


class Closed(Message, frozen=True):
    """The server's last word. Connecting again by reflex would not help."""

    code: str
    reason: str


class Notice(Message, frozen=True):
    text: str


class BotInfo(Struct, frozen=True):
    name: str
    title: str
    about: str
    avatar: str


class GameInfo(Struct, frozen=True):
    name: str
    title: str
    card: tuple[str, ...]
    dials: tuple[Dial, ...]
    picks: tuple[int, ...]
    pick_unit: str
    bots: tuple[BotInfo, ...]
    defaults: dict[str, Value]  # The options with which this server's new tables start.


class Catalogue(Message, frozen=True):
    games: tuple[GameInfo, ...]


class Person(Struct, frozen=True, omit_defaults=True):
    """Someone in the lobby or at a table."""

    player: str
    name: str
    avatar: str
    colour: int = 0  # Unique at a table. Past the eighth, COLOURS come round again.
    ready: bool = False
    bot: bool = False
    classic: bool = False
    away: bool = False
    host: bool = False
    muted: bool = False
    sits_out: bool = False


class Listing(Struct, frozen=True):
    table: int
    game: str
    names: tuple[str, ...]  # The first few.
    players: int
    seats: int
    ready: int
    running: bool
    open: bool
    standard: bool  # Its options are the defaults, so Quick play may lead here.
    event: bool = False  # It belongs to a live event, which alone starts its matches.


class Lobby(Message, frozen=True):
    tables: tuple[Listing, ...]
    people: tuple[Person, ...]
    online: int


class MatchInfo(Struct, frozen=True):
    match: int
    game: str
    roster: tuple[Person, ...]  # By seat, leavers included.
    running: bool


class Table(Message, frozen=True):
    """The table that the client sits at or watches, whenever it changes."""

    table: int
    game: str
    options: dict[str, Value]
    seats: int
    quorum: int
    owner: str
    members: tuple[Person, ...]
    watchers: int
    match: MatchInfo | None
    event: bool = False  # It belongs to a live event: it has no owner, and closes after one match.


class Unseated(Message, frozen=True):
    """The client is back in the lobby."""

    reason: str = ""


class Update(Message, frozen=True):
    """One step of a match. The first has a view, and so has every other unless all its events are light."""

    match: int
    events: tuple[AnyEvent, ...] = ()
    view: AnyView | None = None
    seat: int | None = None  # With a view: the viewer's seat, or none for a spectator.
    timer: tuple[float, float] | None = None  # With a view: seconds left, out of how many.
    outcome: Outcome | None = None
    paused: bool = False  # With a view: the timer stands still, and moves are refused.


class Door(Message, frozen=True):
    """The answer to a knock."""

    identity: str


class Pong(Message, frozen=True):
    pass


class House(Message, frozen=True):
    """The host's rules, and whether this client is a host."""

    host: bool = False
    muted: bool = False
    locked: bool = False
    password: bool = False
    bans: int = 0


class Said(Message, frozen=True):
    """Chat, or an emote, from the client's table if it is at one and otherwise from the lobby."""

    player: str
    name: str
    text: str = ""
    emote: str = ""


class Standing(Struct, frozen=True, omit_defaults=True):
    person: Person
    place: int
    points: int
    gained: int  # In the latest stage.
    playing: bool = False
    unnamed: bool = False  # A real name is required, and has yet to be given with a rename.


class LiveEvent(Message, frozen=True):
    """A whole-room event, whenever it changes. Everyone is told, taking part or not."""

    event: str
    title: str
    unit: str
    phase: Literal["names", "countdown", "playing", "over"]
    games: tuple[str, ...]  # One a stage.
    stage: int  # From 0: the one being played, or counted down to.
    seconds: float  # Left of the countdown.
    paused: bool
    latecomers: bool
    standings: tuple[Standing, ...]
    share_rates: tuple[float, ...]
    playing: int = 0  # How many are still in this stage's matches.
    featured: int | None = None  # The table that a big screen should watch, if any beats the standings.
    banked: bool = False  # A player keeps their own score from each match, so beating a partner is worth nothing.
    matches: int = 0  # Once it is over, how many were played. An export waits until they are all saved.
