"""Files that are not text: which kind each is, and a zip file's parts, unpacked within limits."""

import io
import zipfile
from typing import Literal

from .text import Unreadable

MOST_UNPACKED = 40 * 1024 * 1024
MOST_PARTS = 5000
_AS_TEXT = "Copy its text and paste that"
_AS_DOCX = "Save it as DOCX, or paste its text"
_BY_START = {
    b"%PDF-": f"a PDF. {_AS_TEXT}",
    b"{\\rtf": f"an RTF document. {_AS_DOCX}",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a packed archive, such as a Moodle backup. Export the questions as Moodle XML, or unpack it",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BY_STREAM = {  # An old Office file names its streams in UTF-16.
    "EncryptedPackage": "an Office file with a password. Save it without one",
    "WordDocument": f"an old Word file (.doc). {_AS_DOCX}",
    "PowerPoint Document": f"a PowerPoint file. {_AS_TEXT}",
}
_BY_PART = {
    "ppt/presentation.xml": f"a PowerPoint file. {_AS_TEXT}",
    "xl/workbook.bin": "a binary workbook (.xlsb). Save it as XLSX or CSV",
    "Index/Document.iwa": "a Pages, Numbers or Keynote file. Export it as DOCX or XLSX",
    "collection.anki2": "an Anki deck. Export its notes as plain text",
}
_BY_MIME_TYPE = {
    b"opendocument.text": f"an OpenDocument text (.odt). {_AS_DOCX}",
    b"opendocument.spreadsheet": "an OpenDocument spreadsheet (.ods). Save it as XLSX or CSV",
    b"opendocument.presentation": f"an OpenDocument presentation (.odp). {_AS_TEXT}",
}


def kind_of(data: bytes) -> Literal["workbook", "document", "qti", "text"]:
    """Raises Unreadable for a kind that is known, and cannot be read."""
    if data.startswith(_OLD_OFFICE):
        named = (what for stream, what in _BY_STREAM.items() if stream.encode("utf-16-le") in data)
        raise Unreadable(f"it is {next(named, 'an old Office file, such as .xls. Save it as XLSX or CSV')}.")
    for start, what in _BY_START.items():
        if data.startswith(start):
            raise Unreadable(f"it is {what}.")
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "text"
    with _opened(data) as archive:
        names = archive.namelist()
        mime_type = _read(archive, archive.getinfo("mimetype"), 100) if "mimetype" in names else b""
    found = [what for part, what in _BY_PART.items() if part in names]
    if found := found + [what for sign, what in _BY_MIME_TYPE.items() if sign in mime_type]:
        raise Unreadable(f"it is {found[0]}.")
    if any(name.startswith("word/") for name in names):
        return "document"
    if any(name.startswith("xl/") for name in names):
        return "workbook"
    return "qti"


def unpacked(data: bytes) -> dict[str, bytes]:
    with _opened(data) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise Unreadable(f"it is larger than {MOST_UNPACKED >> 20} MB once unpacked.")
        return {member.filename: _read(archive, member, member.file_size) for member in archive.infolist()}


def _opened(data: bytes) -> zipfile.ZipFile:
    if data.count(b"PK\x01\x02") > MOST_PARTS:  # Each entry in the list of contents starts so.
        raise Unreadable(f"it is a zip file of more than {MOST_PARTS} parts.")
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # Damage surfaces as many kinds of error.
        raise Unreadable("it is a damaged zip or Office file. It may not have been downloaded whole.") from None


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    """A part may be larger than it claims. Only with the two usual methods does the library stop at `most`."""
    if member.flag_bits & 1:
        raise Unreadable("it is a zip file with a password.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("it is a zip file that is packed in an unusual way.")
    try:
        with archive.open(member) as part:
            return part.read(most)
    except Exception:
        raise Unreadable("it is a damaged zip or Office file.") from None
