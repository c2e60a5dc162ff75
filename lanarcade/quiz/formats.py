"""Tells a question file's format from its content, and hands it to that format's reader."""

import re

from ..engine.words import t
from ..sheets.text import Unreadable, decode
from ..sheets.zipped import MOST_UNPACKED, kind_of, unpacked
from .checks import Entries
from .source import Source

MOST_LINES = 1_100_000  # A spreadsheet may save every one of its million empty rows.
MOST_MIXED_LINES = 5000


def entries_of(data: bytes, source: Source) -> tuple[Entries, str]:
    """With the name of the text's encoding."""
    # A server imports this file too, but leaves all reading to a child process.
    from . import cards, delimited, gift, json_files, moodle, numbered, open_trivia_qa, qti

    # The libraries for workbooks and documents each take longer to import than the rest of the arcade.
    match kind_of(data):
        case "workbook":
            from . import workbook

            return workbook.entries(data, MOST_UNPACKED, source), ""
        case "document":
            from . import word

            return word.entries(unpacked(data), source), ""
        case "qti":
            return qti.zipped_entries(unpacked(data), source), ""
    text, encoding = decode(data, encoding=source.hints.encoding)
    source.encoding = encoding
    if not text.strip():
        raise Unreadable(t("it is empty."))
    if text.count("\n") > MOST_LINES or text.count("\r") > MOST_LINES:
        raise Unreadable(t("it has more than {most} lines.", most=MOST_LINES))
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", ""))
    if "\ufffd" in text:
        source.note(t("Some characters could not be read, and show as �. Choose its encoding, or save it as UTF-8."))
    if told := delimited.as_told(lines, source):
        return told, encoding
    if found := json_files.found_in("\n".join(lines)):
        return json_files.entries(found, source), encoding
    if moodle.is_xml(text):
        root = moodle.parsed(text)
        return qti.entries([root], {}, source) if qti.is_qti(root) else moodle.entries(root, source), encoding
    if (separator := delimited.by_header(lines)) and not numbered.comes_before_a_table(lines, separator):
        return delimited.entries(lines, separator, source), encoding
    # One format's marks can turn up in another's questions, so the commonest decide.
    marks = {reader: reader.marks_in(lines[:20_000]) for reader in (open_trivia_qa, numbered, gift)}
    if marks[reader := max(marks, key=marks.__getitem__)] and not (reader is gift and cards.are_plainly_cards(lines)):
        if reader is open_trivia_qa and not (source.hints.encoding or encoding.lower().startswith(("utf", "ascii"))):
            source.notes.clear()
            lines, encoding = _line_by_line(data, open_trivia_qa.ENCODINGS), t("UTF-8 and Windows-1252")
        return reader.entries(numbered.paragraphs_of(lines) if reader is numbered else lines, source), encoding
    if rows := delimited.without_header(lines, source):
        return rows, encoding
    raise Unreadable(t("it has no question with lettered choices or an answer, no header row and no columns."))


def _line_by_line(data: bytes, encodings: tuple[str, ...]) -> list[str]:
    lines = data.splitlines()
    if sum(not line.isascii() for line in lines) > MOST_MIXED_LINES:
        raise Unreadable(
            t("it has more than {most} lines with accents, and is not UTF-8. Save it as UTF-8.", most=MOST_MIXED_LINES)
        )
    return [line.decode() if line.isascii() else decode(line, encodings)[0] for line in lines]
