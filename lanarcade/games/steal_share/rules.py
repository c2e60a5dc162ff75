"""The rules of Steal or Share."""

from dataclasses import dataclass
from random import Random

from ...engine.game import Game, Setup
from ...engine.model import Move
from ...engine.options import Value
from ...engine.prompt import ReplyValue
from ...engine.refusal import Refusal, TooSoon
from ...engine.show import Step
from .bots import KINDS
from .model import (
    LATE,
    LETTERS,
    LONG_MATCH,
    OWN,
    AlgorithmChosen,
    AlgorithmStopped,
    Choose,
    Committed,
    OwnAlgorithmFailed,
    RoundOpened,
    RoundScored,
    StealShareOptions,
    StealShareView,
    UseAlgorithm,
    UseOwnAlgorithm,
)
from .rows import rows_of
from .scoring import SHARE, STEAL, Choice, Payoffs
from .strategies import STRATEGIES

REVEAL_SECONDS = 1.5


def thinking_seconds(rounds: int) -> float:
    return 0.2 if rounds >= LONG_MATCH else 3.0


@dataclass(slots=True)
class _Algorithm:
    name: str
    rng: Random
    due: float = 0.0

    @property
    def built_in(self) -> bool:
        return self.name != OWN


@dataclass(slots=True)
class _Side:
    past: str = ""
    pending: Choice | None = None
    has_moved: bool = False
    algorithm: _Algorithm | None = None
    stood_in: bool = False  # In the last round.


