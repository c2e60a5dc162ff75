"""Table options. A game declares each once, and every client draws it from its Dial."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, TypeVar, get_type_hints

import msgspec
from msgspec import Meta, Struct, structs

from .refusal import Refusal
from .words import joined, t

Value = bool | int | float | str


class Options(Struct, frozen=True):
    """Each field is annotated with `number`, `choice` or `switch`."""


OptionsT = TypeVar("OptionsT", bound=Options)


class OptionSpec(Struct, frozen=True):
    key: str
    label: str
    stops: tuple[tuple[Value, str], ...]  # The usual values, and how each reads.
    unit: str = ""
    limits: tuple[float, float] | None = None  # Where given, any number between them will do.

    def reading(self, value: Value) -> str:
        return next((text for stop, text in self.stops if stop == value), _amount(value, self.unit))

    def allows(self, value: Value) -> bool:
        if self.limits is None:
            return any(stop == value for stop, _ in self.stops)
        return not isinstance(value, str) and self.limits[0] <= value <= self.limits[1]

    def demand(self) -> str:
        if self.limits is None:
            values = ", ".join(str(stop) for stop, _ in self.stops)
            # Translators: {option} is the label of a setting, such as "Time to move". It may go in quotes.
            return t("{option} must be one of: {values}.", option=self.label, values=values)
        low, high = map(_amount, self.limits)
        return t("{option} must be a number from {low} to {high}.", option=self.label, low=low, high=high)


def _amount(value: Value, unit: str = "") -> str:
    """Seconds and percentages are written as each language writes them. Any other unit follows as it is."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if unit == " s":
        # Translators: Seconds, as short as they can be written.
        return t("{number} s", number=value)
    if unit == "%":
        return t("{number}%", number=value)
    return joined("", [value, unit]) if unit or isinstance(value, float) else str(value)


def number(label: str, low: float, high: float, stops: Iterable[float], unit: str = "", zero: str = "") -> Meta:
    readings = tuple((stop, zero if zero and not stop else _amount(stop, unit)) for stop in stops)
    return Meta(extra={"spec": OptionSpec("", label, readings, unit, (low, high))})


def choice(label: str, readings: Mapping[Value, str]) -> Meta:
    return Meta(extra={"spec": OptionSpec("", label, tuple(readings.items()))})


# Translators: The two positions of a switch.
OFF, ON = t("Off"), t("On")


def switch(label: str, off: str = OFF, on: str = ON) -> Meta:
    return choice(label, {False: off, True: on})


MoveTime = Annotated[float, number(t("Time to move"), 0.01, 3600, (5, 10, 15, 20, 30, 60, 120), " s")]


@cache
def specs_of(options_type: type[Options]) -> tuple[OptionSpec, ...]:
    hints = get_type_hints(options_type, include_extras=True)
    return tuple(
        structs.replace(hints[key].__metadata__[0].extra["spec"], key=key) for key in options_type.__struct_fields__
    )


def checked_options(kind: type[OptionsT], specs: Sequence[OptionSpec], values: Mapping[str, Value]) -> OptionsT:
    """The default options, changed by values that nobody has checked yet."""
    by_key = {spec.key: spec for spec in specs}
    for key, value in values.items():
        if key not in by_key:
            known = t("The options are: {options}.", options=", ".join(by_key)) if by_key else t("It has no options.")
            raise Refusal("bad_option", known)
        if not by_key[key].allows(value):
            raise Refusal("bad_option", by_key[key].demand())
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        key = str(error).rpartition("`$.")[2].rstrip("`")
        if key not in by_key:  # The options' own check of how they go together.
            said = str(error.__cause__ or error)
            raise Refusal("bad_option", said if said.endswith(".") else f"{said}.") from None
        spec, value = by_key[key], values[key]
        if spec.limits and isinstance(value, float):
            demand = t("{option} must be a whole number, not {value}.", option=spec.label, value=value)
            raise Refusal("bad_option", demand) from None
        raise Refusal("bad_option", spec.demand()) from None
