"""Those who see a match, and the tape that sees it too. Only its game thread is here."""

from ..games.catalogue import AnyGame
from ..games.rules import Event
from ..protocol.messages import Update
from ..records.tape import Tape
from .player import Peer


class Audience:
    def __init__(self, match_id: int, game: AnyGame, began: float) -> None:
        self.viewers: dict[Peer, int | None] = {}  # With the seat of each.
        self.paused = False
        self._match_id = match_id
        self._game = game
        self._began = began
        self._tape = Tape()

    def admit(self, peer: Peer, seat: int | None, now: float) -> None:
        self.viewers[peer] = seat
        peer.send(self._update((), seat, self._timer(now)))

    def show(self, events: tuple[Event, ...], now: float) -> None:
        """One update to each viewer. It has a view unless there are events and all of them are light."""
        if events and all(event.light for event in events):
            public = Update(self._match_id, events)
            for peer in self.viewers:
                peer.send(public)
        else:
            timer = self._timer(now)
            for peer, seat in self.viewers.items():
                peer.send(self._update(events, seat, timer))
            public = self._update(events, None, timer)
        self._tape.add(now - self._began, public)

    def finish(self, events: tuple[Event, ...], now: float) -> tuple[dict[int | None, Update], bytes]:
        """Sends nothing. Returns the last update for each seat and for a spectator, and the whole tape."""
        self.paused = False
        results = {seat: self._update(events, seat, None) for seat in (None, *range(len(self._game.entrants)))}
        self._tape.add(now - self._began, results[None])
        return results, self._tape.finish()

    def _timer(self, now: float) -> tuple[float, float]:
        start, end = self._game.timer
        return round(max(end - now, 0) * 1000) / 1000, round((end - start) * 1000) / 1000

    def _update(self, events: tuple[Event, ...], seat: int | None, timer: tuple[float, float] | None) -> Update:
        return Update(self._match_id, events, self._game.view(seat), seat, timer, self._game.outcome, self.paused)
