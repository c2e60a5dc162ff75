"""What a party's viewers are shown: the show around its games, and the awards."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from ...engine.show import Award
from ...engine.words import plural
from ...protocol.messages import LiveEvent, Prize
from ...protocol.person import Person
from ..featured import Featured
from ..inputs import Room
from ..ledger import Ledger
from ..screens import Screens
from .event import Party

MOST_AWARDS, MOST_SHARERS = 6, 3


class PartyScreens(Screens[Party]):
    def __init__(self, event: Party) -> None:
        super().__init__(event)
        self._featured = Featured()

    def refresh(self, room: Room) -> None:
        super().refresh(room)
        voters = self.event.voters
        rows = (
            replace(one, person=replace(one.person, ready=True)) if one.person.player in voters else one
            for one in self.live.standings
        )
        self.live = replace(self.live, standings=tuple(rows))

    def _describe(self, room: Room) -> LiveEvent:
        party = self.event
        return replace(
            self._featured.added_to(super()._describe(room), party, room),
            show=party.is_show,
            how_to=party.explaining,
            votes=len(party.voters & party.electorate(room)),
            votes_needed=party.votes_needed(room),
            unrevealed=party.unrevealed,
            prizes=prizes(party.ledger) if party.is_show and party.ledger.over else (),
        )


def prizes(ledger: Ledger) -> tuple[Prize, ...]:
    """An award that half the room would share says nothing."""
    feats: defaultdict[Award, Counter[str]] = defaultdict(Counter)
    for fixture in ledger.fixtures.values():
        for award, counts in fixture.end.feats if fixture.end else ():
            feats[award].update({one: count for one, count in zip(fixture.players, counts, strict=False) if one})
    found = []
    for award, totals in feats.items():
        best = max(totals.values(), default=0)
        winners = [ledger.entry(player) for player, count in totals.items() if count == best]
        if best and all(winners) and len(winners) <= max(min(MOST_SHARERS, len(totals) // 2), 1):
            people = (Person(one.who.player, one.who.name, one.who.avatar, one.who.colour) for one in winners if one)
            found.append(Prize(award.title, award.sprite, tuple(people), plural(best, award.unit)))
    return tuple(found[-MOST_AWARDS:])
