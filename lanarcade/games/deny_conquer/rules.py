"""The rules of Deny and Conquer."""

from math import ceil
from random import Random

from ...engine.game import Setup
from ...engine.party_plan import PartyPlan
from ...engine.refusal import Refusal
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import t
from ..painting.bombs import BOMBS, Bombs
from ..painting.game import Hold, PaintingGame, about_painting
from ..painting.model import Exploded, HeldCell
from .bots import KINDS
from .model import FREE, Claimed, DenyConquerOptions, DenyConquerView, Locked
from .rows import rows_of

MATCH_SECONDS = 600
IDLE_SECONDS = 90  # In an event, a table at which nobody claims a cell must not keep the room waiting.
EVENT_PATIENCE = 2  # Nor must a slow one: it gets this many times what a match usually takes, in whole minutes.
CELL_SECONDS = 2.4  # What people take over a cell, with their slips and denials.
BOMBED_SHARE = 0.7  # Of the cells, those that bombs leave to be painted.


class DenyConquer(PaintingGame[DenyConquerOptions]):
    name = "deny-conquer"
    about = about_painting(
        # Translators: A game's title. Players race to colour in the cells of a board.
        title=t("Deny and Conquer"),
        card=(
            t("Press a free cell to lock it, and scribble."),
            t("Let go with more than half painted and it is yours. Any less is wiped."),
            t("Most cells wins."),
        ),
        how_to=(
            Step(t("Press a free cell, and scribble"), ("paint.free",), ("paint.scribbled",)),
            Step(t("Let go with over half painted: it is yours"), ("paint.scribbled",), ("paint.taken",)),
            Step(t("The most cells wins"), ("game.deny-conquer",), ("trophy",)),
        ),
        order=3,
        boards_in_replays=False,
    )
    seating = SeatingPlan(
        most=8,
        option="seats",
        late_at_tables=True,
        suits_classic=lambda options: options.size == 8 and options.seats == 4 and not options.twist,
    )
    party = PartyPlan(
        options=lambda players: {"size": 5 + (players + 1) // 2},
        twists=(BOMBS,),
        length="size",
        lengths=lambda players: range(5 + (players + 1) // 2, min(10 + (players + 1) // 2, 13)),
        seconds=lambda options, players: (
            6 + CELL_SECONDS * options.size**2 / players * (BOMBED_SHARE if options.twist else 1)
        ),
    )
    options_type = DenyConquerOptions
    bots = KINDS
    rows_of = staticmethod(rows_of)

    def __init__(self, options: DenyConquerOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now, options.size, options.brush)
        bombing = options.twist == "bombs" and not any(entrant.classic for entrant in self.entrants)
        self._bombs = Bombs(Random(setup.seed), options.size, (4 + len(self.entrants)) * bombing)
        self._claimed_at = now

    @property
    def deadline(self) -> float:
        return min(super().deadline, self._ends) if self._open else super().deadline

    @property
    def _ends(self) -> float:
        return min(self.timer.end, self._claimed_at + IDLE_SECONDS) if self.attendance.in_event else self.timer.end

    @property
    def _time_limit(self) -> int:
        usual = self.party.seconds(self.options, len(self.entrants))
        return min(60 * ceil(EVENT_PATIENCE * usual / 60), MATCH_SECONDS) if self.attendance.in_event else MATCH_SECONDS

    def expire(self, now: float) -> None:
        if not self._open:
            self._open_board(self._time_limit, now)
        elif now >= self._ends:
            self._finish()
        else:
            self._wipe_lapsed(now)

    def view(self, viewer: int | None) -> DenyConquerView:
        return DenyConquerView(
            tuple(self.scores),
            self.gone,
            self.options.size,
            self.options.brush,
            self._open,
            tuple(self._owners),
            tuple(HeldCell(seat, hold.cell, f"{hold.paint:x}") for seat, hold in self._holds.items()),
            self._bombs.cells,
        )

    def _is_free(self, cell: int) -> bool:
        return self._owners[cell] == FREE and self._holder_of(cell) is None

    def _lock(self, seat: int, cell: int, now: float) -> None:
        if not self._is_free(cell):
            raise Refusal("denied", t("Someone got there first."))
        self._take_hold(seat, cell, now)
        self._emit(Locked(seat, cell))

    def _claim(self, seat: int, hold: Hold, now: float) -> None:
        del self._holds[seat]
        self._claimed_at = now
        blast = self._bombs.set_off(hold.cell)
        for cell in (hold.cell, *filter(self._is_free, blast)):
            self._owners[cell] = seat
            self.scores[seat] += 1
            self._emit(Claimed(seat, cell))
        if blast:
            self._emit(Exploded(seat, hold.cell))
        self._bombs.count_claim(self._is_free)
        if FREE not in self._owners:
            self._finish()

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._wipe(seat)
        if len(self.present) < 2:
            self._finish()

    def _winners(self) -> list[int]:
        return self.present if len(self.present) < 2 else super()._winners()
