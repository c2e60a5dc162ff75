"""Those who see a match, and the tape that sees it too. Only its game thread is here."""

from typing import NamedTuple

from ...engine.game import AnyGame
from ...engine.model import GameEvent
from ...protocol.messages import Update
from ...records.tape import Tape
from ..peer import Peer


class Viewer(NamedTuple):
    seat: int | None
    prompts: bool = False
    board: bool = False


class Viewers:
    def __init__(self, match_id: int, game: AnyGame, began: float) -> None:
        self.viewers: dict[Peer, Viewer] = {}
        self.paused = False
        self._match_id = match_id
        self._game = game
        self._began = began
        self._tape = Tape()
        self._taper = Viewer(None, board=game.needs_prompts)  # With boards, a replay outlasts its game.

    def admit(self, peer: Peer, viewer: Viewer, now: float) -> None:
        self.viewers[peer] = viewer
        peer.send(self.update((), viewer, self._timer(now)))

    def show(self, events: tuple[GameEvent, ...], now: float) -> None:
        """One update to each viewer. It has a view unless there are events and all of them are light."""
        if events and all(event.light for event in events):
            public = Update(self._match_id, events)
            for peer in self.viewers:
                peer.send(public)
        else:
            timer = self._timer(now)
            for peer, viewer in self.viewers.items():
                peer.send(self.update(events, viewer, timer))
            public = self.update(events, self._taper, timer)
        self._tape.add(now - self._began, public)

    def finish(self, events: tuple[GameEvent, ...], now: float) -> bytes:
        """Sends nothing, and returns the whole tape."""
        self.paused = False
        self._tape.add(now - self._began, self.update(events, self._taper, None))
        return self._tape.finish()

    def update(self, events: tuple[GameEvent, ...], viewer: Viewer, timer: tuple[float, float] | None) -> Update:
        game, seat = self._game, viewer.seat
        view = game.view(seat)
        prompt = view.prompt(seat) if viewer.prompts and seat is not None and not game.outcome else None
        board = game.board(seat) if viewer.board else None
        return Update(self._match_id, events, view, seat, timer, game.outcome, self.paused, prompt, board)

    def _timer(self, now: float) -> tuple[float, float]:
        start, end = self._game.timer
        return round(max(end - now, 0) * 1000) / 1000, round((end - start) * 1000) / 1000
