"""The rules of Steal or Share."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from ...engine.about import About
from ...engine.board import Board
from ...engine.game import Game, Setup
from ...engine.model import Move, Reply
from ...engine.options import Value
from ...engine.prompt import ReplyValue
from ...engine.refusal import Refusal, TooSoon
from ...engine.rows import Played
from ...engine.seating import SeatingPlan
from ...engine.show import Step
from ...engine.words import sentences, t
from . import plain
from .bots import KINDS
from .model import (
    LATE,
    LETTERS,
    LONG_MATCH,
    OWN,
    PRESETS,
    TALK,
    AlgorithmChosen,
    AlgorithmStopped,
    Choose,
    Committed,
    OwnAlgorithmFailed,
    RoundOpened,
    RoundScored,
    Spoke,
    StealShareOptions,
    StealShareView,
    TalkOpened,
    UseAlgorithm,
    UseOwnAlgorithm,
)
from .party import PLAN
from .rows import rows_of
from .scoring import OPPOSITE, SHARE, STEAL, Choice, Payoffs
from .strategies import STRATEGIES

REVEAL_SECONDS = 1.5
IN_STEP_SECONDS = 24 * 3600  # No match may wait for ever.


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
    seconds: float | None = None  # What this round's choice took, if the player made it.
    message: str | None = None


def _suits_classic(options: StealShareOptions) -> bool:
    return not (options.ending or options.noise or options.neutral or options.talk) and min(options.payoffs) >= 0


class StealShare(Game[StealShareOptions]):
    name = "steal-share"
    about = About(
        title=t("Steal or Share"),
        card=(
            t("Each round you both choose in secret."),
            t("Sharing pays you both. Stealing from a sharer pays more, but two thieves lose out."),
            t("Most coins wins. Can you trust them?"),
        ),
        how_to=(
            Step(t("Both share: 3 coins each"), ("card.share", "card.share"), ("coin-pile", "coin-pile")),
            Step(t("A lone thief takes 5"), ("card.steal", "card.share"), ("coin-pile", "emote.cry")),
            Step(t("Two thieves get 1 each"), ("card.steal", "card.steal"), ("coin.0", "coin.0")),
        ),
        unit="coin",
        closing=t("A player who has yet to choose is given SHARE. Missing two rounds running forfeits the match."),
        order=1,
        boards_in_replays=False,
    )
    seating = SeatingPlan(picks=(15, 200), pick_unit="rounds", suits_classic=_suits_classic)
    party = PLAN
    options_type = StealShareOptions
    moves = (Choose, UseAlgorithm, UseOwnAlgorithm, OwnAlgorithmFailed)
    bots = KINDS
    rows_of = staticmethod(rows_of)

    @classmethod
    def implied(cls, changes: Mapping[str, Value]) -> Mapping[str, Value]:
        preset = PRESETS.get(str(changes.get("preset")))
        changes = {**(preset._asdict() if preset else {}), **changes}
        paid = tuple(changes.get(key) for key in Payoffs._fields)
        if paid == (None,) * len(paid):
            return changes
        return changes | {"preset": next((name for name, pays in PRESETS.items() if pays == paid), "own")}

    def __init__(self, options: StealShareOptions, setup: Setup, now: float) -> None:
        super().__init__(options, setup, now)
        self.scores = [options.coins, options.coins]
        self._seed = setup.seed
        self._payoffs = options.payoffs
        self._in_lesson = setup.in_lesson
        self._rounds = options.rounds or min(
            entrant.pick if entrant.pick in self.seating.picks else self.seating.picks[0] for entrant in setup.entrants
        )
        self._last_round = setup.last_round or self._rounds
        if options.ending and not setup.last_round:
            self._last_round = options.last_round(self._rounds, Random(f"{setup.seed}:end"))
        # From the first round that could be the last, a table that shares its end waits to be released after each.
        self._shares_end, self._released = bool(setup.last_round), 0
        self._sides = (_Side(), _Side())
        self._talking = False
        self._round = 0
        self._open_round(now)

    def play(self, seat: int, move: Move, now: float) -> None:
        if isinstance(move, Choose):
            self._choose(seat, move, now)
        elif isinstance(move, UseAlgorithm | UseOwnAlgorithm):
            self._automate(seat, move, now)
        elif isinstance(move, OwnAlgorithmFailed):
            self._take_back(seat)
        elif isinstance(move, Reply):
            self._speak(seat, move.value, now)
        else:
            raise self._foreign()

    def release(self, turns: int, now: float) -> None:
        if self._in_step and self._released < self._round <= turns:
            self._wait(REVEAL_SECONDS * self.pace, now)
        self._released = max(self._released, turns)

    @property
    def deadline(self) -> float:
        deadline = self.timer.end
        if self._in_step and self._released < self._round:
            return deadline + IN_STEP_SECONDS
        if self._talking:
            return min(deadline, self.attendance.waits_until(self._yet_to_speak(), self.timer.start))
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

    @property
    def board_only(self) -> bool:
        return self.options.neutral or self.options.talk

    def board(self, viewer: int | None) -> Board:
        if not self.board_only:
            return super().board(viewer)
        said = [
            t("You: “{message}”", message=side.message)
            if seat == viewer
            else t("{name}: “{message}”", name=self._name(seat), message=side.message)
            for seat, side in enumerate(self._sides)
            if side.message and viewer is not None and (seat == viewer or not self._talking)
        ]
        return plain.board(self.options, self.view(viewer), said, self._talking)

    def expire(self, now: float) -> None:
        if self._talking:
            self._open_choices(now)
            return
        if not self._open:
            self._finish() if self._round == self._last_round else self._open_round(now)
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
            max(self._rounds, self._round),
            self._open and not self.outcome,
            self._payoffs,
            (first.past, second.past),
            (first.pending is not None, second.pending is not None),
            (first.algorithm is not None, second.algorithm is not None),
            own.pending if own else None,
            own.algorithm.name if own and own.algorithm else None,
            bool(own and self.options.algorithms and not own.has_moved and not own.algorithm),
            endless=self.options.ending > 0,
            neutral=self.options.neutral,
            to_speak=self._talking and not self.outcome and viewer in self._yet_to_speak(),
            in_step=self._in_step and not self.outcome,
        )

    @property
    def _in_step(self) -> bool:
        return self._shares_end and self.turns_played == self._round >= self._rounds

    def _choose(self, seat: int, move: Choose, now: float) -> None:
        side = self._sides[seat]
        if side.algorithm and side.algorithm.built_in:
            raise Refusal("automatic", t("Your algorithm is playing this match for you."))
        if not self._open or move.round != self._round:
            raise Refusal("stale", t("That round is not open."))
        if side.pending:
            raise Refusal("already_moved", t("Your first move in a round stands."))
        if side.algorithm and now < side.algorithm.due:  # It thinks for as long as a built-in does.
            raise TooSoon(side.algorithm.due)
        side.has_moved, side.seconds = True, now - self.timer.start
        self.attendance.moved(seat)
        self._commit(seat, STEAL if move.choice.upper() == STEAL else SHARE)
        if self._all_in():
            self._score(now)

    def _speak(self, seat: int, message: str, now: float) -> None:
        self._sides[seat].message = message
        self._emit(Spoke(seat))
        if not self._yet_to_speak():
            self._open_choices(now)

    def _yet_to_speak(self) -> list[int]:
        return [seat for seat in self.present if self._sides[seat].message is None and not self._sides[seat].algorithm]

    def _automate(self, seat: int, move: UseAlgorithm | UseOwnAlgorithm, now: float) -> None:
        side = self._sides[seat]
        if not self.options.algorithms:
            raise Refusal("barred", t("Algorithms are barred at this table."))
        if side.algorithm or side.has_moved:
            raise Refusal("too_late", t("An algorithm is chosen once, before your first move."))
        if isinstance(move, UseAlgorithm) and move.strategy not in STRATEGIES:
            raise Refusal("unknown_strategy", t("Choose from: {choices}.", choices=", ".join(STRATEGIES)))
        name = move.strategy if isinstance(move, UseAlgorithm) else OWN
        side.algorithm = _Algorithm(name, Random(f"{self._seed}:{seat}"), self._thought_ends(now))
        self._emit(AlgorithmChosen(seat))

    def _take_back(self, seat: int) -> None:
        side = self._sides[seat]
        if side.algorithm is None or side.algorithm.built_in:
            raise Refusal("no_algorithm", t("No algorithm of your own is playing."))
        side.algorithm, side.has_moved = None, True
        self._emit(AlgorithmStopped(seat))

    def _thought_ends(self, now: float) -> float:
        return now + min(thinking_seconds(self._rounds) * self.pace, (self.timer.end - now) / 2)

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        return Reply(prompt, value) if prompt > TALK else Choose(prompt, (SHARE, STEAL)[int(value)])

    def _carry_on_without(self, seat: int, now: float) -> None:
        """An open round is still played out, so whoever stayed gets to make their move."""
        if self._in_lesson:
            self.attendance.drop(seat, now)
            if not self.present:
                if any(side.pending for side in self._sides):
                    self._score(now)
                self._finish()
            return
        if not self._open:
            self._finish()
            return
        if self._sides[seat].pending is None:
            self._commit(seat, SHARE)
        if self._all_in():
            self._score(now)

    def _open_round(self, now: float) -> None:
        self._round += 1
        self._sides[0].message = self._sides[1].message = None
        if self.options.talk and self._yet_to_speak():
            self._open, self._talking = False, True
            self._wait(self.options.move_time, now)
            self._emit(TalkOpened(self._round))
        else:
            self._open_choices(now)

    def _open_choices(self, now: float) -> None:
        self._open, self._talking = True, False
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
            self.notices.append((1 - seat, t("Your partner is not there, so a stand-in plays until they are back.")))
            self.notices.append((seat, t("A stand-in is playing for you, and earns you nothing. Choose to take over.")))
        return STEAL if self._sides[1 - seat].past[-1:].upper() == LETTERS[STEAL] else SHARE

    def _missed(self, seat: int) -> None:
        if self.attendance.missed(seat) == 1 and not self._in_lesson:
            if self.attendance.in_event:
                then = t("If it happens next round too, a stand-in takes over.")
            else:
                then = t("If it happens next round too, you are out of the match.")
            self.notices.append((seat, sentences(t("You ran out of time, so you shared."), then)))
        if not self.attendance.in_event and self._sides[seat].past.endswith(LATE * 2):
            self._dismiss(seat, "timeout")

    def _all_in(self) -> bool:
        return bool(self._sides[0].pending and self._sides[1].pending)

    def _after_noise(self, seat: int) -> Choice | None:
        choice, noise = self._sides[seat].pending, self.options.noise
        if choice and noise and Random(f"{self._seed}:{self._round}:{seat}").randrange(100) < noise:
            choice = OPPOSITE[choice]
            self.notices.append((seat, t("Noise! Your choice came out as {card}.", card=self.options.label(choice))))
        return choice

    def _row(self, seat: int, choices: tuple[Choice, Choice], earned: int) -> Played:
        side = self._sides[seat]
        late = side.seconds is None and not (side.pending and side.algorithm and seat not in self.gone)
        return Played(
            seat,
            self._round,
            choices[seat],
            earned,
            1 - seat,
            choices[1 - seat],
            late,
            algorithm=bool(side.algorithm) and not late,
            intended=side.pending or "" if self.options.noise else "",
            message=side.message or "",
            seconds=None if side.seconds is None else round(side.seconds, 2),
        )

    def _score(self, now: float) -> None:
        first, second = self._sides
        late = (first.pending is None, second.pending is None)
        absent = [late[seat] and (self._in_lesson or self.attendance.is_absent(seat)) for seat in (0, 1)]
        a, b = choices = (
            self._after_noise(0) or (self._stand_in(0) if absent[0] else SHARE),
            self._after_noise(1) or (self._stand_in(1) if absent[1] else SHARE),
        )
        earned = (0 if absent[0] else self._payoffs.coins(a, b), 0 if absent[1] else self._payoffs.coins(b, a))
        if self.attendance.in_event or self.options.noise or self.options.talk:
            self.played += [self._row(seat, choices, earned[seat]) for seat in (0, 1)]
        for seat, side in enumerate(self._sides):
            letter = LETTERS[choices[seat]]
            side.past += letter.lower() if absent[seat] else LATE if late[seat] else letter
            side.pending, side.seconds, side.stood_in = None, None, absent[seat]
            self.scores[seat] += earned[seat]
        self._open = False
        self._emit(RoundScored(self._round, choices, late, earned, (self.scores[0], self.scores[1])))
        for seat in (0, 1):
            if late[seat]:
                self._missed(seat)
        if (self.gone and not self._in_lesson) or (self._round == self._last_round and not self._shares_end):
            self._finish()
        else:
            self._wait(0 if self._rounds >= LONG_MATCH else REVEAL_SECONDS * self.pace, now)
