"""The built-in words and prompts in other languages. Each language's folder has them in one text file.

A line is `cat = gato`, or `# Land animals = Animales terrestres` for a category. After the sign, `* churro` puts
another idea in the place of one that does not carry over, and `-` leaves it out. A line that begins `//` is a note.
"""

import logging
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from .. import languages
from ..engine.dealing import Card
from ..engine.words import versions
from ..sheets.text import clean
from .lists import LONGEST, LONGEST_CATEGORY, Deck, built_in

log = logging.getLogger(__name__)

CARDS = "cards.txt"
LEFT_OUT, REPLACED, NOTE = "-", "*", "//"


class Translation(NamedTuple):
    written: dict[str, str]  # By the English, all that follows the sign.
    same: dict[str, str]  # By the English, those that mean the same.
    instead: dict[str, str]
    faults: list[str]  # The lines that these name are not used.


class Reading(NamedTuple):
    """A card, and the languages in which it can be read."""

    card: Card
    tags: frozenset[str]
    spellings: frozenset[str]


def key_of_category(category: str) -> str:
    return f"# {category}"


@cache
def _limits() -> dict[str, tuple[str, int]]:
    """By the English, the list within which it must be unique, and its most letters."""
    cards = {card.text: (str(deck), LONGEST[deck]) for deck in LONGEST for card in built_in(deck)}
    return cards | {key_of_category(card.category): ("#", LONGEST_CATEGORY) for card in built_in("words")}


def read_translation(text: str) -> Translation:
    found, taken = Translation({}, {}, {}, []), dict[tuple[str, str], int]()
    for number, line in enumerate(map(clean, text.splitlines()), 1):
        english, sign, written = (part.strip() for part in line.partition("="))
        if not line or line.startswith(NOTE):
            continue
        own = written.lstrip(REPLACED + "# ")
        kind, longest = _limits().get(english, ("", 0))
        if not sign:
            fault = "it needs the English, then =, then the translation."
        elif not kind:
            fault = f"the arcade has no {english!r}. Mend the English, or remove the line."
        elif english in found.written:
            fault = f"{english!r} is here twice."
        else:
            found.written[english] = written
            if not own or written == LEFT_OUT:
                continue
            if len(own) > longest:
                fault = f"{own!r} is longer than {longest} characters."
            elif (first := taken.setdefault((kind, own.casefold()), number)) != number:
                fault = f"line {first} has {own!r} already."
            else:
                (found.instead if written.startswith(REPLACED) and kind != "#" else found.same)[english] = own
                continue
        found.faults.append(f"Line {number}: {fault}")
    return found


def _translation(tag: str) -> Translation:
    file = languages.FOLDER / tag / CARDS
    try:
        found = read_translation(file.read_text(encoding="utf-8-sig") if file.is_file() else "")
    except (OSError, UnicodeError) as error:
        found = Translation({}, {}, {}, [str(error)])
    if found.faults:
        log.warning("Some of %s/%s cannot be used. %s", tag, CARDS, found.faults[0])
    return found


@cache
def translated() -> Mapping[Deck, tuple[Reading, ...]]:
    """Each card with all its versions. One that stands in for another can be read only in its own language."""
    found = {tag: _translation(tag) for tag in languages.tags()[1:]}

    def others(english: str) -> dict[str, str]:
        return {tag: one.same[english] for tag, one in found.items() if english in one.same}

    def readings(card: Card) -> list[Reading]:
        category, by_tag = versions(card.category, others(key_of_category(card.category))), others(card.text)
        spellings = frozenset(one.casefold() for one in (card.text, *by_tag.values()))
        stand_ins = ((tag, one.instead[card.text]) for tag, one in found.items() if card.text in one.instead)
        return [
            Reading(Card(versions(card.text, by_tag), category), frozenset(("en", *by_tag)), spellings),
            *(Reading(Card(text, category), frozenset([tag]), frozenset([text.casefold()])) for tag, text in stand_ins),
        ]

    return {deck: tuple(one for card in built_in(deck) for one in readings(card)) for deck in LONGEST}
