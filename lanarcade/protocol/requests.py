"""What a client may send. Decoding checks the shape; the server checks everything else."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Union

from msgspec import Meta, Struct

from ..games import catalogue  # noqa: F401 - importing the games declares their moves
from ..games.options import Value
from ..games.rules import Move, wire_name

VERSION = 1
PORT = 7373

if TYPE_CHECKING:
    AnyMove = Move
else:
    AnyMove = Union[tuple(Move.__subclasses__())]  # noqa: UP007

Ref = Annotated[int, Meta(ge=0, lt=2**53)]


class Request(Struct, frozen=True, kw_only=True, tag=wire_name, omit_defaults=True):
    host_only: ClassVar[bool] = False
    # A request with a ref is answered, either way, with the same ref. Without one, only a refusal is.
    ref: Ref | None = None


class Hello(Request, frozen=True):
    version: int
    name: str
    avatar: str = ""
    player: str = ""  # With its secret, from an earlier welcome.
    secret: str = ""
    password: str = ""
    host_secret: str = ""
    program: bool = False  # Set by a bot, so that it is ranked apart from people.


class Goodbye(Request, frozen=True):
    """Leaving for good. A connection that just ends keeps its seat for a while."""


class Rename(Request, frozen=True):
    name: str
    avatar: str = ""


class Create(Request, frozen=True):
    game: str
    options: dict[str, Value] = {}
    bots: tuple[str, ...] = ()


class QuickPlay(Request, frozen=True):
    game: str


class Join(Request, frozen=True):
    table: int


class Watch(Request, frozen=True):
    table: int


class Leave(Request, frozen=True):
    pass


class Ready(Request, frozen=True):
    ready: bool = True
    pick: int | None = None


class Configure(Request, frozen=True):
    """Changes the options named, and the game if one is."""

    options: dict[str, Value] = {}
    game: str | None = None


class AddBot(Request, frozen=True):
    bot: str = ""


class RemoveBot(Request, frozen=True):
    player: str


class Start(Request, frozen=True):
    """Starts with the owner and those who are ready. The others watch."""


class Play(Request, frozen=True):
    move: AnyMove
    match: int | None = None  # Where given, the move can never count in a later match.


class Knock(Request, frozen=True):
    """May come before the hello, to learn which server this is and so which secret to use."""

    version: int


class Ping(Request, frozen=True):
    """A client that has pinged once must not fall silent again."""


class Chat(Request, frozen=True):
    text: str


class Emote(Request, frozen=True):
    emote: str


class ClaimHost(Request, frozen=True):
    secret: str


class SitOut(Request, frozen=True):
    """Stays out of live events, as a teacher or a projector does."""

    out: bool = True


# What only a host may send.


class Eject(Request, frozen=True):
    host_only: ClassVar[bool] = True
    player: str
    ban: Literal["no", "id", "address"] = "no"  # A ban by address is by id too.


class Pardon(Request, frozen=True):
    """Lifts every ban."""

    host_only: ClassVar[bool] = True


class RenamePlayer(Request, frozen=True):
    host_only: ClassVar[bool] = True
    player: str
    name: str


class Mute(Request, frozen=True):
    host_only: ClassVar[bool] = True
    muted: bool = True
    player: str | None = None  # With none, the whole room.


class LockDoor(Request, frozen=True):
    host_only: ClassVar[bool] = True
    locked: bool = True


class SetPassword(Request, frozen=True):
    host_only: ClassVar[bool] = True
    password: str


class Nudge(Request, frozen=True):
    """Starts a waiting table without those who are not ready, or closes the open round of a running one."""

    host_only: ClassVar[bool] = True
    table: int


class BeginParty(Request, frozen=True):
    """Seats the whole lobby for each game in turn."""

    host_only: ClassVar[bool] = True
    playlist: Annotated[tuple[str, ...], Meta(min_length=1, max_length=20)]
    options: dict[str, dict[str, Value]] = {}  # By game.
    end_matches: bool = False  # Otherwise those who are in one are latecomers.


class BeginClass(Request, frozen=True):
    host_only: ClassVar[bool] = True
    options: dict[str, Value] = {}
    end_matches: bool = False


class Steer(Request, frozen=True):
    host_only: ClassVar[bool] = True
    action: Literal["pause", "resume", "skip", "admit", "bar", "finish"]
