"""An event that plays a lesson's plan: its parts in turn, each in one or more pairings."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import asdict

from ...engine.match_report import MatchReport
from ...engine.outcome import Outcome
from ...engine.work import Piece
from ...games.built_in import GAMES
from ...lessons.plan import TEACHING, Plan
from .. import inputs, orders
from ..event import Event, TermsT
from ..facts import Fact, Seating
from ..ledger import Fixture
from .matching import fresh_groups, round_robin_pairs, round_robin_turns


class Place(NamedTuple):
    """Where a stage comes in the plan. The first two count from 0."""

    part: int
    pairing: int
    pairings: int


class Sided(Fact, frozen=True, tag="sided"):
    player: str
    sides: tuple[int, ...]  # Their treatment in each part.


class Pairings(Event[TermsT]):
    unit = "coin"
    plan: Plan

    def _set_up(self) -> None:
        self._sides: dict[str, tuple[int, ...]] = {}
        self._rounds: dict[tuple[int, int], int] = {}  # By part and treatment. Every report needs them.
        self._released: tuple[int, int] | None = None  # The stage, and how far past the least rounds.

    def games(self) -> tuple[str, ...]:
        return tuple(self.plan.parts[place.part].game for place in self.places())

    def places(self) -> list[Place]:
        """By stage."""
        players, places = self._first_headcount, []
        for index, part in enumerate(self.plan.parts):
            count = (
                round_robin_turns(-(-players // len(part.sides))) if part.matching == "round-robin" else part.pairings
            )
            places += [Place(index, pairing, count) for pairing in range(count)]
        return places

    def work(self) -> tuple[Piece, ...]:
        """Its mark is for taking part, so the options do not matter."""
        return tuple(Piece(crc32(part.game.encode(), at)) for at, part in enumerate(self.plan.parts))

    def side_of(self, player: str, part: int) -> int:
        return self._sides[player][part] if player in self._sides else 0

    def seat(self, players: Sequence[str]) -> list[Seating]:
        return self._tables(players, missed=None)

    def points(self, fixture: Fixture, outcome: Outcome) -> Sequence[int]:
        """From the stored rows, which hold even if a match was picked up from a damaged record."""
        return [earned + int(fixture.seating.options.get("coins", 0)) for earned in self.earned(fixture)]

    def _learn(self, fact: Fact) -> None:
        super()._learn(fact)
        if isinstance(fact, Sided):
            self._sides[fact.player] = fact.sides

    def _deal_sides(self, players: Sequence[str]) -> None:
        """Each who has none goes into the smaller treatment of each part, or by lot if they are level."""
        parts = self.plan.parts
        if new := [player for player in players if player not in self._sides and any(one.treatments for one in parts)]:
            sizes, rng = Counter(one for sides in self._sides.values() for one in enumerate(sides)), self._rng
            for player in new:
                sides = [
                    min(part.sides, key=lambda side: (sizes[at, side], rng.random())) for at, part in enumerate(parts)
                ]
                sizes.update(enumerate(sides))
                self._note(Sided(player, tuple(sides)))

    def _seat_late(self, late: list[str], back: list[str], turns: int) -> None:
        """One who has just missed a short pairing waits for the next, rather than hold the room up."""
        if not late:
            return
        self._deal_sides(late)
        ledger, place = self.ledger, self.places()[self.ledger.stage]
        tables = [one for one in ledger.fixtures.values() if one.stage == ledger.stage]
        for side in self.plan.parts[place.part].sides:
            own = [one for one in tables if one.seating.treatment == side] or tables
            missed = min(one.rounds_played for one in [one for one in own if not one.end] or own)
            last = self._last_round(side)
            rounds = last or self._least_rounds(place.part, side)
            if missed < rounds and (last or rounds > 1 or place.pairing + 1 == place.pairings):
                players = [player for player in late if self.side_of(player, place.part) == side]
                self._tell_what_was_missed(players, missed)
                self._book(self._tables(players, missed))

    def _take_report(self, fixture: Fixture, report: MatchReport) -> None:
        super()._take_report(fixture, report)
        self._keep_in_step()

    def _end_match(self, ended: inputs.MatchEnded) -> None:
        super()._end_match(ended)
        self._keep_in_step()

    def _keep_in_step(self) -> None:
        """Tables with an unknown end learn together whether it has come, once the slowest has got that far.

        Treatments may differ in their least rounds, so each table is measured from its own.
        """
        least = {
            one.table: self._least_rounds(one.seating.part or 0, one.seating.treatment) - one.seating.rounds_before
            for one in self.ledger.running
            if one.seating.last_round
        }
        past = [self._turns(table) - least[table] for table in least]
        if past and self._released != (released := (self.ledger.stage, min(past))):
            self._released = released
            for table, rounds in least.items():
                self._order(orders.Give(table, "release", rounds + released[1]))

    def _least_rounds(self, part: int, side: int) -> int:
        if (part, side) not in self._rounds:
            self._rounds[part, side] = asdict(self.plan.parts[part].options_for(side))["rounds"]
        return self._rounds[part, side]

    def _last_round(self, side: int) -> int:
        """This stage's unknown end, if it has one. One draw serves both treatments, so they end alike."""
        part = self.plan.parts[self.places()[self.ledger.stage].part]
        draw = Random(f"{self.began.seed}:end:{self.ledger.stage}")
        return TEACHING[part.game].last_round(part.options_for(side), draw)

    def _tables(self, players: Sequence[str], missed: int | None) -> list[Seating]:
        """`missed` is how many rounds latecomers have, and None at the start of a stage."""
        self._deal_sides(players)
        (index, pairing, _), rng, before = self.places()[self.ledger.stage], self._rng, missed or 0
        part, seatings = self.plan.parts[index], []
        for side in part.sides:
            options, last = part.options_for(side), max(self._last_round(side) - before, 0)
            size, values = GAMES[part.game].seating.seats(options), asdict(options)
            values["rounds"] = max(values["rounds"] - before, 1)
            own = [player for player in players if self.side_of(player, index) == side]
            for group in self._groups(own, size, side, rng, on_time=missed is None):
                seats = (*rng.sample(group, len(group)), *[""] * (size - len(group)))  # A seat can be a role.
                seatings.append(Seating(part.game, values, seats, True, before, last, {}, index, side, pairing))
        return seatings

    def _groups(self, players: list[str], size: int, side: int, rng: Random, on_time: bool) -> list[list[str]]:
        """Pairs take their turn of a round robin, as far as they are here for it. That way nobody meets twice."""
        ledger = self.ledger
        index, pairing, _ = self.places()[ledger.stage]
        first, here = ledger.stage - pairing, set(players)
        circle = [player for player in ledger.starters.get(first, ()) if self.side_of(player, index) == side]
        Random(f"{self.began.seed}:circle:{first}").shuffle(circle)
        turn = round_robin_pairs(circle, pairing) if on_time and size == 2 and circle else []
        pairs = [pair for pair in turn if here.issuperset(pair)]
        here -= {player for pair in pairs for player in pair}
        earlier = (list(filter(None, one.players)) for one in ledger.fixtures.values() if one.stage >= first)
        return pairs + (fresh_groups([one for one in players if one in here], size, earlier, rng) if here else [])
