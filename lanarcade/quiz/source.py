"""One file as it is being read: what the host has said about it, what lies beside it, and what there is to report."""

import base64
import os
import re
import stat
from pathlib import Path, PureWindowsPath
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct, field
from msgspec.structs import replace

from ..engine.phrase import Phrase
from ..engine.words import capitalised, t
from ..sheets.text import Unreadable, clean, quoted
from . import pictures
from .checks import Unusable
from .doubts import SEVERAL, Doubt

MOST_PICTURES, MOST_NOTES = 200, 100_000
Role = Literal[
    "question", "choice", "correct", "wrong", "type", "tolerance", "points", "time", "picture", "explanation", ""
]
_ASKS_FOR_SEVERAL = re.compile(
    r"\b(select|choose|pick|tick|check|mark|which) (the )?(all|both|two|three|four)\b"
    r"|^which (of (these|the following) )?are\b",
    re.IGNORECASE,
)


class Hints(Struct, frozen=True):
    columns: tuple[Role, ...] = ()  # A sheet's, in order. With none, they are found from its header.
    header_row: int | None = None  # 0 if there is no header. With None, it is looked for.
    first_row: int = 0  # No row above it holds a question.
    sheet: str = ""
    encoding: str = ""
    separator: str = ""  # Within a cell.
    picks: dict[str, str] = field(default_factory=dict)  # By the name of a doubt, the way to read it.
    skip: frozenset[int] = frozenset()  # The rows, lines or questions to leave out, as their places number them.
    in_packs: bool = False  # Such a file is read afresh at every start, so its reading must never change.


class Layout(Struct, frozen=True):
    """How a sheet was read, or might be, so that the host can point at its columns."""

    columns: tuple[Role, ...]
    header_row: int
    sample: tuple[tuple[int, tuple[str, ...]], ...]
    rows: tuple[tuple[int, str], ...]  # How each row that could be the header begins.


class TooLarge(Unreadable):
    pass


def at_place(place: str, clause: str) -> str:
    """A sentence about one question. In the editor, it needs no place."""
    # Translators: Such as "line 7: the question has no text." Where it begins a sentence, it is given a capital.
    return t("{place}: {fault}.", place=place, fault=clause) if place else t("{cause}.", cause=clause)


def number_of(place: str) -> int:
    found = re.search(r"\d+", place.rpartition('"')[2])  # A sheet's name may hold digits.
    return int(found[0]) if found else 0


