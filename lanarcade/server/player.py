"""Someone the server knows: a person with a connection, or a bot at a table."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ..bots.bot import BotKind
from ..games.rules import Refusal
from ..protocol.messages import Message, Person
from ..protocol.requests import Play

if TYPE_CHECKING:
    from .match import Match
    from .table import Table


class Peer(Protocol):
    """All that the lobby and a match need of a connection."""

    address: str
    classic: bool
    ended: bool

    def send(self, message: Message) -> None: ...

    def close(self, why: Refusal | None = None) -> None: ...


@dataclass(eq=False, slots=True)
class Player:
    """Only the lobby thread writes these fields. Other threads read `peer` and `seat`, each in one step."""

    id: str
    name: str
    avatar: str
    peer: Peer | None = None
    address: str = ""  # Where they last connected from.
    classic: bool = False
    program: bool = False
    host: bool = False
    sits_out: bool = False
    muted: bool = False
    named_by_host: bool = False
    bot: BotKind | None = None
    table: "Table | None" = None
    seat: "tuple[Match, int] | None" = None
    colour: int = 0
    ready: bool = False
    pick: int | None = None
    drops: int = 0  # Tells the timer of one absence from that of the next.

    @property
    def away(self) -> bool:
        return self.peer is None and self.bot is None

    def person(self) -> Person:
        flags = (self.ready, bool(self.bot), self.classic, self.away, self.host, self.muted, self.sits_out)
        return Person(self.id, self.name, self.avatar, self.colour, *flags)

    def listed(self) -> Person:
        """As the lobby shows them. A colour, or when they stop being ready, would give away an anonymous opponent."""
        person = self.person()
        return person if self.table and not self.table.anonymous else replace(person, colour=0, ready=False)

    def send(self, message: Message) -> None:
        if peer := self.peer:
            peer.send(message)

    def play(self, request: Play) -> Future[None]:
        """Goes straight to the game thread, so that no move waits for the lobby."""
        place = self.seat
        if place is None:
            raise Refusal("not_playing", "You are not playing in a match.")
        match, seat = place
        if request.match not in (None, match.id):
            raise Refusal("stale", "That match is over.")
        return match.play(seat, request.move)
