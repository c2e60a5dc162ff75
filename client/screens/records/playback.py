"""A tape with a position in it. It has no clock of its own."""

from bisect import bisect_right

from lanarcade.engine.wiping import Exhibit
from lanarcade.games.built_in import GAMES
from lanarcade.protocol.messages import MatchInfo, Update
from lanarcade.records.record import Record, Wiped
from lanarcade.records.tape import frames_of
from lanarcade.records.wiping import answers_in, without_exhibit
from lanarcade.remote.mirror import MatchState

SHORTEST = 0.001  # A tape's times are in whole milliseconds, so a match between bots can seem to take none.


class Playback:
    def __init__(self, record: Record) -> None:
        """Raises ValueError if the tape is damaged."""
        self._record = record
        self._frames = frames = frames_of(record.tape, plain=record.game not in GAMES)
        if not frames or not frames[0][1].view or not frames[-1][1].outcome:
            raise ValueError("the tape is incomplete")
        self.length = max(frames[-1][0], SHORTEST)
        self.match = MatchState(
            MatchInfo(0, record.game, record.roster, True), frames[0][1].view, title=record.title, unit=record.unit
        )
        if game := GAMES.get(record.game):
            self.match.team_names = game.about.team_names
        self.position = 0.0
        self._next = 0
        self.seek(0)

    @property
    def answers(self) -> tuple[Exhibit, ...]:
        """The written ones, which can be wiped."""
        last = self._frames[-1][1].view
        return answers_in(last) if last else ()

    def wipe(self, key: str) -> Wiped:
        """Returns what does the same to the records."""
        record, last = self._record, self._frames[-1][1].view
        assert last
        self._frames = [(seconds, without_exhibit(last, key, update)) for seconds, update in self._frames]
        return Wiped(key, record.event_result.event if record.event_result else "", record.ended)

    def seek(self, position: float) -> None:
        """Starts from the latest whole view, so the cost does not grow with the match."""
        self._next = max(bisect_right(self._frames, position, key=lambda frame: frame[0]) - 1, 0)
        while self._frames[self._next][1].view is None:
            self._next -= 1
        while self.step(max(position, self._frames[0][0])):
            pass

    def step(self, goal: float) -> Update | None:
        """Applies and returns the next update up to `goal`, or else arrives there."""
        update = None
        if self._next < len(self._frames) and self._frames[self._next][0] <= goal:
            self.position, update = self._frames[self._next]
            self._next += 1
            if update.view:  # Latecomers appear when they came.
                seated = self._record.roster[: len(update.view.scores)]
                self.match.info = MatchInfo(0, self._record.game, seated, not update.outcome)
            self.match.apply(update, self.position)
        else:
            self.position = min(goal, self.length)
        self.match.frozen = max(self.match.ends - self.position, 0)  # The timer follows the tape, not the window.
        return update
