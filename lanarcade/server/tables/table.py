"""A group that plays together, match after match."""

import time
from collections.abc import Callable
from itertools import chain, count

from msgspec.structs import asdict, replace

from ...engine.game import AnyGame
from ...engine.options import Options
from ...engine.refusal import Refusal
from ...engine.words import t
from ...events.orders import Manners
from ...protocol.messages import LobbyState, Notice, TableState, Unseated
from ...protocol.person import Person
from ...quiz.stock import NO_LOANS, UNNAMED_PACK
from ..clock import Later
from ..match.crowd import CROWD
from ..match.thread import Match
from ..merging import Merger
from ..people.player import Player, cause_of
from .bot_names import number_bots
from .lineup import ORDINARY, Booking, Lineup
from .menu import Menu
from .table_views import masked, shortened, with_status

_PRIVATE = t("The questions at that table are private, so only the host can watch it.")
Hook = Callable[["Table", Player | None], object]  # It is told whose doing that is, if anyone's.


class Table:
    def __init__(
        self, table_id: int, game: type[AnyGame], options: Options, menu: Menu, later: Later, changed: Hook, start: Hook
    ) -> None:
        self.id, self.game, self.options = table_id, game, options
        self.loans = NO_LOANS  # With any, it is set to a private pack.
        self.members: list[Player] = []
        self.watchers: list[Player] = []
        self.booking: Booking | None = None
        self.lineup: Lineup | None = None  # The latest match's, which stays for those still reading its result.
        self.gathers_until = 0.0  # Until then, it does not start with seats empty.
        self.merger = Merger(self._send_state, later)
        self._menu, self._changed, self._start = menu, changed, start

    @property
    def match(self) -> Match | None:
        """The one that is running."""
        return self.lineup.match if self.lineup and self.lineup.running else None

    @property
    def seats(self) -> int:
        return self.game.seating.seats(self.options)

    @property
    def pack(self) -> str:
        return getattr(self.options, self.game.pack_option, "")

    @property
    def manners(self) -> Manners:
        return self.booking.manners if self.booking else ORDINARY

    @property
    def people(self) -> tuple[Person, ...]:
        """By seat in its match, as a spectator sees them."""
        return self.lineup.public_looks if self.lineup else ()

    @property
    def owner(self) -> Player | None:
        """Whoever has sat longest, among those best able to act."""
        people = (member for member in self.members if not member.bot)
        return min(people, key=lambda member: (member.classic, member.away), default=None)

    @property
    def is_open(self) -> bool:
        if self.booking or len(self.members) >= self.seats or (self.loans and self.match):
            return False
        return not (self.lineup and self.match) or self.game.seating.admits_late(self.options, len(self.lineup.players))

    @property
    def all_ready(self) -> bool:
        return all(member.ready and not member.away for member in self.members)

    def seat_of(self, player: Player) -> int | None:
        """In its latest match."""
        seated = player.table == self.id and player not in self.watchers
        return self.lineup.seat_of(player) if self.lineup and seated else None

    def free_colour(self, wish: int = 0) -> int:
        taken = self._colours_taken()
        return next(colour for colour in chain([wish], count()) if colour not in taken)

    def sit(self, player: Player, ready: bool, pick: int | None = None, colour: int = 0) -> None:
        if not self.is_open:
            raise Refusal("table_full", t("That table has no free seat. You can watch it, or make a new one."))
        if self.match and self.merger.is_overspent(player.id):
            raise Refusal("slow_down", t("Not so fast. Wait a moment before you join that match again."))
        if player in self.watchers:
            self.watchers.remove(player)
        by = self.owner if player.bot else player
        if self.match:
            self.seat_all([player], [colour], by)
            return
        player.table, player.pick, player.ready, player.colour = self.id, pick, ready, self.free_colour(colour)
        player.last_sent.pop(LobbyState, None)  # It will be out of date, and a thousand old ones are megabytes.
        self.members.append(player)
        if self.loans and not (player.host or player.bot):
            for host in [member for member in self.members if member.host and member.ready]:
                host.ready = False
                words = t("{name} has sat down. Press READY to ask them from your private pack.", name=player.name)
                host.send(Notice(words))
        self.carry_on(by)

    def seat_all(self, players: list[Player], colours: list[int], by: Player | None = None) -> None:
        """Each in the colour given if it is still free, and in the running match if there is one."""
        taken = self._colours_taken()
        spare = (colour for colour in count() if colour not in taken)
        for player, wish in zip(players, colours, strict=True):
            earlier = self.lineup.colour_of(player) if self.lineup else None
            player.table, player.ready, player.pick = self.id, True, None
            player.colour = earlier if earlier is not None else next(spare) if wish in taken else wish
            taken.add(player.colour)
            self.members.append(player)
        if self.lineup:
            self.lineup.add(players, lambda: self.announce(by, urgent=True))
            for player in players:
                self.show_match(player)

    def watch(self, player: Player) -> None:
        if self.manners.in_lesson and not player.host:
            raise Refusal("not_host", t("Only the host can watch a table in a lesson."))
        if self.loans and not player.host:
            raise Refusal("not_host", _PRIVATE)
        player.table = self.id
        self.watchers.append(player)
        self.announce(player)
        self.show_match(player)

    def remove(self, player: Player, reason: str = "", lost: bool = False) -> None:
        (self.members if player in self.members else self.watchers).remove(player)
        if self.match and player.peer:
            self.match.detach(player.peer)
        if self.match and player.seat:
            self.match.tell("lose" if lost else "leave", player.seat[1])
        if self.lineup:
            self.lineup.readers.discard(player.id)
        _unseat(player, reason)
        self.carry_on(self.owner if player.bot else player)

    def carry_on(self, by: Player | None) -> None:
        """After any change to who is here or ready."""
        if self.owner is None:
            self.close(t("Everyone has left that table."), by)
        else:
            self.review_pack()
            self.announce(by)
            self.start_if_ready(by)

    def review_pack(self) -> None:
        """A private pack stays only while a host sits here, and no guest watches it. A withdrawn pack is replaced."""
        stock = self._menu.stock
        if not (self.booking or self.match):
            self.loans &= stock.lend([self.pack]) if any(member.host for member in self.members) else NO_LOANS
        if self.pack and self.pack not in stock.for_match(self.loans):
            self.options = replace(self.options, **{self.game.pack_option: ""})
            for member in () if self.booking else self.members:
                member.send(Notice(t("This table's pack is no longer on offer, so its next match draws on all packs.")))
            self.announce()
        for guest in [watcher for watcher in self.watchers if self.loans and not watcher.host]:
            self.watchers.remove(guest)
            _unseat(guest, _PRIVATE)

    def start_if_ready(self, by: Player | None = None) -> None:
        enough = len(self.members) >= self.game.seating.quorum(self.options)
        gathering = len(self.members) < self.seats and time.monotonic() < self.gathers_until
        if not (self.match or self.booking or gathering) and enough and self.all_ready:
            self._start(self, by)

    def close(self, reason: str, by: Player | None = None) -> None:
        if self.match:
            self.match.tell("halt")
        for player in self.members + self.watchers:
            _unseat(player, reason)
        self.members, self.watchers = [], []
        self._changed(self, by)

    def link_lost(self, player: Player) -> None:
        if self.match and player.peer:
            self.match.detach(player.peer)
            if player.seat:
                self.match.tell("drop", player.seat[1])

    def show_match(self, player: Player) -> None:
        """Sends the full view with which joining, rejoining and watching all begin."""
        if self.lineup and player.peer:
            seat = self.seat_of(player)
            if self.match:
                self.match.attach(player.peer, self.lineup.viewer(player, seat))
            elif seat is not None:
                player.send(self.lineup.last_update(player, seat, with_events=False))

    def show_again(self, player: Player) -> None:
        """The table, and whatever they have been shown of its match."""
        self.announce(player)
        if self.match and player.peer:
            self.match.show_again(player.peer)
        elif self.lineup and player.id in self.lineup.readers:
            player.send(self.lineup.last_update(player, self.seat_of(player), with_events=False))

    def announce(self, by: Player | None = None, urgent: bool = False) -> None:
        """Whoever made the change hears of it at once. So does everyone, if an update will depend on it."""
        number_bots(self.members, self.watchers)
        if urgent:
            self.merger.send_now(cause_of(by))
        else:
            self.merger.changed(cause_of(by), eager=len(self.members) + len(self.watchers) <= CROWD)
            if by and by.peer and by.table == self.id:
                by.update(self._as_seen_by(by, self._describe()))
        self._changed(self, by)

    def _send_state(self) -> list[int]:
        state = self._describe()
        return [one.update(self._as_seen_by(one, state)) for one in self.members + self.watchers if one.peer]

    def _describe(self) -> TableState:
        owner = self.owner
        return TableState(
            self.id,
            self.game.name,
            asdict(self.options),
            self.seats,
            self.game.seating.quorum(self.options),
            owner.id if owner and not self.booking else "",
            tuple(member.person() for member in self.members),
            len(self.watchers),
            self.lineup.describe() if self.lineup else None,
            bool(self.booking),
            open=self.is_open,
        )

    def _as_seen_by(self, player: Player, state: TableState) -> TableState:
        if not self.booking:
            state = replace(
                with_status(state, player.id, self.game.seating.least, bool(self.game.bots)), pick=player.pick
            )
        if self.loans and self.pack and not player.host:
            state = replace(state, options=state.options | {self.game.pack_option: UNNAMED_PACK})
        if player.lean:
            state = shortened(state, None if player in self.watchers else player.person(), self.game.for_crowds)
        return masked(state, player.id) if self.manners.anonymous else state

    def _colours_taken(self) -> set[int]:
        taken = {member.colour for member in self.members}
        return taken | self.lineup.colours() if self.lineup and self.match else taken


def _unseat(player: Player, reason: str) -> None:
    player.table = player.seat = None
    player.ready = False
    player.last_sent.pop(TableState, None)
    player.send(Unseated(reason))
