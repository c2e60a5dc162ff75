"""One match as the lobby thread sees it: who took each seat, and how the match is described and recorded."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from ...engine.bots import Bot
from ...engine.game import AnyGame, Entrant, Setup
from ...engine.library import Library
from ...engine.model import Left
from ...engine.options import Options
from ...engine.verdict import Verdicts
from ...protocol.messages import MatchInfo, Person, Update
from ...records.record import EventResult, Record
from ..match.thread import Match
from ..match.viewers import Viewer
from .player import STRANGER, Player


class Roster:
    def __init__(
        self,
        match_id: int,
        game: type[AnyGame],
        options: Options,
        players: Sequence[Player],
        pace: float,
        library: Library,
        on_left: Callable[[Left], object],
        anonymous: bool,
        banked: bool,
    ) -> None:
        self.running = True
        self.players = list(players)  # By seat, leavers included.
        self._looks = [player.person() for player in players]  # How each was when last seen in the match.
        self._game, self._pace, self._library = game, pace, library
        self._anonymous, self._banked = anonymous, banked
        self._verdicts: Verdicts | None = None
        setup = Setup(tuple(map(self._entrant, players)), secrets.randbits(64), pace, library)
        bots = {seat: bot for seat, player in enumerate(players) if (bot := self._bot(player))}
        self.match = Match(match_id, game(options, setup, time.monotonic()), bots, on_left)
        for seat, player in enumerate(players):
            player.seat = (self.match, seat)

    def start(self, watchers: Sequence[Player]) -> None:
        try:
            self.match.start(
                {one.peer: self.viewer(one, self.seat_of(one)) for one in (*self.players, *watchers) if one.peer}
            )
        except RuntimeError as error:  # The process is out of threads.
            self.match.abandon(error)

    def add(self, player: Player, announce: Callable[[], None]) -> None:
        """Everyone hears of the new seat before any view has it, and no move can overtake the join."""
        self.players.append(player)
        self._looks.append(player.person())
        announce()
        self.match.join(self._entrant(player), self._bot(player))
        player.seat = (self.match, len(self.players) - 1)

    def end(self) -> None:
        self.running = False
        seats = len(self.match.game.entrants)  # A late joiner may have been too late.
        del self.players[seats:], self._looks[seats:]

    def seat_of(self, player: Player) -> int | None:
        """Once the match is over, the last seat that the player had in it."""
        if self.running:
            return player.seat[1] if player.seat else None
        return max((seat for seat, taker in enumerate(self.players) if taker is player), default=None)

    def viewer(self, player: Player, seat: int | None) -> Viewer:
        return Viewer(seat, player.prompts, player.prompts and self._game.name not in player.scenes)

    def last_update(self, player: Player, seat: int | None, with_events: bool) -> Update:
        update = self.match.last_update(self.viewer(player, seat), with_events)
        if not (player.prompts and update.outcome):
            return update
        self._verdicts = self._verdicts or Verdicts(update.outcome, self._game.unit, self._banked)
        names = [STRANGER if self._anonymous and other != seat else one.name for other, one in enumerate(self._looks)]
        return replace(update, verdict=self._verdicts.told_to(seat, names))

    def colours(self) -> set[int]:
        return {person.colour for person in self._looks}

    def describe(self) -> MatchInfo:
        for seat, player in enumerate(self.players):
            if player.seat == (self.match, seat):
                self._looks[seat] = player.person()
        return MatchInfo(self.match.id, self._game.name, tuple(self._looks), self.running)

    def record(self, event_result: EventResult | None) -> Record:
        match, game = self.match, self.match.game
        assert game.outcome
        roster = tuple(
            Person(
                f"bot-{player.bot.name}" if player.bot else player.id,
                look.name,
                look.avatar,
                look.colour,
                bot=bool(player.bot or player.program),
                classic=player.classic,
            )
            for player, look in zip(self.players, self._looks, strict=True)
        )
        cut_short = match.halted and not game.outcome.forfeits
        rated = game.rated and not cut_short and not any(person.classic for person in roster)
        options = asdict(game.options)
        return Record(
            game.name,
            options,
            time.time(),
            match.seconds,
            roster,
            game.outcome,
            rated,
            match.tape,
            event_result,
            game.title,
            game.unit,
            tuple(game.played),
        )

    def _entrant(self, player: Player) -> Entrant:
        name = STRANGER if self._anonymous else player.name
        # A bot will play as long a match as anyone asks for.
        return Entrant(max(self._game.picks, default=None) if player.bot else player.pick, player.classic, name)

    def _bot(self, player: Player) -> Bot[Any] | None:
        return player.bot.hire(self._pace, self._library) if player.bot else None
