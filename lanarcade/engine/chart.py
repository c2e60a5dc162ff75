"""A chart of what a class did, as data. Every value is a percentage, so all charts share one axis."""

from typing import Literal

from msgspec import Struct


class Point(Struct, frozen=True, array_like=True):
    x: int  # Its place among the chart's ticks.
    value: float
    students: int
    faint: bool = False  # It rests on few students.
    hatched: float = 0  # Of a bar, the part that the chart's `hatching` names.


class Series(Struct, frozen=True):
    name: str
    points: tuple[Point, ...]
    style: int = 0  # Which colour and shape it has. A part keeps its own from one chart to the next.


class Mark(Struct, frozen=True):
    """What theory predicts, as a dashed line."""

    label: str
    value: float
    upright: bool = False  # Its value is then a place among the ticks.


class Chart(Struct, frozen=True, omit_defaults=True):
    title: str
    kind: Literal["lines", "bars"]
    x_label: str
    y_label: str
    ticks: tuple[str, ...]
    series: tuple[Series, ...]
    marks: tuple[Mark, ...] = ()
    hatching: str = ""


class Card(Struct, frozen=True, omit_defaults=True):
    """Something to discuss."""

    title: str
    finding: str
    question: str
    picture: bytes = b""
