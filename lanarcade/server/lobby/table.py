"""A group that plays together, match after match. Only the lobby thread touches a table."""

import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Protocol

from msgspec.structs import replace

from ...engine.game import AnyGame
from ...engine.model import Left
from ...engine.options import Options
from ...engine.refusal import Refusal
from ...protocol import messages
from ...protocol.messages import Notice, Unseated
from ...protocol.person import COLOURS
from ...quiz.stock import NO_LOANS, Loans, Stock
from ...records.record import Kept
from ...worker.parent import Fault
from ..mailbox import Job
from ..match.crowd import CROWD
from .merging import Later, Merger
from .player import Player
from .roster import Booking, Roster
from .table_facts import TableFacts
from .table_views import as_seen_by, changed_options, describe

GATHERING_SECONDS = 3  # How long Quick play waits for one more friend.
_CRASHED = "The server could not carry on with that match."
_PRIVATE = "The questions at that table are private, so only the host can watch it."
_DISMISSALS = {
    "timeout": "You ran out of time, so you have left the table.",
    "done": "Your turn is over. Join again for another.",
}


class TableContext(Protocol):
    """What a table needs from the room around it."""

    pace: float
    stock: Stock
    post: Callable[[Job], object]  # Runs a job on the lobby thread; callable from any.

    later: Later
    keep: Callable[[Kept], object]
    cause: str  # The id of the player whose request is being handled, if any.

    def next_match_id(self) -> int: ...

    def table_changed(self, table: "Table") -> None: ...


