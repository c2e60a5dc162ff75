"""One measured figure, beside its target."""

from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool | None  # None if it could not be measured here.

    def __str__(self) -> str:
        verdict = "not measured" if self.met is None else "met" if self.met else "MISSED"
        return f"| {self.work} | {self.measured} | {self.target} | {verdict if self.target else ''} |"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
