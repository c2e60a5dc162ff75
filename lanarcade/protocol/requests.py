"""What a client may send. Decoding checks the shape; the server checks everything else."""

from typing import TYPE_CHECKING, Annotated, Union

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
    # A request with a ref is answered, either way, with the same ref. Without one, only a refusal is.
    ref: Ref | None = None


class Hello(Request, frozen=True):
    version: int
    name: str
    avatar: str = ""
    player: str = ""  # With its secret, from an earlier welcome.
    secret: str = ""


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
