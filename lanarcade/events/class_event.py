"""A class event: Steal or Share in pairs, ranked by coins."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from ..engine.model import View
from ..engine.options import MoveTime, Options, Value, choice, number, switch
from ..engine.outcome import Outcome
from ..games.steal_share.model import LETTERS, StealShareView
from ..games.steal_share.rules import REVEAL_SECONDS, StealShare
from ..games.steal_share.scoring import SHARE
from .format import Format, Seating
from .matching import Matcher, round_robin_turns

# For the estimate: the slowest pair sets the pace of each stage.
SECONDS_TO_CHOOSE, SECONDS_BETWEEN_STAGES = 6, 15


class ClassOptions(Options, frozen=True):
    format: Annotated[str, choice("Format", {"random": "Random pairs", "round-robin": "Round robin"})] = "random"
    pairings: Annotated[int, number("Pairings", 1, 50, (1, 2, 3, 4, 5, 6, 8, 10))] = 3
    rounds: Annotated[int, number("Rounds in each", 1, 199, (3, 5, 8, 10, 15, 20, 30))] = 8
    move_time: MoveTime = 15
    anonymous: Annotated[bool, switch("Opponents", "Named", "Anonymous")] = False
    real_names: Annotated[bool, switch("Real names", "Not needed", "Required")] = False
    algorithms: Annotated[bool, switch("Algorithms", "Barred", "Allowed")] = True

    def stages(self, players: int) -> int:
        return self.pairings if self.format == "random" else round_robin_turns(players)

    def likely_seconds(self, players: int) -> float:
        a_round = min(SECONDS_TO_CHOOSE, self.move_time) + REVEAL_SECONDS
        return self.stages(players) * (self.rounds * a_round + SECONDS_BETWEEN_STAGES)


class ClassEvent(Format):
    unit = "coin"
    title = "Class event"
    by_move = banked = True

    def __init__(self, rng: Random, options: ClassOptions) -> None:
        super().__init__(rng)
        self.anonymous, self.real_names = options.anonymous, options.real_names
        self.programs = options.algorithms
        self._options = options
        self._matcher = Matcher(rng)
        self._shares, self._choices = [0] * options.rounds, [0] * options.rounds

    def games(self, players: int) -> tuple[str, ...]:
        return (StealShare.name,) * self._options.stages(players)

    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        pairs = self._matcher.groups(players, stage if self._options.format == "round-robin" else None)
        return [self._table(pair, self._options.rounds) for pair in pairs]

    def seats_late(self, turns_played: int) -> bool:
        return turns_played < self._options.rounds

    def seat_late(self, players: Sequence[str], turns_played: int) -> list[Seating]:
        left = self._options.rounds - turns_played
        return [self._table(pair, left) for pair in self._matcher.fresh(players)]

    def review(self, seating: Seating, view: View, outcome: Outcome) -> Seating | None:
        """Coins take rounds to earn, so someone who is walked out on plays the rest against a bot."""
        assert isinstance(view, StealShareView)
        for seat, past in enumerate(view.past if all(seating.players) else view.past[:1]):
            # The rules share for one who walks out, so their last letter may not be their own.
            for index, letter in enumerate(past[:-1] if seat in outcome.forfeits else past, seating.rounds_before):
                self._shares[index] += letter == LETTERS[SHARE]
                self._choices[index] += letter in LETTERS.values()
        stayed = [player for seat, player in enumerate(seating.players) if player and seat not in outcome.forfeits]
        owed = view.rounds - len(view.past[0])
        return self._table(stayed, owed) if outcome.forfeits and stayed and owed else None

    def share_rates(self) -> tuple[float, ...]:
        """Of the choices that people made. A bot's and a timeout's say nothing about the class."""
        played = max((index + 1 for index, count in enumerate(self._choices) if count), default=0)
        return tuple(self._shares[index] / max(self._choices[index], 1) for index in range(played))

    def _table(self, players: list[str], rounds: int) -> Seating:
        rules = self._options
        options: dict[str, Value] = {"rounds": rounds, "move_time": rules.move_time, "algorithms": rules.algorithms}
        return Seating(StealShare.name, options, [*players, ""][:2], rules.rounds - rounds)
