"""From students' decisions to the points of a chart, and to findings that the figures support."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from ...engine.chart import Card, Chart, Mark, Point, Series
from ...engine.words import joined, listed, t
from .teaching import Condition

FEW = 5  # A point with fewer students is faint. So is one with under half as many as the rest of its line.
ENOUGH = 8  # A card needs so many students behind each of its figures.
CLEAR_GAP = 10  # In percentage points. A card needs this much, and two standard errors.
MOST_COMPARISONS = 3


class Sample(NamedTuple):
    student: str
    x: int
    percent: float


Measure = Callable[[Condition[Any]], list[Sample]]


def series(name: str, samples: Iterable[Sample], first_x: int = 0, thinning: bool = False) -> Series:
    """With `thinning`, every point should have about the same students, so one that has lost half is faint."""
    values: defaultdict[int, list[float]] = defaultdict(list)
    students: defaultdict[int, set[str]] = defaultdict(set)
    for student, x, percent in samples:
        values[x].append(percent)
        students[x].add(student)
    few = max(FEW, max(map(len, students.values()), default=0) / 2 * thinning)
    return Series(
        name,
        tuple(
            Point(x - first_x, round(fmean(values[x]), 1), len(students[x]), len(students[x]) < few)
            for x in sorted(values)
        ),
    )


def over_time(
    title: str,
    y_label: str,
    conditions: Sequence[Condition[Any]],
    measure: Measure,
    equilibria: Callable[[Any], Sequence[float]],
) -> Chart:
    lines = tuple(series(one.label, measure(one), first_x=1, thinning=True) for one in conditions)
    length = max((point.x + 1 for line in lines for point in line.points), default=1)
    kinds = {one.one_round for one in conditions}
    x_label = (
        t("Round, or pairing in a game of one round") if len(kinds) > 1 else t("Pairing") if all(kinds) else t("Round")
    )
    ticks = tuple(str(number + 1) for number in range(length))
    return Chart(
        title, "lines" if length > 1 else "bars", x_label, y_label, ticks, lines, marks(conditions, equilibria)
    )


def marks(conditions: Sequence[Condition[Any]], equilibria: Callable[[Any], Sequence[float]]) -> tuple[Mark, ...]:
    holders: defaultdict[float, list[str]] = defaultdict(list)
    for condition in conditions:
        for value in equilibria(condition.options):
            holders[round(value, 1)].append(condition.label)
    return tuple(
        Mark(
            t("Equilibrium")
            if len(labels) == len(conditions)
            else t("Equilibrium in {parts}", parts=joined(", ", labels)),
            value,
        )
        for value, labels in holders.items()
    )


def means(samples: Iterable[Sample]) -> dict[str, float]:
    """By student. A student's decisions are not independent, so each student counts once."""
    values: defaultdict[str, list[float]] = defaultdict(list)
    for sample in samples:
        values[sample.student].append(sample.percent)
    return {student: fmean(own) for student, own in values.items()}


def percentage(number: float) -> str:
    return t("{number}%", number=round(number))


def average(samples: Iterable[Sample]) -> str:
    return percentage(fmean(sample.percent for sample in samples))


def gap(first: Sequence[Sample], second: Sequence[Sample]) -> float:
    """How far the second is above the first, or 0 if chance could well have done that."""
    sides = [list(means(samples).values()) for samples in (first, second)]
    if min(map(len, sides)) < ENOUGH:
        return 0
    difference = fmean(sides[1]) - fmean(sides[0])
    shown = fmean(one.percent for one in second) - fmean(one.percent for one in first)
    error = math.sqrt(sum(map(_squared_error, sides)))
    clear = abs(difference) >= max(CLEAR_GAP, 2 * error) and shown * difference > 0
    return difference if clear else 0


def _squared_error(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)


