"""Reads a question file, whose format is recognised by its content."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from ..engine.library import Question
from ..sheets.text import Unreadable
from . import aiken, delimited, gift, json_files, open_trivia_qa
from .checks import Entries, Unusable
from .decoding import decode
from .sheet import NO_HEADER

MOST_BYTES = 20 * 1024 * 1024
MOST_LINES = 1_100_000  # A spreadsheet may save every one of its million empty rows.


class Imported(NamedTuple):
    questions: tuple[Question, ...]
    skipped: tuple[str, ...]  # Each names its line or row, and the reason.


def read_file(path: Path) -> Imported:
    return read_bytes(contents(path))


def contents(path: Path) -> bytes:
    try:
        # Asked before opening, because opening a pipe waits for a writer.
        if not stat.S_ISREG(mode := Path(path).stat().st_mode):
            raise Unreadable("it is a folder." if stat.S_ISDIR(mode) else "it is not an ordinary file.")
        with open(path, "rb", opener=_without_waiting) as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"it cannot be read ({error.strerror}).") from None
    except ValueError:
        raise Unreadable("no file can have that name.") from None
    if len(data) > MOST_BYTES:
        raise Unreadable(f"it is larger than {MOST_BYTES >> 20} MB.")
    return data


def read_bytes(data: bytes) -> Imported:
    questions, skipped = [], []
    for place, build in _entries(data):
        try:
            questions.append(build())
        except Unusable as reason:
            skipped.append(f"{place}: {reason}.")
    if not questions:
        raise Unreadable(f"no question is usable; {skipped[0]}" if skipped else "it holds no questions.")
    return Imported(tuple(questions), tuple(line[0].upper() + line[1:] for line in skipped))


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _entries(data: bytes) -> Entries:
    if data.startswith(b"PK\x03\x04"):
        from . import workbook  # Its library takes longer to import than the rest of the arcade.

        return workbook.entries(data, MOST_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("it is an old Office file or has a password; save it as XLSX or CSV, without one.")
    text = decode(data)
    if not text.strip():
        raise Unreadable("it is empty.")
    if source := json_files.found_in(text):
        return json_files.entries(source)
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise Unreadable(f"it has more than {MOST_LINES} lines.")
    if separator := delimited.separator(lines):
        return delimited.entries(lines, separator)
    # One format's marks can turn up in another's questions, so the commonest decide.
    marks, read = max(
        (
            (sum(map(open_trivia_qa.is_mark, lines)), open_trivia_qa.entries),
            (sum(map(aiken.is_mark, lines)), aiken.entries),
            (sum(map(gift.is_mark, lines)), gift.entries),
        ),
        key=lambda pair: pair[0],
    )
    if not marks:
        raise Unreadable(f"it is not JSON, OpenTriviaQA, Aiken or GIFT, and {NO_HEADER}.")
    return read(lines)
