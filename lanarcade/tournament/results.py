"""What a round robin came to."""

import csv
import io
import operator
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from ..games.steal_share.scoring import SHARE, STEAL, Choice, Payoffs
from ..sheets.plain_text import as_text
from .terms import Terms

OUTCOMES: tuple[tuple[Choice, Choice], ...] = ((SHARE, SHARE), (SHARE, STEAL), (STEAL, SHARE), (STEAL, STEAL))
MOST_SAMPLED = 1000  # The spread is taken over this many repeats at most.
COLUMNS = ("student", "status", "error", "line", "rank", "mean", "sd", "share_rate")


class Meetings(Struct, array_like=True):
    """One pair's matches."""

    left: str
    right: str
    matches: int = 0
    counts: list[int] = field(default_factory=lambda: [0] * 4)  # Of each of the OUTCOMES.
    coins: list[tuple[int, int]] = []  # By match.
    first: str = ""  # The first match, as a place in OUTCOMES for each round.

    def add(self, digits: bytes, payoffs: Payoffs) -> None:
        counts = both, robbed, robbing, neither = [*map(digits.count, b"0123")]
        both_share, both_steal, thief, victim = payoffs
        alike = both * both_share + neither * both_steal
        coins = alike + robbing * thief + robbed * victim, alike + robbed * thief + robbing * victim
        self.extend(Meetings("", "", 1, counts, [coins], self.first or digits.decode()))

    def extend(self, later: "Meetings") -> None:
        self.matches += later.matches
        self.counts = [*map(operator.add, self.counts, later.counts)]
        self.coins += later.coins[: MOST_SAMPLED - len(self.coins)]
        self.first = self.first or later.first


class Foul(NamedTuple):
    report: str  # With the file and the line.
    cause: str
    line: int | None = None


class Ranking(NamedTuple):
    place: int  # Equal coins share a place.
    name: str
    coins: float  # The mean of a match.
    shared: float  # The part of its choices that were SHARE.
    wins: int  # Rivals that it took more coins from than it gave.
    draws: int
    losses: int


class Results:
    """Every figure leaves out the disqualified. Totals are kept whole, so that no order of adding changes them."""

    def __init__(
        self, terms: Terms, names: tuple[str, ...], meetings: Sequence[Meetings], fouls: Mapping[str, Foul]
    ) -> None:
        self.terms, self.names, self.meetings, self.fouls = terms, names, meetings, dict(sorted(fouls.items()))
        self.faults = {name: foul.report for name, foul in self.fouls.items()}
        self.rounds = sum(meetings[0].counts) / terms.repeat if meetings else terms.rounds  # The mean of a match.
        self._coins: Counter[tuple[str, str]] = Counter()
        self._shares: Counter[tuple[str, str]] = Counter()
        # Against its twin an entrant sits on both sides, so its other matches count double to weigh the same.
        self._seatings = 2 * terms.repeat
        for one in meetings:
            left, right, weight = one.left, one.right, 1 if one.left == one.right else 2
            for (lefts, rights), count in zip(OUTCOMES, one.counts, strict=True):
                for pair, mine, theirs in (((left, right), lefts, rights), ((right, left), rights, lefts)):
                    self._coins[pair] += weight * count * terms.payoffs.coins(mine, theirs)
                    self._shares[pair] += weight * count * (mine == SHARE)

    def coins(self, name: str, rival: str) -> float:
        """What one entrant earned in a match against another, on average."""
        return self._coins[name, rival] / self._seatings

    def shared(self, name: str, rival: str) -> float:
        return self._shares[name, rival] / self._seatings / self.rounds

    def moves(self, name: str, rival: str) -> list[tuple[Choice, Choice]]:
        """Their first match, with this entrant's choice first."""
        one = next(one for one in self.meetings if (one.left, one.right) in ((name, rival), (rival, name)))
        played = (OUTCOMES[int(digit)] for digit in one.first)
        return [(left, right) if one.left == name else (right, left) for left, right in played]

    def matrix(self) -> list[list[float]]:
        return [[self.coins(name, rival) for rival in self.names] for name in self.names]

    def standings(self) -> list[Ranking]:
        totals = {name: sum(self._coins[name, rival] for rival in self.names) for name in self.names}
        standings = []
        for name, total in totals.items():
            leads = [self._coins[name, rival] - self._coins[rival, name] for rival in self.names if rival != name]
            wins, draws = sum(lead > 0 for lead in leads), leads.count(0)
            place = 1 + sum(other > total for other in totals.values())
            seatings = self._seatings * len(totals)
            shared = sum(self._shares[name, rival] for rival in self.names) / seatings / self.rounds
            standings.append(Ranking(place, name, total / seatings, shared, wins, draws, len(leads) - wins - draws))
        return sorted(standings)

    def spreads(self) -> dict[str, float]:
        """The standard deviation of each entrant's coins a match, from one repeat of the whole to the next."""
        totals = {name: [0.0] * min(self.terms.repeat, MOST_SAMPLED) for name in self.names}
        for one in self.meetings:
            weight = (0.5 if one.left == one.right else 1) / len(self.names)
            for repeat, (left, right) in enumerate(one.coins):
                totals[one.left][repeat] += weight * left
                totals[one.right][repeat] += weight * right
        return {name: statistics.stdev(means) if means[1:] else 0.0 for name, means in totals.items()}

    def rows(self, ranked: bool = True) -> Iterator[Sequence[object]]:
        """A header, and a row for every entrant."""
        yield COLUMNS
        spreads = self.spreads()
        for place, name, coins, shared, *_ in self.standings():
            figures = place, round(coins, 4), round(spreads[name], 4), round(shared, 4)
            yield name, "ok", "", None, *(figures if ranked else [None] * 4)
        for name, foul in self.fouls.items():
            yield name, "disqualified", foul.cause, foul.line, *[None] * 4

    def csv(self) -> str:
        """The matrix: each row is what that entrant earned."""
        sheet = io.StringIO()
        writer = csv.writer(sheet, lineterminator="\n")
        writer.writerow(["strategy", *map(as_text, self.names)])
        for name, row in zip(self.names, self.matrix(), strict=True):
            writer.writerow([as_text(name), *(f"{coins:.4f}".rstrip("0").rstrip(".") for coins in row)])
        return sheet.getvalue()
