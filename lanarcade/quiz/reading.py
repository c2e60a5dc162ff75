"""Reads a question file, whose format is recognised by its content."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from ..games.library import Question
from . import json_files
from .checks import Entries, QuizError, Unusable
from .decoding import decode

MOST_BYTES = 20 * 1024 * 1024


class Imported(NamedTuple):
    questions: tuple[Question, ...]
    skipped: tuple[str, ...]  # Each names its line or row, and the reason.


def read_file(path: Path) -> Imported:
    return read_bytes(contents(path))


def contents(path: Path) -> bytes:
    try:
        # Asked before opening, because opening a pipe waits for a writer.
        if not stat.S_ISREG(mode := Path(path).stat().st_mode):
            raise QuizError("it is a folder." if stat.S_ISDIR(mode) else "it is not an ordinary file.")
        with open(path, "rb", opener=_without_waiting) as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise QuizError(f"it cannot be read ({error.strerror}).") from None
    except ValueError:
        raise QuizError("no file can have that name.") from None
    if len(data) > MOST_BYTES:
        raise QuizError(f"it is larger than {MOST_BYTES >> 20} MB.")
    return data


def read_bytes(data: bytes) -> Imported:
    places: dict[Question, str] = {}
    skipped = []
    for place, build in _entries(data):
        try:
            question = build()
            if question in places:
                raise Unusable(f"it repeats {places[question]}")
            places[question] = place
        except Unusable as reason:
            skipped.append(f"{place}: {reason}.")
    if not places:
        raise QuizError(f"no question is usable; {skipped[0]}" if skipped else "it holds no questions.")
    return Imported(tuple(places), tuple(line[0].upper() + line[1:] for line in skipped))


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _entries(data: bytes) -> Entries:
    text = decode(data)
    if not text.strip():
        raise QuizError("it is empty.")
    if json_files.recognises(text):
        return json_files.entries(text)
    raise QuizError("its format is unknown.")
