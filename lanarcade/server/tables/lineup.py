"""One match as the lobby thread sees it: who took each seat, and how the match is described and recorded."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from ...engine.bots import Bot
from ...engine.game import AnyGame, Entrant, Setup
from ...engine.inputs import Input
from ...engine.library import Library
from ...engine.match_report import MatchReport
from ...engine.model import Left, View
from ...engine.options import Options
from ...engine.phrase import ENGLISH
from ...engine.verdict import Verdicts
from ...engine.wiping import Exhibit, exhibits_of
from ...events.orders import Manners
from ...protocol.messages import STRANGER, MatchInfo, Update
from ...protocol.person import Person
from ...records.record import Record
from ...records.wiping import answers_in, without_exhibit
from ..match.thread import Match
from ..match.viewers import Viewer
from ..people.player import Player
from .lost_links import judged

ORDINARY = Manners()


class Booking(NamedTuple):
    """A table's one match in a live event."""

    setup: Setup
    manners: Manners
    ended: Callable[["Lineup | None"], object]  # With none, the match crashed.
    write: Callable[[Input], object] | None = None  # The game thread calls these two.
    report: Callable[[MatchReport], object] | None = None
    history: Sequence[Input | None] | None = None  # From a server that stopped.


def stranger(person: Person) -> Person:
    return Person("", STRANGER, "ghost", person.colour)


def entrant_for(player: Player, game: type[AnyGame], anonymous: bool = False, points: int = 0) -> Entrant:
    # A bot plays for as long as anyone asks.
    pick = max(game.seating.picks, default=None) if player.bot else player.pick
    return Entrant(
        pick,
        player.classic,
        STRANGER if anonymous else player.name,
        player.away,
        player.misses,
        points,
        player.pictures,
        bool(player.bot),
        player.language.tag,
    )


