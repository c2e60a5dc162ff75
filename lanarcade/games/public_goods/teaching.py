"""Public Goods in a lesson."""

from collections.abc import Sequence

from ...engine.chart import Card, Chart, Point, Series
from ...engine.words import sentences, t, tn
from ..experiments import figures
from ..experiments.figures import Sample
from ..experiments.teaching import Check, Condition, Recap, Teaching
from .model import FINE, MOST_SPENT, PublicGoodsOptions, to_figures

MOST_GROUPS = 12
Conditions = Sequence[Condition[PublicGoodsOptions]]


def _given(condition: Condition[PublicGoodsOptions]) -> list[Sample]:
    whole = condition.options.endowment
    return [Sample(one.student, one.time, 100 * int(one.row.move) / whole) for one in condition.decisions("contribute")]


def _equilibria(options: PublicGoodsOptions) -> list[float]:
    return [0.0] * (options.multiplier <= options.seats) + [100.0] * (options.multiplier >= options.seats)


def _by_group(condition: Condition[PublicGoodsOptions]) -> Chart:
    samples: dict[int, list[Sample]] = {}
    for decision, sample in zip(condition.decisions("contribute"), _given(condition), strict=True):
        samples.setdefault(decision.group, []).append(sample)
    shown = list(samples.items())[:MOST_GROUPS]
    lines = [figures.series(t("Group {number}", number=group + 1), own, first_x=1) for group, own in shown]
    # A group is never more than a few students, so that is no reason to fade it.
    solid = tuple(
        Series(line.name, tuple(Point(one.x, one.value, one.students) for one in line.points)) for line in lines
    )
    title = t("{part}: each group", part=condition.label)
    if len(samples) > MOST_GROUPS:
        title = t(
            "{part}: each group, the first {shown} of {groups}",
            part=condition.label,
            shown=MOST_GROUPS,
            groups=len(samples),
        )
    whole = figures.over_time("", t("Given, of the coins"), [condition], _given, _equilibria)
    return Chart(title, "lines", t("Round"), whole.y_label, whole.ticks, solid, whole.marks)


class PublicGoodsTeaching(Teaching[PublicGoodsOptions]):
    def instructions(self, options: PublicGoodsOptions) -> list[str]:
        lines = [
            sentences(
                t("You are in a group of {players}.", players=options.seats),
                tn(
                    "Each round you get {count} coin, and may put it into the pot.",
                    "Each round you get {count} coins, and put as many as you like into the pot.",
                    options.endowment,
                ),
            ),
            t(
                "The pot is multiplied by {times} and split equally, to the nearest coin.",
                times=to_figures(options.multiplier),
            ),
            t("You earn what you kept, and your part of the pot."),
        ]
        if options.punishment:
            lines.append(
                t(
                    "You may then spend up to {most} coins to punish one player. Each costs them {fine}.",
                    most=MOST_SPENT,
                    fine=FINE,
                )
            )
        return lines

    def check(self, options: PublicGoodsOptions) -> Check:
        whole = options.endowment
        mine, theirs, *_ = options.coins([0, *[whole] * (options.seats - 1)])
        question = t("You give nothing, and everyone else gives all {coins}. What do you earn that round?", coins=whole)
        pot = whole * (options.seats - 1)
        hint = t(
            "You keep {coins}. The pot of {pot} is multiplied, and split among all {players}, you included.",
            coins=whole,
            pot=pot,
            players=options.seats,
        )
        return Check(question, mine, (theirs, whole, 0), hint)

    def live_chart(self, conditions: Conditions) -> Chart:
        return figures.over_time(t("Giving to the pot"), t("Given, of the coins"), conditions, _given, _equilibria)

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        return [_by_group(one) for one in conditions if not one.one_round]

    def cards(self, conditions: Conditions) -> list[Card]:
        cards = [
            *figures.comparisons(conditions, _given, t("Giving")),
            *figures.declines(conditions, _given, t("Giving")),
        ]
        first = conditions[0]
        opening = [sample for sample in _given(first) if sample.x == 1]
        if _equilibria(first.options) == [0] and figures.gap([one._replace(percent=0) for one in opening], opening):
            back = to_figures(first.options.multiplier / first.options.seats, 2)
            finding = t(
                "At the start of {part}, you gave {share} of your coins.",
                part=first.label,
                share=figures.average(opening),
            )
            cards.append(
                Card(
                    t("You gave"),
                    finding,
                    t("A coin in the pot brings its giver only {coins} back. Why give?", coins=back),
                )
            )
        return cards

    def recaps(self, conditions: Conditions) -> dict[str, Recap]:
        lines = figures.own_lines(conditions, _given, lambda share: t("you gave {share} of your coins.", share=share))
        return {student: Recap(tuple(own)) for student, own in lines.items()}
