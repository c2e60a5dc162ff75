"""What every widget can be asked. Widgets hold no state: a screen makes them afresh from its own."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, NamedTuple

import pygame

from ..gfx.display import Point


class Touch(NamedTuple):
    hovered: bool
    focused: bool
    held: bool


@dataclass
class Widget:
    rect: pygame.Rect
    label: str
    _: KW_ONLY
    key: str = ""  # Tells it apart, where the label changes or repeats.
    enabled: bool = True
    default: bool = False  # Enter means this one while nothing has the focus.
    toggles: bool = False  # A second press would undo the first, so a double click counts once.
    hotkeys: tuple[int, ...] = ()

    takes_text: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return self.key or self.label

    def press(self, position: Point | None) -> None:
        """A click, or with no position, Enter or Space."""

    def drag(self, position: Point) -> None:
        """The mouse has moved while it is held."""

    def handle(self, event: pygame.Event) -> bool:
        """Other input while it has the focus."""
        return False

    def draw(self, canvas: pygame.Surface, touch: Touch) -> None:
        raise NotImplementedError


def digit(number: int) -> tuple[int, ...]:
    """The hotkeys for a number from 1 to 9, in the top row and on the keypad."""
    return pygame.K_0 + number, pygame.K_KP1 + number - 1
