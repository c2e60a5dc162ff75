"""The options, moves, events and view of the Vault. A side is 0 for the leader and 1 for the challenger."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ...engine.model import GameEvent, Move, SeatMap, View
from ...engine.options import MoveTime, Options, number
from ...engine.prompt import Prompt
from ...engine.words import t
from ..cards.model import Card

MOST_SEATS = 1000
PLEAS = (t("I'll share. I promise!"), t("Trust me!"), t("I'm stealing. Sorry!"), t("Steal, and we both lose!"))

Beat = Literal["opening", "pleading", "sealed", "first", "second", "paid"]


class VaultOptions(Options, frozen=True):
    seats: Annotated[int, number(t("Seats"), 2, MOST_SEATS, (2, 3, 4, 6, 8, 16, 100, MOST_SEATS))] = 8
    move_time: MoveTime = 45


class Plead(Move, frozen=True, tag="plead"):
    plea: int


class PlayCard(Move, frozen=True, tag="play_card"):
    prompted: ClassVar[bool] = True
    card: str


class Bet(Move, frozen=True, tag="bet"):
    """With no stake it is a bet of one point, which can still be changed."""

    ending: int
    stake: int | None = None


class BeatBegan(GameEvent, frozen=True, tag="vault_beat"):
    beat: Beat


class Pleaded(GameEvent, frozen=True, tag="vault_pleaded"):
    side: int
    plea: int


class CardLaid(GameEvent, frozen=True, tag="vault_card_laid"):
    side: int


class BetPlaced(GameEvent, frozen=True, tag="vault_bet_placed"):
    minor: ClassVar[bool] = True
    seat: int


class Wager(Struct, frozen=True, array_like=True):
    ending: int
    stake: int
    final: bool


class Finalist(Struct, frozen=True):
    seat: int
    plea: int | None = None
    laid: bool = False
    card: Card | None = None  # Once it has been turned.


class VaultView(View, frozen=True, tag="vault_view"):
    beat: Beat
    headline: str
    detail: str
    pot: int
    cards: tuple[Card, ...]  # What a finalist may play.
    pleas: tuple[str, ...]
    endings: tuple[str, ...]  # What can be bet on, in words. With two players there is nothing.
    finalists: tuple[Finalist, Finalist]
    points: tuple[int, ...]  # By seat, from before the Vault.
    wagers: tuple[Wager | None, ...]  # By seat.
    backers: tuple[int, ...]  # By ending, over the whole party.
    ending: int | None  # The one that came about.
    # The rest is for the viewer alone.
    card: Card | None = None
    asked: Prompt | None = None
    most_stake: int = 0

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked

    def drama(self) -> float:
        return 1.0

    def narrowed(self, shown: SeatMap) -> Self:
        leader, challenger = (replace(one, seat=shown[one.seat]) for one in self.finalists)
        return replace(
            View.narrowed(self, shown),
            finalists=(leader, challenger),
            points=tuple(self.points[seat] for seat in shown),
            wagers=tuple(self.wagers[seat] for seat in shown),
        )

    def side_of(self, seat: int | None) -> int | None:
        return next((side for side, one in enumerate(self.finalists) if one.seat == seat), None)

    def total(self, seat: int) -> int:
        return self.points[seat] + self.scores[seat]