class Table(TableFacts):
    def __init__(self, table_id: int, game: type[AnyGame], options: Options, context: TableContext) -> None:
        super().__init__(table_id, game, options)
        self._context = context
        self._merger = Merger(self._send_state, context.later)
        self._gathers_until = 0.0

    def sit(self, player: Player, ready: bool, pick: int | None = None, colour: int = 0) -> None:
        if not self.is_open:
            raise Refusal("table_full", "That table has no free seat. You can watch it, or make a new one.")
        if self.running and self._merger.is_overspent(player.id):
            raise Refusal("slow_down", "Not so fast. Wait a moment before you join that match again.")
        if player in self.watchers:
            self.watchers.remove(player)
        if self.running:
            self.seat_late([player], [colour])
            return
        player.table, player.pick = self.id, pick
        player.told.pop(messages.LobbyState, None)  # It will be out of date, and a thousand old ones are megabytes.
        player.ready = ready
        player.colour = self._free_colour(colour)
        self.members.append(player)
        if self.loans and not (player.host or player.bot):
            for host in [member for member in self.members if member.host and member.ready]:
                host.ready = False
                host.send(Notice(f"{player.name} has sat down. Press READY to ask them from your private pack."))
        self._changed(player)

    def seat_late(self, players: list[Player], colours: list[int]) -> None:
        assert self.roster
        self._seat_all(players, colours)
        self.roster.add(players, partial(self.announce, urgent=True))
        for player in players:
            self._show_match(player)

    def gather(self) -> None:
        """Puts off a start that would leave seats empty, for a friend who is a tap behind."""
        seconds = GATHERING_SECONDS * self._context.pace
        if seconds and self.roster is None:
            self._gathers_until = time.monotonic() + seconds
            self._context.later(seconds, self._start_if_ready)

    def book(self, booking: Booking, players: list[Player], colours: list[int]) -> None:
        """Seats them all, each in the colour given if it is still free, and starts."""
        self.booking = booking
        self._seat_all(players, colours)
        self._start()

    def _seat_all(self, players: list[Player], wishes: list[int]) -> None:
        taken = self._colours_taken()
        spare = (colour for colour in count() if colour not in taken)
        for player, wish in zip(players, wishes, strict=True):
            earlier = self.roster.colour_of(player) if self.roster else None
            player.table, player.ready, player.pick = self.id, True, None
            player.colour = earlier if earlier is not None else next(spare) if wish in taken else wish
            taken.add(player.colour)
            self.members.append(player)

    def hand_over(self, player: Player, other: "Table") -> None:
        """Moves a waiting classic player, who may have been told a colour and cannot be told another."""
        self.members.remove(player)
        for member in other.members:
            if member.colour == player.colour and not member.classic and not other.running:
                member.colour = other._free_colour()
        other.sit(player, player.ready, player.pick, player.colour)
        self._carry_on()

    def watch(self, player: Player) -> None:
        if self.in_lesson and not player.host:
            raise Refusal("not_host", "Only the host can watch a table in a lesson.")
        if self.loans and not player.host:
            raise Refusal("not_host", _PRIVATE)
        player.table = self.id
        self.watchers.append(player)
        self.announce(player)
        self._show_match(player)

    def remove(self, player: Player, reason: str = "", lost: bool = False) -> None:
        (self.members if player in self.members else self.watchers).remove(player)
        if self.match:
            if player.peer:
                self.match.detach(player.peer)
            if player.seat:
                self.match.tell("lose" if lost else "leave", player.seat[1])
        self._unseat(player, reason)
        self._carry_on()

    def _unseat(self, player: Player, reason: str) -> None:
        player.table = player.seat = None
        player.ready = False
        player.told.pop(messages.TableState, None)
        player.send(Unseated(reason))

    def _carry_on(self) -> None:
        if self.owner is None:
            self.close("Everyone has left that table.")
        else:
            self.review_pack()
            self._changed()

    def review_pack(self) -> None:
        """A private pack stays only while a host sits here, and no guest watches it. A withdrawn pack is replaced."""
        stock = self._context.stock
        if not (self.booking or self.running):
            self.loans &= stock.lend([self.pack]) if any(member.host for member in self.members) else NO_LOANS
        if self.pack and self.pack not in stock.for_match(self.loans):
            self.options = replace(self.options, **{self.game.pack_option: ""})
            for member in () if self.booking else self.members:
                member.send(Notice("This table's pack is no longer on offer, so its next match draws on all packs."))
            self.announce()
        for guest in [watcher for watcher in self.watchers if self.loans and not watcher.host]:
            self.watchers.remove(guest)
            self._unseat(guest, _PRIVATE)

    def close(self, reason: str) -> None:
        if self.match:
            self.match.tell("halt")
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
        self._changed(player)

    def configure(self, game: type[AnyGame], options: Options, loans: Loans) -> None:
        """Bots belong to their game, so a change of game sends them away."""
        self._require_idle()
        if any(member.classic for member in self.members) and not (
            game is self.game and game.seating.suits_classic(options)
        ):
            raise Refusal("classic", "Someone here has a classic client, which cannot play that.")
        staying = [member for member in self.members if game is self.game or not member.bot]
        if len(staying) > game.seating.seats(options):
            raise Refusal(
                "too_few_seats",
                f"{game.about.title} would have {game.seating.seats(options)} seats, and {len(staying)} sit here.",
            )
        news = f"The game is now {game.about.title}." if game is not self.game else ""
        news = news or changed_options(game.option_specs(self._context.stock.shared), self.options, options)
        self.game, self.options, self.members = game, options, staying
        self.loans |= loans
        self.review_pack()
        for member in staying:
            if (
                news
                and member is not self.owner
                and (member.ready or not self._merger.is_overspent(self._context.cause))
            ):
                member.send(Notice(news + " Press READY again if that suits you." * member.ready))
            member.ready = bool(member.bot) or (member.classic and member.ready)
            if member.colour >= max(self.seats, len(COLOURS)):
                member.colour = self._free_colour()
        self.announce(self.owner)

    def start_with_the_ready(self) -> None:
        """The owner, who asks for this, counts as ready. Otherwise bots could be left alone at the table."""
        self._require_idle()
        unready = [member for member in self.members if (member.away or not member.ready) and member is not self.owner]
        if len(self.members) - len(unready) < (least := self.game.seating.least):
            raise Refusal("too_few", f"A match needs {least} players who are ready.")
        for member in unready:
            member.ready = False
            self.members.remove(member)
            self.watchers.append(member)
            fate = "have left the table" if self.loans and not member.host else "are watching"
            member.send(Notice(f"The match began before you were ready, so you {fate}."))
            if member.classic and member.peer:  # No classic protocol has spectators.
                member.peer.close()
        for member in self.members:
            member.ready = True
        self._start()

    def nudge(self) -> None:
        if self.match:
            self.match.tell("hurry")
        elif not self.booking:
            self.start_with_the_ready()

    def link_lost(self, player: Player) -> None:
        if self.match and player.peer:
            self.match.detach(player.peer)
            if player.seat:
                self.match.tell("drop", player.seat[1])

    def link_mended(self, player: Player) -> None:
        self.announce(player)
        self._show_match(player)
        self._start_if_ready()

    def announce(self, actor: Player | None = None, urgent: bool = False) -> None:
        """Whoever made the change hears of it at once. So does everyone, if an update will depend on it."""
        if urgent:
            self._merger.send_now(self._context.cause)
        else:
            self._merger.changed(self._context.cause, eager=len(self.members) + len(self.watchers) <= CROWD)
            if actor:
                actor.update(as_seen_by(actor, self, describe(self)))
        self._context.table_changed(self)

    def _send_state(self) -> list[int]:
        state = describe(self)
        return [one.update(as_seen_by(one, self, state)) for one in self.members + self.watchers if one.peer]

    def _changed(self, actor: Player | None = None) -> None:
        self.announce(actor)
        self._start_if_ready()

    def _start_if_ready(self) -> None:
        enough = len(self.members) >= self.game.seating.quorum(self.options)
        gathering = len(self.members) < self.seats and time.monotonic() < self._gathers_until
        if not (self.running or self.booking or gathering) and enough and self.all_ready:
            self._start()

    def _start(self) -> None:
        context = self._context
        self.review_pack()

        def on_left(left: Left) -> None:
            context.post(partial(self._dismiss, roster, left))

        roster = Roster(
            context.next_match_id(),
            self.game,
            self.options,
            self.members,
            context.pace,
            context.stock.for_match(self.loans),
            on_left,
            self.booking,
            rematch=self.roster is not None,
        )
        roster.match.ended.add_done_callback(lambda _: context.post(partial(self._conclude, roster)))
        self.roster = roster
        for absent in [member for member in self.members if member.seat is None]:  # They left before a restart.
            self.members.remove(absent)
            absent.table = None
        self.announce(urgent=True)
        roster.start(self.watchers)

    def _show_match(self, player: Player) -> None:
        """Sends the full view with which joining, rejoining and watching all begin."""
        if self.roster and player.peer:
            seat = self._seat_of(self.roster, player)
            if self.roster.running:
                self.roster.match.attach(player.peer, self.roster.viewer(player, seat))
            elif seat is not None:
                player.send(self.roster.last_update(player, seat, with_events=False))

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
            self.roster = None
        elif not (self.booking and self.booking.retry):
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
        self.review_pack()
        self.announce(urgent=True)
        for seat in set(match.game.gone) - set(match.game.forfeits) - match.game.attendance.lost:
            if self._seat_of(roster, player := roster.players[seat]) == seat:
                self.remove(player, _DISMISSALS["done"])
        for player in spent:
            if player.table == self.id:
                self.remove(player)

    def _seat_of(self, roster: Roster, player: Player) -> int | None:
        return roster.seat_of(player) if player.table == self.id and player not in self.watchers else None

    def _require_idle(self) -> None:
        if self.running:
            raise Refusal("running", "Wait until this match is over.")
