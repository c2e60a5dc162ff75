"""A lesson: its parts in turn, each played in one or more pairings."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import asdict

from ..engine.outcome import Outcome
from ..games.built_in import GAMES
from ..lessons.plan import TEACHING, Part, Plan
from .format import Format, Seating
from .matching import Matcher, round_robin_turns


class Lesson(Format):
    unit = "coin"
    by_move = banked = taught = briefs = real_names = True
    programs = False

    def __init__(self, rng: Random, plan: Plan) -> None:
        super().__init__(rng)
        self.plan, self.title, self.anonymous = plan, plan.title, plan.anonymous
        self._sides: dict[str, list[int]] = {}  # By player, their treatment in each part.
        self._sizes = [Counter[int]() for _ in plan.parts]
        self._matchers: dict[tuple[int, int], Matcher] = {}
        self._fixed: list[tuple[int, int]] = []  # Each stage's part and pairing, once the first has begun.
        self._stage = 0
        self._ends: list[int] = []  # By treatment, this stage's unknown end.

    def games(self, players: int) -> tuple[str, ...]:
        return tuple(self.plan.parts[part].game for part, _ in self._stages(players))

    def place_of(self, stage: int) -> tuple[int, int, int]:
        """A stage's part and pairing, from 0, and how many pairings that part has."""
        stages = self._stages(len(self._sides))
        part, pairing = stages[stage]
        return part, pairing, sum(other == part for other, _ in stages)

    def side_of(self, player: str, part: int) -> int | None:
        return self._sides[player][part] if player in self._sides else None

    def starts_part(self, stage: int) -> bool:
        return self.place_of(stage)[1] == 0

    def enrol(self, player: str) -> None:
        """Each goes into the smaller treatment, or by lot if they are level."""
        if player not in self._sides:
            parts = zip(self.plan.parts, self._sizes, strict=True)
            self._sides[player] = [
                min(part.sides, key=lambda side: (sizes[side], self.rng.random())) for part, sizes in parts
            ]
            for sizes, side in zip(self._sizes, self._sides[player], strict=True):
                sizes[side] += 1

    def seat(self, stage: int, players: Sequence[str]) -> list[Seating]:
        self._fixed, self._stage = self._stages(len(players)), stage
        part, draw = self._part, self.rng.getrandbits(64)  # One draw serves both treatments, so they end alike.
        self._ends = [TEACHING[part.game].last_round(part.options_for(side), Random(draw)) for side in part.sides]
        return self._tables(players, 0, self._fixed[stage][1])

    def seats_late(self, turns_played: int) -> bool:
        """One who has just missed a short pairing waits for the next, rather than hold the room up."""
        _, pairing, pairings = self.place_of(self._stage)
        rounds = [self._ends[side] or asdict(self._part.options_for(side))["rounds"] for side in self._part.sides]
        return turns_played < min(rounds) and (max(rounds) > 1 or pairing + 1 == pairings)

    def seat_late(self, players: Sequence[str], turns_played: int) -> list[Seating]:
        return self._tables(players, turns_played, None)

    def points(self, outcome: Outcome) -> list[int]:
        """A stand-in's rounds have earned nothing already, so one who leaves keeps the rest."""
        return list(outcome.scores)

    @property
    def _part(self) -> Part:
        return self.plan.parts[self._fixed[self._stage][0]]

    def _stages(self, players: int) -> list[tuple[int, int]]:
        def pairings(part: Part) -> int:
            return (
                round_robin_turns(-(-players // len(part.sides))) if part.matching == "round-robin" else part.pairings
            )

        return self._fixed or [
            (index, one) for index, part in enumerate(self.plan.parts) for one in range(pairings(part))
        ]

    def _tables(self, players: Sequence[str], missed: int, turn: int | None) -> list[Seating]:
        index, part, seatings = self._fixed[self._stage][0], self._part, []
        for side in part.sides:
            options = part.options_for(side)
            size, values = GAMES[part.game].seating.seats(options), asdict(options)
            values["rounds"] = max(values["rounds"] - missed, 1)
            matcher = self._matchers.setdefault((index, side), Matcher(self.rng, size))
            for group in matcher.groups([one for one in players if self._sides[one][index] == side], turn):
                seats = self.rng.sample(group, len(group)) + [""] * (size - len(group))  # A seat can be a role.
                seatings.append(Seating(part.game, values, seats, missed, max(self._ends[side] - missed, 0), side))
        return seatings
