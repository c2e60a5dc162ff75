"""Where a question, its picture and its choices go in the window."""

from typing import NamedTuple

from pygame import Rect

from ..window_kit import look, text
from .model import Asked
from .words import height_of

TRIM = 68  # Of a choice's width: its letter, its tally and its bevel.
TYPING_HEIGHT, SENDING_HEIGHT = 40, 26


class Layout(NamedTuple):
    question: Rect
    choices: Rect
    gap: int
    status: Rect

    @property
    def words(self) -> Rect:
        return Rect(self.question.x + 8, self.question.y + 4, self.question.w - 16, self.question.h - 18)

    @property
    def timer(self) -> Rect:
        return Rect(self.question.x + 10, self.question.bottom - 12, self.question.w - 42, 7)

    def slots(self, count: int) -> list[Rect]:
        return look.grid(self.choices, 2, -(-count // 2), self.gap)[:count] if count else []


USUAL = Layout(Rect(20, 30, 600, 90), Rect(20, 122, 600, 102), 2, Rect(20, 224, 600, 22))


def layout_for(question: Asked, explanation: str, in_class: bool, desks: bool, seated: bool) -> Layout:
    """Anything but a short question at a table takes the room of the contestants' faces."""
    broken = "\n" in text.said(question.text)
    rows, room = -(-len(question.choices) // 2), USUAL.slots(len(question.choices) or 2)[0].inflate(-TRIM, -6)
    fits = (
        height_of(question.text, USUAL.words.w, 1) <= USUAL.words.h
        and height_of(explanation, USUAL.words.w, 2) <= USUAL.words.h
        and all(height_of(one, room.w, 1) <= room.h for one in question.choices)
    )
    plain = question.kind in ("choice", "poll") and not (question.picture or in_class or broken)
    if question.rule == "nearest" or (fits and plain):
        return USUAL
    bottom = 296 if desks else 322
    tallest = max((height_of(one, 315 - TRIM, 1) for one in question.choices), default=0)
    least = 30 if question.picture or broken else 42
    height = min(rows * max(tallest + 8, least), 168) or TYPING_HEIGHT
    sending = SENDING_HEIGHT * (question.kind == "several" and seated)
    choices = Rect(4, bottom - height - sending, 632, height)
    status = Rect(20, 297, 600, 22) if desks else Rect(8, 326, 460 if not seated else 624, 2 * text.LINE + 4)
    return Layout(Rect(4, 32, 632, choices.y - 35), choices, 2, status)
