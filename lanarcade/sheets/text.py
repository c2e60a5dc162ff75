"""Text from someone's file, and the error for a file that cannot be used."""

import re
import unicodedata

from ..engine.text import is_control


class Unreadable(Exception):
    """A whole file cannot be used. The text is a clause that names the cause and any line or row."""


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet  # It is slow to load, and most runs read no such file.

    encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    if encoding is None:
        raise Unreadable("it is neither text nor an XLSX workbook.")
    return data.decode(encoding, "replace"), encoding


def clean(text: str) -> str:
    """One line, with no control characters."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)  # A terminal's colour codes go whole.
        text = " ".join("".join(character for character in text if not is_control(character)).split())
    return unicodedata.normalize("NFC", text)


def quoted(text: str) -> str:
    text = clean(text[:200])
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
