"""The content that a server has for its games: packs of questions."""

from collections.abc import Mapping, Sequence

from msgspec import Struct


class Question(Struct, frozen=True):
    text: str
    choices: tuple[str, ...]  # Two to six.
    correct: tuple[int, ...]  # Counted from 0. Any one of them is right.
    points: int = 10


Library = Mapping[str, Sequence[Question]]  # By the name of the pack, as players read it.
