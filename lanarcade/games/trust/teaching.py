"""Trust in a lesson."""

from collections.abc import Iterator, Sequence

from ...engine.chart import Card, Chart, Mark
from ...engine.words import sentences, t, tn
from ..experiments import figures
from ..experiments.figures import Sample
from ..experiments.teaching import Check, Condition, Recap, Teaching
from .model import TrustOptions

Conditions = Sequence[Condition[TrustOptions]]


def _sent(condition: Condition[TrustOptions]) -> list[Sample]:
    whole = condition.options.endowment
    return [Sample(one.student, one.time, 100 * int(one.row.move) / whole) for one in condition.decisions("send")]


def _returned(condition: Condition[TrustOptions]) -> list[Sample]:
    """Each is placed by the amount that it answered, and is a part of what that amount became."""
    sent = {
        (index, row.round): int(row.move)
        for index, group in enumerate(condition.groups)
        for row in group.played
        if row.role == "send"
    }
    answers = ((one, sent[one.group, one.row.round]) for one in condition.decisions("return"))
    times = condition.options.multiplier
    return [Sample(one.student, amount, 100 * int(one.row.move) / (amount * times)) for one, amount in answers]


def _whether_it_paid(condition: Condition[TrustOptions]) -> Iterator[Card]:
    returned, even = _returned(condition), 100 / condition.options.multiplier
    if size := figures.gap([one._replace(percent=even) for one in returned], returned):
        finding = sentences(
            t(
                "In {part}, receivers returned {share} of what reached them.",
                part=condition.label,
                share=figures.average(returned),
            ),
            t("A sender breaks even at {share}.", share=figures.percentage(even)),
        )
        if size > 0:
            yield Card(t("Trust paid"), finding, t("Receivers could have kept it all. Why did they not?"))
        else:
            yield Card(t("Trust did not pay"), finding, t("What would make it safe to send more?"))


class TrustTeaching(Teaching[TrustOptions]):
    def instructions(self, options: TrustOptions) -> list[str]:
        roles = (
            t("You swap roles after each round.")
            if options.swap and options.rounds > 1
            else t("Roles are drawn by lot.")
        )
        return [
            sentences(
                tn(
                    "The sender gets {count} coin, and the receiver none.",
                    "The sender gets {count} coins, and the receiver none.",
                    options.endowment,
                ),
                roles,
            ),
            t(
                "The sender sends any number of them, and that amount is multiplied by {times}.",
                times=options.multiplier,
            ),
            t("The receiver sends back as much of it as they like, and keeps the rest."),
        ]

    def check(self, options: TrustOptions) -> Check:
        sent = max(options.endowment * 2 // 5, 1)
        grown = sent * options.multiplier
        question = t("The sender sends {sent}, and the receiver sends back 1. What does the receiver earn?", sent=sent)
        hint = t(
            "The {sent} becomes {grown} on the way. The receiver keeps what is not sent back.", sent=sent, grown=grown
        )
        return Check(question, grown - 1, (sent - 1, grown, options.endowment - sent + 1), hint)

    def live_chart(self, conditions: Conditions) -> Chart:
        ticks, place = figures.tenths(one.options.endowment for one in conditions)
        bars = tuple(
            figures.series(one.label, (it._replace(x=place(it.x, one.options.endowment)) for it in _returned(one)))
            for one in conditions
        )
        evens = {round(100 / one.options.multiplier, 1) for one in conditions}
        marks = (Mark(t("Equilibrium"), 0), *(Mark(t("The sender breaks even"), even) for even in sorted(evens)))
        return Chart(
            t("Sent against returned"), "bars", t("Sent"), t("Returned, of what it became"), ticks, bars, marks
        )

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        return [figures.over_time(t("How much was sent"), t("Sent, of the coins"), conditions, _sent, lambda _: [0])]

    def cards(self, conditions: Conditions) -> list[Card]:
        return [
            *figures.comparisons(conditions, _sent, t("Sending")),
            *figures.declines(conditions, _sent, t("Sending")),
            *(card for one in conditions for card in _whether_it_paid(one)),
        ]

    def recaps(self, conditions: Conditions) -> dict[str, Recap]:
        sent = figures.own_lines(conditions, _sent, lambda share: t("you sent {share} of your coins.", share=share))
        returned = figures.own_lines(
            conditions, _returned, lambda share: t("you returned {share} of what reached you.", share=share)
        )
        return {one: Recap((*sent.get(one, ()), *returned.get(one, ()))) for one in {*sent, *returned}}
