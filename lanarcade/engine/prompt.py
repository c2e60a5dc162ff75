"""What a seat is asked. Every client can draw any prompt, so a game needs no drawing code of its own."""

from random import Random
from typing import Literal

from msgspec import Struct

from .drawing import checked_drawing, scribble
from .refusal import Refusal
from .text import checked_text
from .words import t

LONGEST_REPLY = 200
ReplyValue = int | float | str


class Prompt(Struct, frozen=True, omit_defaults=True):
    id: int  # A reply names it, and so can never answer a later prompt.
    kind: Literal["choice", "number", "text", "drawing"]
    text: str
    choices: tuple[str, ...] = ()
    low: int | float | None = None
    high: int | float | None = None
    decimals: bool = False  # Whether a number may have them.
    optional: bool = False  # Whether a text may be empty.
    inks: str = ""  # Those that a drawing may use.
    strokes: int = 0  # The most that a drawing may have, of these and of points.
    points: int = 0
    drawn: str = ""  # As much of the drawing as the server has been sent.
    barred: tuple[int, ...] = ()  # The places of the choices that this seat may not pick.
    longest: int = LONGEST_REPLY  # Of a text.
    swaps: tuple[str, ...] = ()  # Other questions. An empty text asks for the first of them in place of this one.
    suggested: ReplyValue | None = None  # For a bot's seat, what its game would have it answer.

    @property
    def open_choices(self) -> list[int]:
        return [place for place in range(len(self.choices)) if place not in self.barred]

    def checked(self, value: object) -> ReplyValue:
        """The value as the rules get it. Raises Refusal."""
        if self.kind == "drawing":
            if not (drawing := self.checked_sketch(value)):
                raise Refusal("empty", t("Draw something first."))
            return drawing
        if self.kind == "text":
            if not isinstance(value, str):
                raise Refusal("wrong_kind", t("Answer with some text."))
            may_be_empty = self.optional or self.swaps
            demand = t("An answer must have 1 to {most} characters.", most=self.longest)
            return "" if may_be_empty and not value.strip() else checked_text(value, demand, self.longest)
        low, high = self._limits()
        if self.kind != "number":
            demand = t("Answer with the choice's place: a whole number from {low} to {high}.", low=low, high=high)
        elif self.decimals:
            demand = t("Answer with a number from {low} to {high}.", low=low, high=high)
        else:
            demand = t("Answer with a whole number from {low} to {high}.", low=low, high=high)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise Refusal("wrong_kind", demand)
        if not low <= value <= high:
            raise Refusal("out_of_range", demand)
        if value % 1 and not self.decimals:
            raise Refusal("wrong_kind", demand)
        if value in self.barred:
            raise Refusal("barred", t("You cannot pick that one."))
        return value if self.decimals else int(value)

    def checked_sketch(self, value: object) -> str:
        """A drawing that is under way, and may be empty. Raises Refusal."""
        return checked_drawing(value, self.strokes, self.points, self.inks)

    def guess(self, rng: Random) -> ReplyValue:
        """Any answer that would be accepted."""
        if self.suggested is not None and self.suggested not in self.barred:
            return self.suggested
        if self.barred:
            return rng.choice(self.open_choices)
        if self.kind == "drawing":
            return scribble(rng, rng.choice(self.inks))
        if self.kind == "text":
            return rng.choice(("Beep", "Boop", "Does not compute"))[: self.longest]
        low, high = self._limits()
        return (
            min(max(round(rng.uniform(low, high), 2), low), high) if self.decimals else rng.randint(int(low), int(high))
        )

    def _limits(self) -> tuple[float, float]:
        return (0, len(self.choices) - 1) if self.kind == "choice" else (self.low or 0, self.high or 0)
