"""Any prompt, as things to press, slide or type in."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.prompt import LONGEST_REPLY, Prompt, ReplyValue
from lanarcade.engine.refusal import Refusal

from ..gfx import look, text
from .app import App
from .buttons import Button, Tile
from .field import Draft, Field
from .slider import Slider
from .widget import Touch, Widget, digit

FIELD = "reply"
_COLOURS = ("green", "red", "blue", "orange", "purple", "teal")


class PromptPanel:
    def __init__(self, app: App, reply: Callable[[Prompt, ReplyValue], object]) -> None:
        self._app, self._reply = app, reply
        self._drafts: dict[int, Draft] = {}

    def widgets(self, prompt: Prompt | None, area: Rect) -> list[Widget]:
        if prompt is None:
            return []
        controls = _split(prompt, area)[1]
        if prompt.kind == "choice":
            count = len(prompt.choices)
            first = (
                4 if all(len(words) == 1 for words in prompt.choices) else 0
            )  # A and B must not look like good and bad.
            columns = 1 if count == 1 else 2 if count < 9 else 3
            return [
                Tile(
                    slot,
                    words,
                    partial(self._reply, prompt, index),
                    _COLOURS[(first + index) % len(_COLOURS)],
                    paint=partial(_paint_choice, words),
                    key=f"choice {index}",
                    hotkeys=digit(index + 1) if index < 9 else (),
                )
                for index, (slot, words) in enumerate(
                    zip(look.grid(controls, columns, -(-count // columns)), prompt.choices, strict=False)
                )
            ]
        submit, number = partial(self._submit, prompt), prompt.kind == "number"
        field, slider, send = look.grid(controls, 1, 3, 6)
        widgets: list[Widget] = [Button(send.inflate(-send.w // 2, 0), "LOCK IT IN", submit, "green", scale=2)]
        if number:
            low, high = prompt.low or 0, prompt.high or 0
            value = self._number(prompt)
            widgets.insert(0, Slider(slider, "slider", low, high, value, partial(self._slide, prompt)))
        elif prompt.optional:
            quiet, loud = look.grid(send, 2, 1)
            widgets = [
                Button(quiet, "SAY NOTHING", partial(self._reply, prompt, "")),
                Button(loud, "SEND", submit, "green"),
            ]
        box = field.inflate(-field.w // 2, 0) if number else field.move(0, field.h // 2)
        hint = f"{prompt.low} to {prompt.high}" if number else "Type your answer"
        return [Field(box, hint, self._draft(prompt), submit, 2, key=FIELD), *widgets]

    def focus_wanted(self, prompt: Prompt | None) -> str | None:
        return FIELD if prompt and prompt.kind != "choice" else None

    def draw(self, canvas: Surface, prompt: Prompt, area: Rect) -> None:
        text.paragraph(canvas, prompt.text, _split(prompt, area)[0], scale=2, align="center", middle=True)

    def _draft(self, prompt: Prompt) -> Draft:
        if prompt.id not in self._drafts:
            self._drafts = {prompt.id: Draft(longest=LONGEST_REPLY if prompt.kind == "text" else 18)}
        return self._drafts[prompt.id]

    def _number(self, prompt: Prompt) -> float | None:
        with suppress(ValueError):
            return float(self._draft(prompt).value)
        return None

    def _slide(self, prompt: Prompt, value: float) -> None:
        self._drafts = {prompt.id: Draft(str(round(value, 2) if prompt.decimals else round(value)), 18)}

    def _submit(self, prompt: Prompt) -> None:
        try:
            self._reply(
                prompt, prompt.checked(self._draft(prompt).value if prompt.kind == "text" else self._number(prompt))
            )
        except Refusal as refusal:
            self._app.play("error")
            self._app.toast(refusal.reason, "red")


def _split(prompt: Prompt, area: Rect) -> tuple[Rect, Rect]:
    """Into the question, and the controls below it."""
    height = area.h * 3 // 4 if len(prompt.choices) > 6 else min(area.h * 2 // 3, 126)
    return Rect(area.x, area.y, area.w, area.h - height - 4), Rect(area.x, area.bottom - height, area.w, height)


def _paint_choice(words: str, canvas: Surface, face: Rect, touch: Touch) -> None:
    room = face.inflate(-8, -2)
    text.paragraph(canvas, words, room, scale=2, align="center", middle=True, bold=True, shadow="ink")
