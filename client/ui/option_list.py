"""A game's options as a column of steppers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from lanarcade.engine.options import OptionSpec, Value
from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import t

from .app import App
from .buttons import Stepper
from .dialogs import Action, Menu, TextDialog
from .field import Draft
from .widget import Widget

Change = Callable[[str, Value], object]

PACK_TIP = t("Drop a question file on this window to add a pack.")


def option_column(
    app: App,
    first: Rect,
    specs: Sequence[OptionSpec],
    values: Mapping[str, Value],
    change: Change,
    enabled: bool = True,
) -> list[Widget]:
    return [
        Stepper(
            first.move(0, index * (first.h + 3)),
            spec.label,
            spec.reading(values[spec.key]),
            partial(_step, spec, values[spec.key], change),
            partial(_drop_down, app, spec, values[spec.key], change),
            enabled=enabled,
        )
        for index, spec in enumerate(specs)
        if spec.key in values
    ]


def _step(spec: OptionSpec, value: Value, change: Change, step: int) -> None:
    stops = [stop for stop, _ in spec.stops]
    if value not in stops:
        stops = sorted([*stops, value], key=float) if spec.limits else [value, *stops]
    change(spec.key, stops[(stops.index(value) + step) % len(stops)])


def _drop_down(app: App, spec: OptionSpec, value: Value, change: Change, anchor: Rect) -> None:
    choices = [
        Action(reading, partial(change, spec.key, stop), "gold" if stop == value else "dusk")
        for stop, reading in spec.stops
    ]
    if spec.limits and spec.limits[1] - spec.limits[0] >= len(spec.stops):
        draft = Draft(str(value).removesuffix(".0"), 8)
        prompt = TextDialog(app, spec.label.upper(), spec.demand(), draft, partial(_typed, spec, change))
        choices.append(Action(t("Other…"), partial(app.push, prompt)))
    app.push(Menu(app, anchor, choices))


def _typed(spec: OptionSpec, change: Change, typed: str) -> None:
    whole = all(limit % 1 == 0 for limit in spec.limits or ())
    try:
        value = int(typed) if whole else float(typed)
    except ValueError:
        value = None
    if value is None or not spec.allows(value):
        words = t("That is not a whole number in that range.") if whole else t("That is not a number in that range.")
        raise Refusal("bad_option", words)
    change(spec.key, value)
