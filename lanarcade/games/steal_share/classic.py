"""Steal or Share: `KEYWORD:value` lines."""

from ...protocol.classic import Translator
from ...protocol.messages import LobbyState, Message, TableState, Update
from ...protocol.requests import Leave, Play, QuickPlay, Ready, Request
from .model import Choose, RoundOpened, RoundScored, StealShareView
from .rules import StealShare
from .scoring import SHARE, STEAL, Summary

_PICKS = {b"%d" % pick: pick for pick in StealShare.seating.picks}


class StealShareTranslator(Translator[StealShareView]):
    """Has a seat only while it is ready, so that an idle connection blocks nobody."""

    port = 8080
    shares_main_port = True

    def __init__(self) -> None:
        super().__init__()
        self._pick: int | None = None
        self._ready = False
        self._opponent_ready = False
        self._seats_given_up = 0  # Each is still to be confirmed by an Unseated, which is then no farewell.
        self._started = False
        self._round = 0  # The one that is open and still lacks this player's move.

    def _hear(self, frame: bytes) -> list[Request]:
        line = frame.upper()
        if self._round:
            move, self._round = Choose(self._round, STEAL if line == b"STEAL" else SHARE), 0
            return [Play(move)]
        if self._started:
            return []
        keyword, _, value = (part.strip() for part in line.partition(b":"))
        if keyword == b"ROUND_SELECTION":
            self._pick = _PICKS.get(value)
        elif keyword == b"READY_STATE" and value == b"TRUE" and not self._ready:
            self._ready = True
            return [QuickPlay(StealShare.name), Ready(pick=self._pick)]
        elif keyword == b"READY_STATE" and value == b"FALSE" and self._ready:
            self._ready = False
            self._seats_given_up += 1
            return [Leave()]
        return []

    def _look_around(self, table: TableState) -> list[bytes]:
        if self._started:
            return []
        self._started = bool(table.match and table.match.running)
        return self._opponent_is(any(one.ready and one.player != self._player for one in table.members))

    def _notice(self, message: Message) -> list[bytes]:
        if not isinstance(message, LobbyState):
            return []
        return self._opponent_is(
            any(one.open and one.ready and one.standard and one.game == StealShare.name for one in message.tables)
        )

    def _opponent_is(self, ready: bool) -> list[bytes]:
        if ready == self._opponent_ready:
            return []
        self._opponent_ready = ready
        return [b"OPPONENT_READY:true" if ready else b"OPPONENT_READY:false"]

    def _show(self, update: Update, view: StealShareView, seat: int) -> list[bytes]:
        lines = [] if self._playing else [b"GAME_CONFIG:%d" % view.rounds, b"GAME_START"]
        for event in update.events:
            if isinstance(event, RoundOpened):
                self._round = event.round
                lines.append(b"ROUND:%d" % event.round)
            elif isinstance(event, RoundScored):
                self._round = 0
                lines.append(_result(event, seat))
        if update.outcome:
            lines += [b"GAME_OVER", _summary(view.summary(seat))]
        return lines

    def _leave(self) -> None:
        if self._seats_given_up and not self._started:
            self._seats_given_up -= 1
        else:
            super()._leave()


def _result(scored: RoundScored, seat: int) -> bytes:
    choices, totals, other = scored.choices, scored.totals, 1 - seat
    late = ":TIMEOUT" if scored.late[seat] else ""
    return f"RESULT:{choices[seat]}:{choices[other]}:{totals[seat]}:{totals[other]}{late}".encode()


def _summary(summary: Summary) -> bytes:
    counts = f"{summary.coins}:{summary.their_coins}:{summary.hits}:{summary.misses}"
    rates = ":".join(f"{rate:.2f}" for rate in summary.rates)
    return f"FINAL_SUMMARY:{counts}:{rates}:{summary.verdict}".encode()
