"""The rules of Rock Paper Scissors."""

from ...engine.about import About
from ...engine.game import Entrant, Game, Setup
from ...engine.model import Move
from ...engine.party_plan import PartyPlan
from ...engine.prompt import ReplyValue
from ...engine.refusal import Refusal
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import t
from .bots import KINDS
from .model import BEATS, HANDS, BoutOpened, Hand, RpsOptions, RpsView, Shown, Throw, Thrown
from .rows import rows_of

SHOW_SECONDS = 2.6
MOST_ENTRANTS = 200  # A leaver's seat stays in every view and roster, so coming and going must have an end.


class RockPaperScissors(Game[RpsOptions]):
    name = "rps"
    about = About(
        title=t("Rock Paper Scissors"),
        card=(
            t("Rock blunts scissors, scissors cut paper, and paper wraps rock."),
            t("The winner stays on. The loser joins the queue."),
            t("Win the most duels."),
        ),
        how_to=(
            Step(t("Rock beats scissors"), ("hand.rock", "hand.scissors"), ("hand.rock",)),
            Step(t("Scissors beat paper"), ("hand.scissors", "hand.paper"), ("hand.scissors",)),
            Step(t("Paper beats rock"), ("hand.paper", "hand.rock"), ("hand.paper",)),
        ),
        unit="duel",
        closing=t("A duellist who has not thrown leaves the table."),
        order=40,
        boards_in_replays=False,
    )
    seating = SeatingPlan(
        most=6,
        option="queue",
        besides=2,
        ready_on_arrival=True,
        one_quick_table=True,
        late_at_tables=True,
        most_entrants=MOST_ENTRANTS,
        needs_stand_in=True,
    )
    party = PartyPlan(options=lambda players: {"wins": 3})
    options_type = RpsOptions
    moves = (Throw,)
    bots = KINDS
    rows_of = staticmethod(rows_of)

    def __init__(self, options: RpsOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self._queue = list(range(len(self.entrants)))
        self._streaks = [0] * len(self.entrants)
        self._best_streaks = [0] * len(self.entrants)
        self._veterans: set[int] = set()  # Those who have finished a duel.
        self._bout = 0
        self._begin_duel([], now)

    def join(self, entrant: Entrant, now: float) -> None:
        self._queue.append(len(self.entrants))
        self._streaks.append(0)
        self._best_streaks.append(0)
        super().join(entrant, now)

    def rejoin(self, seat: int, now: float) -> None:
        super().rejoin(seat, now)
        self._queue.append(seat)

    def play(self, seat: int, move: Move, now: float) -> None:
        if not isinstance(move, Throw):
            raise self._foreign()
        if self._shown or move.bout != self._bout:
            raise Refusal("stale", t("That throw is over."))
        if seat not in self._duellists:
            raise Refusal("not_your_turn", t("You are in the queue. Wait for your turn."))
        if seat in self._hands:
            raise Refusal("already_moved", t("Your first throw stands."))
        self._hands[seat] = move.hand
        self._emit(Thrown(seat))
        if len(self._hands) == 2:
            self._show(now)

    def expire(self, now: float) -> None:
        if self._shown is None:
            for seat in self._duellists:
                if seat not in self._hands:
                    self._dismiss(seat, "timeout")
        self._move_on(now)

    def view(self, viewer: int | None) -> RpsView:
        return RpsView(
            tuple(self.scores),
            self.gone,
            self._bout,
            self._duellists,
            (self._duel_score[0], self._duel_score[1]),
            tuple(self._queue),
            tuple(self._hands),
            self._shown,
            tuple(self._streaks),
            tuple(self._best_streaks),
            self.options.best_of,
            self.options.wins,
            None if viewer is None else self._hands.get(viewer),
        )

    def _winners(self) -> list[int]:
        stayed = [seat for seat in range(len(self.scores)) if seat not in self.forfeits]
        return [seat for seat in stayed if self.scores[seat] == max(self.scores[other] for other in stayed)]

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        return Throw(prompt, HANDS[int(value)])

    def _carry_on_without(self, seat: int, now: float) -> None:
        if seat in self._queue:
            self._queue.remove(seat)
        if len(self.present) < 2:
            self._finish()
        elif seat in self._duellists and self._shown is None:
            self._move_on(now)

    def _move_on(self, now: float) -> None:
        """To the next bout of this duel if there is one, or else to the next duel."""
        ring = [seat for seat in self._duellists if seat not in self.gone and seat not in self._queue]
        if self._shown and self._shown.duel_over:
            for seat in list(ring):
                if self.options.speed:
                    ring.remove(seat)
                    self._dismiss(seat, "done")
                elif seat != self._shown.winner:
                    ring.remove(seat)
                    self._queue.append(seat)
        if len(ring) == 2:
            self._open_bout(now, new_duel=False)
        elif len(self.present) < 2:
            self._finish()
        else:
            self._begin_duel(ring, now)

    def _begin_duel(self, ring: list[int], now: float) -> None:
        first, second = ring + [self._queue.pop(0) for _ in range(2 - len(ring))]
        self._duellists = (first, second)
        self._duel_score = [0, 0]
        self._open_bout(now, new_duel=True)

    def _open_bout(self, now: float, new_duel: bool) -> None:
        self._bout += 1
        self._hands: dict[int, Hand] = {}
        self._shown: Shown | None = None
        self._wait(self.options.move_time, now)
        self._emit(BoutOpened(self._bout, self._duellists, new_duel))

    def _show(self, now: float) -> None:
        first, second = hands = (self._hands[self._duellists[0]], self._hands[self._duellists[1]])
        side = None if first == second else int(BEATS[second] == first)
        if side is not None:
            self._duel_score[side] += 1
        over = max(self._duel_score) * 2 > self.options.best_of
        self._shown = Shown(self._bout, self._duellists, hands, None if side is None else self._duellists[side], over)
        self._emit(self._shown)
        self._wait(SHOW_SECONDS * self.pace, now)
        if over and side is not None:
            self._credit(self._duellists[side], self._duellists[1 - side])

    def _credit(self, winner: int, loser: int) -> None:
        self.scores[winner] += 1
        self._streaks[winner] += 1
        self._streaks[loser] = 0
        self._best_streaks[winner] = max(self._best_streaks[winner], self._streaks[winner])
        self._veterans |= {winner, loser}
        # However well the first in line does, nobody queues for nothing.
        reached = 0 < self.options.wins <= max(self.scores[seat] for seat in self.present)
        if reached and self._veterans.issuperset(self.present) and not self.options.speed:
            self._finish()
