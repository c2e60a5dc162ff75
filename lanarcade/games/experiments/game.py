"""An experiment: rounds of a few decisions, and then a payment.

A stand-in makes any decision that does not come in time. That round then earns its seat nothing.
"""

from abc import abstractmethod
from collections.abc import Generator, Mapping, Sequence
from functools import partial
from typing import Protocol, cast

from msgspec.structs import replace

from ...engine.about import About
from ...engine.board import Board, BoardRow
from ...engine.game import Setup
from ...engine.model import Move
from ...engine.options import OptionsT
from ...engine.phased import Answers, Phase, PhasedGame, Script, spelt
from ...engine.prompt import Prompt
from ...engine.rows import RESULT, Played
from ...engine.words import signed, t, tc
from .model import ExperimentView

RESULT_SECONDS = 5

about_experiment = partial(
    About,
    unit="coin",
    closing=t("A stand-in decides for anyone who has not, and this round earns them nothing."),
    offered="lesson",
    rated=False,
)


class _Timed(Protocol):
    rounds: int
    move_time: float


class Experiment(PhasedGame[OptionsT]):
    for_crowds = False

    def __init__(self, options: OptionsT, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self.round = 0
        self._terms = cast(_Timed, options)
        self._role, self._cues = "", cast(Mapping[int, int], {})
        self._seconds: dict[int, float] = {}
        self._unpaid: set[int] = set()
        self._paid_rounds = 0
        self._unsettled: list[Played] = []  # This round's rows. One in `played` never changes.

    @staticmethod
    @abstractmethod
    def habit(role: str, prompt: Prompt, cue: int | None) -> int:
        """How a stand-in answers."""

    @abstractmethod
    def play_round(self) -> Script: ...

    def script(self) -> Script:
        while self.round < self._terms.rounds:
            self.round += 1
            self._unpaid = set()
            yield from self.play_round()

    def decide(
        self,
        role: str,
        prompts: dict[int, Prompt],
        lines: Sequence[str],
        cues: Mapping[int, int] | None = None,
        notes: dict[int, str] | None = None,
        optional: bool = False,
    ) -> Generator[Phase, Answers, dict[int, int]]:
        """Gives an answer for every seat that was asked. Missing an `optional` decision costs nothing."""
        self._role, self._cues = role, cues or {}
        answers = yield Phase(self._heading, self._terms.move_time, self.round, tuple(lines), prompts, notes or {})
        values = {
            seat: int(answers[seat]) if seat in answers else self.habit(role, prompt, self._cues.get(seat))
            for seat, prompt in prompts.items()
        }
        for seat, value in values.items():
            late = seat not in answers
            move, seconds = spelt(prompts[seat], value), None if late else self._seconds[seat]
            self._unsettled.append(Played(seat, self.round, move, late=late, role=role, seconds=seconds))
            if late and not optional:
                self._unpaid.add(seat)
                self.notices.append(
                    (seat, t("Time ran out, so a stand-in decided for you. This round earns you nothing."))
                )
        return values

    def pay(self, coins: Sequence[int], lines: Sequence[str], columns: Mapping[str, Sequence[object]]) -> Phase:
        """Ends the round. `coins` and each of the columns are by seat."""
        rows, moves, self._unsettled = [], self._unsettled, []
        last = {row.seat: index for index, row in enumerate(moves)}
        for seat, due in enumerate(coins):
            absent = seat in self._unpaid if seat in last else seat in self.gone or self.attendance.is_absent(seat)
            earned = 0 if absent else due
            self.scores[seat] += earned
            if seat in last:
                moves[last[seat]] = moves[last[seat]]._replace(earned=earned)
            elif earned:
                moves.append(Played(seat, self.round, RESULT, earned))
            cells = (*(str(column[seat]) for column in columns.values()), signed(earned), str(self.scores[seat]))
            mood = "robbed" if absent or due <= 0 else "smug" if due == max(coins) else "idle"
            rows.append(BoardRow(seat, cells, mood))
        self.played += moves
        self._paid_rounds = self.round
        notes = dict.fromkeys(
            range(len(coins)) if self._unpaid else (), t("A player who did not decide is paid nothing.")
        )
        notes |= dict.fromkeys(self._unpaid, t("A stand-in decided for you."))
        headings = (*columns, tc("what a round earns", "Pay"), t("Total"))
        return Phase(self._heading, RESULT_SECONDS, self.round, tuple(lines), {}, notes, headings, tuple(rows))

    def play(self, seat: int, move: Move, now: float) -> None:
        seconds = round(now - self.timer.start, 2)
        super().play(seat, move, now)
        self._seconds[seat] = seconds

    @property
    def deadline(self) -> float:
        """One seat is often asked alone, so the absent are not waited for even when nobody has answered."""
        patience = self.attendance.waits_until(self.awaited, self.timer.start) if self.awaited else self.timer.end
        return min(self.timer.end, patience)

    @property
    def turns_played(self) -> int:
        return self._paid_rounds

    def view(self, viewer: int | None) -> ExperimentView:
        asked = self.asked(viewer)
        cue = self._cues.get(viewer) if asked and viewer is not None else None
        return ExperimentView(tuple(self.scores), self.gone, self.round, asked, self._role if asked else "", cue)

    def board(self, viewer: int | None) -> Board:
        board = super().board(viewer)
        if len(self.phase.prompts) != 1 or not board.status:
            return board
        return replace(board, status=t("Your move.") if self.asked(viewer) else t("Waiting for the decision."))

    @property
    def _heading(self) -> str:
        rounds = self._terms.rounds
        return t("Round {round} of {rounds}", round=self.round, rounds=rounds) if rounds > 1 else self.about.title

    def _finish(self) -> None:
        self.played += self._unsettled
        self._unsettled = []
        super()._finish()

    def _note_answers(self, closed: Phase, answers: Answers, scores_before: list[int]) -> None:
        """`decide` and `pay` have done so."""

    def _carry_on_without(self, seat: int, now: float) -> None:
        if self.attendance.in_event and self.present:
            self._close_if_all_in(now)
        else:
            super()._carry_on_without(seat, now)
