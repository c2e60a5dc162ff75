"""A game's options as a column of steppers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from lanarcade.games.options import Dial, Value
from lanarcade.games.rules import Refusal

from ..app import App
from ..widgets.buttons import Stepper
from ..widgets.field import Draft
from ..widgets.widget import Widget
from .dialogs import Choice, Menu, Prompt

Change = Callable[[str, Value], object]

PACK_TIP = "Drop a question file on this window to add a pack."


def dial_column(
    app: App, first: Rect, dials: Sequence[Dial], values: Mapping[str, Value], change: Change, enabled: bool = True
) -> list[Widget]:
    return [
        Stepper(
            first.move(0, index * (first.h + 3)),
            dial.label,
            dial.reading(values[dial.key]),
            partial(_step, dial, values[dial.key], change),
            partial(_drop_down, app, dial, values[dial.key], change),
            enabled=enabled,
        )
        for index, dial in enumerate(dials)
        if dial.key in values
    ]


def _step(dial: Dial, value: Value, change: Change, step: int) -> None:
    stops = [stop for stop, _ in dial.stops]
    if value not in stops:
        stops = sorted([*stops, value], key=float) if dial.limits else [value, *stops]
    change(dial.key, stops[(stops.index(value) + step) % len(stops)])


def _drop_down(app: App, dial: Dial, value: Value, change: Change, anchor: Rect) -> None:
    choices = [
        Choice(reading, partial(change, dial.key, stop), "gold" if stop == value else "dusk")
        for stop, reading in dial.stops
    ]
    if dial.limits and dial.limits[1] - dial.limits[0] >= len(dial.stops):
        draft = Draft(str(value).removesuffix(".0"), 8)
        prompt = Prompt(app, dial.label.upper(), dial.demand(), draft, partial(_typed, dial, change))
        choices.append(Choice("Other…", partial(app.push, prompt)))
    app.push(Menu(app, anchor, choices))


def _typed(dial: Dial, change: Change, typed: str) -> None:
    whole = all(limit % 1 == 0 for limit in dial.limits or ())
    try:
        value = int(typed) if whole else float(typed)
    except ValueError:
        value = None
    if value is None or not dial.allows(value):
        raise Refusal("bad_option", f"That is not a {'whole number' if whole else 'number'} in that range.")
    change(dial.key, value)
