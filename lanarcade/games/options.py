"""Table options. A game declares each once, and every client draws it from its Dial."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, get_type_hints

from msgspec import Meta, Struct, structs

Value = bool | int | float | str


class Options(Struct, frozen=True):
    """Each field is annotated with `number`, `choice` or `switch`."""


class Dial(Struct, frozen=True):
    key: str
    label: str
    stops: tuple[tuple[Value, str], ...]  # The usual values, and how each reads.
    unit: str = ""
    limits: tuple[float, float] | None = None  # Where given, any number between them will do.

    def reading(self, value: Value) -> str:
        return next((text for stop, text in self.stops if stop == value), f"{value}".removesuffix(".0") + self.unit)

    def allows(self, value: Value) -> bool:
        if self.limits is None:
            return any(stop == value for stop, _ in self.stops)
        return not isinstance(value, str) and self.limits[0] <= value <= self.limits[1]

    def demand(self) -> str:
        if self.limits is None:
            return f"{self.label} must be one of: {', '.join(str(stop) for stop, _ in self.stops)}."
        return f"{self.label} must be a number from {self.limits[0]:g} to {self.limits[1]:g}."


def number(label: str, low: float, high: float, stops: Iterable[int], unit: str = "", zero: str = "") -> Meta:
    readings = tuple((stop, zero if zero and not stop else f"{stop}{unit}") for stop in stops)
    return Meta(extra={"dial": Dial("", label, readings, unit, (low, high))})


def choice(label: str, readings: Mapping[Value, str]) -> Meta:
    return Meta(extra={"dial": Dial("", label, tuple(readings.items()))})


def switch(label: str, off: str = "Off", on: str = "On") -> Meta:
    return choice(label, {False: off, True: on})


MoveTime = Annotated[float, number("Time to move", 0.01, 3600, (5, 10, 15, 20, 30, 60, 120), " s")]


@cache
def dials_of(options_type: type[Options]) -> tuple[Dial, ...]:
    hints = get_type_hints(options_type, include_extras=True)
    return tuple(
        structs.replace(hints[key].__metadata__[0].extra["dial"], key=key) for key in options_type.__struct_fields__
    )
