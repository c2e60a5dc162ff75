"""What a kit game says of itself, what it is told at each step, and what it answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..engine.dealing import Card
from ..engine.options import Value
from ..engine.phased import Answers, Phase
from ..engine.prompt import ReplyValue

MOST_SEATS, MOST_CARDS = 1000, 200

_Seats = Annotated[int, Meta(ge=2, le=MOST_SEATS)]
_Words = Annotated[str, Meta(min_length=1, max_length=40)]


class Description(Struct):
    name: Annotated[str, Meta(pattern="^[a-z][a-z0-9-]{0,39}$")]
    title: _Words
    card: tuple[Annotated[str, Meta(max_length=200)], ...]
    unit: _Words
    seats: tuple[_Seats, _Seats, _Seats]
    options: dict[Annotated[str, Meta(pattern="^[a-z][a-z0-9_]{0,39}$")], tuple[_Words, int, int, int]]
    people_only: bool
    outlasts_leavers: bool
    dealt_from: tuple[Literal["words", "prompts"], Annotated[int, Meta(ge=1, le=MOST_CARDS)]] | None


class Begin(Struct, tag=True):
    game: str
    settings: dict[str, Value]
    names: list[str]
    seed: int
    bots: list[int]
    cards: tuple[Card, ...]
    languages: tuple[str, ...] = ("en",)


class Advance(Struct, tag=True):
    answers: Answers
    players: list[int]
    questions: dict[int, str]  # For each seat that could swap, the one that it ended on.
    wiped: list[str]


class Check(Struct, tag=True):
    """Is answered with the reason for refusing, or with no words. It changes nothing."""

    seat: int
    answer: ReplyValue


class Progress(Struct):
    phase: Phase | None  # None once the match is over.
    scores: list[Annotated[int, Meta(ge=-(2**53), le=2**53)]]
    dealt: int = 0  # How many of its cards it has taken.
    feats: dict[str, list[int]] = {}
