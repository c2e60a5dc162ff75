"""The real tables at which an event's fixtures are played. Only the lobby thread is here."""

import logging
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from ...engine.game import AnyGame, Setup
from ...engine.inputs import Input
from ...engine.options import Options
from ...events.format import Format
from ...events.lesson import Lesson
from ...events.state import EventState, Fixture
from ...protocol.person import COLOURS
from ...quiz.stock import NO_LOANS, Loans
from ...records.record import EventResult
from ..journal import JournalLine, MatchBegan, MatchInput
from ..match.thread import Match
from .people import People
from .player import Player
from .roster import Booking, Roster, entrant_for
from .table import Table
from .tables import Tables

log = logging.getLogger(__name__)


class EventTables:
    def __init__(
        self,
        event: str,
        state: EventState,
        loans: Loans,
        people: People,
        tables: Tables,
        note: Callable[[JournalLine], object],
        played: Callable[[int, Match | None], object],
    ) -> None:
        """`played` hears of each match's end, with no match if it crashed."""
        self.booked: dict[int, Table] = {}  # By fixture: those playing, and those still showing a result.
        self._event, self._state, self._loans = event, state, loans
        self._people, self._tables = people, tables
        self._note, self._played = note, played

    @property
    def running(self) -> dict[int, tuple[Table, Match]]:
        return {number: (table, table.match) for number, table in self.booked.items() if table.match}

    def open(self, number: int, earlier: tuple[MatchBegan, list[Input]] | None = None) -> None:
        fixture, form = self._state.fixtures[number], self._state.format
        game = self._tables.games[fixture.seating.game]
        players = self._players(fixture, self._people.get)
        self._free(players)
        began, history = earlier or (self._begin(number, game, players), None)
        pack = began.options.get(game.pack_option)
        loans = self._loans if pack and pack not in self._tables.stock.shared else NO_LOANS
        table = self.booked[number] = self._tables.new_table(game, _options(game, began), loans)
        journal, played = partial(self._note_input, number), partial(self._ended, number)
        try:
            booking = Booking(
                stocked(began.setup, form),
                journal,
                played,
                form.anonymous,
                form.banked,
                history,
                binding=bool(form.library),
            )
            table.book(booking, players, self._colours(players))
        except Exception:  # The other tables, and the later stages, must not wait for it.
            log.exception("An event's table of %s could not start", game.name)
            self._played(number, None)
        for player in table.members if history is not None and table.match else ():
            if player.away and player.seat:
                player.seat[0].tell("drop", player.seat[1])

    def seat_late(self, number: int, players: list[Player]) -> None:
        self._free(players)
        self.booked[number].seat_late(players, self._colours(players))

    def record_again(self, number: int, began: MatchBegan, history: list[Input]) -> None:
        """For a match that ended just before its server died."""
        tables, fixture = self._tables, self._state.fixtures[number]
        game = tables.games[fixture.seating.game]
        booking = Booking(stocked(began.setup, self._state.format), lambda _: None, lambda _: None, history=history)
        players = self._players(fixture, lambda _: None)
        roster = Roster(0, game, _options(game, began), players, tables.pace, {}, lambda _: None, booking)
        roster.start(())
        roster.match.thread.join()
        tables.keep(roster.record(self._result(number)))

    def _begin(self, number: int, game: type[AnyGame], players: list[Player]) -> MatchBegan:
        fixture, stock = self._state.fixtures[number], self._tables.stock
        specs = {spec.key: spec for spec in game.option_specs(stock.for_match(self._loans))}
        # A pack can be taken away in the middle of a party.
        wishes = {key: value for key, value in fixture.seating.options.items() if specs[key].allows(value)}
        options = self._tables.options(game, wishes, host=True)
        library = stock.for_match(self._tables.loans(game, wishes))
        points = {key: entry.points for key, entry in self._state.entries.items()}
        entrants = tuple(entrant_for(one, game, self._state.format.anonymous, points.get(one.id, 0)) for one in players)
        form, seating = self._state.format, fixture.seating
        simple = any(player.needs_simple_questions for player in players)
        # What the format has chosen is in the journal once, and not again for each of its tables.
        drawn = {} if form.library else game.draw_from(library, options, fixture.seed, simple)
        setup = Setup(
            entrants,
            fixture.seed,
            self._tables.pace,
            drawn,
            True,
            "",
            form.taught,
            seating.last_round,
            simple,
            seating.terms,
        )
        self._note(began := MatchBegan(number, asdict(options), setup))
        return began

    def _players(self, fixture: Fixture, find: Callable[[str], Player | None]) -> list[Player]:
        players: list[Player] = []
        for key in fixture.seating.players:
            if not key:
                players.append(self._tables.new_bot(self._tables.games[fixture.seating.game], "", players))
            elif player := find(key):
                players.append(player)
            else:  # They have gone, but their seat must keep its number.
                who = entry.who if (entry := self._state.entries.get(key)) else None
                players.append(Player(key, who.name if who else "Guest", who.avatar if who else "ghost"))
        return players

    def _free(self, players: list[Player]) -> None:
        for player in players:
            if table := self._tables.of(player):
                table.remove(player)

    def _colours(self, players: list[Player]) -> list[int]:
        """Players keep theirs from stage to stage, unless that would tell an opponent who they are."""
        entries = {} if self._state.format.anonymous else self._state.entries
        colours = [entries[one.id].colour if one.id in entries else 0 for one in players]
        return colours if len(players) > len(COLOURS) else [colour % len(COLOURS) for colour in colours]

    def _note_input(self, number: int, given: Input) -> None:
        """On the game thread."""
        self._note(MatchInput(number, given))

    def _ended(self, number: int, match: Match | None) -> EventResult | None:
        self._played(number, match)
        return self._result(number) if match else None

    def _result(self, number: int) -> EventResult:
        fixture, form = self._state.fixtures[number], self._state.format
        before = fixture.seating.rounds_before
        result = EventResult(self._event, form.title, fixture.stage + 1, fixture.points, form.by_move, before, number)
        if isinstance(form, Lesson):
            part, pairing, _ = form.place_of(fixture.stage)
            return replace(result, part=part, treatment=fixture.seating.treatment, pairing=pairing)
        return result


def stocked(setup: Setup, form: Format) -> Setup:
    return replace(setup, library=form.library or setup.library)


def _options(game: type[AnyGame], began: MatchBegan) -> Options:
    return msgspec.convert(began.options, game.options_type)
