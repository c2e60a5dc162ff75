"""Ultimatum in a lesson."""

from collections.abc import Callable, Iterator, Sequence

from ...engine.chart import Card, Chart, Mark, Point, Series
from ...engine.words import sentences, t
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
        finding = t(
            "In {part}, you rejected {share} of the offers from 1 coin up to {most}.",
            part=condition.label,
            share=figures.average(low),
            most=figures.percentage(LOW),
        )
        yield Card(
            t("You turned money down"), finding, t("Any offer is better than nothing. What were you paying for?")
        )


class UltimatumTeaching(Teaching[UltimatumOptions]):
    def instructions(self, options: UltimatumOptions) -> list[str]:
        roles = (
            t("You swap roles after each round.")
            if options.swap and options.rounds > 1
            else t("Roles are drawn by lot.")
        )
        offer = sentences(t("The proposer offers the other player a part of {coins} coins.", coins=options.pie), roles)
        if options.dictator:
            return [offer, t("The offer cannot be rejected. The proposer keeps the rest.")]
        return [
            offer,
            t("If the other accepts, the proposer keeps the rest."),
            t("If they reject, you both get nothing."),
        ]

    def check(self, options: UltimatumOptions) -> Check:
        offer = max(options.pie * 3 // 10, 1)
        kept = options.pie - offer
        if options.dictator:
            return Check(
                t("You offer {offer}. What do you earn?", offer=offer),
                kept,
                (0, offer),
                t("You keep what you do not offer."),
            )
        question = t("You offer {offer}, and the other player rejects it. What do you earn?", offer=offer)
        return Check(question, 0, (offer, kept, options.pie), t("A rejected offer leaves both of you with nothing."))

    def live_chart(self, conditions: Conditions) -> Chart:
        ticks, place = figures.tenths(one.options.pie for one in conditions)
        bars = tuple(_spread(one, place) for one in conditions)
        theory = (Mark(t("Equilibrium: next to nothing"), 0, upright=True),)
        return Chart(
            t("Offers, accepted and rejected"),
            "bars",
            t("Offer"),
            t("Of all offers"),
            ticks,
            bars,
            theory,
            t("Rejected"),
        )

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        ticks, place = figures.tenths(one.options.pie for one in conditions)
        rates = tuple(
            figures.series(one.label, (it._replace(x=place(it.x, one.options.pie)) for it in _rejected(one)))
            for one in conditions
            if not one.options.dictator
        )
        return [
            Chart(
                t("Which offers were rejected"),
                "bars",
                t("Offer"),
                t("Rejected, of such offers"),
                ticks,
                rates,
                (Mark(t("Equilibrium"), 0),),
            )
        ]

    def cards(self, conditions: Conditions) -> list[Card]:
        cards = figures.comparisons(conditions, _offered, t("The average offer"))
        cards += (card for one in conditions for card in _refusals(one))
        for condition in conditions:
            offers, least = _offered(condition), 100 / condition.options.pie
            if figures.gap([one._replace(percent=least) for one in offers], offers) > 0:
                finding = t(
                    "In {part}, the average offer was {share} of the coins.",
                    part=condition.label,
                    share=figures.average(offers),
                )
                why = (
                    t("Nobody could reject. Why give?")
                    if condition.options.dictator
                    else t("Was that fairness, or fear?")
                )
                cards.append(Card(t("Offers in {part}", part=condition.label), finding, why))
        return cards

    def recaps(self, conditions: Conditions) -> dict[str, Recap]:
        offered = figures.own_lines(
            conditions, _offered, lambda share: t("you offered {share} of the coins.", share=share)
        )
        rejected = figures.own_lines(
            conditions, _rejected, lambda share: t("you rejected {share} of the offers made to you.", share=share)
        )
        return {one: Recap((*offered.get(one, ()), *rejected.get(one, ()))) for one in {*offered, *rejected}}
