"""What a lesson came to, from the moves that were made in it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...engine.chart import Chart
from ...games.experiments.teaching import Condition, Group, Recap
from ...games.steal_share.model import StealShareOptions
from ...lessons.plan import TEACHING, Plan
from ...protocol.messages import Results
from .pairings import Pairings

MOST_CARDS = 8
Groups = Mapping[tuple[int, int], Sequence[Group]]  # By part and treatment.


class Findings(NamedTuple):
    results: Results
    recaps: dict[str, Recap]  # By `whose`, once the results are final.
    first_charts: dict[str, int]  # By game, where its live chart is among the results.


def findings(event: Pairings[Any], final: bool, stages: int | None = None) -> Findings:
    """For the phones, the projector, the host's page and the handout. With `stages`, of only the first so many."""
    ledger, groups = event.ledger, defaultdict(list)
    # While an unknown end lies ahead of any group, the chart goes no further than that group has.
    endless = not final and any(fixture.seating.last_round for fixture in ledger.running)
    shown = min(fixture.rounds_played for fixture in ledger.running) if endless else None
    for fixture in (one for one in ledger.fixtures.values() if stages is None or one.stage < stages):
        seating, played = fixture.seating, fixture.played
        if shown is not None and fixture.stage == ledger.stage:
            played = [row for row in played if (row.round or 0) + seating.rounds_before <= shown]
        students = [ledger.whose(player) for player in fixture.players]
        group = Group(seating.pairing + 1, students, played, seating.rounds_before)
        groups[seating.part or 0, seating.treatment].append(group)
    charts = live_charts(event.plan, groups)
    results, recaps = Results(event.id, event.title, tuple(charts.values())), dict[str, Recap]()
    if final:
        results, recaps = debrief(event.id, event.plan, groups)
    titles = [chart.title for chart in results.charts]
    return Findings(
        results, recaps, {game: titles.index(one.title) for game, one in charts.items() if one.title in titles}
    )


def conditions_of(plan: Plan, groups: Groups) -> dict[str, list[Condition[Any]]]:
    """By game, in the lesson's order. A part that has not begun is left out."""
    conditions: defaultdict[str, list[Condition[Any]]] = defaultdict(list)
    for index, part in enumerate(plan.parts):
        for side in part.sides:
            if own := groups.get((index, side)):
                options = part.options_for(side)
                one_round = TEACHING[part.game].is_one_round(options)
                conditions[part.game].append(Condition(part.label_for(side), options, own, one_round))
    return conditions


def _styled(chart: Chart, conditions: Sequence[Condition[Any]]) -> Chart:
    names = list(dict.fromkeys([*(one.label for one in conditions), *(line.name for line in chart.series)]))
    return replace(chart, series=tuple(replace(line, style=names.index(line.name)) for line in chart.series))


def live_charts(plan: Plan, groups: Groups) -> dict[str, Chart]:
    """By game, the one to show while it is played. What theory predicts would tell the class what to do."""
    return {
        game: replace(_styled(TEACHING[game].live_chart(own), own), marks=())
        for game, own in conditions_of(plan, groups).items()
    }


def debrief(event: str, plan: Plan, groups: Groups) -> tuple[Results, dict[str, Recap]]:
    """With each student's recap."""
    conditions = conditions_of(plan, groups)
    charts = [
        _styled(chart, own)
        for game, own in conditions.items()
        for chart in (TEACHING[game].live_chart(own), *TEACHING[game].more_charts(own))
    ]
    cards = [card for game, own in conditions.items() for card in TEACHING[game].cards(own)]
    recaps: dict[str, Recap] = {}
    for game, own in conditions.items():
        for student, recap in TEACHING[game].recaps(own).items():
            earlier = recaps.get(student, Recap(()))
            recaps[student] = Recap(
                recap.lines + earlier.lines if recap.strategy else earlier.lines + recap.lines,
                earlier.strategy or recap.strategy,
            )
    population = dict(Counter(recap.strategy for recap in recaps.values() if recap.strategy).most_common())
    options = (one.options for own in conditions.values() for one in own)
    payoffs = next((tuple(one.payoffs) for one in options if isinstance(one, StealShareOptions)), ())
    filled = tuple(chart for chart in charts if any(series.points for series in chart.series))
    return Results(event, plan.title, filled, tuple(cards[:MOST_CARDS]), population, payoffs), recaps
