"""What a round robin came to."""

import csv
import io
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..games.steal_share.scoring import SHARE, Choice
from ..sheets.plain_text import as_text
from .referee import Terms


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
        self,
        terms: Terms,
        names: tuple[str, ...],
        played: Mapping[tuple[str, str], Counter[tuple[Choice, Choice]]],
        faults: Mapping[str, str],
    ) -> None:
        self.terms, self.names, self.faults = terms, names, dict(sorted(faults.items()))
        self._coins: Counter[tuple[str, str]] = Counter()
        self._shares: Counter[tuple[str, str]] = Counter()
        # Against its twin an entrant sits on both sides, so its other matches count double to weigh the same.
        self._seatings = 2 * terms.repeat
        for (left, right), outcomes in played.items():
            weight = 1 if left == right else 2
            for (lefts, rights), count in outcomes.items():
                for pair, mine, theirs in (((left, right), lefts, rights), ((right, left), rights, lefts)):
                    self._coins[pair] += weight * count * terms.payoffs.coins(mine, theirs)
                    self._shares[pair] += weight * count * (mine == SHARE)

    def coins(self, name: str, rival: str) -> float:
        """What one entrant earned in a match against another, on average."""
        return self._coins[name, rival] / self._seatings

    def shared(self, name: str, rival: str) -> float:
        return self._shares[name, rival] / self._seatings / self.terms.rounds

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
            shared = sum(self._shares[name, rival] for rival in self.names) / seatings / self.terms.rounds
            standings.append(Ranking(place, name, total / seatings, shared, wins, draws, len(leads) - wins - draws))
        return sorted(standings)

    def csv(self) -> str:
        """The matrix: each row is what that entrant earned."""
        sheet = io.StringIO()
        writer = csv.writer(sheet, lineterminator="\n")
        writer.writerow(["strategy", *map(as_text, self.names)])
        for name, row in zip(self.names, self.matrix(), strict=True):
            writer.writerow([as_text(name), *(f"{coins:.4f}".rstrip("0").rstrip(".") for coins in row)])
        return sheet.getvalue()
