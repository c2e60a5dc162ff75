"""Text that a spreadsheet takes as text. CSV cannot say so, so a risky cell starts with an apostrophe."""

import re
import unicodedata
from functools import lru_cache

from ..engine.text import printable

_FORMULA_SIGNS = "=+\\-@＝＋－＠"
_RISKY_START = re.compile(rf"[{_FORMULA_SIGNS}#']|(?:true|false)$", re.IGNORECASE)
# Where lists are separated by semicolons, Excel starts a new cell at one, whatever the quotes say.
_HIDDEN_CELL = re.compile(rf';(?=[ "]*[{_FORMULA_SIGNS}])')
_MONTHS = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
_PART_OF_A_VALUE = re.compile(rf"{_MONTHS}|oct(?:ober)?|(?:nov|dec)(?:ember)?|[ap]m?|[etz]|[年月日]", re.IGNORECASE)


@lru_cache(maxsize=4096)
def as_text(words: str) -> str:
    words = _HIDDEN_CELL.sub(";'", printable(" ".join(words.split())))
    plain = unicodedata.normalize("NFKC", words)
    return f"'{words}" if _RISKY_START.match(plain) or _reads_as_a_value(plain) else words


def _reads_as_a_value(words: str) -> bool:
    """Such as 007, 1/2, 1e5, 50%, 3 pm and March 1."""
    return any(map(str.isdigit, words)) and all(map(_PART_OF_A_VALUE.fullmatch, re.findall(r"[^\W\d_]+", words)))
