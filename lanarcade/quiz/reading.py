"""Reads a question file, whose format is recognised by its content."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..engine.library import Question
from ..engine.text import printable
from ..engine.words import plural
from ..sheets.text import Unreadable, decode
from . import aiken, delimited, gift, json_files, moodle, open_trivia_qa
from .checks import MOST_QUESTIONS, TOO_MANY, Entries, Unusable
from .report import Report
from .source import Hints, Source, contents

MOST_BYTES = 20 * 1024 * 1024
MOST_UNPACKED = 40 * 1024 * 1024
MOST_LINES = 1_100_000  # A spreadsheet may save every one of its million empty rows.
MOST_LISTED = 10  # Of the faults, and of the notes.
MOST_MIXED_LINES = 5000
ALWAYS_FIRST = 5  # With this many questions whose first choice is the right one, that is how the file marks it.


class Imported(Struct, frozen=True):
    questions: tuple[Question, ...]
    skipped: tuple[str, ...] = ()  # The first few. Each names its line or row, and the reason.
    skips: int = 0
    notes: tuple[str, ...] = ()  # Whatever else was left out, or is in doubt.
    encoding: str = ""
    title: str = ""
    is_pack: bool = False

    def report(self, file: str, pack: str = "", problem: str = "") -> Report:
        return Report(
            printable(file), pack, len(self.questions), self.skipped, problem, self.skips, self.notes, self.encoding
        )


def read_file(path: Path, hints: Hints | None = None) -> Imported:
    return read_bytes(contents(path, MOST_BYTES), Source(hints or Hints(), path.parent))


def read_bytes(data: bytes, source: Source | None = None) -> Imported:
    source = source or Source(Hints())
    questions, skipped, skips = [], [], 0
    entries, encoding = _entries(data, source)
    for source.place, build in entries:
        try:
            questions.append(build())
        except Unusable as reason:
            skips += 1
            skipped += [f"{source.place}: {reason}."] * (skips <= MOST_LISTED)
        if len(questions) + skips > MOST_QUESTIONS:
            raise Unreadable(TOO_MANY)
    if not (questions or source.is_pack):
        raise Unreadable(f"no question is usable; {skipped[0]}" if skipped else "it holds no questions.")
    marks = [one.correct for one in questions if one.kind == "choice" and len(one.choices) > 2]
    if len(marks) >= ALWAYS_FIRST and set(marks) == {(0,)}:
        source.note("The first choice is always the right one, so the choices will be shuffled.")
        questions = [replace(one, shuffle=True) for one in questions]
    if either := sum(one.kind == "choice" and len(one.correct) > 1 for one in questions):
        source.note(
            f"In {plural(either, 'question')} with several right choices, picking any one of them counts. "
            "To ask for all of them, change the kind in the editor."
        )
    notes = [*source.notes][:MOST_LISTED] + [f"And {len(source.notes) - MOST_LISTED} more notes."] * (
        len(source.notes) > MOST_LISTED
    )
    faults = tuple(line[0].upper() + line[1:] for line in skipped)
    return Imported(tuple(questions), faults, skips, tuple(notes), encoding, source.title, source.is_pack)


def read_text(text: str) -> list[Question]:
    """For our own JSON, whose encoding is known. Raises Unusable."""
    return [build() for _, build in json_files.entries(text, Source(Hints()))]


def _entries(data: bytes, source: Source) -> tuple[Entries, str]:
    """With the name of the text's encoding."""
    if data.startswith(b"PK\x03\x04"):
        from . import workbook  # Its library takes longer to import than the rest of the arcade.

        return workbook.entries(data, MOST_UNPACKED, source), ""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("it is an old Office file or has a password; save it as XLSX or CSV, without one.")
    text, encoding = decode(data)
    if not text.strip():
        raise Unreadable("it is empty.")
    if text.count("\n") > MOST_LINES or text.count("\r") > MOST_LINES:
        raise Unreadable(f"it has more than {MOST_LINES} lines.")
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", ""))
    if "\ufffd" in text:
        source.note("Some characters could not be read, and show as \ufffd. Save the file as UTF-8.")
    if source.hints.columns:
        return delimited.entries(
            lines, delimited.by_header(lines) or delimited.by_shape(lines) or ",", source
        ), encoding
    if found := json_files.found_in("\n".join(lines)):
        return json_files.entries(found, source), encoding
    if moodle.is_xml(text):
        return moodle.entries(text, source), encoding
    if separator := delimited.by_header(lines):
        return delimited.entries(lines, separator, source), encoding
    # One format's marks can turn up in another's questions, so the commonest decide.
    marks = {reader: sum(map(reader.is_mark, lines[:20_000])) for reader in (open_trivia_qa, aiken, gift)}
    if marks[reader := max(marks, key=marks.__getitem__)]:
        if reader is open_trivia_qa and not encoding.lower().startswith(("utf", "ascii")):
            source.notes.clear()
            lines, encoding = _line_by_line(data), "UTF-8 and Windows-1252"
        return reader.entries(lines, source), encoding
    if terms := delimited.terms(lines, source):
        return terms, encoding
    if separator := delimited.by_shape(lines):
        return delimited.entries(lines, separator, source), encoding
    raise Unreadable("it is not JSON, Moodle XML, OpenTriviaQA, Aiken or GIFT, and has no header row or columns.")


def _line_by_line(data: bytes) -> list[str]:
    lines = data.splitlines()
    if sum(not line.isascii() for line in lines) > MOST_MIXED_LINES:
        raise Unreadable(f"it has more than {MOST_MIXED_LINES} lines with accents, and is not UTF-8. Save it as UTF-8.")
    return [line.decode() if line.isascii() else decode(line, open_trivia_qa.ENCODINGS)[0] for line in lines]
