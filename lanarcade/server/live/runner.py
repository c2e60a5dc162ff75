"""Runs one event. It gives the machine its inputs, stores the facts, carries out the orders and tells the room."""

import math
import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ...archive.reading import SavedEvent
from ...archive.writing import Scribe
from ...events import inputs, orders
from ...events.facts import Fact
from ...events.inputs import Input, Room
from ...events.screens import AnyScreens
from ...protocol.messages import LiveEvent, Notice
from ...records.record import Record
from ..clock import Clock
from ..people.people import People
from ..people.player import Player
from ..people.real_names import RealNames
from ..tables.lineup import Lineup
from ..tables.tables import Tables
from .bookings import Bookings
from .link_watch import LinkWatch

WATCH_SECONDS = 0.25
LARGE_ROOM = 50


class Runner:
    def __init__(
        self,
        screens: AnyScreens,
        scribe: Scribe,
        people: People,
        names: RealNames,
        tables: Tables,
        clock: Clock,
        changed: Callable[[], object],
        begin_again: Callable[[orders.BeginAgain], object],
    ) -> None:
        """`changed` hears that there is news which can wait."""
        self.event, self.screens, self.scribe = screens.event, screens, scribe
        self.bookings = Bookings(
            self.event, people, tables, clock, scribe.write_input, self._reported, self._match_ended
        )
        self._people, self._names, self._games, self._clock = people, names, tables.menu.games, clock
        self._changed, self._begin_again = changed, begin_again
        self._links = LinkWatch()
        self._wakes_at = math.inf
        self._shown: object = None  # The tables that were last seen to be on the big screen.
        self._retired = False

    @property
    def room(self) -> Room:
        guests, names = self._people.by_id, self._names
        return Room(
            time.monotonic(),
            self._clock.pace,
            self._games,
            guests,
            names.students,
            names.in_use,
            names.sharing,
            self.bookings.booked,
            self._people.crowned,
        )

    def open(self, earlier: SavedEvent | None = None) -> None:
        self.bookings.earlier = earlier
        self.hear(inputs.Opened(again=earlier is not None), urgent=True)
        self.bookings.earlier = None
        self._watch()

    def retire(self) -> None:
        """Another event takes its place, so it must never speak again."""
        self._retired = True

    def hear(self, given: Input, urgent: bool = False, record: Record | None = None) -> None:
        """A new phase or pause is told at once, as is anything that is `urgent`. Raises Refusal."""
        ledger = self.event.ledger
        before = ledger.phase, ledger.stage, ledger.pause
        answers = self.event.hear(given, self.room)
        self.scribe.write_facts([one for one in answers if isinstance(one, Fact)], record)
        self._carry_out([one for one in answers if not isinstance(one, Fact)])
        if before[2] and not ledger.pause:
            self._links.excuse(self._taking_part(), time.monotonic())
        if self.event.deadline < self._wakes_at:
            self._wakes_at = self.event.deadline
            self._clock.later(self._wakes_at - time.monotonic(), partial(self._wake, self._wakes_at))
        if urgent or before != (ledger.phase, ledger.stage, ledger.pause):
            self.tell_all(urgent=True)
            self._changed()

    def keeps(self, player: Player) -> bool:
        """Whether their place is kept, however long they are away."""
        return not self.event.ledger.over and self.event.ledger.entry(player.id) is not None

    def arrived(self, player: Player) -> None:
        self.hear(inputs.Arrived(player.id))
        if len(self._people) <= LARGE_ROOM or not self.screens.knows(player):
            self.screens.refresh(self.room)  # A whole room coming back at once must not have it worked out for each.
        self.tell(player)

    def tell_all(self, urgent: bool) -> list[int]:
        """Returns how many bytes each was sent. A phone in a match shows no standings, so its news can wait."""
        if self._retired:
            return []
        self.screens.refresh(self.room)
        return [self.tell(one) for one in self._people if one.peer and (urgent or not (one.lean and one.seat))]

    def tell(self, player: Player) -> int:
        """Whatever they lack. Returns its size."""
        sent = sum(map(player.update, self.screens.details_for(player)))
        live, known = self.screens.live_for(player), player.last_sent.get(LiveEvent)
        if isinstance(known, LiveEvent) and replace(known, seconds=live.seconds) == live:
            return sent
        return sent + player.update(replace(live, seconds=self.event.seconds_left(time.monotonic())))

    def _carry_out(self, given: list[orders.Order]) -> None:
        for order in given:  # Otherwise taking the unready from a waiting table would start its match.
            for key in self.event.ledger.fixtures[order.table].players if isinstance(order, orders.Open) else ():
                if player := self._people.get(key):
                    player.ready = False
        for order in given:
            match order:
                case orders.Notify(key, text):
                    self._people.by_id[key].send(Notice(text))
                case orders.GoBy(key) if player := self._people.get(key):
                    self._people.go_by(player, self._names.shown.get(key, ""))
                    self.hear(inputs.Arrived(key))
                case orders.BeginAgain():
                    self._begin_again(order)
                case _:
                    self.bookings.carry_out(order)

    def _reported(self, given: inputs.Reported) -> None:
        players, report = self.event.ledger.fixtures[given.table].players, given.report
        self._links.note((players[seat] for seat in report.movers), (players[seat] for seat in report.missers))
        self.hear(given)

    def _match_ended(self, table: int, lineup: Lineup | None) -> None:
        if lineup is None:
            self.hear(inputs.MatchEnded(table))
            return
        game = lineup.match.game  # Its thread has ended.
        for seat, player in enumerate(lineup.players):
            player.misses = game.attendance.misses(seat)
        self.hear(inputs.MatchEnded(table, game.outcome, game.view(None)), record=lineup.record())

    def _wake(self, when: float) -> None:
        if when == self._wakes_at and not self._retired:
            self._wakes_at = math.inf
            if self.event.ledger.phase == "countdown":
                self._watch_links()
            self.hear(inputs.TimeUp())
            self._changed()

    def _watch(self) -> None:
        """A big screen's news is not merged with the room's, which can wait for the link."""
        if not self._retired:
            self._clock.later(WATCH_SECONDS, self._watch)
        if self.event.ledger.over:
            return
        self._watch_links()
        self.screens.refresh(self.room)
        for player in (one for one in self._people if one.peer and (one.host or one.sits_out)):
            for state in self.screens.details_for(player):
                player.update(state)
        if self._shown != (shown := (self.screens.live.featured, self.screens.live.glimpses)):
            self._shown = shown
            self._changed()

    def _watch_links(self) -> None:
        pause, now = self.event.ledger.pause, time.monotonic()
        if pause == "links" and self._links.is_over(self._taking_part(), now):
            self.hear(inputs.LinksMended())
        elif not pause and self.event.watches_links:
            seconds = self._links.outage(self._taking_part(), now)
            if seconds is not None:
                self.hear(inputs.LinksFailed(seconds))

    def _taking_part(self) -> list[Player]:
        return [player for player in self._people if self.keeps(player) and self.event.needs_link(player)]
