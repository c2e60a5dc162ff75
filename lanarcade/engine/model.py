"""What passes between a match and its players. Each class's `tag` is its `type` on the wire and in replays."""

from typing import Any, ClassVar, Literal, Self

from msgspec import Struct

from .prompt import Prompt

Departure = Literal["left", "timeout", "done"]  # Only one whose turn is done leaves without forfeit.


class Move(Struct, frozen=True, tag_field="type"):
    # A prompted move answers a round or question, so the game itself limits how many can be accepted.
    prompted: ClassVar[bool] = False


class Reply(Move, frozen=True, tag="reply"):
    """Answers any prompt. A value of the wrong kind is for the prompt to refuse, in its own words."""

    prompted: ClassVar[bool] = True
    prompt: int
    value: Any


class GameEvent(Struct, frozen=True, tag_field="type"):
    # A light event is too frequent to send a view with. Clients apply it with `View.after`.
    light: ClassVar[bool] = False


class Left(GameEvent, frozen=True, tag="left"):
    seat: int
    reason: Departure


class View(Struct, frozen=True, tag_field="type"):
    scores: tuple[int, ...]
    gone: tuple[int, ...]

    def prompt(self, seat: int) -> Prompt | None:
        """What the seat whose view this is must answer now."""
        return None

    def awaits(self, seat: int | None) -> bool:
        """Whether that seat has a move to make."""
        return seat is not None and self.prompt(seat) is not None

    def after(self, event: GameEvent) -> Self:
        """This view with a light event applied."""
        return self
