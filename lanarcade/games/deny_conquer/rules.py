"""The rules of Deny and Conquer."""

from dataclasses import dataclass

from ...engine.game import Game, Setup
from ...engine.model import Move
from ...engine.options import Value
from ...engine.refusal import Refusal, TooSoon
from .bots import KINDS
from .brush import Point, is_enough, stroke
from .model import (
    FREE,
    BoardOpened,
    Claim,
    Claimed,
    DenyConquerOptions,
    DenyConquerView,
    HeldCell,
    Lock,
    Locked,
    Paint,
    Painted,
    Unlock,
    Wiped,
)
from .rows import rows_of

COUNTDOWN_SECONDS = 3
MATCH_SECONDS = 600
LAPSE_SECONDS = 5
LONGEST_LOCK_SECONDS = 15  # However slowly it is painted. A classic client, which sends no strokes, gets all of it.
# Blunts a script. The claim waits and is not refused, so a burst after a Wi-Fi stall costs nothing.
QUICKEST_CLAIM = 0.25
# Everyone is sent the board for each lock, so after a burst of locks that win nothing, the next has to wait.
VAIN_LOCKS, VAIN_LOCK_SECONDS = 10, 0.6


@dataclass(slots=True)
class _Hold:
    cell: int
    since: float
    lapses: float
    paint: int = 0
    tip: tuple[Point, ...] = ()  # Where the brush is, once it has touched down.


class DenyConquer(Game[DenyConquerOptions]):
    name = "deny-conquer"
    title = "Deny and Conquer"
    card = (
        "Press a free cell to lock it, and scribble.",
        "Let go with more than half painted and it is yours. Any less is wiped.",
        "Most cells wins.",
    )
    options_type = DenyConquerOptions
    unit = "cell"
    moves = (Lock, Paint, Claim, Unlock)
    bots = KINDS
    rows_of = staticmethod(rows_of)
    order = 3
    needs_prompts = False
    closing = "This game has no rounds, so the match ends now, on the present scores."
    typed = False
    most_seats = 8

    @classmethod
    def room_for(cls, players: int) -> dict[str, Value]:
        return {"seats": players}

    @classmethod
    def party_options(cls, players: int) -> dict[str, Value]:
        return cls.room_for(players) | {"size": 5 + (players + 1) // 2}

    @classmethod
    def seats(cls, options: DenyConquerOptions) -> int:
        return options.seats

    @classmethod
    def admits_late(cls, options: DenyConquerOptions, seats_used: int) -> bool:
        return seats_used < options.seats

    @classmethod
    def suits_classic(cls, options: DenyConquerOptions) -> bool:
        return options.size == 8 and options.seats == 4

    def __init__(self, options: DenyConquerOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._owners = [FREE] * options.size**2
        self._holds: dict[int, _Hold] = {}
        self._rested: dict[int, float] = {}  # By seat, when it will have its whole burst of locks again.
        self._open = False
        unseen = all(entrant.classic for entrant in setup.entrants)
        self._wait(0 if unseen else COUNTDOWN_SECONDS * self.pace, now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Lock | Paint | Claim | Unlock):
            raise self._foreign()
        if not self._open:
            raise Refusal("not_started", "Wait for the countdown.")
        if not 0 <= move.cell < len(self._owners):
            raise Refusal("no_such_cell", f"Cells are numbered 0 to {len(self._owners) - 1}.")
        hold = self._holds.get(seat)
        if hold is None or hold.cell != move.cell:
            if not isinstance(move, Lock):
                raise Refusal("no_lock", "You do not hold that cell.")
            self._lock(seat, move.cell, now)
        elif isinstance(move, Paint):
            self._paint(hold, move, now)
        elif isinstance(move, Claim) and (is_enough(hold.paint) or self.entrants[seat].classic):
            self._claim(seat, hold, now)
        elif not isinstance(move, Lock):
            self._wipe(seat)

    @property
    def deadline(self) -> float:
        return min([self.timer.end, *(hold.lapses for hold in self._holds.values())])

    def expire(self, now: float) -> None:
        if not self._open:
            self._open = True
            self._wait(MATCH_SECONDS, now)
            self._emit(BoardOpened())
        elif now >= self.timer.end:
            self._finish()
        else:
            for seat in [seat for seat, hold in self._holds.items() if hold.lapses <= now]:
                self._wipe(seat)

    def drop(self, seat: int, now: float) -> None:
        super().drop(seat, now)
        self._wipe(seat)

    def view(self, viewer: int | None) -> DenyConquerView:
        return DenyConquerView(
            tuple(self.scores),
            self.gone,
            self.options.size,
            self.options.brush,
            self._open,
            tuple(self._owners),
            tuple(HeldCell(seat, hold.cell, f"{hold.paint:x}") for seat, hold in self._holds.items()),
        )

    def _lock(self, seat: int, cell: int, now: float) -> None:
        if self._owners[cell] != FREE or any(hold.cell == cell for hold in self._holds.values()):
            raise Refusal("denied", "Someone got there first.")
        rested, cost = self._rested.get(seat, now), VAIN_LOCK_SECONDS * self.pace
        if now < (earliest := rested - VAIN_LOCKS * cost) and cost:
            raise TooSoon(earliest)
        self._rested[seat] = max(rested, now) + cost
        self._wipe(seat)
        lapse = LONGEST_LOCK_SECONDS if self.entrants[seat].classic else LAPSE_SECONDS
        self._holds[seat] = _Hold(cell, now, now + lapse)
        self._emit(Locked(seat, cell))

    def _paint(self, hold: _Hold, move: Paint, now: float) -> None:
        points = hold.tip + move.points
        hold.tip = points[-1:]
        paint = hold.paint | stroke(points, self.options.brush)
        if paint != hold.paint:
            hold.paint = paint
            hold.lapses = min(now + LAPSE_SECONDS, hold.since + LONGEST_LOCK_SECONDS)
            self._emit(Painted(hold.cell, points))

    def _claim(self, seat: int, hold: _Hold, now: float) -> None:
        earliest = hold.since + QUICKEST_CLAIM * self.pace
        if now < earliest:
            raise TooSoon(earliest)
        del self._holds[seat], self._rested[seat]
        self._owners[hold.cell] = seat
        self.scores[seat] += 1
        self._emit(Claimed(seat, hold.cell))
        if FREE not in self._owners:
            self._finish()

    def _wipe(self, seat: int) -> None:
        if hold := self._holds.pop(seat, None):
            self._emit(Wiped(seat, hold.cell))

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._wipe(seat)
        if len(self.present) < 2:
            self._finish()

    def _winners(self) -> list[int]:
        return self.present if len(self.present) < 2 else super()._winners()