class StealShare(Game[StealShareOptions]):
    name = "steal-share"
    title = "Steal or Share"
    card = (
        "Each round you both choose in secret.",
        "Sharing pays you both. Stealing from a sharer pays more, but two thieves get scraps.",
        "Most coins wins. Can you trust them?",
    )
    how_to = (
        Step("Both share: 3 coins each", ("card.share", "card.share"), ("coin-pile", "coin-pile")),
        Step("A lone thief takes 5", ("card.steal", "card.share"), ("coin-pile", "emote.cry")),
        Step("Two thieves get 1 each", ("card.steal", "card.steal"), ("coin.0", "coin.0")),
    )
    options_type = StealShareOptions
    unit = "coin"
    moves = (Choose, UseAlgorithm, UseOwnAlgorithm, OwnAlgorithmFailed)
    bots = KINDS
    rows_of = staticmethod(rows_of)
    order = 1
    needs_prompts = False
    closing = "A player who has yet to choose is given SHARE. Missing two rounds running forfeits the match."
    picks = (15, 200)
    pick_unit = "rounds"

    @classmethod
    def party_options(cls, players: int) -> dict[str, Value]:
        return {"rounds": 7}

    def __init__(self, options: StealShareOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self.scores = [options.coins, options.coins]
        self._seed = setup.seed
        self._payoffs = Payoffs(options.both_share, options.both_steal, options.thief, options.victim)
        self._rounds = options.rounds or min(
            entrant.pick if entrant.pick in self.picks else self.picks[0] for entrant in setup.entrants
        )
        self._sides = (_Side(), _Side())
        self._round = 0
        self._open_round(now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Choose):
            self._choose(seat, move, now)
        elif isinstance(move, UseAlgorithm | UseOwnAlgorithm):
            self._automate(seat, move, now)
        elif isinstance(move, OwnAlgorithmFailed):
            self._take_back(seat)
        else:
            raise self._foreign()

    @property
    def deadline(self) -> float:
        deadline = self.timer.end
        if self._open:
            for side in self._sides:
                if side.algorithm and side.algorithm.built_in and side.pending is None:
                    deadline = min(deadline, side.algorithm.due)
            if self.attendance.in_event:
                deadline = min(deadline, self._patience())
        return deadline

    @property
    def turns_played(self) -> int:
        return len(self._sides[0].past)

    def expire(self, now: float) -> None:
        if not self._open:
            self._open_round(now)
            return
        for seat, side in enumerate(self._sides):
            if side.algorithm and side.algorithm.built_in and side.pending is None and side.algorithm.due <= now:
                history = self.view(seat).history(seat)
                self._commit(seat, STRATEGIES[side.algorithm.name](history, side.algorithm.rng))
        if now >= min(self.timer.end, self._patience()) or self._all_in():
            self._score(now)

    def view(self, viewer: int | None) -> StealShareView:
        first, second = self._sides
        own = None if viewer is None else self._sides[viewer]
        return StealShareView(
            tuple(self.scores),
            self.gone,
            self._round,
            self._rounds,
            self._open and not self.outcome,
            self._payoffs,
            (first.past, second.past),
            (first.pending is not None, second.pending is not None),
            (first.algorithm is not None, second.algorithm is not None),
            own.pending if own else None,
            own.algorithm.name if own and own.algorithm else None,
            bool(own and self.options.algorithms and not own.has_moved and not own.algorithm),
        )

    def _choose(self, seat: int, move: Choose, now: float) -> None:
        side = self._sides[seat]
        if side.algorithm and side.algorithm.built_in:
            raise Refusal("automatic", "Your algorithm is playing this match for you.")
        if not self._open or move.round != self._round:
            raise Refusal("stale", "That round is not open.")
        if side.pending:
            raise Refusal("already_moved", "Your first move in a round stands.")
        if side.algorithm and now < side.algorithm.due:  # It thinks for as long as a built-in does.
            raise TooSoon(side.algorithm.due)
        side.has_moved = True
        self.attendance.moved(seat)
        self._commit(seat, STEAL if move.choice.upper() == STEAL else SHARE)
        if self._all_in():
            self._score(now)

    def _automate(self, seat: int, move: UseAlgorithm | UseOwnAlgorithm, now: float) -> None:
        side = self._sides[seat]
        if not self.options.algorithms:
            raise Refusal("barred", "Algorithms are barred at this table.")
        if side.algorithm or side.has_moved:
            raise Refusal("too_late", "An algorithm is chosen once, before your first move.")
        if isinstance(move, UseAlgorithm) and move.strategy not in STRATEGIES:
            raise Refusal("unknown_strategy", f"Choose from: {', '.join(STRATEGIES)}.")
        name = move.strategy if isinstance(move, UseAlgorithm) else OWN
        side.algorithm = _Algorithm(name, Random(f"{self._seed}:{seat}"), self._thought_ends(now))
        self._emit(AlgorithmChosen(seat))

    def _take_back(self, seat: int) -> None:
        side = self._sides[seat]
        if side.algorithm is None or side.algorithm.built_in:
            raise Refusal("no_algorithm", "No algorithm of your own is playing.")
        side.algorithm, side.has_moved = None, True
        self._emit(AlgorithmStopped(seat))

    def _thought_ends(self, now: float) -> float:
        return now + min(thinking_seconds(self._rounds) * self.pace, (self.timer.end - now) / 2)

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        return Choose(prompt, (SHARE, STEAL)[int(value)])

    def _carry_on_without(self, seat: int, now: float) -> None:
        """An open round is still played out, so whoever stayed gets to make their move."""
        if not self._open:
            self._finish()
            return
        if self._sides[seat].pending is None:
            self._commit(seat, SHARE)
        if self._all_in():
            self._score(now)

    def _open_round(self, now: float) -> None:
        self._round += 1
        self._open = True
        self._wait(self.options.move_time, now)
        for side in self._sides:
            if side.algorithm:
                side.algorithm.due = self._thought_ends(now)
        self._emit(RoundOpened(self._round))

    def _commit(self, seat: int, choice: Choice) -> None:
        self._sides[seat].pending = choice
        self._emit(Committed(seat))

    def _patience(self) -> float:
        """Until when the round waits for those who have yet to choose."""
        waited = [(seat, side.algorithm) for seat, side in enumerate(self._sides) if side.pending is None]
        if any(algorithm and algorithm.built_in for _, algorithm in waited):
            return self.timer.end
        return self.attendance.waits_until((seat for seat, _ in waited), self.timer.start)

    def _stand_in(self, seat: int) -> Choice:
        """Plays tit for tat."""
        if not self._sides[seat].stood_in:
            self.notices.append((1 - seat, "Your partner is not there, so a stand-in plays until they are back."))
            self.notices.append((seat, "A stand-in is playing for you, and earns you nothing. Choose to take over."))
        return STEAL if self._sides[1 - seat].past[-1:].upper() == LETTERS[STEAL] else SHARE

    def _missed(self, seat: int) -> None:
        if self.attendance.missed(seat) == 1:
            then = "a stand-in takes over" if self.attendance.in_event else "you are out of the match"
            self.notices.append((seat, f"You ran out of time, so you shared. If it happens next round too, {then}."))
        if not self.attendance.in_event and self._sides[seat].past.endswith(LATE * 2):
            self._dismiss(seat, "timeout")

    def _all_in(self) -> bool:
        return bool(self._sides[0].pending and self._sides[1].pending)

    def _score(self, now: float) -> None:
        first, second = self._sides
        late = (first.pending is None, second.pending is None)
        absent = [late[seat] and self.attendance.is_absent(seat) for seat in (0, 1)]
        a, b = choices = (
            first.pending or (self._stand_in(0) if absent[0] else SHARE),
            second.pending or (self._stand_in(1) if absent[1] else SHARE),
        )
        earned = (0 if absent[0] else self._payoffs.coins(a, b), 0 if absent[1] else self._payoffs.coins(b, a))
        for seat, side in enumerate(self._sides):
            letter = LETTERS[choices[seat]]
            side.past += letter.lower() if absent[seat] else LATE if late[seat] else letter
            side.pending, side.stood_in = None, absent[seat]
            self.scores[seat] += earned[seat]
        self._open = False
        self._emit(RoundScored(self._round, choices, late, earned, (self.scores[0], self.scores[1])))
        for seat in (0, 1):
            if late[seat]:
                self._missed(seat)
        if self.gone or self._round == self._rounds:
            self._finish()
        else:
            self._wait(0 if self._rounds >= LONG_MATCH else REVEAL_SECONDS * self.pace, now)
