"""A party's awards, for what was done in its own matches."""

from collections import Counter, defaultdict

from ...engine.show import Award
from ...engine.words import plural
from ...protocol.messages import Prize
from ...protocol.person import Person
from ..ledger import Ledger

MOST_AWARDS, MOST_SHARERS = 6, 3


def prizes(ledger: Ledger) -> tuple[Prize, ...]:
    """An award that half the room would share says nothing. Every game gives one before any gives a second."""
    feats: defaultdict[Award, Counter[str]] = defaultdict(Counter)
    games: dict[Award, str] = {}
    by_title: dict[str, Award] = {}  # A stored one may word its unit in another way.
    for fixture in ledger.fixtures.values():
        for stored, counts in fixture.end.feats if fixture.end else ():
            award = by_title.setdefault(stored.title, stored)
            games[award] = fixture.seating.game
            feats[award].update({one: count for one, count in zip(fixture.players, counts, strict=False) if one})
    found: list[tuple[int, Prize]] = []
    given = Counter[str]()
    for award, totals in feats.items():
        best = max(totals.values(), default=0)
        winners = [ledger.entry(player) for player, count in totals.items() if count == best]
        if best and all(winners) and len(winners) <= max(min(MOST_SHARERS, len(totals) // 2), 1):
            people = (Person(one.who.player, one.who.name, one.who.avatar, one.who.colour) for one in winners if one)
            given[games[award]] += 1
            found.append(
                (given[games[award]], Prize(award.title, award.sprite, tuple(people), plural(best, award.unit)))
            )
    return tuple(prize for _, prize in sorted(found, key=lambda one: one[0])[:MOST_AWARDS])
