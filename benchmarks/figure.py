"""One measured figure, beside its target."""

from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool | None  # None if it could not be measured here.
    value: float | None = None  # What the target is about. With none, it either holds or does not.
    form: str = "{:.2f}"

    def __str__(self) -> str:
        verdict = "not measured" if self.met is None else "met" if self.met else "MISSED"
        return f"| {self.work} | {self.measured} | {self.target} | {verdict if self.target else ''} |"


def median_of(runs: Sequence[Figure]) -> Figure:
    """The middle run, with the lowest and the highest. What must simply hold must hold in every run."""
    if runs[0].value is None:
        return next((run for run in runs if run.met is False), runs[0])
    ordered = sorted(runs, key=lambda run: run.value or 0)
    middle = min(ordered[(len(runs) - 1) // 2], ordered[len(runs) // 2], key=lambda run: bool(run.met))
    low, high = (middle.form.format(run.value) for run in (ordered[0], ordered[-1]))
    return middle._replace(measured=f"{middle.measured} ({low} to {high})") if runs[1:] else middle


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
