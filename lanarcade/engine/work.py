"""Knowing a question, or a part of a lesson, when it is set again."""

import re
from collections.abc import Collection

from msgspec import Struct

from .marking import folded

_TOKEN = re.compile(r"\w+|[^\w\s.,?!'’\"¿¡。、？]|(?<=\d)[.,](?=\d)")


class Piece(Struct, frozen=True, array_like=True):
    checksum: int  # The same whichever choice is marked right.
    words: str = ""  # Those in which a typo may be corrected.
    rest: int = 0  # A checksum of the key and the picture.


def shared(first: Collection[Piece], second: Collection[Piece]) -> int:
    """How many are in both, as they were or with typos corrected."""
    same = {one.checksum for one in first} & {one.checksum for one in second}
    before, after = ([one for one in pieces if one.words and one.checksum not in same] for pieces in (first, second))
    pairs = [(one, other) for one in before for other in after if _is_corrected(one, other)]
    return len(same) + min(len({one for one, _ in pairs}), len({other for _, other in pairs}))


def _is_corrected(one: Piece, other: Piece) -> bool:
    if one.rest != other.rest:
        return False
    before, after = ([folded(token) for token in _TOKEN.findall(piece.words)] for piece in (one, other))
    if len(before) != len(after):  # A space may have been missed, but one between two numbers is no typo.
        return "".join(before) == "".join(after) and _numbers(before) == _numbers(after)
    return all(old == new or _is_slip(old, new) for old, new in zip(before, after, strict=True))


def _numbers(tokens: list[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(tokens))


def _is_slip(old: str, new: str) -> bool:
    """One letter more or fewer, two that changed places, or in a longer word a wrong one."""
    gone, come = old, new
    while gone and come and gone[0] == come[0]:
        gone, come = gone[1:], come[1:]
    while gone and come and gone[-1] == come[-1]:
        gone, come = gone[:-1], come[:-1]
    # In a script without capitals, such as Chinese, a single sign may be a whole word.
    if max(len(old), len(new)) < 3 or not all(letter.islower() for letter in gone + come):
        return False
    swapped, mistyped = len(gone) == 2 and gone == come[::-1], len(gone) == len(come) == 1 and len(old) > 3
    return len(gone + come) == 1 or swapped or mistyped
