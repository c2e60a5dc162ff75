"""Replicator dynamics: those who earn more than the average have more offspring."""

from collections.abc import Sequence


def evolve(matrix: Sequence[Sequence[float]], generations: int) -> list[list[float]]:
    """Each strategy's part of the population, from equal parts and then after every generation."""
    populations = [[1 / len(matrix) for _ in matrix]]
    for _ in range(generations):
        parts = populations[-1]
        offspring = [
            part * sum(coins * met for coins, met in zip(row, parts, strict=True))
            for part, row in zip(parts, matrix, strict=True)
        ]
        born = sum(offspring)
        populations.append([count / born for count in offspring] if born else parts)
    return populations
