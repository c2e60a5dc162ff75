"""The options, moves, events and view of Rock Paper Scissors."""

from typing import Annotated, ClassVar, Final, Literal

from ...engine.model import GameEvent, Move, View
from ...engine.options import MoveTime, Options, choice, number, switch
from ...engine.prompt import Prompt
from ...engine.words import t

Hand = Literal["rock", "paper", "scissors"]
HANDS: Final[tuple[Hand, ...]] = ("rock", "paper", "scissors")
BEATS: Final[dict[Hand, Hand]] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
LABELS: Final[dict[Hand, str]] = {"rock": t("ROCK"), "paper": t("PAPER"), "scissors": t("SCISSORS")}
QUESTION = t("Rock, paper or scissors?")


class RpsOptions(Options, frozen=True):
    best_of: Annotated[
        int, choice(t("Each duel"), {throws: t("Best of {throws}", throws=throws) for throws in (1, 3, 5)})
    ] = 1
    wins: Annotated[int, number(t("Duels to win"), 0, 100, (0, 1, 2, 3, 5, 10), zero=t("Endless"))] = 3
    queue: Annotated[int, number(t("Queue places"), 0, 98, (0, 1, 2, 4, 6, 10, 20, 30))] = 6
    move_time: MoveTime = 30
    speed: Annotated[bool, switch(t("After a duel"), t("Winner stays"), t("Both leave"))] = False


class Throw(Move, frozen=True, tag="throw"):
    prompted: ClassVar[bool] = True
    bout: int
    hand: Hand


class BoutOpened(GameEvent, frozen=True, tag="bout_opened"):
    """A bout is one throw each. A duel takes one or more."""

    bout: int
    seats: tuple[int, int]
    new_duel: bool


class Thrown(GameEvent, frozen=True, tag="thrown"):
    seat: int


class Shown(GameEvent, frozen=True, tag="shown"):
    bout: int
    seats: tuple[int, int]
    hands: tuple[Hand, Hand]
    winner: int | None
    duel_over: bool


class RpsView(View, frozen=True, tag="rps_view"):
    """Its scores are duels won."""

    bout: int
    duellists: tuple[int, int]
    duel_score: tuple[int, int]
    queue: tuple[int, ...]
    thrown: tuple[int, ...]
    shown: Shown | None  # Set between bouts.
    streaks: tuple[int, ...]
    best_streaks: tuple[int, ...]
    best_of: int
    wins: int
    hand: Hand | None = None  # The viewer's own.

    def prompt(self, seat: int) -> Prompt | None:
        if not self.awaits(seat) or seat in self.gone:
            return None
        return Prompt(self.bout, "choice", QUESTION, tuple(LABELS.values()))

    def awaits(self, seat: int | None) -> bool:
        return self.shown is None and seat in self.duellists and seat not in self.thrown
