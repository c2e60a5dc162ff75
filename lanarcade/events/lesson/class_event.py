"""A class event: a lesson of one part, Steal or Share in pairs, which runs by itself and ends on a podium."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from msgspec.structs import asdict, replace

from ...engine.options import MoveTime, Options, checked_options, choice, number, specs_of, switch
from ...engine.outcome import Outcome
from ...engine.words import t
from ...games.steal_share.rules import REVEAL_SECONDS, StealShare
from ...lessons.plan import Part, Plan
from ...protocol.messages import EventInfo, LiveEvent, Message, Results
from ...protocol.requests import BeginClass
from .. import orders
from ..event import Prepared
from ..inputs import Guest, Room, Stock
from ..ledger import Fixture
from ..screens import Screens
from .matching import round_robin_turns
from .pairings import Pairings
from .results import findings

# For the estimate: the slowest pair sets the pace of each stage.
SECONDS_TO_CHOOSE, SECONDS_BETWEEN_STAGES = 6, 15


class ClassOptions(Options, frozen=True):
    format: Annotated[str, choice(t("Format"), {"random": t("Random pairs"), "round-robin": t("Round robin")})] = (
        "random"
    )
    # Translators: A pairing is one match with one partner, before the class is paired up afresh.
    pairings: Annotated[int, number(t("Pairings"), 1, 50, (1, 2, 3, 4, 5, 6, 8, 10))] = 3
    rounds: Annotated[int, number(t("Rounds in each"), 1, 199, (3, 5, 8, 10, 15, 20, 30))] = 8
    move_time: MoveTime = 15
    anonymous: Annotated[bool, switch(t("Opponents"), t("Named"), t("Anonymous"))] = False
    real_names: Annotated[bool, switch(t("Real names"), t("Not needed"), t("Required"))] = False
    algorithms: Annotated[bool, switch(t("Algorithms"), t("Barred"), t("Allowed"))] = True

    def stages(self, players: int) -> int:
        return self.pairings if self.format == "random" else round_robin_turns(players)

    def likely_seconds(self, players: int) -> float:
        a_round = min(SECONDS_TO_CHOOSE, self.move_time) + REVEAL_SECONDS
        return self.stages(players) * (self.rounds * a_round + SECONDS_BETWEEN_STAGES)


class ClassEvent(Pairings[ClassOptions]):
    kind = "class"
    terms_type, request_type = ClassOptions, BeginClass

    @classmethod
    def offer(cls, stock: Stock) -> EventInfo:
        return EventInfo(cls.kind, specs_of(ClassOptions), asdict(ClassOptions()))

    @classmethod
    def prepare(cls, request: BeginClass, stock: Stock, rng: Random) -> Prepared:
        return Prepared(t("Class event"), checked_options(ClassOptions, specs_of(ClassOptions), request.options))

    def _set_up(self) -> None:
        super()._set_up()
        terms = self.terms
        options = {"rounds": terms.rounds, "move_time": terms.move_time, "algorithms": terms.algorithms}
        matching = "strangers" if terms.format == "random" else terms.format
        self.plan = Plan(
            title=self.title, parts=(Part(t("The class"), StealShare.name, matching, terms.pairings, options=options),)
        )
        self.manners = orders.Manners(terms.anonymous, banked=True)
        self.needs_names, self.takes_programs = terms.real_names, terms.algorithms

    def final_results(self) -> Results:
        return findings(self, final=True).results

    def points(self, fixture: Fixture, outcome: Outcome) -> Sequence[int]:
        return [0 if seat in outcome.forfeits else coins for seat, coins in enumerate(super().points(fixture, outcome))]

    def _clear(self, fixture: Fixture) -> None:
        """Coins take rounds to earn, so someone who is walked out on plays the rest against a bot."""
        quitters = fixture.end.outcome.forfeits if fixture.end and fixture.end.outcome else ()
        played = fixture.rounds_played
        stayed = {player for seat, player in enumerate(fixture.players) if seat not in quitters}
        if quitters and played < self.terms.rounds and not self.ledger.finishing:
            for guest in (one for one in self.entrants.free(self.room, or_just_gone=True) if one.id in stayed):
                self._order(
                    orders.Notify(guest.id, t("You keep what you have won. A bot plays the rounds that are left."))
                )
                self._book(self._tables([guest.id], played))
        super()._clear(fixture)


class ClassScreens(Screens[ClassEvent]):
    def __init__(self, event: ClassEvent) -> None:
        super().__init__(event)
        self._charted = -1

    def details_for(self, guest: Guest) -> list[Message]:
        return [] if guest.in_match else [self._results]

    def _describe(self, room: Room) -> LiveEvent:
        """The chart changes only between pairings. Sooner, it would tell those who are playing what others do."""
        ledger = self.event.ledger
        if self._charted != (done := ledger.stage + ledger.over):
            self._charted, self._results = done, findings(self.event, final=False, stages=done).results
        points = [point for chart in self._results.charts for line in chart.series for point in line.points]
        return replace(super()._describe(room), share_rates=tuple(point.value / 100 for point in points))
