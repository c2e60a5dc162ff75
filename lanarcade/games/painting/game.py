"""The rules that every painting game has: a countdown, one lock a seat, and paint that the server measures."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from ...engine.about import About
from ...engine.game import Game, Setup
from ...engine.model import Move
from ...engine.options import OptionsT
from ...engine.refusal import Refusal, TooSoon
from ...engine.words import t
from .brush import HALF, Point, is_enough, stroke
from .model import FREE, BoardOpened, Claim, Lock, Paint, Painted, Unlock, Wiped

COUNTDOWN_SECONDS = 3
LAPSE_SECONDS = 5
LONGEST_LOCK_SECONDS = 15  # However slowly it is painted. A classic client, which sends no strokes, gets all of it.
# Blunts a script. The claim waits and is not refused, so a burst after a Wi-Fi stall costs nothing.
QUICKEST_CLAIM = 0.25
# Everyone is sent the board for each lock, so after a burst of locks that win nothing, the next has to wait.
VAIN_LOCKS, VAIN_LOCK_SECONDS = 10, 0.6

about_painting = partial(
    About, unit="cell", closing=t("This game has no rounds, so the match ends now, on the present scores."), typed=False
)


@dataclass(slots=True)
class Hold:
    cell: int
    since: float
    lapses: float
    need: int
    paint: int = 0
    tip: tuple[Point, ...] = ()  # Where the brush is, once it has touched down.


class PaintingGame(Game[OptionsT]):
    moves: ClassVar[tuple[type[Move], ...]] = (Lock, Paint, Claim, Unlock)

    def __init__(self, options: OptionsT, setup: Setup, now: float, size: int, brush: str) -> None:
        super().__init__(options, setup, now)
        self._brush = brush
        self._owners = [FREE] * size**2
        self._holds: dict[int, Hold] = {}
        self._rested: dict[int, float] = {}  # By seat, when its vain locks will all have been forgotten.
        self._open = False
        unseen = all(entrant.classic for entrant in setup.entrants)
        self._wait(0 if unseen else COUNTDOWN_SECONDS * self.pace, now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Lock | Paint | Claim | Unlock):
            raise self._foreign()
        self._check(seat, move.cell)
        hold = self._holds.get(seat)
        if hold is None or hold.cell != move.cell:
            if not isinstance(move, Lock):
                raise Refusal("no_lock", t("You do not hold that cell."))
            self._lock(seat, move.cell, now)
        elif isinstance(move, Paint):
            self._paint(hold, move, now)
        elif isinstance(move, Claim) and (is_enough(hold.paint, hold.need) or self.entrants[seat].classic):
            earliest = hold.since + QUICKEST_CLAIM * self.pace
            if now < earliest:
                raise TooSoon(earliest)
            self._rested.pop(seat, None)
            self._claim(seat, hold, now)
        elif not isinstance(move, Lock):
            self._wipe(seat)

    @property
    def deadline(self) -> float:
        return min([self.timer.end, *(hold.lapses for hold in self._holds.values())])

    def drop(self, seat: int, now: float) -> None:
        super().drop(seat, now)
        self._wipe(seat)

    @abstractmethod
    def _lock(self, seat: int, cell: int, now: float) -> None:
        """The seat has pressed a cell that it does not hold."""

    @abstractmethod
    def _claim(self, seat: int, hold: Hold, now: float) -> None:
        """The seat has let go of a cell that has enough paint."""

    def _check(self, seat: int, cell: int) -> None:
        """Refuses any move on the cell, if none can be made."""
        if not self._open:
            raise Refusal("not_started", t("Wait for the countdown."))
        if not 0 <= cell < len(self._owners):
            raise Refusal("no_such_cell", f"Cells are numbered 0 to {len(self._owners) - 1}.")

    def _open_board(self, seconds: float, now: float) -> None:
        self._open = True
        self._wait(seconds, now)
        self._emit(BoardOpened())

    def _holder_of(self, cell: int) -> int | None:
        return next((seat for seat, hold in self._holds.items() if hold.cell == cell), None)

    def _take_hold(self, seat: int, cell: int, now: float, need: int = HALF) -> None:
        rested, cost = self._rested.get(seat, now), VAIN_LOCK_SECONDS * self.pace
        if now < (earliest := rested - VAIN_LOCKS * cost) and cost:
            raise TooSoon(earliest)
        self._rested[seat] = max(rested, now) + cost
        self._wipe(seat)
        lapse = LONGEST_LOCK_SECONDS if self.entrants[seat].classic else LAPSE_SECONDS
        self._holds[seat] = Hold(cell, now, now + lapse, need)

    def _paint(self, hold: Hold, move: Paint, now: float) -> None:
        points = hold.tip + move.points
        hold.tip = points[-1:]
        paint = hold.paint | stroke(points, self._brush)
        if paint != hold.paint:
            hold.paint = paint
            hold.lapses = min(now + LAPSE_SECONDS, hold.since + LONGEST_LOCK_SECONDS)
            self._emit(Painted(hold.cell, points))

    def _wipe(self, seat: int) -> None:
        if hold := self._holds.pop(seat, None):
            self._emit(Wiped(seat, hold.cell))

    def _wipe_lapsed(self, now: float) -> None:
        for seat in [seat for seat, hold in self._holds.items() if hold.lapses <= now]:
            self._wipe(seat)