def comparisons(conditions: Sequence[Condition[Any]], measure: Measure, noun: str) -> list[Card]:
    """The clearest differences between parts. `noun` is such as "Sharing"."""
    measured = [(one.label, measure(one)) for one in conditions]
    found = []
    for pair in combinations(measured, 2):
        if size := gap(pair[0][1], pair[1][1]):
            (low, below), (high, above) = pair if size > 0 else pair[::-1]
            # Translators: {measure} is a heading, such as "Sharing". If it cannot be the subject, put a colon after it.
            finding = t(
                "{measure} was {more} in {part}, against {less} in {other}.",
                measure=noun,
                more=average(above),
                part=high,
                less=average(below),
                other=low,
            )
            question = t("What was different about {part}, and why should that matter?", part=high)
            found.append((abs(size), Card(t("{part} against {other}", part=high, other=low), finding, question)))
    clearest = sorted(found, key=lambda item: -item[0])[:MOST_COMPARISONS]
    return [card for _, card in clearest] or _side_by_side(measured, noun)


def _side_by_side(measured: Sequence[tuple[str, Sequence[Sample]]], noun: str) -> list[Card]:
    """A small class still has its own figures to talk about, though they prove nothing."""
    # Translators: An item of a list, as in "Sharing was 40% in Strangers and 60% in Partners."
    figures = [t("{share} in {part}", share=average(samples), part=label) for label, samples in measured if samples]
    if len(figures) < 2:
        return []
    # Translators: {measure} is a heading, such as "Sharing". If it cannot be the subject, put a colon after it.
    finding = t(
        "{measure} was {figures}. These are too close, or too few played, to rule out luck.",
        measure=noun,
        figures=listed(figures, len(figures)),
    )
    return [Card(t("Part by part"), finding, t("Did you play differently from one part to the next? Why?"))]


def declines(conditions: Sequence[Condition[Any]], measure: Measure, noun: str) -> Iterator[Card]:
    """From the first point of a line to its last one that is not faint."""
    for condition in conditions:
        samples = measure(condition)
        solid = [point.x for point in series("", samples, thinning=True).points if not point.faint]
        first, last = ([sample for sample in samples if [sample.x] == x] for x in (solid[:1], solid[-1:]))
        if gap(first, last) < 0:
            finding = _decline(noun, condition, (average(first), average(last)), (solid[0], solid[-1]))
            learning = condition.one_round or bool(getattr(condition.options, "ending", 0))
            question = t("What had you learnt by then?") if learning else t("What changes when there is no next round?")
            # Translators: {measure} is a heading, such as "Sharing". If it cannot be the subject, put a colon after it.
            yield Card(t("{measure} fell in {part}", measure=noun, part=condition.label), finding, question)


def _decline(noun: str, condition: Condition[Any], shares: tuple[str, str], times: tuple[int, int]) -> str:
    blanks = dict(
        zip(("measure", "part", "more", "less", "first", "last"), (noun, condition.label, *shares, *times), strict=True)
    )
    if condition.one_round:
        return t("{measure} in {part} went from {more} in pairing {first} to {less} in pairing {last}.", **blanks)
    return t("{measure} in {part} went from {more} in round {first} to {less} in round {last}.", **blanks)


def own_lines(
    conditions: Sequence[Condition[Any]], measure: Measure, words: Callable[[str], str]
) -> Mapping[str, list[str]]:
    """By student, a line for each part. `words` makes a sentence of their own figure."""
    lines: defaultdict[str, list[str]] = defaultdict(list)
    for condition in conditions:
        samples = measure(condition)
        everyone = average(samples) if samples else ""
        for student, own in means(samples).items():
            # Translators: {own} is a sentence, such as "you gave 40% of your coins."
            line = t(
                "{part}: {own} The class: {share}.", part=condition.label, own=words(percentage(own)), share=everyone
            )
            lines[student].append(line)
    return lines


def tenths(totals: Iterable[int]) -> tuple[tuple[str, ...], Callable[[int, int], int]]:
    """Ticks for amounts out of these totals, and where an amount out of a total belongs among them."""
    distinct = set(totals)
    if len(distinct) == 1 and (total := distinct.pop()) <= 12:
        return tuple(map(str, range(total + 1))), lambda amount, _: amount
    return tuple(map(percentage, range(0, 101, 10))), lambda amount, total: int(10 * amount / total + 0.5)
