"""Public Goods in a lesson."""

from collections.abc import Sequence

from ...engine.chart import Card, Chart, Point, Series
from ..experiments import figures
from ..experiments.figures import Sample
from ..experiments.teaching import Check, Condition, Recap, Teaching
from .model import FINE, MOST_SPENT, PublicGoodsOptions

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
    lines = [figures.series(f"Group {group + 1}", own, first_x=1) for group, own in samples.items()][:MOST_GROUPS]
    # A group is never more than a few students, so that is no reason to fade it.
    solid = tuple(
        Series(line.name, tuple(Point(one.x, one.value, one.students) for one in line.points)) for line in lines
    )
    some = f", the first {MOST_GROUPS} of {len(samples)}" if len(samples) > MOST_GROUPS else ""
    whole = figures.over_time("", "Given, of the coins", [condition], _given, _equilibria)
    return Chart(
        f"{condition.label}: each group{some}", "lines", "Round", whole.y_label, whole.ticks, solid, whole.marks
    )


class PublicGoodsTeaching(Teaching[PublicGoodsOptions]):
    def instructions(self, options: PublicGoodsOptions) -> list[str]:
        lines = [
            f"You are in a group of {options.seats}. Each round you get {options.endowment} coins, "
            "and put as many as you like into the pot.",
            f"The pot is multiplied by {options.multiplier:g} and split equally, to the nearest coin.",
            "You earn what you kept, and your part of the pot.",
        ]
        if options.punishment:
            lines.append(f"You may then spend up to {MOST_SPENT} coins to punish one player. Each costs them {FINE}.")
        return lines

    def check(self, options: PublicGoodsOptions) -> Check:
        whole = options.endowment
        mine, theirs, *_ = options.coins([0, *[whole] * (options.seats - 1)])
        question = f"You give nothing, and everyone else gives all {whole}. What do you earn that round?"
        pot = whole * (options.seats - 1)
        hint = f"You keep {whole}. The pot of {pot} is multiplied, and split among all {options.seats}, you included."
        return Check(question, mine, (theirs, whole, 0), hint)

    def live_chart(self, conditions: Conditions) -> Chart:
        return figures.over_time("Giving to the pot", "Given, of the coins", conditions, _given, _equilibria)

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        return [_by_group(one) for one in conditions if not one.one_round]

    def cards(self, conditions: Conditions) -> list[Card]:
        cards = [*figures.comparisons(conditions, _given, "Giving"), *figures.declines(conditions, _given, "Giving")]
        first = conditions[0]
        opening = [sample for sample in _given(first) if sample.x == 1]
        if _equilibria(first.options) == [0] and figures.gap([one._replace(percent=0) for one in opening], opening):
            back = first.options.multiplier / first.options.seats
            finding = f"At the start of {first.label}, you gave {figures.average(opening)} of your coins."
            cards.append(
                Card("You gave", finding, f"A coin in the pot brings its giver only {back:.2g} back. Why give?")
            )
        return cards

    def recaps(self, conditions: Conditions) -> dict[str, Recap]:
        lines = figures.own_lines(conditions, _given, "you gave {} of your coins.")
        return {student: Recap(tuple(own)) for student, own in lines.items()}
