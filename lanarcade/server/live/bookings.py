"""The real tables at which an event's matches are played."""

import logging
import secrets
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from ...archive.reading import SavedEvent
from ...archive.writing import MatchBegan
from ...engine.game import Setup
from ...engine.match_report import MatchReport
from ...events import orders
from ...events.event import AnyEvent
from ...events.inputs import Reported
from ...events.ledger import Fixture
from ...events.standings import totals
from ...protocol.person import COLOURS
from ...quiz.stock import NO_LOANS
from ..clock import Clock
from ..people.people import People
from ..people.player import Player
from ..tables.bot_names import number_bots
from ..tables.lineup import Booking, Lineup, entrant_for
from ..tables.table import Table
from ..tables.tables import Tables, new_bot, require_free

log = logging.getLogger(__name__)


class Bookings:
    def __init__(
        self,
        event: AnyEvent,
        people: People,
        tables: Tables,
        clock: Clock,
        write: Callable[[int, object], object],
        reported: Callable[[Reported], object],
        ended: Callable[[int, Lineup | None], object],
    ) -> None:
        """`write` stores a line for a table, from any thread. `ended` is given no lineup for a match that crashed."""
        self.booked: dict[int, Table] = {}  # By their numbers in the event: playing, or still showing a result.
        self.earlier: SavedEvent | None = None  # While the event is being picked up.
        self._event, self._people, self._tables, self._clock = event, people, tables, clock
        self._write, self._reported, self._ended = write, reported, ended
        self._practising: list[Table] = []

    def carry_out(self, order: orders.Order) -> None:
        matches = (table.match for table in self.booked.values() if table.match)
        match order:
            case orders.Open(number):
                try:
                    self._open(self._event.ledger.fixtures[number])
                except Exception:  # The other tables, and the later stages, must not wait for it.
                    log.exception("A table of %s could not start", self._event.title)
                    self._clock.post(partial(self._ended, number, None))
            case orders.Seat(number, ids):
                players = self._freed(list(filter(None, map(self._people.get, ids))))
                self.booked[number].seat_all(players, self._colours(players))
            case orders.Close(number) if number in self.booked:
                self.booked.pop(number).close("")
            case orders.Tell(kind):
                for running in matches:
                    running.tell(kind)
            case orders.Give(number, kind, detail) if number in self.booked and (own := self.booked[number].match):
                own.tell(kind, detail=detail)
            case orders.Hold():
                for running in matches:
                    running.pause(*order)
            case orders.Practise():
                self._practise(order)

    def end_practice(self) -> None:
        while self._practising:
            self._practising.pop().close("")

    def _open(self, fixture: Fixture) -> None:
        event, number, menu = self._event, fixture.table, self._tables.menu
        game, players = menu.games[fixture.seating.game], self._freed(self._players(fixture))
        began, history = (self.earlier and self.earlier.match_so_far(number)) or (self._begin(fixture, players), None)
        pack = began.options.get(game.pack_option)
        loans = event.began.loans if pack and pack not in menu.stock.shared else NO_LOANS
        table = self.booked[number] = self._tables.new(game, msgspec.convert(began.options, game.options_type), loans)

        def report(report: MatchReport) -> None:
            self._clock.post(partial(self._reported, Reported(number, report)))

        setup = replace(began.setup, library=event.library or began.setup.library)
        ended, write = partial(self._ended, number), partial(self._write, number)
        table.booking = Booking(setup, event.manners, ended, write, report, history)
        table.seat_all(players, self._colours(players))
        self._tables.matches.start(table)
        if table.match and event.ledger.pause:
            table.match.pause(True, event.ledger.pause == "links")
        for player in table.members if history is not None else ():
            if player.away and player.seat:
                player.seat[0].tell("drop", player.seat[1])
            elif not player.away:  # The match may still take them for away.
                table.show_match(player)

    def _begin(self, fixture: Fixture, players: list[Player]) -> MatchBegan:
        event, seating, menu = self._event, fixture.seating, self._tables.menu
        game = menu.games[seating.game]
        specs = {spec.key: spec for spec in game.option_specs(menu.stock.for_match(event.began.loans))}
        # A pack can be taken away in the middle of a party.
        wishes = {key: value for key, value in seating.options.items() if specs[key].allows(value)}
        options, library = menu.options(game, wishes, host=True), menu.stock.for_match(menu.loans(game, wishes))
        points = totals(event) if game.party.finale or game.party.by_standings else {}
        simple = any(one.needs_simple_questions for one in players)
        setup = Setup(
            tuple(entrant_for(one, game, event.manners.anonymous, points.get(one.id, 0)) for one in players),
            fixture.seed,
            self._clock.pace,
            library,
            in_event=True,
            in_lesson=event.manners.in_lesson,
            last_round=seating.last_round,
            simple_questions=simple,
            terms=seating.terms,
        )
        on_tv = {one.language.tag for one in self._people if one.host and not one.away}
        # What the event has chosen is stored once, and not again for each of its tables.
        setup = replace(setup, library={}) if event.library else menu.dealer.deal(game, options, setup, on_tv)
        self._write(fixture.table, began := MatchBegan(asdict(options), setup))
        return began

    def _practise(self, order: orders.Practise) -> None:
        seating, menu = order.seating, self._tables.menu
        game, player = menu.games[seating.game], self._people.by_id[seating.players[0]]
        require_free(player)
        table = self._tables.new(game, menu.options(game, seating.options))
        setup = Setup((entrant_for(player, game),), secrets.randbits(64), self._clock.pace, order.library)
        setup = replace(setup, in_lesson=True, terms=seating.terms)
        manners = self._event.manners._replace(binding=False)
        table.booking = Booking(setup, manners, lambda _: self._clock.later(0, partial(table.close, "")))
        table.seat_all([player], [0])
        self._tables.matches.start(table)
        self._practising = [*(one for one in self._practising if one.members), table]

    def _players(self, fixture: Fixture) -> list[Player]:
        game, players = self._tables.menu.games[fixture.seating.game], list[Player]()
        for key in fixture.players:
            if key:  # One who has gone is stood for, since their seat must keep its number.
                who = self._event.ledger.entries[key].who
                players.append(self._people.get(key) or Player(key, who.name, who.avatar))
            else:
                players.append(new_bot(game, fixture.seating.bot))
        number_bots(players)
        return players

    def _freed(self, players: list[Player]) -> list[Player]:
        for player in players:
            if table := self._tables.of(player):
                table.remove(player)
        return players

    def _colours(self, players: Sequence[Player]) -> list[int]:
        """Players keep theirs from stage to stage, unless that would tell an opponent who they are."""
        entries = {} if self._event.manners.anonymous else self._event.ledger.entries
        colours = [entries[one.id].who.colour if one.id in entries else 0 for one in players]
        return colours if len(players) > len(COLOURS) else [colour % len(COLOURS) for colour in colours]
