"""What the tests of every screen share. In the made-up language, each vowel is accented and doubled."""

import re

from lanarcade.engine.words import t
from lanarcade.languages import MADE_UP

TAG = MADE_UP.tag
# The arcade's own name, and names of languages, keys, file types and commands, which no language changes.
UNCHANGED = ("LAN Arcade", "LAN ARCADE", "ARCADE", "LAN", "Deutsch", "Español")
_ADDRESS = re.compile(r"\w+://\S+|\S*[/\\]\S*[/\\]\S*|\bfiles?/\S+")
_ENGLISH = re.compile(r"[^\W\d_]*(?:[aeiouAEIOU][^\W\d_]|[^\W\d_][aeiouAEIOU])[^\W\d_]*")


def label(english, **values):
    """How a phrase of the source reads in the made-up language, by which a test can find a button."""
    return MADE_UP.say(t(english, **values))


def english_in(text, typed=()):
    """The words that were not translated. What people `typed` never is. Names without a vowel need no mention."""
    text = _ADDRESS.sub(" ", text)
    for allowed in sorted((*typed, *UNCHANGED), key=len, reverse=True):
        text = re.sub(rf"(?<![^\W\d_]){re.escape(allowed)}(?![^\W\d_])", " ", text, flags=re.IGNORECASE)
    return _ENGLISH.findall(text)
