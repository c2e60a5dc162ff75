"""The bounty on the last night's champion, for whoever outscores them in a game."""

from collections import Counter
from collections.abc import Collection, Sequence

from ...engine.words import listed, t
from ..event import AnyEvent
from ..ledger import Ledger
from .facts import BountyPaid

BOUNTY = 1  # At 2, a champion who is only as good as the rest would hardly ever keep the crown.


def champions_in(ledger: Ledger, crowned: Collection[str]) -> list[str]:
    return sorted(player for player in crowned if ledger.entry(player))


def bounty_due(event: AnyEvent, crowned: Collection[str]) -> BountyPaid | None:
    """As a stage ends. Points are compared across all its tables. None is due on a champion whose link failed."""
    stage, points, lost = event.ledger.stage, Counter[str](), set[str]()
    for fixture in event.ledger.fixtures_of(stage):
        points.update({who: one for who, one in zip(fixture.players, event.paid(fixture), strict=False) if who})
        outcome = fixture.end and fixture.end.outcome
        lost.update((fixture.players[seat] for seat in outcome.lost) if outcome else fixture.players)
    to_beat = [points[player] for player in crowned if player in points and player not in lost]
    if not to_beat:
        return None
    return BountyPaid(
        stage, tuple(who for who, one in points.items() if one > max(to_beat) and who not in crowned), BOUNTY
    )


def announcement(names: Sequence[str]) -> str:
    if names[1:]:
        return t("Outscore every champion in a game for a bounty of +{points}.", points=BOUNTY)
    return t("Outscore {name} in a game for a bounty of +{points}.", name=names[0], points=BOUNTY)


def news(takers: Sequence[str]) -> str:
    if not takers:
        return t("Nobody outscored the crown. No bounty!")
    return t("Bounty! +{points} for {names}.", points=BOUNTY, names=listed(list(takers), 3))
