"""The options, events and view of Heist, which is played by replies alone."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from ...engine.model import GameEvent, View
from ...engine.options import Options, choice, number
from ...engine.prompt import Prompt
from ...engine.show import Award
from ...engine.words import t, tn
from ..cards.model import SHARE, STEAL, TRAP, Card

MOST_SEATS = 16
POTS = (4, 4, 6, 6, 8, 12)
TRAPS = 2
HONOUR_COINS = 3  # With the honour twist. It makes the truth pay for a small pot, and not for a large one.
MOST_SPOTLIT = 3
# Translators: What a player claims, in a small speech bubble. Keep it short.
CLAIMS = (t("I'll share"), t("I'm stealing"), t("I've set a trap"))  # In the order of the cards.
BUTLER = -1  # In place of a seat: the house's bot, which partners whoever is left over.

Beat = Literal["talk", "choose", "peace", "suspense", "betrayal"]
Hat = Literal["", "LIAR", "PARANOID"]
SHOW_SECONDS: dict[Beat, float] = {"peace": 4, "suspense": 2, "betrayal": 3.5}
_LIAR = Award(t("Biggest Liar"), tn("{count} broken promise", "{count} broken promises", 1), "hat.liar")
_ROBBED = Award(t("Most Robbed"), tn("{count} mugging", "{count} muggings", 1), "emote.cry")
_CATCHER = Award(t("Thief Catcher"), tn("{count} sprung trap", "{count} sprung traps", 1), "trap.medium")
# Translators: How many times the player chose to share.
_GOLDEN = Award(t("Heart of Gold"), tn("{count} share", "{count} shares", 1), "share.medium")


class HeistOptions(Options, frozen=True):
    seats: Annotated[int, number(t("Seats"), 2, MOST_SEATS, (2, 4, 6, 8, 10, 12, MOST_SEATS))] = 8
    talk_time: Annotated[float, number(t("Time to talk"), 0.01, 3600, (5, 10, 20, 30, 60), " s")] = 20
    move_time: Annotated[float, number(t("Time to choose"), 0.01, 3600, (5, 8, 15, 30, 60), " s")] = 8
    rounds: Annotated[int, number(t("Rounds"), 3, len(POTS), range(3, len(POTS) + 1))] = len(POTS)
    twist: Annotated[
        str, choice(t("Twist"), {"": t("None"), "double": t("Double pots"), "masks": t("Masks"), "honour": t("Honour")})
    ] = ""


class BeatBegan(GameEvent, frozen=True, tag="heist_beat"):
    beat: Beat


class Replied(GameEvent, frozen=True, tag="heist_replied"):
    """A claim was made, or a card was laid face down."""

    minor: ClassVar[bool] = True
    seat: int


class Side(Struct, frozen=True, omit_defaults=True):
    """One half of a pair, in this round."""

    seat: int
    claim: Card | None = None
    laid: bool = False
    card: Card | None = None  # This and the rest come once the pair's cards are turned.
    won: int = 0
    mood: str = ""
    honoured: bool = False  # `won` includes the coins for a true claim.
    masked: bool = False  # Nobody may know who this is yet, so `seat` is the Butler's.


class Pair(Struct, frozen=True, omit_defaults=True):
    sides: tuple[Side, Side]
    story: str = ""  # What happened, once the cards are turned.
    doubled: bool = False


class Record(Struct, frozen=True, omit_defaults=True):
    """What the room has seen of one player."""

    cards: tuple[Card, ...] = ()
    hat: Hat = ""
    lies: int = 0
    robbed: int = 0
    caught: int = 0  # Thieves, in their traps.

    @property
    def traps_left(self) -> int:
        return TRAPS - self.cards.count(TRAP)


class HeistView(View, frozen=True, tag="heist_view"):
    round: int
    pots: tuple[int, ...]
    beat: Beat
    headline: str
    pairs: tuple[Pair, ...]
    spotlit: int | None  # The pair whose cards are being turned by themselves.
    records: tuple[Record, ...]  # By seat.
    # The rest is for the viewer alone.
    card: Card | None = None
    traps: int = 0
    asked: Prompt | None = None
    twist: str = ""  # This is for everyone.

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked

    def drama(self) -> float:
        return 0.9 if self.spotlit is not None else View.drama(self)

    def feats(self) -> Mapping[Award, Sequence[int]]:
        return {
            _LIAR: [one.lies for one in self.records],
            _ROBBED: [one.robbed for one in self.records],
            _CATCHER: [one.caught for one in self.records],
            _GOLDEN: [0 if STEAL in one.cards else one.cards.count(SHARE) for one in self.records],
        }

    def pot_of(self, seat: int) -> int:
        """What that seat plays for in this round."""
        doubled = any(pair.doubled and seat in (side.seat for side in pair.sides) for pair in self.pairs)
        return self.pots[self.round - 1] * (1 + doubled)

    def sides_of(self, seat: int | None) -> tuple[Side, Side] | None:
        """That seat's and its partner's, if it plays this round."""
        for first, second in (pair.sides for pair in self.pairs):
            if seat in (first.seat, second.seat):
                return (first, second) if seat == first.seat else (second, first)
        return None
