"""Files that are not text: which kind each is, and a zip file's parts, unpacked within limits."""

import io
import zipfile
from typing import Literal

from ..engine.words import sentences, t
from .text import Unreadable

MOST_UNPACKED = 40 * 1024 * 1024
MOST_PARTS = 5000
_AS_TEXT = t("Copy its text and paste that.")
_AS_DOCX = t("Save it as DOCX, or paste its text.")
_AS_XLSX = t("Save it as XLSX or CSV.")
_BY_START = {
    b"%PDF-": sentences(t("it is a PDF."), _AS_TEXT),
    b"{\\rtf": sentences(t("it is an RTF document."), _AS_DOCX),
    b"\x89PNG": t("it is a picture."),
    b"\xff\xd8\xff": t("it is a picture."),
    b"\x1f\x8b": sentences(
        t("it is a packed archive, such as a Moodle backup."), t("Export the questions as Moodle XML, or unpack it.")
    ),
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BY_STREAM = {  # An old Office file names its streams in UTF-16.
    "EncryptedPackage": sentences(t("it is an Office file with a password."), t("Save it without one.")),
    "WordDocument": sentences(t("it is an old Word file (.doc)."), _AS_DOCX),
    "PowerPoint Document": sentences(t("it is a PowerPoint file."), _AS_TEXT),
}
_BY_PART = {
    "ppt/presentation.xml": sentences(t("it is a PowerPoint file."), _AS_TEXT),
    "xl/workbook.bin": sentences(t("it is a binary workbook (.xlsb)."), _AS_XLSX),
    "Index/Document.iwa": sentences(t("it is a Pages, Numbers or Keynote file."), t("Export it as DOCX or XLSX.")),
    "collection.anki2": sentences(t("it is an Anki deck."), t("Export its notes as plain text.")),
}
_BY_MIME_TYPE = {
    b"opendocument.text": sentences(t("it is an OpenDocument text (.odt)."), _AS_DOCX),
    b"opendocument.spreadsheet": sentences(t("it is an OpenDocument spreadsheet (.ods)."), _AS_XLSX),
    b"opendocument.presentation": sentences(t("it is an OpenDocument presentation (.odp)."), _AS_TEXT),
}


def kind_of(data: bytes) -> Literal["workbook", "document", "qti", "text"]:
    """Raises Unreadable for a kind that is known, and cannot be read."""
    if data.startswith(_OLD_OFFICE):
        named = (what for stream, what in _BY_STREAM.items() if stream.encode("utf-16-le") in data)
        raise Unreadable(next(named, sentences(t("it is an old Office file, such as .xls."), _AS_XLSX)))
    for start, what in _BY_START.items():
        if data.startswith(start):
            raise Unreadable(what)
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "text"
    with _opened(data) as archive:
        names = archive.namelist()
        mime_type = _read(archive, archive.getinfo("mimetype"), 100) if "mimetype" in names else b""
    found = [what for part, what in _BY_PART.items() if part in names]
    if found := found + [what for sign, what in _BY_MIME_TYPE.items() if sign in mime_type]:
        raise Unreadable(found[0])
    if any(name.startswith("word/") for name in names):
        return "document"
    if any(name.startswith("xl/") for name in names):
        return "workbook"
    return "qti"


def unpacked(data: bytes) -> dict[str, bytes]:
    with _opened(data) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise Unreadable(t("it is larger than {size} MB once unpacked.", size=MOST_UNPACKED >> 20))
        return {member.filename: _read(archive, member, member.file_size) for member in archive.infolist()}


def _opened(data: bytes) -> zipfile.ZipFile:
    if data.count(b"PK\x01\x02") > MOST_PARTS:  # Each entry in the list of contents starts so.
        raise Unreadable(t("it is a zip file of more than {most} parts.", most=MOST_PARTS))
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # Damage surfaces as many kinds of error.
        raise Unreadable(t("it is a damaged zip or Office file. It may not have been downloaded whole.")) from None


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    """A part may be larger than it claims. Only with the two usual methods does the library stop at `most`."""
    if member.flag_bits & 1:
        raise Unreadable(t("it is a zip file with a password."))
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(t("it is a zip file that is packed in an unusual way."))
    try:
        with archive.open(member) as part:
            return part.read(most)
    except Exception:
        raise Unreadable(t("it is a damaged zip or Office file.")) from None
