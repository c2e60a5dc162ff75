"""Text from someone's file, and the error for a file that cannot be used."""

import re
import textwrap
import unicodedata

from ..engine.text import is_control
from ..engine.words import t


class Unreadable(Exception):
    """A whole file cannot be used. The text is a clause that names the cause and any line or row."""


def decode(data: bytes, among: tuple[str, ...] | None = None, encoding: str = "") -> tuple[str, str]:
    """The text, and the name of its encoding: the one given, or else the likeliest, which is one of `among`."""
    import chardet  # It is slow to load, and most runs read no such file.

    # The older families, such as Mac Roman, only win over a short Windows text by mistake.
    era, size = chardet.EncodingEra.MODERN_WEB, len(data) or 1
    name = encoding or chardet.detect(data, encoding_era=era, max_bytes=size, include_encodings=among)["encoding"]
    if name is None:
        raise Unreadable(t("it is neither text nor an XLSX workbook."))
    try:
        return data.decode(name, "replace"), name
    except (LookupError, ValueError):
        raise Unreadable(
            t("{text} is not an encoding. Try utf-8, utf-16 or one like windows-1252.", text=quoted(name))
        ) from None


def clean(text: str) -> str:
    """One line, with no control characters."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)  # A terminal's colour codes go whole.
        text = " ".join("".join(character for character in text if not is_control(character)).split())
    return unicodedata.normalize("NFC", text)


def clean_lines(text: str) -> str:
    """As `clean`, but line breaks and indentation stay, and so does all the spacing in fenced code."""
    if len(lines := text.strip("\r\n").splitlines()) < 2:
        return clean(text)
    kept, fenced = [], False
    for line in (line.expandtabs(4).replace("\xa0", " ") for line in lines):
        fenced ^= line.lstrip().startswith("```")
        words = [clean(word) for word in line.split(" ")]
        kept.append((" ".join(words) if fenced else " " * (len(line) - len(line.lstrip(" "))) + clean(line)).rstrip())
    return re.sub(r"\n{3,}", "\n\n", textwrap.dedent("\n".join(kept))).strip("\n")


def quoted(text: str) -> str:
    text = clean(text[:200])
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
