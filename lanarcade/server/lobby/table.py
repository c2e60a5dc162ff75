"""A group that plays together, match after match. Only the lobby thread touches a table."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count
from typing import NamedTuple, Protocol

from msgspec.structs import asdict, replace

from ...engine.game import AnyGame
from ...engine.library import Library
from ...engine.model import Left
from ...engine.options import Options
from ...engine.refusal import Refusal
from ...engine.words import listed
from ...protocol import messages
from ...protocol.messages import COLOURS, Listing, Notice, Person, Unseated
from ...records.record import EventResult, Record
from ...worker.parent import Fault
from ..mailbox import Job
from ..match.thread import Match
from .player import STRANGER, Player, require_playable, too_old_for
from .roster import Roster
from .table_status import with_status

NAMES_LISTED = 4
_CRASHED = "The server could not carry on with that match."
_DISMISSALS = {
    "timeout": "You ran out of time, so you have left the table.",
    "done": "Your turn is over. Join again for another.",
}


class TableContext(Protocol):
    """What a table needs from the room around it."""

    pace: float
    library: Library
    post: Callable[[Job], object]  # Runs a job on the lobby thread; callable from any.

    keep: Callable[[Record], object]

    def next_match_id(self) -> int: ...

    def table_changed(self, table: "Table") -> None: ...


class Booking(NamedTuple):
    """A table's one match in a live event."""

    anonymous: bool
    banked: bool  # Each player keeps their own score, whoever has more.
    played: Callable[[Match | None], EventResult | None]


