"""Any prompt, as things to press, slide or type in."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.prompt import LONGEST_REPLY, Prompt, ReplyValue
from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import joined, t

from ..gfx import look, text
from .app import App
from .buttons import Button, Tile
from .field import Draft, Field
from .slider import Slider
from .widget import Touch, Widget, digit

FIELD = "reply"
PAGE = 12  # Choices.
_COLOURS = ("green", "red", "blue", "orange", "purple", "teal")


class PromptPanel:
    def __init__(self, app: App, reply: Callable[[Prompt, ReplyValue], object]) -> None:
        self._app, self._reply = app, reply
        self.drafts: dict[int, Draft] = {}
        self._pages: dict[int, int] = {}  # By a prompt's id, how often its choices have been turned.

    def widgets(self, prompt: Prompt | None, area: Rect) -> list[Widget]:
        if prompt is None:
            return []
        controls = _split(prompt, area)[1]
        if prompt.kind == "choice":
            return self._choices(prompt, controls)
        submit, number = partial(self._submit, prompt), prompt.kind == "number"
        field, slider, send = look.grid(controls, 1, 3, 6)
        widgets: list[Widget] = [Button(send.inflate(-send.w // 2, 0), t("LOCK IT IN"), submit, "green", scale=2)]
        if number:
            low, high = prompt.low or 0, prompt.high or 0
            value = self._number(prompt)
            widgets.insert(0, Slider(slider, "slider", low, high, value, partial(self._slide, prompt)))
        elif prompt.optional or prompt.swaps:
            quiet, loud = look.grid(send, 2, 1)
            widgets = [
                Button(
                    quiet, t("SWAP QUESTION") if prompt.swaps else t("SAY NOTHING"), partial(self._reply, prompt, "")
                ),
                Button(loud, t("SEND"), submit, "green"),
            ]
        box = field.inflate(-field.w // 2, 0) if number else field.move(0, field.h // 2)
        hint = t("{low} to {high}", low=prompt.low, high=prompt.high) if number else t("Type your answer")
        return [Field(box, hint, self._draft(prompt), submit, 2, key=FIELD), *widgets]

    def focus_wanted(self, prompt: Prompt | None) -> str | None:
        return FIELD if prompt and prompt.kind != "choice" else None

    def draw(self, canvas: Surface, prompt: Prompt, area: Rect) -> None:
        text.paragraph(canvas, prompt.text, _split(prompt, area)[0], scale=2, align="center", middle=True)

    def _choices(self, prompt: Prompt, area: Rect) -> list[Widget]:
        count, places = len(prompt.choices), range(len(prompt.choices))
        first = 4 if all(len(words) == 1 for words in prompt.choices) else 0  # A and B must not look like good and bad.
        columns = 1 if count == 1 else 2 if count < 9 else 3
        slots = look.grid(area, columns, -(-min(count, PAGE + 1) // columns))
        turners: list[Widget] = []
        if count > PAGE:
            pages = -(-count // PAGE)
            page = self._pages.get(prompt.id, 0) % pages
            places = places[page * PAGE :][:PAGE]
            for slot, to in ((slots[PAGE], (page - 1) % pages), (slots[-1], (page + 1) % pages)):
                words = t("PAGE {number}", number=to + 1)
                label = joined(" ", [words, "▶"] if turners else ["◀", words])
                turn = partial(self._pages.__setitem__, prompt.id, to)
                turners.append(Button(slot, label, turn, key="later choices" if turners else "earlier choices"))
        tiles = (
            Tile(
                slot,
                prompt.choices[place],
                partial(self._reply, prompt, place),
                _COLOURS[(first + place) % len(_COLOURS)],
                paint=partial(_paint_choice, prompt.choices[place]),
                key=f"choice {place}",
                enabled=place not in prompt.barred,
                hotkeys=digit(place + 1) if place < 9 else (),
            )
            for slot, place in zip(slots, places, strict=False)
        )
        return [*tiles, *turners]

    def _draft(self, prompt: Prompt) -> Draft:
        if prompt.id not in self.drafts:
            self.drafts = {prompt.id: Draft(longest=2 * LONGEST_REPLY if prompt.kind == "text" else 18)}
        return self.drafts[prompt.id]

    def _number(self, prompt: Prompt) -> float | None:
        with suppress(ValueError):
            return float(self._draft(prompt).value)
        return None

    def _slide(self, prompt: Prompt, value: float) -> None:
        self.drafts = {prompt.id: Draft(str(round(value, 2) if prompt.decimals else round(value)), 18)}

    def _submit(self, prompt: Prompt) -> None:
        try:
            value = prompt.checked(self._draft(prompt).value if prompt.kind == "text" else self._number(prompt))
            if value != "" or not prompt.swaps:
                self._reply(prompt, value)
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
