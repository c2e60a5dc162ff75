"""What an outside game's process is asked."""

from msgspec import Struct

from ..kit.steps import Advance, Begin, Check, Description


class Load(Struct, tag=True):
    """Is answered with Loaded."""

    origin: str  # A file's path, or an entry point's value.
    source: bytes | None = None  # Of a file. It is read once, so a worker that is started again runs the same code.


class Loaded(Struct):
    games: list[Description]
    translated: bool  # Whether they have a catalogue.
    faults: list[str]  # Of the catalogues that cannot be used.


class ForMatch(Struct, tag=True):
    match: int
    step: Begin | Advance | Check
    ended: list[int]  # Matches that can be forgotten.