class Lineup:
    def __init__(
        self,
        match_id: int,
        game: type[AnyGame],
        options: Options,
        players: Sequence[Player],
        setup: Setup,
        library: Library,
        on_left: Callable[[Left], object],
        booking: Booking | None,
    ) -> None:
        self.running = True
        self.ended = 0.0  # Unix time. These three are for when it has.
        self.readers: set[str] = set()  # The ids of those who have been sent its result.
        self.wiped: dict[str, View] = {}  # By the key of what a host has wiped since, the last view that had it.
        self._last: View | None = None  # A spectator's.
        self.players = list(players)  # By seat, leavers included.
        self._looks = [player.person() for player in players]  # How each was when last seen in the match.
        self._game, self._pace, self._library = game, setup.pace, library
        self._anonymous, self._banked, *_ = booking.manners if booking else ORDINARY
        self.public_looks: tuple[Person, ...] = ()
        self._contest = bool(booking and not booking.setup.in_lesson)
        self._in_lesson = bool(booking and booking.setup.in_lesson)
        self._verdicts: Verdicts | None = None
        bots = {seat: bot for seat, player in enumerate(players) if (bot := self._bot(player))}
        self.match = Match(
            match_id, game(options, setup, 0), bots, on_left, booking and booking.write, booking and booking.report
        )
        if booking and booking.history is not None:
            self.match.replay(booking.history)
            if late := self.players[len(self.match.game.entrants) :]:  # The server died as they sat down.
                self.match.join([(entrant_for(one, game, self._anonymous), None) for one in late])
        self._seats = {player.id: seat for seat, player in enumerate(self.players)}
        for seat, player in enumerate(self.players):
            player.seat = None if seat in self.match.game.gone else (self.match, seat)

    @property
    def exhibits(self) -> tuple[Exhibit, ...]:
        """What a host can wipe now."""
        if self.running:
            return self.match.viewers.exhibits
        return exhibits_of(self._last.keepsakes()) + answers_in(self._last) if self._last else ()

    def wipe(self, key: str) -> None:
        """One of the `exhibits` of a match that has ended."""
        assert self._last
        self.wiped[key] = self._last
        self._last = without_exhibit(self._last, key, Update(self.match.id, (), self._last)).view

    def start(self, watchers: Sequence[Player]) -> None:
        try:
            self.match.start(
                {one.peer: self.viewer(one, self.seat_of(one)) for one in (*self.players, *watchers) if one.peer}
            )
        except RuntimeError as error:  # The process is out of threads.
            self.match.abandon(error)

    def add(self, players: Sequence[Player], announce: Callable[[], None]) -> None:
        """Everyone hears of a new seat before any view has it, and no move can overtake the join."""
        back = [player for player in players if player.id in self._seats]
        new = [player for player in players if player.id not in self._seats]
        for player in back:  # They are listed once, and carry on with their score.
            self.players[self._seats[player.id]] = player
        for player in new:
            self._seats[player.id] = len(self.players)
            self.players.append(player)
            self._looks.append(player.person())
        announce()
        for player in back:
            self.match.tell("rejoin", self._seats[player.id])
        if new:
            self.match.join([(entrant_for(one, self._game, self._anonymous), self._bot(one)) for one in new])
        for player in players:
            player.seat = (self.match, self._seats[player.id])

    def end(self) -> None:
        self.running, self.ended = False, time.time()
        self._last = last = self.match.game.view(None) if self.match.game.outcome else None
        self._takings = last.takings() if last else None
        seats = len(self.match.game.entrants)  # A late joiner may have been too late.
        del self.players[seats:], self._looks[seats:]

    def seat_of(self, player: Player) -> int | None:
        """Once the match is over, the last seat that the player had in it."""
        if self.running:
            return player.seat[1] if player.seat else None
        seat = self._seats.get(player.id, len(self.players))
        return seat if seat < len(self.players) and self.players[seat] is player else None

    def viewer(self, player: Player, seat: int | None) -> Viewer:
        no_scene = self._game.name not in player.scenes or self.match.game.board_only
        return Viewer(seat, no_scene and not player.classic, player.lean, player.pictures, player.host)

    def last_update(self, player: Player, seat: int | None, with_events: bool) -> Update:
        verdict = None
        if outcome := self.match.game.outcome:
            self._verdicts = self._verdicts or Verdicts(
                outcome, self._game.about.unit, self._banked, self._game.about.team_names, self._contest
            )
            names = [
                STRANGER if self._anonymous and other != seat else one.name for other, one in enumerate(self._looks)
            ]
            verdict = self._verdicts.told_to(seat, names, self._takings)
        update = self.match.last_update(self.viewer(player, seat), with_events, verdict)
        for key, last in self.wiped.items():
            update = without_exhibit(last, key, update)
        self.readers.add(player.id)
        player.last_result = replace(update, events=())
        return replace(update, exhibits=self.exhibits) if player.host else update

    def colour_of(self, player: Player) -> int | None:
        """The one that they had before they left."""
        return self._looks[self._seats[player.id]].colour if player.id in self._seats else None

    def colours(self) -> set[int]:
        return {person.colour for person in self._looks}

    def describe(self) -> MatchInfo:
        for seat, player in enumerate(self.players):
            if player.seat == (self.match, seat):
                self._looks[seat] = player.person()
        looks = tuple(self._looks)
        self.public_looks = self.match.viewers.people = tuple(map(stranger, looks)) if self._anonymous else looks
        return MatchInfo(self.match.id, self._game.name, looks, self.running)

    def record(self) -> Record:
        match, game = self.match, self.match.game
        assert game.outcome
        roster = tuple(
            Person(
                f"bot-{player.bot.name}" if player.bot else player.id,
                ENGLISH.say(look.name),
                look.avatar,
                look.colour,
                bot=bool(player.bot or player.program),
                classic=player.classic,
            )
            for player, look in zip(self.players, self._looks, strict=True)
        )
        cut_short = match.halted and not game.outcome.forfeits
        outcome = judged(game, self._in_lesson)
        enough = len(roster) - len(outcome.lost) + len(outcome.rated_anyway + outcome.walkovers) >= 2
        rated = game.about.rated and enough and not cut_short and not any(person.classic for person in roster)
        options = asdict(game.options)
        return Record(
            game.name,
            options,
            self.ended,
            match.seconds,
            roster,
            outcome,
            rated,
            match.tape,
            None,
            game.about.title,
            game.about.unit,
            tuple(game.played),
        )

    def _bot(self, player: Player) -> Bot[Any] | None:
        return player.bot.hire(self._pace, self._library) if player.bot else None
