"""A party's machine: the tables of each game, and the points that they pay."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from ...engine.game import party_options
from ...engine.match_report import MatchReport
from ...engine.options import Value
from ...engine.outcome import Outcome
from ...engine.party_plan import Partners
from ...engine.words import t
from ...protocol.messages import EventInfo
from ...protocol.requests import BeginParty
from .. import inputs, orders
from ..event import Prepared
from ..facts import Ended, Fact, Reached, Seating
from ..inputs import Stock
from ..ledger import Fixture
from .bounty import announcement, bounty_due, champions_in
from .facts import PARTY_FACTS, BountyPaid, Expected, Paired, Ranked
from .partners import Mingling
from .points import points_by_place
from .programme import Programme
from .tables import able, split
from .terms import USUAL_PLAYLIST, PartyTerms, prepared, usual_options
from .timing import BETWEEN_PARTNERS_SECONDS
from .tv_turns import TvTurns


class Party(Programme):
    kind = "party"
    terms_type, request_type = PartyTerms, BeginParty
    own_facts = PARTY_FACTS
    for_regulars = True

    @classmethod
    def offer(cls, stock: Stock) -> EventInfo:
        return EventInfo(cls.kind, (), {}, USUAL_PLAYLIST, usual_options(stock))

    @classmethod
    def prepare(cls, request: BeginParty, stock: Stock, rng: Random) -> Prepared:
        return prepared(request, stock)

    def _set_up(self) -> None:
        super()._set_up()
        self.mingling = Mingling(self.ledger)
        self.tv = TvTurns()
        self.bounties: dict[int, BountyPaid] = {}  # By stage.
        self._extras: defaultdict[int, Counter[str]] = defaultdict(Counter)  # By table, and then by player.
        self._announced: list[str] = []  # The champions of whom the room has been told.
        self._teams: dict[str, int] = {}  # By player, in the last game that had them.

    def _learn(self, fact: Fact) -> None:
        super()._learn(fact)
        self.mingling.learn(fact)
        match fact:
            case Ended(table, Outcome() as outcome):
                self._teams |= zip(self.ledger.fixtures[table].players, outcome.teams, strict=False)
            case Paired() | Reached():
                self.manners = orders.Manners(banked=isinstance(fact, Paired))
            case Ranked(stage, points):
                self._add_extras(stage, points)
            case BountyPaid(stage, takers, each):
                self.bounties[stage] = fact
                self._add_extras(stage, dict.fromkeys(takers, each))

    # The tables.

    def seat(self, players: Sequence[str]) -> list[Seating]:
        game, partners = self._game, self._partners
        guests = able(game, (self.room.guests[player] for player in players))
        if self.night:
            wishes, seconds = self.night.fit(self.ledger.stage, self.room.games, guests)
            self._note(Expected(self.ledger.stage, round(seconds, 1)))
        else:
            wishes = {**(game.party.in_a_show if self.is_show else {}), **(partners.options if partners else {})}
            wishes |= self.terms.options.get(game.name, {})
        if partners:
            return self._pair(players, 1, party_options(game, 2) | wishes, partners)
        for player in sorted(set(players) - {guest.id for guest in guests}):
            words = t("A program cannot play {game}, so you sit this one out.", game=game.about.title)
            self._order(orders.Notify(player, words))
        # Teams are dealt from alternate seats, so seating old team-mates together splits them up.
        order = self._rng.sample([guest.id for guest in guests], len(guests))
        groups = split(game, sorted(order, key=lambda player: self._teams.get(player, 0)))
        # Where one match is the whole party, such as a quiz for a class, points would only blur its ranking.
        by_move = not self.is_show and len(groups) == 1 and (len(players) > 2 or game.seating.late_in_events)
        terms: dict[str, Value] = {"takes_turns": True} if groups[1:] and game.party.on_tv else {}
        return [Seating(game.name, party_options(game, len(one)) | wishes, one, by_move, terms=terms) for one in groups]

    def _pair(self, players: Sequence[str], match: int, options: dict[str, Value], plan: Partners) -> list[Seating]:
        self._note(Paired(self.ledger.stage, match, plan.matches_for(len(players))))
        rng, name = self._rng, self._game.name
        last, bot = plan.last_round(options, rng), plan.bot
        return [
            Seating(name, options, pair, by_move=False, last_round=last, pairing=match - 1, bot=bot * ("" in pair))
            for pair in self.mingling.pairs(players, match, rng)
        ]

    def _seat_late(self, late: list[str], back: list[str], turns: int) -> None:
        guests = able(self._game, (self.room.guests[player] for player in late))
        super()._seat_late([guest.id for guest in guests if not (guest.program and self.twist)], back, turns)

    def _take_report(self, fixture: Fixture, report: MatchReport) -> None:
        super()._take_report(fixture, report)
        self._keep_in_step()

    def _end_match(self, ended: inputs.MatchEnded) -> None:
        super()._end_match(ended)
        if self.mingling.under_way and (plan := self._partners):
            fixture = self.ledger.fixtures[ended.table]
            earned = ended.outcome.scores if ended.outcome else self.earned(fixture)
            self._note(self.mingling.banked(fixture, ended.outcome, earned, plan))
        self._keep_in_step()

    def _keep_in_step(self) -> None:
        if self.mingling.under_way:
            self._answers += self.mingling.releases([self._turns(one.table) for one in self.ledger.running])
        elif self._game.party.on_tv:
            self._answers += self.tv.follow(self.reports)

    def _result_seconds(self, fixture: Fixture) -> float:
        """The podium is a finale's result."""
        if self.mingling.under_way:
            return BETWEEN_PARTNERS_SECONDS
        return 0 if self.is_show and self._game.party.finale else super()._result_seconds(fixture)

    def _move_on(self) -> None:
        if not self.mingling.under_way or self.ledger.uncleared:
            super()._move_on()
        elif self.ledger.finishing:
            self._change_partners()
        else:  # The room's coins are shown first.
            self._after("countdown", BETWEEN_PARTNERS_SECONDS, self._change_partners)

    def _change_partners(self) -> None:
        paired, ledger = self.mingling.under_way, self.ledger
        assert paired
        if ledger.finishing or paired.match >= paired.matches or not (plan := self._partners) or not self._ready:
            self._note(self.mingling.ranked())
            super()._move_on()
        else:
            options = next(reversed(ledger.fixtures.values())).seating.options
            self._book(self._pair([guest.id for guest in self._ready], paired.match + 1, options, plan))

    # The points.

    def points(self, fixture: Fixture, outcome: Outcome) -> Sequence[int]:
        if self.mingling.under_way:
            return [0] * len(fixture.players)  # They are paid when the whole room is ranked.
        if fixture.seating.by_move or self._game.party.finale:
            return outcome.scores  # Leaving a quiz costs nobody else anything, so what was earned is kept.
        return points_by_place(outcome)

    def paid(self, fixture: Fixture) -> Sequence[int]:
        extras = self._extras.get(fixture.table, Counter())
        return [points + extras[player] for player, points in zip(fixture.players, super().paid(fixture), strict=False)]

    def _add_extras(self, stage: int, points: Mapping[str, int]) -> None:
        """Points that a whole stage pays are booked to each player's last table in it."""
        last = {player: one.table for one in self.ledger.fixtures_of(stage) for player in one.players}
        for player in points.keys() & last.keys():
            self._extras[last[player]][player] += points[player]

    def _count_down(self, stage: int) -> None:
        self._pay_bounty()
        self._announce_bounty()
        super()._count_down(stage)

    def _end(self) -> None:
        self._pay_bounty()
        super()._end()

    def _pay_bounty(self) -> None:
        """Not for the finale, nor for a game that was cut short."""
        played = self.is_show and self.ledger.phase == "playing" and not self.ledger.finishing
        unpaid = played and self.ledger.stage not in self.bounties and not self._game.party.finale
        if unpaid and (due := bounty_due(self, self.room.crowned)):
            self._note(due)

    def _announce_bounty(self) -> None:
        if self.is_show and self._announced != (wanted := champions_in(self.ledger, self.room.crowned)) and wanted:
            self._announced, words = wanted, announcement([self.ledger.entries[one].who.name for one in wanted])
            for player in filter(self.ledger.entry, self.room.guests):  # The TV has it under the how-to.
                self._order(orders.Notify(player, words))
