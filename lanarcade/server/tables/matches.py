"""A table's matches, from the start of each one's thread to its record."""

import secrets
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count

from ...engine.game import Setup
from ...engine.library import Library
from ...engine.model import Left
from ...engine.refusal import Refusal
from ...engine.words import sentences, t
from ...protocol.messages import Notice
from ...records.record import Record, Wiped
from ...worker.parent import Fault
from ..clock import Clock
from ..match.thread import Match
from ..people.player import Player
from .lineup import Lineup, entrant_for
from .menu import Menu
from .table import Table

_CRASHED = t("The server could not carry on with that match.")
_DISMISSALS = {
    "timeout": t("You ran out of time, so you have left the table."),
    "done": t("Your turn is over. Join again for another."),
}


class Matches:
    def __init__(self, menu: Menu, clock: Clock, keep: Callable[[Record | Wiped], object]) -> None:
        self._menu, self._clock, self._keep = menu, clock, keep
        self._ids = count(1)
        self._running: set[Match] = set()  # Even those whose tables have closed.

    def start(self, table: Table, by: Player | None = None) -> None:
        post = self._clock.post
        table.review_pack()

        def on_left(left: Left) -> None:
            post(partial(_dismiss, table, lineup, left))

        library = self._menu.stock.for_match(table.loans)
        setup = table.booking.setup if table.booking else self._set_up(table, library)
        terms = table.game, table.options, table.members, setup, library
        table.lineup = lineup = Lineup(next(self._ids), *terms, on_left, table.booking)
        self._running.add(lineup.match)
        lineup.match.ended.add_done_callback(lambda _: post(partial(self._conclude, table, lineup)))
        for absent in [member for member in table.members if member.seat is None]:  # They left before a restart.
            table.members.remove(absent)
            absent.table = None
        table.announce(by, urgent=True)
        lineup.start(table.watchers)

    def wipe(self, table: Table, key: str) -> None:
        """Raises Refusal."""
        lineup = table.lineup
        if table.match and key in table.match.viewers.exhibited:
            table.match.tell("wipe", detail=key)
        elif lineup and any(one.key == key for one in lineup.exhibits):
            lineup.wipe(key)
            self._keep(Wiped(key, ended=lineup.ended))
            for player in table.members + table.watchers:
                if player.id in lineup.readers:
                    player.send(lineup.last_update(player, table.seat_of(player), with_events=False))
        elif not (lineup and key in lineup.wiped):
            raise Refusal("not_on_show", t("That is not on show any more."))

    def halt_all(self) -> None:
        for match in self._running:
            match.tell("halt")
        for match in self._running:
            if match.thread.is_alive():
                match.thread.join()

    def _set_up(self, table: Table, library: Library) -> Setup:
        entrants = tuple(entrant_for(player, table.game) for player in table.members)
        simple = any(one.needs_simple_questions for one in table.members)
        day = "" if table.lineup else date.today().isoformat()
        setup = Setup(entrants, secrets.randbits(64), self._clock.pace, library, day=day, simple_questions=simple)
        return self._menu.dealer.deal(table.game, table.options, setup)

    def _conclude(self, table: Table, lineup: Lineup) -> None:
        lineup.end()
        match, crashed = lineup.match, lineup.match.ended.exception()
        self._running.discard(match)
        if not crashed:
            self._menu.dealer.take_back(match.game)
        if table.booking:
            table.booking.ended(None if crashed else lineup)
        elif not crashed:
            self._keep(lineup.record())
        if crashed:
            table.lineup = None
        advice = str(crashed) if isinstance(crashed, Fault) else t("Get ready to try another.")
        for player in table.members + table.watchers:
            seat = table.seat_of(player)
            player.send(Notice(sentences(_CRASHED, advice)) if crashed else lineup.last_update(player, seat, True))
        # A classic client plays one match. Left to hang up by itself, it would seem to be waiting for another.
        spent = [player for player in lineup.players if player.classic and player.table == table.id]
        for member in table.members:
            member.seat = None
            member.ready = bool(member.bot) or (member.classic and member not in spent)
        table.review_pack()
        table.announce(urgent=True)
        for seat in set(match.game.gone) - set(match.game.forfeits) - match.game.attendance.lost:
            if table.seat_of(player := lineup.players[seat]) == seat:
                table.remove(player, _DISMISSALS["done"])
        for player in spent:
            if player.table == table.id:
                table.remove(player)


def _dismiss(table: Table, lineup: Lineup, left: Left) -> None:
    """The rules have sent someone away from a match that goes on."""
    player = lineup.players[left.seat]
    if player.seat == (lineup.match, left.seat):
        table.remove(player, _DISMISSALS.get(left.reason, ""))
