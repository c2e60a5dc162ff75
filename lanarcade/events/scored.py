"""An event's results, live or a month later. They follow from its facts alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..engine.rows import Played
from ..engine.work import Piece
from ..protocol.messages import Results
from .facts import Began
from .ledger import Fixture, Ledger


class Scored:
    def __init__(self, began: Began) -> None:
        self.began, self.id, self.title = began, began.event, began.title
        self.ledger = Ledger()

    def paid(self, fixture: Fixture) -> Sequence[int]:
        """By seat. A match that was never finished has paid what its moves earned."""
        if fixture.end and fixture.end.outcome:
            return fixture.end.points
        return [earned * fixture.seating.by_move for earned in self.earned(fixture)]

    def earned(self, fixture: Fixture) -> list[int]:
        """By seat, what its moves come to."""
        earned = [0] * len(fixture.players)
        for row in self.rows(fixture):
            earned[row.seat] += row.earned
        return earned

    def final_results(self) -> Results:
        """The charts and cards that it ends on."""
        return Results(self.id, self.title)

    def rows(self, fixture: Fixture) -> list[Played]:
        """Its moves, as they count."""
        return fixture.played

    def parts_played(self) -> dict[str, set[int]]:
        """By `whose`, the parts in which they made a move or had none to make."""
        parts, ledger = defaultdict(set), self.ledger
        for fixture in ledger.fixtures.values():
            rows, outcome = self.rows(fixture), fixture.end and fixture.end.outcome
            unasked = set(range(len(fixture.players))) - {row.seat for row in rows}
            stayed = unasked - {*outcome.forfeits, *outcome.lost} if rows and outcome else set()
            for seat in stayed | {row.seat for row in rows if not row.late}:
                parts[ledger.whose(fixture.players[seat])].add(self._part_of(fixture))
        return parts

    def grades(self) -> tuple[int, dict[str, int]]:
        """What it is marked out of and, by `whose`, the mark of each who was there."""
        parts = {whose: own for whose, own in self.parts_played().items() if whose}
        came = (self.ledger.whose(entry.who.player) for entry in self.ledger.entrants() if entry.stage >= 0)
        return len(set[int]().union(*parts.values())), {whose: len(parts.get(whose, ())) for whose in came}

    def work(self) -> tuple[Piece, ...]:
        """Its questions or parts, by which a gradebook knows another sitting of it."""
        return ()

    def payments(self) -> Iterator[tuple[str, Fixture, int]]:
        """Each one's `whose`, table and points."""
        for fixture in self.ledger.fixtures.values():
            for player, points in zip(fixture.players, self.paid(fixture), strict=False):
                if player:
                    yield self.ledger.whose(player), fixture, points

    def _part_of(self, fixture: Fixture) -> int:
        return fixture.stage
