"""Someone the server knows: a person with a connection, or a bot at a table."""

from concurrent.futures import Future
from dataclasses import dataclass, field

from msgspec.structs import replace

from ...engine.bots import BotKind
from ...engine.model import Move
from ...engine.phrase import ENGLISH, Language
from ...engine.refusal import Refusal
from ...engine.words import t
from ...protocol.codec import decode_move
from ...protocol.messages import Message, Update
from ...protocol.person import Person
from ...protocol.requests import Play
from ..match.thread import Match
from ..peer import Peer
from ..way_in import Caller

NOWHERE = Caller("")


@dataclass(eq=False, slots=True)
class Player:
    """Only the lobby thread writes these fields. Other threads read `peer` and `seat`, each in one step."""

    id: str
    name: str
    avatar: str
    peer: Peer | None = None
    language: Language = ENGLISH  # That of their latest connection.
    caller: Caller = NOWHERE  # Where they last connected from.
    cut_off: bool = False  # They came from outside, and the tunnel is known to have failed.
    own_id: str = ""  # The id that their secret gives. It differs from `id` once they have changed device.
    nickname: str = ""  # What they were called before an event showed their real name.
    classic: bool = False
    program: bool = False
    lean: bool = False  # These four are from their hello.
    pictures: bool = False
    device: str = ""
    scenes: tuple[str, ...] = ()
    host: bool = False
    sits_out: bool = False
    muted: bool = False
    crowned: bool = False
    named_by_host: bool = False
    bot: BotKind | None = None
    table: int | None = None  # Where they sit or watch.
    seat: tuple[Match, int] | None = None
    colour: int = 0
    ready: bool = False
    pick: int | None = None
    drops: int = 0  # Tells the timer of one absence from that of the next.
    dropped_at: float = 0
    misses: int = 0  # Turns missed in a row as an event's last match ended.
    last_result: Update | None = None  # Their screen may show it after its table has closed.
    last_sent: dict[type[Message], Message] = field(default_factory=dict)  # The latest of each state.

    @property
    def keys(self) -> set[str]:
        """What moderation knows them by."""
        return {self.id, self.device} - {""}

    @property
    def outside(self) -> bool:
        return self.caller.outside

    @property
    def hangs_on_way_in(self) -> bool:
        """Whether they are a guest from outside. A host who seems to be outside may be on this computer."""
        return self.outside and not self.host

    @property
    def away(self) -> bool:
        return self.peer is None and self.bot is None

    @property
    def in_match(self) -> bool:
        return self.seat is not None

    def person(self) -> Person:
        flags = (
            self.ready,
            bool(self.bot),
            self.classic,
            self.away,
            self.host,
            self.muted,
            self.sits_out,
            self.crowned,
        )
        return Person(self.id, self.name, self.avatar, self.colour, *flags)

    @property
    def needs_simple_questions(self) -> bool:
        return self.classic or self.program

    def listed(self, openly_seated: bool) -> Person:
        """As the lobby shows them. A colour, or when they stop being ready, would give away an anonymous opponent."""
        person = self.person()
        return person if openly_seated else replace(person, colour=0, ready=False)

    def send(self, message: Message) -> None:
        if peer := self.peer:
            peer.send(message)

    def update(self, state: Message) -> int:
        """Sends a state unless they have it already. Returns its size."""
        known = self.last_sent.get(type(state))
        if not (peer := self.peer) or known is state or known == state:
            return 0
        self.last_sent[type(state)] = state
        return peer.send(state)

    def play(self, request: Play) -> tuple[Move, Future[None]]:
        """Goes straight to the game thread, so that no move waits for the lobby."""
        place = self.seat
        if place is None:
            raise Refusal("not_playing", t("You are not playing in a match."))
        match, seat = place
        if request.match not in (None, match.id):
            raise Refusal("stale", t("That match is over."))
        move = request.move if isinstance(request.move, Move) else decode_move(request.move, type(match.game))
        return move, match.play(seat, move)


def cause_of(player: Player | None) -> str:
    """Whom a change is charged to, so that no guest can flood the room with news. A host's changes are free."""
    return player.id if player and not player.host else ""