class Table:
    def __init__(self, table_id: int, game: type[AnyGame], options: Options, context: TableContext) -> None:
        self.id = table_id
        self.game = game
        self.options = options
        self.members: list[Player] = []
        self.watchers: list[Player] = []
        self.booking: Booking | None = None
        self._context = context
        self._roster: Roster | None = None  # The latest, which stays for those still reading its result.

    @property
    def match(self) -> Match | None:
        """The one that is running."""
        return self._roster.match if self._roster and self._roster.running else None

    @property
    def running(self) -> bool:
        return self.match is not None

    @property
    def seats(self) -> int:
        return self.game.seats(self.options)

    @property
    def owner(self) -> Player | None:
        """Whoever has sat longest, among those best able to act."""
        people = (member for member in self.members if not member.bot)
        return min(people, key=lambda member: (member.classic, member.away), default=None)

    @property
    def is_open(self) -> bool:
        if self.booking or len(self.members) >= self.seats:
            return False
        roster = self._roster
        return not (roster and roster.running) or self.game.admits_late(self.options, len(roster.players))

    @property
    def anonymous(self) -> bool:
        return self.booking is not None and self.booking.anonymous

    @property
    def all_ready(self) -> bool:
        return all(member.ready and not member.away for member in self.members)

    @property
    def is_deserted(self) -> bool:
        """It is waiting, and everyone at it has lost their link."""
        return not self.running and all(member.away or member.bot for member in self.members)

    @property
    def is_lingering(self) -> bool:
        """Its match is over, and someone has yet to ask for another. They may never."""
        return self._roster is not None and not all(member.ready or member.classic for member in self.members)

    def sit(self, player: Player, ready: bool, pick: int | None = None, colour: int = 0) -> None:
        if not self.is_open:
            raise Refusal("table_full", "That table has no free seat. You can watch it, or make a new one.")
        require_playable(player, self.game)
        if player in self.watchers:
            self.watchers.remove(player)
        player.table, player.pick = self.id, pick
        player.ready = ready or self.running
        player.colour = self._free_colour(colour)
        self.members.append(player)
        if self._roster and self._roster.running:
            self._roster.add(player, self.announce)
            self._show_match(player)
        else:
            self._changed()

    def book(self, booking: Booking, colours: dict[Player, int]) -> None:
        """Seats them all, each in the colour given if it is still free, and starts."""
        self.booking = booking
        for player, wish in colours.items():
            player.table, player.ready, player.pick = self.id, True, None
            player.colour = self._free_colour(wish % len(COLOURS))
            self.members.append(player)
        self._start()

    def hand_over(self, player: Player, other: "Table") -> None:
        """Moves a waiting classic player, who may have been told a colour and cannot be told another."""
        self.members.remove(player)
        for member in other.members:
            if member.colour == player.colour and not member.classic and not other.running:
                member.colour = other._free_colour()
        other.sit(player, player.ready, player.pick, player.colour)
        self._carry_on()

    def watch(self, player: Player) -> None:
        require_playable(player, self.game)
        player.table = self.id
        self.watchers.append(player)
        self.announce()
        self._show_match(player)

    def remove(self, player: Player, reason: str = "") -> None:
        (self.members if player in self.members else self.watchers).remove(player)
        if self.match:
            if player.peer:
                self.match.detach(player.peer)
            if player.seat:
                self.match.leave(player.seat[1])
        self._unseat(player, reason)
        self._carry_on()

    def _unseat(self, player: Player, reason: str) -> None:
        player.table = player.seat = None
        player.ready = False
        player.send(Unseated(reason))

    def _carry_on(self) -> None:
        if self.owner is None:
            self.close("Everyone has left that table.")
        else:
            self._changed()

    def close(self, reason: str) -> None:
        if self.match:
            self.match.halt()
        for player in self.members + self.watchers:
            self._unseat(player, reason)
        self.members, self.watchers = [], []
        self._context.table_changed(self)

    def set_ready(self, player: Player, ready: bool, pick: int | None) -> None:
        self._require_idle()
        if self.booking:  # The event will seat them again when it is time.
            return
        if not player.ready:  # Being ready locks the pick.
            player.pick = pick
        player.ready = ready
        self._changed()

    def configure(self, game: type[AnyGame], options: Options) -> None:
        """Bots belong to their game, so a change of game sends them away."""
        self._require_idle()
        if any(member.classic for member in self.members) and not (game is self.game and game.suits_classic(options)):
            raise Refusal("classic", "Someone here has a classic client, which cannot play that.")
        if unable := [member.name for member in self.members if not member.can_play(game)]:
            raise Refusal("needs_prompts", f"{listed(unable)} would need a newer LAN Arcade to play {game.title}.")
        staying = [member for member in self.members if game is self.game or not member.bot]
        if len(staying) > game.seats(options):
            raise Refusal(
                "too_few_seats", f"{game.title} would have {game.seats(options)} seats, and {len(staying)} sit here."
            )
        self.game, self.options, self.members = game, options, staying
        for watcher in [watcher for watcher in self.watchers if not watcher.can_play(game)]:
            self.watchers.remove(watcher)
            self._unseat(watcher, too_old_for(game))
        for member in staying:
            member.ready = bool(member.bot) or (member.classic and member.ready)
            if member.colour >= max(self.seats, len(COLOURS)):
                member.colour = self._free_colour()
        self.announce()

    def start_with_the_ready(self) -> None:
        """The owner, who asks for this, counts as ready. Otherwise bots could be left alone at the table."""
        self._require_idle()
        unready = [member for member in self.members if (member.away or not member.ready) and member is not self.owner]
        if len(self.members) - len(unready) < (least := self.game.least_seats):
            raise Refusal("too_few", f"A match needs {least} players who are ready.")
        for member in unready:
            self.members.remove(member)
            self.watchers.append(member)
            member.send(Notice("The match began before you were ready, so you are watching."))
            if member.classic and member.peer:  # No classic protocol has spectators.
                member.peer.close()
        for member in self.members:
            member.ready = True
        self._start()

    def nudge(self) -> None:
        if self.match:
            self.match.hurry()
        elif not self.booking:
            self.start_with_the_ready()

    def link_lost(self, player: Player) -> None:
        if self.match and player.peer:
            self.match.detach(player.peer)
            if player.seat:
                self.match.drop(player.seat[1])

    def link_mended(self, player: Player) -> None:
        self.announce()
        self._show_match(player)
        self._start_if_ready()

    def announce(self) -> None:
        table = self._describe()
        for player in self.members + self.watchers:
            own = _masked(table, player.id) if self.anonymous else table
            player.send(with_status(own, player.id, self.game.least_seats) if player.prompts else own)
        self._context.table_changed(self)

    def listing(self, standard: bool) -> Listing:
        return Listing(
            self.id,
            self.game.name,
            tuple(STRANGER if self.anonymous else member.name for member in self.members[:NAMES_LISTED]),
            len(self.members),
            self.seats,
            sum(member.ready for member in self.members),
            self.running,
            self.is_open,
            standard,
            bool(self.booking),
        )

    def _changed(self) -> None:
        self.announce()
        self._start_if_ready()

    def _start_if_ready(self) -> None:
        enough = len(self.members) >= self.game.quorum(self.options)
        if not self.running and enough and self.all_ready:
            self._start()

    def _start(self) -> None:
        context = self._context

        def on_left(left: Left) -> None:
            context.post(partial(self._dismiss, roster, left))

        roster = Roster(
            context.next_match_id(),
            self.game,
            self.options,
            self.members,
            context.pace,
            context.library,
            on_left,
            self.anonymous,
            bool(self.booking and self.booking.banked),
        )
        roster.match.ended.add_done_callback(lambda _: context.post(partial(self._conclude, roster)))
        self._roster = roster
        self.announce()
        roster.start(self.watchers)

    def _show_match(self, player: Player) -> None:
        """Sends the full view with which joining, rejoining and watching all begin."""
        if self._roster and player.peer:
            seat = self._seat_of(self._roster, player)
            if self._roster.running:
                self._roster.match.attach(player.peer, self._roster.viewer(player, seat))
            elif seat is not None:
                player.send(self._roster.last_update(player, seat, with_events=False))

    def _dismiss(self, roster: Roster, left: Left) -> None:
        """The rules have sent someone away from a match that goes on."""
        player = roster.players[left.seat]
        if player.seat == (roster.match, left.seat):
            self.remove(player, _DISMISSALS.get(left.reason, ""))

    def _conclude(self, roster: Roster) -> None:
        roster.end()
        match, crashed = roster.match, roster.match.ended.exception()
        event_result = self.booking.played(None if crashed else match) if self.booking else None
        if crashed:
            self._roster = None
        else:
            self._context.keep(roster.record(event_result))
        for player in self.members + self.watchers:
            if crashed:
                player.send(
                    Notice(f"{_CRASHED} {crashed if isinstance(crashed, Fault) else 'Get ready to try another.'}")
                )
            else:
                player.send(roster.last_update(player, self._seat_of(roster, player), with_events=True))
        # A classic client plays one match. Left to hang up by itself, it would seem to be waiting for another.
        spent = [player for player in roster.players if player.classic and player.table == self.id]
        for member in self.members:
            member.seat = None
            member.ready = bool(member.bot) or (member.classic and member not in spent)
        self.announce()
        for seat in set(match.game.gone) - set(match.game.forfeits):
            if self._seat_of(roster, player := roster.players[seat]) == seat:
                self.remove(player, _DISMISSALS["done"])
        for player in spent:
            if player.table == self.id:
                self.remove(player)

    def _seat_of(self, roster: Roster, player: Player) -> int | None:
        return roster.seat_of(player) if player in self.members else None

    def _free_colour(self, wish: int = 0) -> int:
        taken = {member.colour for member in self.members}
        if self._roster and self._roster.running:
            taken |= self._roster.colours()
        return next(colour for colour in chain([wish], count()) if colour not in taken)

    def _require_idle(self) -> None:
        if self.running:
            raise Refusal("running", "Wait until this match is over.")

    def _describe(self) -> messages.TableState:
        owner = self.owner
        return messages.TableState(
            self.id,
            self.game.name,
            asdict(self.options),
            self.seats,
            self.game.quorum(self.options),
            owner.id if owner and not self.booking else "",
            tuple(member.person() for member in self.members),
            len(self.watchers),
            self._roster.describe() if self._roster else None,
            bool(self.booking),
        )


def _masked(table: messages.TableState, viewer: str) -> messages.TableState:
    def masks(people: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(one if one.player == viewer else Person("", STRANGER, "ghost", one.colour) for one in people)

    match = table.match and replace(table.match, roster=masks(table.match.roster))
    return replace(table, members=masks(table.members), match=match)
