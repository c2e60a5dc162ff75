"""Steal or Share in a lesson."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import cast

from ...engine.chart import Card, Chart
from ...engine.words import listed, sentences, t, tc, tn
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


def _is_neutral(conditions: Conditions) -> bool:
    """The whole room sees the charts, so they say A and B if anyone's choices are called that."""
    return any(one.options.neutral for one in conditions)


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
        # Translators: Both blanks are percentages.
        finding = t(
            "You shared {kind} of the time after being shared with, and {robbed} after being robbed.",
            kind=figures.average(kind),
            robbed=figures.average(robbed),
        )
        yield Card(t("You gave as you got"), finding, t("Did hitting back work? How did you get back to sharing?"))


def _against_theory(conditions: Conditions) -> Iterator[Card]:
    for condition in conditions:
        samples = _sharing(condition)
        theory = [sample._replace(percent=0) for sample in samples]
        if condition.one_round and equilibria(condition.options) == [0] and figures.gap(theory, samples):
            finding = t(
                "In {part}, {percent} of choices were to share. Theory says none.",
                part=condition.label,
                percent=figures.average(samples),
            )
            yield Card(
                t("You shared with strangers"), finding, t("Stealing paid more whatever the other did. Why share?")
            )
            return


class StealShareTeaching(Teaching[StealShareOptions]):
    usual = {"rounds": 10, "algorithms": False}  # noqa: RUF012

    def instructions(self, options: StealShareOptions) -> list[str]:
        share, steal = options.label(SHARE), options.label(STEAL)
        lines = [
            t("You and the other player each choose {share} or {steal}, in secret.", share=share, steal=steal),
            *payoff_lines(options),
        ]
        if options.talk:
            lines.append(t("Before each round you can send a message. It binds you to nothing."))
        if options.noise:
            lines.append(
                t(
                    "{number}% of choices come out the wrong way. The other player is not told which.",
                    number=options.noise,
                )
            )
        if options.ending:
            lines.append(
                t(
                    "From round {round} on, the match ends after each round with a chance of {number}%.",
                    round=options.rounds,
                    number=options.ending,
                )
            )
        return lines

    def check(self, options: StealShareOptions) -> Check:
        share, steal = options.label(SHARE), options.label(STEAL)
        question = t(
            "You choose {share}, and the other player chooses {steal}. What do you earn?", share=share, steal=steal
        )
        return Check(
            question,
            options.victim,
            options.payoffs,
            t("Look at what {share} gets when there is one of each.", share=share),
        )

    def last_round(self, options: StealShareOptions, rng: Random) -> int:
        return options.last_round(options.rounds, rng) if options.ending else 0

    def is_one_round(self, options: StealShareOptions) -> bool:
        return options.rounds == 1 and not options.ending

    def live_chart(self, conditions: Conditions) -> Chart:
        neutral = _is_neutral(conditions)
        title, y_label = (
            (t("Choosing A"), t("Chose A"))
            if neutral
            else (t("Sharing by round"), tc("how often players shared", "Shared"))
        )
        return figures.over_time(title, y_label, conditions, _sharing, equilibria)

    def more_charts(self, conditions: Conditions) -> list[Chart]:
        neutral = _is_neutral(conditions)
        bars = tuple(figures.series(one.label, _replies(one)) for one in conditions if not one.one_round)
        ticks = (t("They chose A"), t("They chose B")) if neutral else (t("Was shared with"), t("Was robbed"))
        return [
            Chart(
                t("What came next"),
                "bars",
                t("In the round before"),
                t("Chose A") if neutral else tc("how often players shared", "Shared"),
                ticks,
                bars,
            )
        ]

    def cards(self, conditions: Conditions) -> list[Card]:
        noun = t("Choosing A") if _is_neutral(conditions) else t("Sharing")
        return [
            *figures.comparisons(conditions, _sharing, noun),
            *figures.declines(conditions, _sharing, noun),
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
        shared = figures.own_lines(
            conditions, _sharing, lambda share: t("you shared {share} of the time.", share=share)
        )
        for student, lines in shared.items():
            (first, *others), agreed, count = likeness(moves[student])
            if count < FEWEST_MOVES:
                recaps[student] = Recap(tuple(lines))
                continue
            also = t("That fits {strategies} just as well.", strategies=listed([title_of(name) for name in others]))
            like = tn(
                "You played most like {strategy}, in {agreed} of {count} move.",
                "You played most like {strategy}, in {agreed} of {count} moves.",
                count,
                strategy=title_of(first),
                agreed=agreed,
            )
            recaps[student] = Recap((sentences(like, also if others else ""), *lines), first)
        return recaps
