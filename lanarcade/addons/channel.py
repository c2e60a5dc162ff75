"""What an outside game's process is asked, and what it answers."""

from typing import Annotated

from msgspec import Meta, Struct

from ..engine.options import Value
from ..engine.phased import Answers, Phase

MOST_SEATS = 1000

_Seats = Annotated[int, Meta(ge=2, le=MOST_SEATS)]
_Words = Annotated[str, Meta(min_length=1, max_length=40)]


class Load(Struct, tag=True):
    """Is answered with a Description of each game."""

    origin: str  # A file's path, or an entry point's value.
    source: bytes | None = None  # Of a file. It is read once, so a worker that is started again runs the same code.


class Description(Struct):
    name: Annotated[str, Meta(pattern="^[a-z][a-z0-9-]{0,39}$")]
    title: _Words
    card: tuple[Annotated[str, Meta(max_length=200)], ...]
    unit: _Words
    seats: tuple[_Seats, _Seats, _Seats]
    options: dict[Annotated[str, Meta(pattern="^[a-z][a-z0-9_]{0,39}$")], tuple[_Words, int, int, int]]


class Begin(Struct, tag=True):
    match: int
    game: str
    settings: dict[str, Value]
    names: list[str]
    seed: int
    ended: list[int]  # Matches that can be forgotten.


class Advance(Struct, tag=True):
    match: int
    answers: Answers
    players: list[int]


class Progress(Struct):
    phase: Phase | None  # None once the match is over.
    scores: list[Annotated[int, Meta(ge=-(2**53), le=2**53)]]
