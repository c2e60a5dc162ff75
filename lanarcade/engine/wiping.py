"""Finding what a player wrote in what a game shows, and blanking it when the host says so.

A game may change an answer's capitals, spaces and punctuation, or put it in a sentence, so only its letters count.
"""

import unicodedata
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from .drawing import Drawing
from .phrase import Phrase, with_blanks_changed
from .words import joined, t, tc

# Translators: It stands in the place of an answer that the host has taken off the screen.
WIPED = t("(wiped)")


class Exhibit(Struct, frozen=True):
    """Something that a player made, which is on show now."""

    key: str  # A host names it to wipe it. It must not tell whose it is.
    label: str


def key_of(text: str) -> str:
    return "".join(map(_letters, text)) or text


def key_of_drawing(strokes: str) -> str:
    """No text has such a key, since it mixes letters and punctuation."""
    return f"drawing:{zlib.crc32(strokes.encode()):x}"


def exhibits_of(drawings: Iterable[Drawing]) -> tuple[Exhibit, ...]:
    """They are numbered, since their captions need not tell them apart."""
    return tuple(
        Exhibit(key_of_drawing(one.strokes), joined(". ", [number, one.caption or tc("a drawing", "Picture")]))
        for number, one in enumerate(drawings, 1)
        if one.strokes
    )


def without_drawings(drawings: Iterable[Drawing], keys: Collection[str]) -> tuple[Drawing, ...]:
    """One that was wiped keeps its place, since the choices may count them."""
    return tuple(Drawing("", WIPED) if key_of_drawing(one.strokes) in keys else one for one in drawings)


def holds(text: str, key: str) -> bool:
    return any(_spans(text, key))


def blanked(text: str, keys: Collection[str]) -> str:
    """In a phrase, only what fills its blanks can be a player's, unless the host has wiped the whole line."""
    if key_of(text) in keys:
        return WIPED
    if isinstance(text, Phrase):
        return with_blanks_changed(text, lambda value: blanked(value, keys))
    for key in keys:
        if spans := [(start, end) for start, end in _spans(text, key) if text[start - 1 : end + 1] != WIPED]:
            starts, ends = zip(*spans, strict=True)
            kept = (blanked(text[end:start], keys) for end, start in zip((0, *ends), (*starts, None), strict=True))
            return joined("", [piece for one in kept for piece in (WIPED, one)][1:])
    return text


@lru_cache(maxsize=4096)
def _letters(character: str) -> str:
    folded = unicodedata.normalize("NFKD", character.upper().casefold())
    return "".join(one for one in folded if unicodedata.category(one)[0] not in "PZ")


def _spans(text: str, key: str) -> Iterator[tuple[int, int]]:
    """Where the text has those letters, but not as a part of a longer word."""
    folded = [_letters(character) for character in text]
    if not any(map(_letters, key)):
        folded = list(text)
    letters, places = "".join(folded), [place for place, some in enumerate(folded) for _ in some]
    at = letters.find(key)
    while at >= 0:
        start, end = places[at], places[at + len(key) - 1] + 1
        whole = not (_is_spaced_letter(text[start - 1 : start]) or _is_spaced_letter(text[end : end + 1]))
        if whole:
            yield start, end
        at = letters.find(key, at + (len(key) if whole else 1))


def _is_spaced_letter(character: str) -> bool:
    """Scripts without capitals may have no spaces between their words."""
    return character.isdigit() or character.upper() != character.lower()
