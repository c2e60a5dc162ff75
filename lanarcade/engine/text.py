"""What players may call themselves and say."""

import unicodedata

from .refusal import Refusal

LONGEST_NAME = 20
LONGEST_CHAT = 200
# Joiners hold Persian words and emoji together. Other format characters can reorder or hide text.
_JOINERS = "\u200c\u200d"


def is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS


def printable(text: str) -> str:
    """Text that cannot start a line or steer a terminal."""
    return "".join("\ufffd" if is_control(character) else character for character in text)


def checked_text(text: str, what: str, longest: int) -> str:
    if any(map(is_control, text)):
        raise Refusal("bad_text", f"{what} cannot hold control characters.")
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text.strip(_JOINERS + " ") or len(text) > longest:
        raise Refusal("bad_text", f"{what} must have 1 to {longest} characters.")
    return text


def checked_name(name: str) -> str:
    return checked_text(name, "A name", LONGEST_NAME)


def checked_chat(line: str) -> str:
    return checked_text(line, "A chat line", LONGEST_CHAT)
