"""A workbook's parts, checked and put into a form that the library reads rightly.

The library makes an object of every element, and a small file can unpack to millions. So they are counted first.
"""

import io
import re
import zipfile

from ..engine.words import sentences, t
from .text import Unreadable

MOST_CELL_TAGS = 3_500_000  # A cell takes about four, its shared text included.
MOST_OTHER_TAGS = 250_000  # In styles and the like.
MOST_TAGS_IN_A_ROW = 70_000  # A sheet has 16,384 columns.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_ROW = re.compile(rb"<(?:\w{1,9}:)?(?:row|si)[ >/]")
_END_OF_ROWS = re.compile(rb"</(?:\w{1,9}:)?(?:sheetData|sst)>")
_RAISED_RUN = re.compile(
    rb"""(vertAlign val=["'](super|sub)script["'][^<]*(?:<(?!/(?:\w+:)?rPr)[^<]*){0,20}"""
    rb"""</(?:\w+:)?rPr>\s*<(?:\w+:)?t\b[^>]*>)([^<]*)"""
)
_PLAIN = "0123456789+-−=()"
_SCRIPTS = {"super": ("^", _PLAIN + "nix", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱˣ"), "sub": ("_", _PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")}


def prepared(data: bytes, most_bytes: int) -> tuple[io.BytesIO, bool]:
    """The workbook again, and whether it held pictures. Raises Unreadable, or the errors of a damaged zip file."""
    copy, cell_tags, other_tags = io.BytesIO(), 0, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as out:
        parts = [member for member in archive.infolist() if "/media/" not in member.filename]
        if sum(member.file_size for member in parts) > most_bytes or len(parts) > 5000:
            raise Unreadable(t("it is larger than {size} MB once unpacked.", size=most_bytes >> 20))
        for member in parts:
            part = archive.read(member)
            in_rows = _tags_in_rows(part) if re.search("worksheets/|sharedStrings", member.filename) else 0
            cell_tags, other_tags = cell_tags + in_rows, other_tags + part.count(b"<") - in_rows
            if cell_tags > MOST_CELL_TAGS or other_tags > MOST_OTHER_TAGS:
                cause = (
                    t("it has too many cells.")
                    if cell_tags > MOST_CELL_TAGS
                    else t("it has too many styles or other settings.")
                )
                raise Unreadable(sentences(cause, t("Copy what you need into a new workbook.")))
            for strict, usual in _STRICT.items():
                part = part.replace(strict, usual)
            out.writestr(member.filename, _RAISED_RUN.sub(_raised, part) if b"vertAlign" in part else part)
        return copy, len(parts) < len(archive.infolist())


def _tags_in_rows(part: bytes) -> int:
    end = next((found.start() for found in _END_OF_ROWS.finditer(part)), 0)
    first = previous = -1
    for start in (*(found.start() for found in _ROW.finditer(part, 0, end)), end):
        if previous >= 0 and start - previous > MOST_TAGS_IN_A_ROW < part.count(b"<", previous, start):
            raise Unreadable(t("it has a row with too many cells."))
        first, previous = start if first < 0 else first, start
    return part.count(b"<", first, end)


def _raised(found: re.Match[bytes]) -> bytes:
    return found[1] + raised(found[3].decode(errors="replace"), found[2].decode()).encode()


def raised(text: str, script: str) -> str:
    """Text that is "super" or "sub", in Unicode's own characters, since otherwise 10² would read as 102."""
    sign, plain, small = _SCRIPTS[script]
    core = text.strip()
    if set(core) <= set(plain):
        text = text.translate(str.maketrans(plain, small))
    elif core.lower() not in ("st", "nd", "rd", "th", "er", "e", "o", "a", "®", "™", "°"):
        text = text.replace(core, f"{sign}({core})" if core[1:] else sign + core)
    return text
