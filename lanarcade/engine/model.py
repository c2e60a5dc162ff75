"""What passes between a match and its players. Each class's `tag` is its `type` on the wire and in replays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .drawing import Drawing
from .prompt import Prompt
from .refusal import Refusal
from .show import Award
from .verdict import Takings
from .words import t

Departure = Literal["left", "timeout", "done"]  # Only one whose turn is done leaves without forfeit.
SentT = TypeVar("SentT", bound="View | GameEvent")


SeatMap = Mapping[int, int]  # Some seats of a crowd, in order, each with the number that one client knows it by.


def renumbered(seats: Iterable[int], shown: SeatMap) -> tuple[int, ...]:
    return tuple(shown[seat] for seat in shown.keys() & seats)


class Move(Struct, frozen=True, tag_field="type"):
    # A prompted move answers a round or question, so the game itself limits how many can be accepted.
    prompted: ClassVar[bool] = False


class Reply(Move, frozen=True, tag="reply"):
    """Answers any prompt. A value of the wrong kind is for the prompt to refuse, in its own words."""

    prompted: ClassVar[bool] = True
    prompt: int
    value: Any


class Sketch(Move, frozen=True, tag="sketch"):
    """Changes a drawing that is under way: its first `keep` characters stay, and `more` follows them."""

    prompt: int
    keep: int
    more: str

    def made_on(self, prompt: Prompt | None) -> str:
        """The drawing as it then stands. Raises Refusal."""
        if prompt is None or prompt.id != self.prompt or prompt.kind != "drawing":
            raise Refusal("stale", t("That is not being asked any more."))
        if not 0 <= self.keep <= len(prompt.drawn):
            raise Refusal("out_of_step", "Part of that drawing never arrived. Send the whole of it.")
        return prompt.checked_sketch(prompt.drawn[: self.keep] + self.more)


class GameEvent(Struct, frozen=True, tag_field="type"):
    # A light event is too frequent to send a view with. Clients apply it with `View.after`.
    light: ClassVar[bool] = False
    # A minor event changes nobody else's move, so it can wait to share an update with others.
    minor: ClassVar[bool] = False

    def narrowed(self, shown: SeatMap) -> Self | None:
        """For a client that sees only some seats of a crowd. None if it is about someone else."""
        seat = getattr(self, "seat", None)
        return self if seat is None else replace(self, seat=shown[seat]) if seat in shown else None


class Left(GameEvent, frozen=True, tag="left"):
    seat: int
    reason: Departure
    lost: bool = False  # Their link failed, which is no forfeit.


class Returned(GameEvent, frozen=True, tag="returned"):
    """Someone who had left is back in the same seat."""

    seat: int


class TakenDown(GameEvent, frozen=True, tag="taken_down"):
    """The host has taken something off every screen."""


class Tally(Struct, frozen=True, omit_defaults=True):
    """Counts over a whole match, of which a lean client may see only a few seats."""

    players: int
    answered: int = 0
    expected: int = 0  # Those who have answered, and those who are being waited for.
    votes: tuple[int, ...] = ()  # By choice, once the answer is out.
    places: tuple[int, ...] = ()  # By seat shown, in a crowd.


class View(Struct, frozen=True, tag_field="type"):
    scores: tuple[int, ...]
    gone: tuple[int, ...]

    def prompt(self, seat: int) -> Prompt | None:
        """What the seat whose view this is must answer now."""
        return None

    def awaits(self, seat: int | None) -> bool:
        """Whether that seat has a move to make."""
        return seat is not None and self.prompt(seat) is not None

    def drama(self) -> float:
        """From 0 to 1, how much a spectator would want to see this table now. By default, how close it is."""
        first, second = [*sorted(self.scores, reverse=True), 0, 0][:2]
        return 0.5 / (1 + first - second)

    def tv(self) -> tuple[Literal["", "waiting", "showing"], int]:
        """Whether a reveal is waiting for the TV or is on it, and that reveal's number, from 1."""
        return "", 0

    def feats(self) -> Mapping[Award, Sequence[int]]:
        """From a spectator's last view: by seat, what counts towards each of a party's awards."""
        return {}

    def keepsakes(self) -> tuple[Drawing, ...]:
        """From a spectator's last view: the match's finished drawings, less any that were wiped."""
        return ()

    def without_keepsake(self, key: str, sent: SentT) -> SentT | None:
        """From a spectator's last view: any view or event of the match, with no trace of one of its keepsakes."""
        return sent

    def answers(self) -> Mapping[str, Sequence[str]]:
        """From a spectator's last view: each written answer that was shown, with the keys of the ways it was typed."""
        return {}

    def takings(self) -> Takings | None:
        """From the last view of a game for one player: how they did."""
        return None

    def narrowed(self, shown: SeatMap) -> Self:
        return replace(self, scores=tuple(self.scores[seat] for seat in shown), gone=renumbered(self.gone, shown))

    def brief(self, events: Sequence[GameEvent]) -> Self:
        """Without the history that a lean client had before these events. `continued` puts it back."""
        return self

    def continued(self, earlier: Self) -> Self:
        return self

    def after(self, event: GameEvent) -> Self:
        """This view with a light event applied."""
        return self
