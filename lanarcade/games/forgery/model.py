"""The options, events and view of Forgery. Its moves are the sketches and replies that any prompt takes."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from ...engine.drawing import PATTERNED_INKS, Drawing
from ...engine.model import GameEvent, SentT, View
from ...engine.options import MoveTime, Options, number
from ...engine.prompt import Prompt
from ...engine.show import Award
from ...engine.wiping import key_of_drawing
from ...engine.words import t, tn

MOST_SEATS = len(PATTERNED_INKS)  # A seat's ink is the one in its place.
LAPS = 2
MASTER_FORGER = Award(t("Master Forger"), tn("{count} getaway", "{count} getaways", 1), "forgery.mask")
DETECTIVE = Award(t("Art Detective"), tn("{count} right vote", "{count} right votes", 1), "forgery.lens")
# Translators: An award for the honest player who was accused most often.
SUSPECT = Award(t("Usual Suspect"), tn("{count} false accusation", "{count} false accusations", 1), "forgery.palette")

Beat = Literal["briefing", "drawing", "voting", "waiting", "replay", "votes", "unmasked", "naming", "sold", "wiped"]
_T = TypeVar("_T")


class ForgeryOptions(Options, frozen=True):
    seats: Annotated[int, number(t("Seats"), 3, MOST_SEATS, range(3, MOST_SEATS + 1))] = MOST_SEATS
    rounds: Annotated[int, number(t("Pictures"), 1, 10, (1, 2, 3, 4, 5, 6, 8, 10))] = 3
    move_time: MoveTime = 15
    talk_time: Annotated[float, number(t("Time to vote"), 0.01, 3600, (15, 20, 30, 45, 60, 120), " s")] = 45


class BeatBegan(GameEvent, frozen=True, tag="forgery_beat"):
    beat: Beat


class Answered(GameEvent, frozen=True, tag="forgery_answered"):
    """The seat has seen its card, or has voted."""

    seat: int


class Sketched(GameEvent, frozen=True, tag="forgery_sketched"):
    """The wet stroke keeps its first `keep` characters, and `more` follows them."""

    light: ClassVar[bool] = True
    sheet: int
    keep: int
    more: str


class Record(Struct, frozen=True, array_like=True):
    """A seat's match so far."""

    escapes: int = 0
    right_votes: int = 0
    suspected: int = 0  # Votes against them as an honest artist.


class ForgeryView(View, frozen=True, tag="forgery_view"):
    beat: Beat
    headline: str
    detail: str
    round: int
    rounds: int
    sheet: int  # It counts the pictures that were begun, wiped ones included.
    category: str
    order: tuple[int, ...]  # The seats in this round, as they take their turns.
    artist: int | None  # Whose turn it is.
    up_next: int | None
    strokes: str  # Those that were handed in.
    wet: str  # The one that is being drawn.
    suspects: tuple[int, ...]  # A vote's choices are these, less the voter.
    answered: tuple[int, ...]
    records: tuple[Record, ...]
    turn_on_tv: tuple[Literal["", "waiting", "showing"], int]
    # Each of these is empty until its beat.
    votes: tuple[tuple[int, int], ...] = ()  # The voter, and whom they accuse.
    forger: int | None = None
    caught: bool = False
    words: tuple[str, ...] = ()  # What a caught Forger chooses from.
    named: str = ""
    word: str = ""
    earned: tuple[int, ...] = ()
    gallery: tuple[Drawing, ...] = ()  # Once the match is over.
    hung: tuple[int, ...] = ()  # The sheet of each of those.
    # These are for the viewer alone. Spaces make every card as long as the rest, and the Forger's has nothing else.
    card: str | None = None
    asked: Prompt | None = None

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked

    def after(self, event: GameEvent) -> Self:
        return replace(self, wet=self.wet[: event.keep] + event.more) if isinstance(event, Sketched) else self

    def tv(self) -> tuple[Literal["", "waiting", "showing"], int]:
        return self.turn_on_tv

    def drama(self) -> float:
        return 1.0 if self.turn_on_tv[0] == "showing" else 0.6 if self.beat == "voting" else 0.4

    def keepsakes(self) -> tuple[Drawing, ...]:
        return self.gallery

    def without_keepsake(self, key: str, sent: SentT) -> SentT | None:
        pictures = zip(self.hung, self.gallery, strict=True)
        return without_sheets(sent, [sheet for sheet, one in pictures if key_of_drawing(one.strokes) == key])

    def feats(self) -> Mapping[Award, Sequence[int]]:
        return {
            MASTER_FORGER: [one.escapes for one in self.records],
            DETECTIVE: [one.right_votes for one in self.records],
            SUSPECT: [one.suspected for one in self.records],
        }


def without_sheets(sent: _T, sheets: Collection[int]) -> _T | None:
    """None is for an event that must be left out."""
    if not isinstance(sent, ForgeryView):
        return None if isinstance(sent, Sketched) and sent.sheet in sheets else sent
    kept = {sheet: one for sheet, one in zip(sent.hung, sent.gallery, strict=True) if sheet not in sheets}
    view = replace(sent, gallery=tuple(kept.values()), hung=tuple(kept))
    return cast(_T, replace(view, strokes="", wet="") if view.sheet in sheets else view)
