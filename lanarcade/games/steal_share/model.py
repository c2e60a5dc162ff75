"""The options, moves, events and view of Steal or Share."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from ...engine.model import GameEvent, Move, View
from ...engine.options import MoveTime, Options, Value, choice, number, switch
from ...engine.prompt import Prompt
from ...engine.show import Award
from ...engine.words import t, tn
from ..cards.model import LABELS
from .scoring import SHARE, STEAL, Choice, Payoffs, Summary
from .strategies import History

# A view spells a seat's past rounds one letter each, so that a long match stays small.
LETTERS: dict[Choice, str] = {SHARE: "H", STEAL: "T"}
# The same letters in lower case are a stand-in's moves, which earn the seat nothing.
LATE = "L"  # No move in time, which counts as SHARE.
OWN = "own"  # In place of a strategy's name, for an algorithm that runs beside the player's client.

BACKSTABBER = Award(t("Backstabber"), tn("{count} betrayal", "{count} betrayals", 1), "card.steal")
NEUTRAL: dict[Choice, str] = {SHARE: "A", STEAL: "B"}
SHARE_OR_STEAL = (t("Share or steal?"), (LABELS[SHARE], LABELS[STEAL]))
_A_OR_B = (t("A or B?"), tuple(NEUTRAL.values()))
TALK = 10_000  # Added to a round's number, it is the id of the prompt for that round's message.
MOST_EXTRA_ROUNDS = 100  # After an unknown end could first have come.

PRESETS = {"dilemma": Payoffs(), "stag-hunt": Payoffs(4, 2, 3, 0), "chicken": Payoffs(3, -2, 5, 1)}
_PRESET_NAMES: dict[Value, str] = {
    "dilemma": t("Dilemma"),
    # Translators: A game from game theory.
    "stag-hunt": t("Stag hunt"),
    # Translators: The game of chicken, from game theory.
    "chicken": t("Chicken"),
    "own": t("Your own"),
}
_PAYOFF = (-1000, 1000, range(11))


class StealShareOptions(Options, frozen=True):
    rounds: Annotated[
        int, number(t("Rounds"), 0, 1000, (0, 1, 3, 5, 10, 15, 30, 50, 100, 200, 500, 1000), zero=t("Players pick"))
    ] = 0
    coins: Annotated[int, number(t("Starting coins"), 0, 100_000, (0, 5, 10, 25, 50, 100, 500))] = 0
    move_time: MoveTime = 30
    both_share: Annotated[int, number(t("Both share"), *_PAYOFF)] = 3
    both_steal: Annotated[int, number(t("Both steal"), *_PAYOFF)] = 1
    thief: Annotated[int, number(t("Lone thief"), *_PAYOFF)] = 5
    # Translators: What a player earns who shares while the other steals.
    victim: Annotated[int, number(t("Lone sharer"), *_PAYOFF)] = 0
    algorithms: Annotated[bool, switch(t("Algorithms"), t("Barred"), t("Allowed"))] = True
    preset: Annotated[str, choice(t("Payoffs"), _PRESET_NAMES)] = "dilemma"  # Choosing one sets the four above.
    ending: Annotated[int, number(t("Chance of ending"), 0, 90, (0, 10, 20, 25, 33, 50), "%", t("Known end"))] = 0
    # Translators: The chance that a choice comes out as its opposite.
    noise: Annotated[int, number(t("Noise"), 0, 50, (0, 5, 10, 20), "%", t("None"))] = 0
    neutral: Annotated[bool, switch(t("Labels"), t("Steal or Share"), t("A or B"))] = False
    talk: Annotated[bool, switch(t("Messages"), t("None"), t("Each round"))] = False

    @property
    def payoffs(self) -> Payoffs:
        return Payoffs(self.both_share, self.both_steal, self.thief, self.victim)

    def label(self, choice: Choice) -> str:
        return NEUTRAL[choice] if self.neutral else LABELS[choice]

    def last_round(self, least: int, rng: Random) -> int:
        """After round `least`, and after each one that follows, the match may end."""
        extra = 0
        while self.ending and extra < MOST_EXTRA_ROUNDS and rng.randrange(100) >= self.ending:
            extra += 1
        return least + extra


class Choose(Move, frozen=True, tag="choose"):
    prompted: ClassVar[bool] = True
    round: int
    choice: str


class UseAlgorithm(Move, frozen=True, tag="use_algorithm"):
    strategy: str


class UseOwnAlgorithm(Move, frozen=True, tag="use_own_algorithm"):
    """The seat's choices will come from a program at the player's end."""


class OwnAlgorithmFailed(Move, frozen=True, tag="own_algorithm_failed"):
    """The player finishes the match by hand."""


class RoundOpened(GameEvent, frozen=True, tag="round_opened"):
    round: int


class TalkOpened(GameEvent, frozen=True, tag="talk_opened"):
    round: int


class Spoke(GameEvent, frozen=True, tag="spoke"):
    seat: int


class Committed(GameEvent, frozen=True, tag="committed"):
    seat: int


class AlgorithmChosen(GameEvent, frozen=True, tag="algorithm_chosen"):
    seat: int


class AlgorithmStopped(GameEvent, frozen=True, tag="algorithm_stopped"):
    seat: int


class RoundScored(GameEvent, frozen=True, tag="round_scored"):
    round: int
    choices: tuple[Choice, Choice]
    late: tuple[bool, bool]
    earned: tuple[int, int]
    totals: tuple[int, int]


class StealShareView(View, frozen=True, tag="steal_share_view"):
    round: int
    rounds: int
    open: bool
    payoffs: Payoffs
    past: tuple[str, str]
    committed: tuple[bool, bool]
    automatic: tuple[bool, bool]
    # The rest is about the viewer alone. Knowing someone's strategy is knowing their next move.
    choice: Choice | None = None
    algorithm: str | None = None
    may_automate: bool = False
    skipped: int = 0  # In the lean form, the rounds left off the start of `past`.
    endless: bool = False  # The end is unknown, and `rounds` is only as far as the match is sure to go.
    neutral: bool = False
    to_speak: bool = False  # The viewer's message is awaited. The round opens once both are in.
    in_step: bool = False  # The match may have ended. No pair is told until every pair has got this far.

    def brief(self, events: Sequence[GameEvent]) -> Self:
        skipped = len(self.past[0]) - sum(isinstance(event, RoundScored) for event in events)
        return replace(self, past=(self.past[0][skipped:], self.past[1][skipped:]), skipped=skipped)

    def continued(self, earlier: Self) -> Self:
        first, second = (old[: self.skipped] + new for old, new in zip(earlier.past, self.past, strict=True))
        return replace(self, past=(first, second), skipped=0)

    def feats(self) -> Mapping[Award, Sequence[int]]:
        return {BACKSTABBER: [self.summary(seat).hits for seat in (0, 1)]}

    def prompt(self, seat: int) -> Prompt | None:
        if self.to_speak:
            return Prompt(TALK + self.round, "text", t("Say something to the other player?"), optional=True)
        if not self.open or self.committed[seat] or seat in self.gone or self.algorithm not in (None, OWN):
            return None
        return Prompt(self.round, "choice", *(_A_OR_B if self.neutral else SHARE_OR_STEAL))

    @property
    def progress(self) -> str:
        return t("Round {round}/{rounds}", round=self.round, rounds="?" if self.endless else self.rounds)

    def choices(self, seat: int) -> tuple[Choice, ...]:
        return tuple(STEAL if letter.upper() == LETTERS[STEAL] else SHARE for letter in self.past[seat])

    def history(self, seat: int) -> History:
        return History(self.choices(seat), self.choices(1 - seat), self.payoffs)

    def totals(self, seat: int) -> list[int]:
        """The seat's coins at the start and after each round."""
        coins = map(self.payoffs.coins, self.choices(seat), self.choices(1 - seat))
        earned = [0 if letter.islower() else won for letter, won in zip(self.past[seat], coins, strict=True)]
        return list(accumulate(earned, initial=self.scores[seat] - sum(earned)))

    def summary(self, seat: int) -> Summary:
        pairs = list(zip(self.choices(seat), self.choices(1 - seat), strict=True))
        hits, misses = pairs.count((STEAL, SHARE)), pairs.count((SHARE, STEAL))
        return Summary(self.scores[seat], self.scores[1 - seat], len(pairs), hits, misses)

    def verdict(self, seat: int, forfeits: tuple[int, ...]) -> str:
        """Once someone has left, the coins do not decide it."""
        return "LEFT" if seat in forfeits else "WIN" if forfeits else self.summary(seat).verdict


LONG_MATCH = 200  # From this many rounds, nothing is lingered over.
