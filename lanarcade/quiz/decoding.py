"""From bytes to text, whatever saved them."""

import codecs

from ..sheets.text import Unreadable

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark it starts with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    """The text, with every line end as a line feed."""
    if wide := _wide_encoding(data):
        try:
            data = data.decode(wide).encode()
        except UnicodeDecodeError:
            raise Unreadable(f"it looks like {wide.upper()} text, but is damaged or cut short.") from None
    if data[:512].count(0) > 2:
        raise Unreadable("it is neither text nor an XLSX workbook.")
    # Line by line, because files that were pasted together mix encodings.
    return "\n".join(map(_line, data.splitlines()))


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) / 8 and min(even, odd) <= max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _line(data: bytes) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
