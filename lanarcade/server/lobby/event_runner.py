"""Runs one live event: countdown, tables, standings, and round again. Only the lobby thread is here."""

import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from typing import Literal

from msgspec.structs import replace

from ...engine.game import AnyGame
from ...engine.options import Value, checked_options, specs_of
from ...engine.refusal import Refusal
from ...engine.registry import find_game
from ...events.format import Format, Seating
from ...events.lesson import Lesson, LessonOptions
from ...events.party import Party
from ...protocol.messages import LiveEvent, Notice, Person, Standing
from ...protocol.requests import BeginClass, BeginParty
from ...records.record import EventResult
from ..mailbox import Job
from ..match.thread import Match
from ..match.viewers import Viewer
from .people import People, lettered
from .player import STRANGER, Player, too_old_for
from .table import Booking, Table
from .tables import Tables

log = logging.getLogger(__name__)

COUNTDOWN_SECONDS = 8
RESULT_SECONDS = 7  # How long a table stays to show its result.


@dataclass
class _Entry:
    """It outlasts the player's visit, so one who leaves and comes back keeps their points."""

    person: Person
    unnamed: bool
    points: int = 0
    gained: int = 0
    seated: bool = False  # In any stage so far.


def format_for(request: BeginParty | BeginClass, tables: Tables) -> Format:
    if isinstance(request, BeginClass):
        return Lesson(Random(), checked_options(LessonOptions, specs_of(LessonOptions), request.options))
    for name in (*request.playlist, *request.options):
        game = find_game(tables.games, name)
        wishes = request.options.get(name, {})
        if game.seats(tables.options(game, game.party_options(game.most_seats) | wishes)) < game.most_seats:
            raise Refusal("bad_option", "An event sizes its own tables.")
    return Party(Random(), [tables.games[name] for name in request.playlist], request.options)


