"""The options, events and view of Turf. It has one move that other painting games lack."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ...engine.model import GameEvent, Move, View
from ...engine.options import Options, choice, number
from ...engine.show import Award
from ...engine.words import t, tc, tn
from ..painting.model import Painted, PaintingView
from .ground import WALL, need_for

MOST_SEATS = 16
TEAMS = (tc("team", "Orange"), tc("team", "Blue"))
TANK = 3
DENIAL_INK = 1
ROUNDS = 3
COUNTING_SECONDS = 6
NOWHERE = -1  # In place of a cell that is under the fog.
GREAT_WALL = Award(t("Great Wall"), tn("{count} enclosed cell", "{count} enclosed cells", 1), "turf.wall")
# Translators: A denial is splatting an enemy who is painting.
SPOILSPORT = Award(t("Spoilsport"), tn("{count} denial", "{count} denials", 1), "turf.splat")
# Translators: A setting that the arcade chooses by itself.
_TO_SUIT = t("To suit")

Beat = Literal["countdown", "painting", "hidden", "counting"]


def added(*totals: tuple[int, int]) -> tuple[int, int]:
    return sum(orange for orange, _ in totals), sum(blue for _, blue in totals)


class TurfOptions(Options, frozen=True):
    seats: Annotated[int, number(t("Seats"), 2, MOST_SEATS, (2, 4, 6, 8, 10, 12, MOST_SEATS))] = 4
    seconds: Annotated[float, number(t("Length"), 1, 600, (30, 60, 90, 120, 180), " s")] = 90
    refill: Annotated[
        float,
        choice(
            t("Ink refills in"),
            {0: _TO_SUIT} | {each: t("{number} s", number=each) for each in (1.2, 1.5, 1.8, 2.1, 2.5, 3.0)},
        ),
    ] = 0
    size: Annotated[int, choice(t("Board"), {0: _TO_SUIT} | {size: f"{size} × {size}" for size in range(4, 13)})] = 0
    rounds: Annotated[int, choice(t("Rounds"), {0: _TO_SUIT, 1: "1", 2: "2", ROUNDS: str(ROUNDS)})] = 0
    twist: Annotated[
        str, choice(t("Twist"), {"": t("None"), "walls": t("Walls"), "bombs": t("Bombs"), "fog": t("Fog")})
    ] = ""


class Splat(Move, frozen=True, tag="splat"):
    """Denies whoever is painting the cell. Unlike a lock, it takes nothing if they have finished."""

    cell: int


class BeatBegan(GameEvent, frozen=True, tag="turf_beat"):
    beat: Beat


class Enclosed(GameEvent, frozen=True, tag="turf_enclosed"):
    seat: int
    cells: tuple[int, ...]


class Splashed(GameEvent, frozen=True, tag="turf_splashed"):
    """A claim took these cells too, by a splash or a bomb."""

    seat: int
    cells: tuple[int, ...]


class InFog(GameEvent, frozen=True, tag="turf_in_fog"):
    """A cell under the fog was locked or, if `done`, was claimed or wiped."""

    seat: int
    done: bool


class Denied(GameEvent, frozen=True, tag="turf_denied"):
    seat: int
    victim: int
    cell: int


class TeamsChanged(GameEvent, frozen=True, tag="turf_teams_changed"):
    """Someone has changed sides, or a team's size has changed how fast its tanks refill."""


class Tank(Struct, frozen=True, array_like=True):
    """Times are what the match's timer reads, so they count down."""

    full_at: float
    refill: float  # Seconds for one unit.

    def ink(self, time_left: float) -> float:
        return TANK - max(time_left - self.full_at, 0) / self.refill


class TurfView(PaintingView, View, frozen=True, tag="turf_view"):
    """`owners` holds teams. While the score is hidden, `scores` and `totals` stand still.

    `totals` counts this round's board, and `scores` every round so far. Neither counts what is under the fog.
    """

    beat: Beat
    teams: tuple[int, ...]  # By seat.
    totals: tuple[int, int]
    boosted: int | None  # The team that is far enough behind to refill sooner.
    clock: float  # What the timer read when this view last changed.
    shields: tuple[float, ...]  # By seat, what the timer will read when they can be denied again.
    denials: tuple[int, ...]  # By seat, as is the next.
    enclosed: tuple[int, ...]
    tank: Tank | None = None  # The viewer's own.
    rounds: int = 1
    earlier: tuple[tuple[int, int], ...] = ()  # The totals of the rounds before this one.
    map: str = ""
    splashing: int | None = None  # The team whose next claim takes an extra cell.
    bombs: tuple[int, ...] = ()  # Cells, as is the next.
    fog: tuple[int, ...] = ()

    @property
    def round(self) -> int:
        return len(self.earlier) + 1

    @property
    def overall(self) -> tuple[int, int]:
        return added(*self.earlier, self.totals)

    def need(self, cell: int) -> int:
        return need_for(self.owners, self.size, cell)

    def drama(self) -> float:
        return 0.8 / (1 + abs(self.overall[0] - self.overall[1]) / 4)

    def feats(self) -> Mapping[Award, Sequence[int]]:
        return {
            GREAT_WALL: self.enclosed,
            SPOILSPORT: self.denials,
        }

    def brief(self, events: Sequence[GameEvent]) -> Self:
        """A client already has the paint of a lock, unless it came with these events."""
        painted = {event.cell for event in events if isinstance(event, Painted)}
        return replace(
            self,
            locks=tuple(
                lock if lock.cell in painted or lock.dots == "0" else replace(lock, dots="") for lock in self.locks
            ),
        )

    def continued(self, earlier: Self) -> Self:
        known = {lock.cell: lock.dots for lock in earlier.locks}
        return replace(
            self, locks=tuple(replace(lock, dots=lock.dots or known.get(lock.cell) or "0") for lock in self.locks)
        )

    def _has_move(self, seat: int) -> bool:
        return any(owner not in (self.teams[seat], WALL) for owner in self.owners)
