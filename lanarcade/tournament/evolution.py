"""Replicator dynamics: those who earn more than the average have more offspring."""

from collections.abc import Sequence


def evolve(
    matrix: Sequence[Sequence[float]], generations: int, start: Sequence[int] | None = None
) -> list[list[float]]:
    """Each strategy's part of the population, from `start` or equal parts, and then after every generation."""
    start = start or [1] * len(matrix)
    populations = [[count / sum(start) for count in start]]
    for _ in range(generations):
        parts = populations[-1]
        offspring = [
            part * sum(coins * met for coins, met in zip(row, parts, strict=True))
            for part, row in zip(parts, matrix, strict=True)
        ]
        born = sum(offspring)
        populations.append([count / born for count in offspring] if born else parts)
    return populations
