"""Steal or Share in a lesson."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import cast

from ...engine.chart import Card, Chart
from ...engine.words import listed
from ..experiments import figures
from ..experiments.figures import Sample
from ..experiments.teaching import Check, Condition, Decision, Recap, Teaching
from .likeness import Past, likeness
from .model import StealShareOptions
from .plain import payoff_lines
from .scoring import SHARE, STEAL, Choice
from .strategies import title_of

FEWEST_MOVES = 3  # For a likeness to mean anything.
Conditions = Sequence[Condition[StealShareOptions]]


def _chosen(decision: Decision) -> Choice:
    """Noise says nothing about a student."""
    return cast(Choice, decision.row.intended or decision.row.move)


@lru_cache(16)
def _sharing(condition: Condition[StealShareOptions]) -> list[Sample]:
    return [Sample(one.student, one.time, 100 * (_chosen(one) == SHARE)) for one in condition.decisions()]


@lru_cache(16)
def _replies(condition: Condition[StealShareOptions]) -> list[Sample]:
    """Placed at 0 after being shared with, and at 1 after being robbed."""
    met = {
        (index, row.seat, (row.round or 0) + 1): row.opponent_move
        for index, group in enumerate(condition.groups)
        for row in group.played
    }
    return [
        Sample(one.student, int(before == STEAL), 100 * (_chosen(one) == SHARE))
        for one in condition.decisions()
        if (before := met.get((one.group, one.row.seat, one.row.round or 0)))
    ]


def equilibria(options: StealShareOptions) -> list[float]:
    """The rates of sharing at which neither of two players who act alike would change."""
    both_share, both_steal, thief, victim = options.payoffs
    temptation, fear = thief - both_share, both_steal - victim
    # With an unknown end, the threat of stealing for ever after can outweigh one theft.
    deterred = options.ending and (1 - options.ending / 100) * (thief - both_steal) >= temptation
    found = [0.0] * (fear >= 0) + [100.0] * bool(temptation <= 0 or deterred)
    return [*found, 100 * fear / (fear - temptation)] if fear < 0 < temptation else found


def _reciprocity(conditions: Conditions) -> Iterator[Card]:
    replies = [sample for condition in conditions for sample in _replies(condition)]
    kind, robbed = ([sample for sample in replies if sample.x == x] for x in (0, 1))
    if figures.gap(robbed, kind) > 0:
        finding = (
            f"You shared {figures.average(kind)} of the time after being shared with, "
            f"and {figures.average(robbed)} after being robbed."
        )
        yield Card("You gave as you got", finding, "Did hitting back work? How did you get back to sharing?")


def _against_theory(conditions: Conditions) -> Iterator[Card]:
    for condition in conditions:
        samples = _sharing(condition)
        theory = [sample._replace(percent=0) for sample in samples]
        if condition.one_round and equilibria(condition.options) == [0] and figures.gap(theory, samples):
            finding = f"In {condition.label}, {figures.average(samples)} of choices were to share. Theory says none."
            yield Card("You shared with strangers", finding, "Stealing paid more whatever the other did. Why share?")
            return


class StealShareTeaching(Teaching[StealShareOptions]):
    usual = {"rounds": 10, "algorithms": False}  # noqa: RUF012

    def instructions(self, options: StealShareOptions) -> list[str]:
        share, steal = options.label(SHARE), options.label(STEAL)
        lines = [f"You and the other player each choose {share} or {steal}, in secret.", *payoff_lines(options)]
        if options.talk:
            lines.append("Before each round you can send a message. It binds you to nothing.")
        if options.noise:
            lines.append(f"{options.noise}% of choices come out the wrong way. The other player is not told which.")
        if options.ending:
            lines.append(
                f"From round {options.rounds} on, the match ends after each round with a chance of {options.ending}%."
            )
        return lines

    def check(self, options: StealShareOptions) -> Check:
        share, steal = options.label(SHARE), options.label(STEAL)
        question = f"You choose {share}, and the other player chooses {steal}. What do you earn?"
        return Check(question, options.victim, options.payoffs, f"Look at what {share} gets when there is one of each.")

    def last_round(self, options: StealShareOptions, rng: Random) -> int:
        return options.last_round(options.rounds, rng) if options.ending else 0

    def is_one_round(self, options: StealShareOptions) -> bool:
        return options.rounds == 1 and not options.ending

    def live_chart(self, conditions: Conditions) -> Chart:
        neutral = all(one.options.neutral for one in conditions)
        title, y_label = ("Choosing A", "Chose A") if neutral else ("Sharing by round", "Shared")
        return figures.over_time(title, y_label, conditions, _sharing, equilibria)

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        neutral = all(one.options.neutral for one in conditions)
        bars = tuple(figures.series(one.label, _replies(one)) for one in conditions if not one.one_round)
        ticks = ("They chose A", "They chose B") if neutral else ("Was shared with", "Was robbed")
        return [Chart("What came next", "bars", "In the round before", "Chose A" if neutral else "Shared", ticks, bars)]

    def cards(self, conditions: Conditions) -> list[Card]:
        return [
            *figures.comparisons(conditions, _sharing, "Sharing"),
            *figures.declines(conditions, _sharing, "Sharing"),
            *_reciprocity(conditions),
            *_against_theory(conditions),
        ]

    def recaps(self, conditions: Conditions) -> dict[str, Recap]:
        """A game of one round shows nothing of a strategy, so it counts only where there is no other."""
        moves: defaultdict[str, list[tuple[Past, Past, Choice]]] = defaultdict(list)
        for condition in [one for one in conditions if not one.one_round] or conditions:
            pasts = [
                [
                    tuple(cast(Choice, row.move) for row in group.played if row.seat == seat and row.is_move)
                    for seat in (0, 1)
                ]
                for group in condition.groups
            ]
            for one in condition.decisions():
                played, seat = (one.row.round or 1) - 1, one.row.seat
                moves[one.student].append(
                    (pasts[one.group][seat][:played], pasts[one.group][1 - seat][:played], _chosen(one))
                )
        recaps = {}
        for student, lines in figures.own_lines(conditions, _sharing, "you shared {} of the time.").items():
            (first, *others), agreed, count = likeness(moves[student])
            if count < FEWEST_MOVES:
                recaps[student] = Recap(tuple(lines))
                continue
            also = f" That fits {listed([title_of(name) for name in others])} just as well." if others else ""
            like = f"You played most like {title_of(first)}, in {agreed} of {count} moves.{also}"
            recaps[student] = Recap((like, *lines), first)
        return recaps
