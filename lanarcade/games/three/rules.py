"""The rules of Game of Three."""

from random import Random

from ...engine.about import About
from ...engine.game import Game, Setup
from ...engine.model import Move
from ...engine.prompt import ReplyValue
from ...engine.refusal import Refusal
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import t
from .bots import KINDS
from .model import (
    THINKING_SECONDS,
    Add,
    Added,
    Automatic,
    ModeChanged,
    Open,
    Opened,
    Slipped,
    ThreeOptions,
    ThreeView,
    right_addition,
)
from .rows import rows_of

BLITZ_SECONDS = 3
LARGEST_OPENING = 2**31 - 1


class GameOfThree(Game[ThreeOptions]):
    name = "three"
    about = About(
        title=t("Game of Three"),
        card=(
            t("On your turn, add -1, 0 or +1 to make a multiple of three."),
            t("The number is divided by three and passed on."),
            t("Whoever reaches 1 wins."),
        ),
        how_to=(
            Step(t("Add -1, 0 or 1, so that it divides by three"), ("game.three",)),
            Step(t("Whoever reaches 1 wins"), ("game.three",), ("trophy",)),
        ),
        unit="win",
        closing=t("The player whose turn it is loses the match."),
        order=41,
        rated=False,  # The opening number decides it.
        boards_in_replays=False,
    )
    seating = SeatingPlan(
        ready_on_arrival=True,
        needs_stand_in=True,
        suits_classic=lambda options: not options.blitz,  # The protocol promises another try after a wrong move.
    )
    options_type = ThreeOptions
    moves = (Open, Add, Automatic)
    bots = KINDS
    rows_of = staticmethod(rows_of)

    def __init__(self, options: ThreeOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._opening: int | None = None
        self._number = 0
        self._chain: tuple[Added, ...] = ()
        self._automatic = [False, False]
        self._turn = -1
        self._thought_ends = now
        self._pass_turn(now)
        if not self.entrants[0].classic:
            self._open(Random(setup.seed).randint(10, 9999), now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Automatic):
            self._automatic[seat] = move.on
            self._thought_ends = max(self._thought_ends, now)
            self._emit(ModeChanged(seat, move.on))
        elif not isinstance(move, Open | Add):
            raise self._foreign()
        elif isinstance(move, Add) and move.turn < self._turn:
            raise Refusal("stale", t("That turn is over."))
        elif seat != self._mover or self._turn != (0 if isinstance(move, Open) else move.turn):
            raise Refusal("not_your_turn", t("It is not your turn."))
        elif isinstance(move, Add) and self._opening is not None:
            self._try(move, now)
        elif isinstance(move, Open) and 2 <= move.number <= LARGEST_OPENING:
            self._open(move.number, now)
        else:
            raise Refusal("wrong_move", t("Open with a whole number from 2 to {most}.", most=LARGEST_OPENING))

    @property
    def deadline(self) -> float:
        return self._thought_ends if self._plays_itself else self.timer.end

    def expire(self, now: float) -> None:
        if self._plays_itself:
            self._add(right_addition(self._number), now)
        else:
            loser = self._mover
            self._dismiss(loser, "timeout")
            self._win(1 - loser)

    def view(self, viewer: int | None) -> ThreeView:
        automatic = (self._automatic[0], self._automatic[1])
        return ThreeView(tuple(self.scores), self.gone, self._opening, self._chain, automatic, self.options.blitz)

    @property
    def _mover(self) -> int:
        return self._turn % 2

    @property
    def _plays_itself(self) -> bool:
        return self._automatic[self._mover] and self._opening is not None

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        return Add(prompt, int(value) - 1)

    def _carry_on_without(self, seat: int, now: float) -> None:
        self._win(1 - seat)

    def _open(self, number: int, now: float) -> None:
        self._opening = self._number = number
        self._emit(Opened(number))
        self._pass_turn(now)

    def _try(self, move: Add, now: float) -> None:
        total = self._number + move.added
        if move.added not in (-1, 0, 1):
            mistake = t("Add -1, 0 or 1.")
        elif total % 3:
            mistake = t("{number} is not a multiple of three.", number=total)
        elif move.result not in (None, total // 3):
            mistake = t("{number} divided by three is {third}.", number=total, third=total // 3)
        else:
            self._add(move.added, now)
            return
        if not self.options.blitz:
            raise Refusal("wrong_move", mistake)
        self._emit(Slipped(self._mover))
        self._win(1 - self._mover)

    def _add(self, added: int, now: float) -> None:
        self._number = (self._number + added) // 3
        step = Added(self._mover, added, self._number)
        self._chain += (step,)
        self._emit(step)
        if self._number == 1:
            self._win(step.seat)
        else:
            self._pass_turn(now)

    def _pass_turn(self, now: float) -> None:
        self._turn += 1
        seconds = BLITZ_SECONDS if self.options.blitz else self.options.move_time
        self._wait(seconds, now)
        self._thought_ends = now + min(THINKING_SECONDS * self.pace, seconds / 2)

    def _win(self, seat: int) -> None:
        self.scores[seat] = 1
        self._finish()
