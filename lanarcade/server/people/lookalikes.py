"""Which names a reader would take for one another."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from ...engine.text import visible


@lru_cache(4096)
def likenesses(name: str) -> frozenset[str]:
    """Two names are alike if they share one of these: the same letters in either case, or the same shapes."""
    letters = unicodedata.normalize("NFKD", visible(name))
    # ASCII stays as it is, so that Al and A1 are two names.
    shapes = "".join(letter if letter.isascii() else _usual_shape(letter) for letter in letters)
    return frozenset(unicodedata.normalize("NFKC", form).casefold() for form in (letters, shapes))


@lru_cache(1024)
def _usual_shape(letter: str) -> str:
    """The same for every character that Unicode says is confusable with this one, and ASCII if it can be."""
    # Most characters list only the head of their family, which lists all of it.
    near = _listed_with(letter)
    family = sorted({letter, *near, *(_listed_with(near[0]) if len(near) == 1 else ())})
    plain = [text for text in family if text.isascii()]
    same_case = [text for text in plain if len(text) == 1 and text.isalpha() and text.isupper() == letter.isupper()]
    return (same_case or plain or family)[0]


def _listed_with(text: str) -> list[str]:
    # The list puts direction marks round right-to-left letters.
    entry = _confusables().get(text) or _confusables().get(f"\u200e{text}\u200e")
    return [other["c"].strip("\u200e") for other in msgspec.json.decode(entry)] if entry else []


@cache
def _confusables() -> dict[str, msgspec.Raw]:
    """Each entry is left undecoded. The library's own loader would hold up the lobby to decode them all."""
    data = (files("confusable_homoglyphs") / "confusables.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, msgspec.Raw])