class EventRunner:
    def __init__(
        self, form: Format, people: People, tables: Tables, later: Callable[[float, Job], object], end_matches: bool
    ) -> None:
        self._id = lettered(secrets.token_hex(6))
        self._format = form
        self._people = people
        self._tables = tables
        self._later = later
        self._entries: dict[str, _Entry] = {}
        self._phase: Literal["names", "countdown", "playing", "over"] = "names"
        self._stage = self._matches_played = 0
        self._games: tuple[str, ...] = ()
        self._begun = self._paused = self._finishing = False
        self._latecomers = True
        self._countdown_ends = 0.0
        self._playing: set[Table] = set()
        self._booked: set[Table] = set()  # Those playing, and those still showing a result.
        self._held: list[Job] = []  # Tables to clear, whose results stay on show through a pause.
        self._turned_away: set[str] = set()
        self._told: LiveEvent | None = None
        for player in people:
            if end_matches and player.seat and (table := tables.of(player)) and self._may_play(player):
                table.close("The host has ended that match to begin an event.")
        self._enrol()
        if not self._entries:
            raise Refusal("too_few", "Nobody is free to play. Wait for the matches to end, or for someone to join.")
        for player in people:
            if player.seat and self._may_play(player):
                player.send(Notice(f"{form.title} has begun. You can join in once you are out of this match."))
        self.refresh()

    @property
    def over(self) -> bool:
        return self._phase == "over"

    def refresh(self) -> None:
        """Follows a change in who is here, and tells everyone if the event looks different."""
        if not self.over:
            self._enrol()
        waiting = any(self._entries[player.id].unnamed for player in self._present())
        if self._phase == "names" and not waiting:
            self._count_down()
        state = self._describe()
        if state != self._told:
            self._told = state
            for player in self._people:
                self.tell(player)

    def tell(self, player: Player) -> None:
        assert self._told
        if game := self._beyond(player):  # It could not so much as name the stages.
            if not self.over and player.id not in self._turned_away:
                self._turned_away.add(player.id)
                player.send(Notice(f"You cannot take part in this event. {too_old_for(game)}"))
            return
        counting = self._phase == "countdown" and not self._paused
        seconds = max(self._countdown_ends - time.monotonic(), 0) if counting else 0
        state = replace(self._told, seconds=round(seconds, 2))
        if self._format.anonymous and self._begun and not self.over:
            state = replace(state, standings=_masked(state.standings, player.id))
        player.send(state)

    def real_name(self, player_id: str) -> str | None:
        """What someone who has left gave as their name, if this event asked for one."""
        entry = self._entries.get(player_id)
        return entry.person.name if entry and self._format.real_names and not (entry.unnamed or self.over) else None

    def named(self, player_id: str) -> None:
        if player_id in self._entries:
            self._entries[player_id].unnamed = False

    def steer(self, action: str) -> None:
        if action == ("resume" if self._paused else "pause"):
            self._paused = action == "pause"
            for match in self._matches():
                match.pause(self._paused)
            while self._held:
                self._later(RESULT_SECONDS * self._tables.pace, self._held.pop())
            if self._phase == "countdown":
                self._count_down()
        elif action in ("admit", "bar"):
            self._latecomers = action == "admit"
        elif action == "skip" and self._phase == "names":
            self._count_down()
        elif action == "skip" and self._phase == "countdown":
            self._paused = False
            self._play()
        elif action == "finish":
            self._finishing, self._paused = True, False
            self._entries = {key: entry for key, entry in self._entries.items() if entry.seated}
            for match in self._matches():
                match.halt()
            for table in self._booked - self._playing:
                self._clear(table, None)
            self._move_on()
        self.refresh()

    def _enrol(self) -> None:
        taken = {entry.person.colour for entry in self._entries.values()}
        colours = (colour for colour in count() if colour not in taken)
        for player in self._people:
            if entry := self._entries.get(player.id):
                entry.person = Person(player.id, player.name, player.avatar, entry.person.colour)
            elif self._is_free(player) and (self._latecomers or not self._begun) and not self._finishing:
                person = Person(player.id, player.name, player.avatar, next(colours))
                unnamed = self._format.real_names and not (player.program or player.named_by_host)
                self._entries[player.id] = _Entry(person, unnamed)
        # Someone who only passed through, as a projector does on its way to roster out, leaves no row behind.
        here = {player.id for player in self._present()}
        self._entries = {key: entry for key, entry in self._entries.items() if entry.seated or key in here}
        if not self._begun:
            self._games = self._format.games(len(here))

    def _matches(self) -> list[Match]:
        return [table.match for table in self._playing if table.match]

    def _may_play(self, player: Player) -> bool:
        barred = player.classic or (player.program and not self._format.programs) or self._beyond(player)
        return not (barred or player.away or player.sits_out)

    def _beyond(self, player: Player) -> type[AnyGame] | None:
        """One of the event's games that the player's client does not know."""
        games = (self._tables.games[name] for name in self._format.games(2))
        return next((game for game in games if not player.can_play(game)), None)

    def _is_free(self, player: Player) -> bool:
        return self._may_play(player) and not player.seat

    def _present(self) -> list[Player]:
        return [player for player in self._people if player.id in self._entries and self._is_free(player)]

    def _count_down(self) -> None:
        self._phase = "countdown"
        seconds = COUNTDOWN_SECONDS * self._tables.pace
        self._countdown_ends = time.monotonic() + seconds
        self._later(seconds, partial(self._counted_down, self._countdown_ends))

    def _counted_down(self, ends: float) -> None:
        if self._phase == "countdown" and ends == self._countdown_ends and not self._paused:
            self._play()
            self.refresh()

    def _play(self) -> None:
        self._enrol()
        players = [player for player in self._present() if not self._entries[player.id].unnamed]
        if not players:  # Perhaps the Wi-Fi has failed for all. Let the host decide.
            self._paused = True
            return
        if not self._begun:
            self._games = self._format.games(len(players))
        self._phase, self._begun = "playing", True
        for entry in self._entries.values():
            entry.gained = 0
        for player in players:
            self._entries[player.id].seated = True
            player.ready = False  # Or taking the unready from a waiting table would start its match.
        for seating in self._format.seat(self._stage, [player.id for player in players]):
            self._open_table(seating)

    def _open_table(self, seating: Seating) -> None:
        game = self._tables.games[seating.game]
        players = [player for key in seating.players if (player := self._people.get(key))]
        for player in players:
            if table := self._tables.of(player):
                table.remove(player)
        table = self._tables.new_table(game, self._tables.options(game, self._still_valid(game, seating.options)))
        self._playing.add(table)
        self._booked.add(table)
        # Players keep their colour from stage to stage, unless that would tell an opponent who they are.
        colours = {one: 0 if self._format.anonymous else self._entries[one.id].person.colour for one in players}
        while len(colours) < game.least_seats:
            colours[self._tables.new_bot(table, "")] = 0
        try:
            table.book(
                Booking(self._format.anonymous, self._format.banked, partial(self._played, table, seating)), colours
            )
        except Exception:  # The other tables, and the later stages, must not wait for it.
            log.exception("An event's table of %s could not start", game.name)
            self._played(table, seating, None)
        if self._paused and table.match:
            table.match.pause(True)

    def _still_valid(self, game: type[AnyGame], options: dict[str, Value]) -> dict[str, Value]:
        """A pack can be taken away in the middle of a party."""
        specs = {spec.key: spec for spec in game.option_specs(self._tables.library)}
        return {key: value for key, value in options.items() if specs[key].allows(value)}

    def _played(self, table: Table, seating: Seating, match: Match | None) -> EventResult | None:
        """With no match, it crashed."""
        self._playing.discard(table)
        event_result, again = None, None
        if match and (last := match.last_update(Viewer(None), with_events=False)).outcome and last.view:
            points = self._format.points(last.outcome)[: len(seating.players)]
            for key, gained in zip(seating.players, points, strict=True):
                self._entries[key].points += gained
                self._entries[key].gained += gained
            unranked = (0,) * (len(last.outcome.scores) - len(points))
            form, paid = self._format, (*points, *unranked)
            event_result = EventResult(self._id, form.title, self._stage + 1, paid, form.by_move, seating.rounds_before)
            self._matches_played += 1
            again = self._format.review(seating, last.view, last.outcome)
        seconds = 0 if self._finishing else RESULT_SECONDS * self._tables.pace / (2 if again else 1)
        self._later(seconds, partial(self._clear, table, again))
        return event_result

    def _clear(self, table: Table, again: Seating | None) -> None:
        if table not in self._booked:  # A finish has cleared it, and another event may have begun since.
            return
        if self._paused:
            self._held.append(partial(self._clear, table, again))
            return
        self._booked.remove(table)
        table.close("")
        if again and not self._finishing and {player.id for player in self._present()}.issuperset(again.players):
            for player in filter(None, map(self._people.get, again.players)):
                player.send(Notice("You keep what you have won. A bot plays the rounds that are left."))
            self._open_table(again)
        self._move_on()
        if not self._booked:  # Otherwise the lobby's next listing refreshes, once for all the tables that closed.
            self.refresh()

    def _move_on(self) -> None:
        if self._booked or self.over:
            return
        if self._finishing or self._stage + 1 == len(self._games):
            self._phase, self._paused = "over", False
        else:
            self._stage += 1
            self._count_down()

    def _describe(self) -> LiveEvent:
        playing = {member.id for table in self._playing for member in table.members}
        at_play, entries = len(playing.intersection(self._entries)), list(self._entries.values())
        fullest = max(self._playing, key=lambda table: (len(table.members), -table.id), default=None)
        if self._format.anonymous:
            # A row that changed as a player's own match ended, or by what they saw won there, is their opponent's.
            playing, held = set(), self._phase == "playing"
            entries = [_Entry(one.person, one.unnamed, one.points - one.gained * held) for one in entries]
        standings: list[Standing] = []
        for place, entry in enumerate(sorted(entries, key=lambda entry: -entry.points), 1):
            player, person = self._people.get(entry.person.player), entry.person
            if player is None or player.away or player.sits_out:
                person = Person(person.player, person.name, person.avatar, person.colour, away=True)
            shared = standings[-1].place if standings and standings[-1].points == entry.points else place
            standings.append(
                Standing(person, shared, entry.points, entry.gained, person.player in playing, entry.unnamed)
            )
        return LiveEvent(
            self._id,
            self._format.title,
            self._format.unit,
            self._phase,
            self._games,
            self._stage,
            0,
            self._paused,
            self._latecomers,
            tuple(standings),
            self._format.share_rates(),
            at_play,
            fullest.id if fullest and self._format.featured else None,
            self._format.banked,
            self._matches_played if self.over else 0,
        )


def _masked(standings: tuple[Standing, ...], viewer: str) -> tuple[Standing, ...]:
    stranger = Person("", STRANGER, "ghost")
    rows = (one if one.person.player == viewer else Standing(stranger, one.place, one.points, 0) for one in standings)
    return tuple(sorted(rows, key=lambda one: (one.place, one.person is stranger)))
