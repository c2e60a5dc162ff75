"""Reading a page that may be in another language: finding things by their English, and what was left in it."""

import re
from pathlib import Path

import pytest

from lanarcade.languages import made_up, nearest_tag
from tests.languages.made_up import TAG, english_in
from tests.languages.real import said

_SCRIPT = Path(__file__).with_suffix(".js").read_text().replace("export ", "")
_VOWEL = re.compile(r"\\.|\[[^]]*]|([aeiouAEIOU])")  # Outside a pattern's escapes and classes.
# For a test whose `phone` and `open_tab` are to be in it. Each screen that they see is then checked for English.
in_made_up = pytest.mark.parametrize("locale", [TAG])


class Reader:
    """For a driver that has a `page`. `typed` holds what is never translated, such as the players' names."""

    def __init__(self, typed):
        self.typed = set(typed)
        self.tag = nearest_tag(self.page.evaluate("navigator.language"))
        self.made_up = self.tag == TAG

    def reads(self, english, whole=False):
        """What to look for, given a text or a pattern in English. So a walk through the screens serves all."""
        if not self.made_up:
            return said(self.tag, english) if isinstance(english, str) and self.tag != TAG else english
        if isinstance(english, str):
            text = re.escape(english).replace("\\ ", " ")
            english = re.compile(f"^{text}$") if whole else re.compile(text, re.IGNORECASE)
        either = _VOWEL.sub(lambda it: f"(?:{it[1]}|{made_up(it[1])})" if it[1] else it[0], english.pattern)
        return re.compile(either, english.flags & re.IGNORECASE)

    def wording(self):
        """Each text that shows, or that a screen reader says, after where it is."""
        return self.page.evaluate(f"() => {{ {_SCRIPT}; return wording(); }}")

    def english(self):
        """Each text that is not in the made-up language."""
        return [f"English in {where}: {text!r}" for where, text in self.wording() if english_in(text, self.typed)]

    def cut_short(self):
        """Each text that is clipped, ends in an ellipsis or spills from its button.

        What was typed may be cut, and so may a name that the arcade made up, for a bot or for a guest.
        """
        texts = self.page.evaluate(f"() => {{ {_SCRIPT}; return cutShort(); }}")
        ours = [(where, text) for where, text in texts if re.search("[äéîöü]", text.lower())]
        return [f"{text!r} does not fit {where}" for where, text in ours if not where.startswith("bdi.name")]
