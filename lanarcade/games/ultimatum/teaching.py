"""Ultimatum in a lesson."""

from collections.abc import Callable, Iterator, Sequence

from ...engine.chart import Card, Chart, Mark, Point, Series
from ..experiments import figures
from ..experiments.figures import Sample
from ..experiments.teaching import Check, Condition, Recap, Teaching
from .model import REJECT, UltimatumOptions

LOW = 30  # An offer of up to this percentage.
Conditions = Sequence[Condition[UltimatumOptions]]


def _offered(condition: Condition[UltimatumOptions]) -> list[Sample]:
    pie = condition.options.pie
    return [Sample(one.student, one.time, 100 * int(one.row.move) / pie) for one in condition.decisions("offer")]


def _rejected(condition: Condition[UltimatumOptions]) -> list[Sample]:
    """Each answer is placed by the offer that it answered."""
    offers = {
        (index, row.round): int(row.move)
        for index, group in enumerate(condition.groups)
        for row in group.played
        if row.role == "offer"
    }
    answers = condition.decisions("answer")
    return [Sample(one.student, offers[one.group, one.row.round], 100 * (one.row.move == REJECT)) for one in answers]


def _spread(condition: Condition[UltimatumOptions], place: Callable[[int, int], int]) -> Series:
    """How the offers fell. One that a bot or a stand-in rejected is not hatched."""
    refusals = {(one.group, one.row.round) for one in condition.decisions("answer") if one.row.move == REJECT}
    offers = list(condition.decisions("offer"))
    few = len({one.student for one in offers}) < figures.FEW
    points = []
    for x in sorted({place(int(one.row.move), condition.options.pie) for one in offers}):
        here = [one for one in offers if place(int(one.row.move), condition.options.pie) == x]
        refused = sum((one.group, one.row.round) in refusals for one in here)
        value = round(100 * len(here) / len(offers), 1)
        hatched = round(value * refused / len(here), 4)  # So that its share of the bar is exact.
        points.append(Point(x, value, len({one.student for one in here}), few, hatched))
    return Series(condition.label, tuple(points))


def _refusals(condition: Condition[UltimatumOptions]) -> Iterator[Card]:
    low = [one for one in _rejected(condition) if 0 < 100 * one.x / condition.options.pie <= LOW]
    if figures.gap([one._replace(percent=0) for one in low], low):
        finding = f"In {condition.label}, you rejected {figures.average(low)} of the offers from 1 coin up to {LOW}%."
        yield Card("You turned money down", finding, "Any offer is better than nothing. What were you paying for?")


class UltimatumTeaching(Teaching[UltimatumOptions]):
    def instructions(self, options: UltimatumOptions) -> list[str]:
        roles = "You swap roles after each round." if options.swap and options.rounds > 1 else "Roles are drawn by lot."
        offer = f"The proposer offers the other player a part of {options.pie} coins. {roles}"
        if options.dictator:
            return [offer, "The offer cannot be rejected. The proposer keeps the rest."]
        return [offer, "If the other accepts, the proposer keeps the rest.", "If they reject, you both get nothing."]

    def check(self, options: UltimatumOptions) -> Check:
        offer = max(options.pie * 3 // 10, 1)
        kept = options.pie - offer
        if options.dictator:
            return Check(f"You offer {offer}. What do you earn?", kept, (0, offer), "You keep what you do not offer.")
        question = f"You offer {offer}, and the other player rejects it. What do you earn?"
        return Check(question, 0, (offer, kept, options.pie), "A rejected offer leaves both of you with nothing.")

    def live_chart(self, conditions: Conditions) -> Chart:
        ticks, place = figures.tenths(one.options.pie for one in conditions)
        bars = tuple(_spread(one, place) for one in conditions)
        theory = (Mark("Equilibrium: next to nothing", 0, upright=True),)
        return Chart("Offers, accepted and rejected", "bars", "Offer", "Of all offers", ticks, bars, theory, "Rejected")

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        ticks, place = figures.tenths(one.options.pie for one in conditions)
        rates = tuple(
            figures.series(one.label, (it._replace(x=place(it.x, one.options.pie)) for it in _rejected(one)))
            for one in conditions
            if not one.options.dictator
        )
        return [
            Chart(
                "Which offers were rejected",
                "bars",
                "Offer",
                "Rejected, of such offers",
                ticks,
                rates,
                (Mark("Equilibrium", 0),),
            )
        ]

    def cards(self, conditions: Conditions) -> list[Card]:
        cards = figures.comparisons(conditions, _offered, "The average offer")
        cards += (card for one in conditions for card in _refusals(one))
        for condition in conditions:
            offers, least = _offered(condition), 100 / condition.options.pie
            if figures.gap([one._replace(percent=least) for one in offers], offers) > 0:
                finding = f"In {condition.label}, the average offer was {figures.average(offers)} of the coins."
                why = "Nobody could reject. Why give?" if condition.options.dictator else "Was that fairness, or fear?"
                cards.append(Card(f"Offers in {condition.label}", finding, why))
        return cards

    def recaps(self, conditions: Conditions) -> dict[str, Recap]:
        offered = figures.own_lines(conditions, _offered, "you offered {} of the coins.")
        rejected = figures.own_lines(conditions, _rejected, "you rejected {} of the offers made to you.")
        return {one: Recap((*offered.get(one, ()), *rejected.get(one, ()))) for one in {*offered, *rejected}}
