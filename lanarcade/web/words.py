"""What a page is sent of a language: the entries that its own scripts use, and no others."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.phrase import Language

_TEXT = r'("(?:[^"\\\n]|\\.)*")'
_CALL = re.compile(rf"\bt(?:\(\s*{_TEXT}|([nc])\(\s*{_TEXT},\s*{_TEXT})")


class Use(NamedTuple):
    context: str
    text: str
    plural: str


def uses_in(script: str) -> Iterator[Use]:
    """Each call of `t`, `tn` and `tc`. ESLint holds them to texts in double quotes."""
    for alone, kind, first, second in _CALL.findall(script):
        one, other = json.loads(alone or first), json.loads(second or '""')
        yield Use(one, other, "") if kind == "c" else Use("", one, other)


def words_for(script: str, language: Language) -> bytes:
    """A browser numbers plural forms otherwise than a catalogue, so it is told the form for each count to 199."""
    entries = {
        f"{use.context}\x04{use.text}".removeprefix("\x04"): forms
        for use in uses_in(script)
        if (forms := language.forms_of(*use))
    }
    plurals = "".join(str(int(language.plural_form(count))) for count in range(200))
    return language.encode({"tag": language.tag, "plurals": plurals, "entries": entries})
