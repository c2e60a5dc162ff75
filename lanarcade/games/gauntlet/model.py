"""The options and view of the Gauntlet, which is played by replies alone."""

from typing import Literal

from msgspec import Struct

from ...engine.model import View
from ...engine.options import Options
from ...engine.prompt import Prompt
from ...engine.verdict import Takings
from ...engine.words import t
from ..steal_share.scoring import Choice, Payoffs

Beat = Literal["meeting", "choosing", "scored", "ended", "naming", "unmasked"]
_HEADLINES = (t("NO STARS YET"), t("ONE STAR!"), t("TWO STARS!"), t("THREE STARS!"))


class GauntletOptions(Options, frozen=True):
    """There are none. Someone who plays alone needs no clock."""


class Suspect(Struct, frozen=True):
    name: str
    title: str
    about: str


class Bout(Struct, frozen=True):
    """The rounds against one mask."""

    mine: tuple[Choice, ...] = ()
    theirs: tuple[Choice, ...] = ()
    coins: int = 0
    # These come once the mask is off. The first two are places in the list of suspects.
    suspect: int | None = None
    guess: int | None = None
    most_coins: int = 0

    @property
    def named(self) -> bool:
        return self.suspect is not None and self.guess == self.suspect


class Rating(Struct, frozen=True):
    """A finished run, against the best that was possible in it."""

    possible: int
    percent: int
    stars: int


class GauntletView(View, frozen=True, tag="gauntlet_view"):
    beat: Beat
    caption: str
    day: str  # Of a daily run. Any other has none.
    masks: int
    bonus: int
    payoffs: Payoffs
    suspects: tuple[Suspect, ...]
    bouts: tuple[Bout, ...]  # Up to the one in hand.
    rating: Rating | None = None
    asked: Prompt | None = None

    def prompt(self, seat: int) -> Prompt | None:
        return self.asked

    def takings(self) -> Takings:
        if (rating := self.rating) is None:
            return Takings(t("RUN ENDED"), t("It was not finished, so it earns no stars."), False)
        text = t(
            "{coins} of a possible {most}, which is {number}%.",
            coins=self.scores[0],
            most=rating.possible,
            number=rating.percent,
        )
        return Takings(_HEADLINES[rating.stars], text, rating.stars > 0)