class Source:
    def __init__(self, hints: Hints, folder: Path | None = None, beside: dict[str, bytes] | None = None) -> None:
        """Pictures are looked for in `folder`, or among the files that were uploaded `beside` it."""
        self.hints = self._told = hints
        self.on_page = beside is not None  # The host is looking at it in the preview.
        self.place = ""  # Of the question that is being built.
        self.notes: dict[str, None] = {}
        self.notes_not_kept = 0
        self.doubts: dict[str, Doubt] = {}  # Those that were met, picked or not.
        self.layout: Layout | None = None
        self.sheets: dict[str, list[tuple[int, list[str]]]] = {}  # A workbook's.
        self.sheet = ""  # The one that the layout is of.
        self.encoding = ""
        self.title = ""
        self.is_pack = False  # It is the editor's own format, in which a question may be unfinished.
        self.picture_files: set[str] = set()  # Those that any reading has taken from the folder, by their paths in it.
        self._folder = folder
        self._tried = 0
        self._beside = {name.casefold(): data for name, data in (beside or {}).items()}
        self._pictures: dict[str, bytes | Unusable] = {}

    def again(self, picks: dict[str, str]) -> "Source":
        """For reading the same file another way."""
        source = Source(replace(self._told, picks=picks), self._folder, self._beside)
        source.sheets, source._pictures, source._tried = self.sheets, self._pictures, self._tried
        source.picture_files = self.picture_files
        return source

    def reading(self, doubt: Doubt) -> str:
        """The way that the host has picked. With none, the reader does what is usual until she is asked."""
        self.doubts[doubt.name] = doubt
        return picked if (picked := self.hints.picks.get(doubt.name, "")) in doubt.ways else ""

    def needs_all(self, text: str) -> bool:
        """Of a question's several right choices. The host is asked, unless its wording tells."""
        if SEVERAL.name in self.hints.picks or self.hints.in_packs or not _ASKS_FOR_SEVERAL.search(text):
            return self.reading(SEVERAL) == "all"
        self.note_here(t("it is worded as asking for several choices, so all the right ones must be picked"))
        return True

    def is_left_out(self, place: str) -> bool:
        return bool(self.hints.skip) and number_of(place) in self.hints.skip

    def note(self, sentence: str) -> None:
        if len(self.notes) < MOST_NOTES:
            self.notes[sentence] = None
        elif sentence not in self.notes:
            self.notes_not_kept += 1

    def note_here(self, clause: str) -> None:
        self.note(capitalised(at_place(self.place, clause)))

    def unused(self, place: str, text: str) -> None:
        """A line or a cell that is part of no question. Its place is like `line 7`."""
        shown = text if isinstance(text, Phrase) else quoted(text)  # A phrase describes what has no text.
        # Translators: The place is such as "line 7", or "the feedback in question 3".
        self.note(capitalised(t("{place} was not used: {text}.", place=place, text=shown)))

    def picture(self, name: str) -> bytes:
        """Empty if there is none. One that cannot be used is reported, and its question is kept without it."""
        if not (name := name.strip()):
            return b""
        if name not in self._pictures:
            try:
                self._pictures[name] = self._load(name)
            except Unusable as fault:
                self._pictures[name] = fault
        if isinstance(found := self._pictures[name], bytes):
            return found
        if name.startswith("data:"):
            self.note_here(t("the picture in the file was left out, since {cause}", cause=str(found)))
        else:
            self.note_here(t("the picture {name} was left out, since {cause}", name=quoted(name), cause=str(found)))
        return b""

    def _load(self, name: str) -> bytes:
        if re.match(r"[a-z][a-z0-9+.-]+://|//|www\.", name, re.IGNORECASE):
            raise Unusable(t("it is a link, and links are never fetched"))
        path = None if name.startswith("data:") else PureWindowsPath(clean(name).removeprefix("@@PLUGINFILE@@/"))
        data = self._file(path) if path else _embedded(name)
        if self._tried >= MOST_PICTURES:
            raise Unusable(t("it is past the limit of {most} pictures", most=MOST_PICTURES))
        self._tried += 1
        picture = pictures.bounded(data)
        if path and self._folder:
            self.picture_files.add(path.as_posix())
        return picture

    def _file(self, path: PureWindowsPath) -> bytes:
        """A Windows path takes both kinds of slash."""
        for spelling in (path.name, unquote(path.name)):
            if spelling.casefold() in self._beside:
                return self._beside[spelling.casefold()]
        if self._folder is None:
            raise Unusable(t("it was not among the files chosen"))
        outside = Unusable(t("it is outside the file's folder"))
        if path.anchor or ".." in path.parts or any(":" in part for part in path.parts):
            raise outside
        folder = Path(os.path.realpath(self._folder))
        target = Path(os.path.realpath(folder.joinpath(*path.parts)))
        if not target.is_relative_to(folder):
            raise outside
        if not os.path.lexists(target):
            raise Unusable(t("it is missing"))
        try:
            return contents(target, pictures.MOST_BYTES)
        except TooLarge:
            raise Unusable(t("it is larger than {size} MB", size=pictures.MOST_BYTES >> 20)) from None
        except Unreadable:
            raise Unusable(t("it is not a file that can be read")) from None


def _embedded(uri: str) -> bytes:
    try:
        return base64.b64decode(uri.partition(",")[2])
    except ValueError:
        raise Unusable(t("it is damaged")) from None


def contents(path: Path, most_bytes: int) -> bytes:
    try:
        # Asked before opening, because opening a pipe waits for a writer.
        if not stat.S_ISREG(mode := Path(path).stat().st_mode):
            raise Unreadable(t("it is a folder.") if stat.S_ISDIR(mode) else t("it is not an ordinary file."))
        with open(path, "rb", opener=_without_waiting) as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Unreadable(t("it cannot be read ({cause}).", cause=error.strerror)) from None
    except ValueError:
        raise Unreadable(t("no file can have that name.")) from None
    if len(data) > most_bytes:
        raise TooLarge(t("it is larger than {size} MB.", size=most_bytes >> 20))
    return data


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))
