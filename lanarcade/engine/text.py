"""What players may call themselves and say."""

import re
import unicodedata

from .refusal import Refusal
from .words import sentences, t

LONGEST_NAME = 20
LONGEST_REAL_NAME = 60
LONGEST_CHAT = 200
# Joiners hold Persian words and emoji together, and tags spell a flag such as Scotland's.
# Other format characters can reorder or hide text.
_JOINERS = "\u200c\u200d"
_TAGS = "".join(map(chr, range(0xE0020, 0xE0080)))
# Keyboards and pasting add direction marks, isolates, soft hyphens and spaces of no width unasked.
_UNASKED = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")
_FLAG_OR_STRAY_TAG = re.compile(f"(\U0001f3f4[{_TAGS[:-1]}]{{3,7}}{_TAGS[-1]})|[{_TAGS}]")
# Unicode counts these as letters or symbols, but they are drawn as a gap.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
# Marks and unassigned codes that Unicode says to draw as nothing, such as the variation selectors.
_IGNORABLE = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]")
_FENCE = re.compile(r"^[ \t]*```[^`\n]*$\n?", re.MULTILINE)


def is_control(character: str) -> bool:
    category = unicodedata.category(character)
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS and character not in _TAGS


def printable(text: str) -> str:
    """Text that cannot start a line or steer a terminal."""
    return "".join("\ufffd" if is_control(character) else character for character in text)


def xml_safe(text: str) -> str:
    """Printable, and without the two other characters that XML forbids."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))


def unfenced(text: str) -> str:
    """A question without the lines that fence its code, for where it is quoted as plain text."""
    return _FENCE.sub("", text)


def visible(text: str) -> str:
    """Without the characters that draw nothing, and with one space for each gap."""
    drawn = (" " if one in _BLANKS else one for one in _IGNORABLE.sub("", text) if unicodedata.category(one) != "Cf")
    return " ".join("".join(drawn).split())


def checked_text(text: str, demand: str, longest: int) -> str:
    """The demand is a whole sentence, which names the text and says how long it may be."""
    text = _FLAG_OR_STRAY_TAG.sub(r"\1", _UNASKED.sub("", text))
    if any(map(is_control, text)):
        raise Refusal("bad_text", sentences(demand, t("It cannot hold control characters.")))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(text) <= longest:
        raise Refusal("bad_text", demand)
    if all(unicodedata.category(character)[0] in "MZ" for character in visible(text)):
        raise Refusal("bad_text", sentences(demand, t("It needs characters that can be seen.")))
    return text


def checked_name(name: str) -> str:
    return checked_text(name, t("A name must have 1 to {most} characters.", most=LONGEST_NAME), LONGEST_NAME)


def checked_real_name(name: str) -> str:
    demand = t("A real name must have 1 to {most} characters.", most=LONGEST_REAL_NAME)
    return checked_text(name, demand, LONGEST_REAL_NAME)


def checked_chat(line: str) -> str:
    return checked_text(line, t("A chat line must have 1 to {most} characters.", most=LONGEST_CHAT), LONGEST_CHAT)
