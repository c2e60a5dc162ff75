"""Reading question files and pictures, in a child process."""

import os
from pathlib import Path
from typing import Any, ClassVar

import msgspec
from msgspec.structs import replace

from ..engine import phrase_json
from ..engine.library import Question
from ..engine.phrase import ENGLISH
from ..engine.text import printable
from ..engine.words import sentences, t
from ..sheets.text import Unreadable, quoted
from ..worker.child_jobs import ChildJob
from . import editing
from .checks import Unusable
from .forks import Fork, forks
from .native import item_of
from .pictures import bounded, data_uri
from .reading import Imported, read_bytes
from .report import Report
from .source import Hints, Layout, Source

_PAGE = 500  # Decoding holds up the parent's other threads, so it is given the questions a few at a time.
_LISTED_FOR_A_PACK = 10  # Its report goes to a log, or to a box in the window.
_Paged = tuple[Imported, list[str]]


class ReadPack(ChildJob, frozen=True):
    """A file on the server's computer. `unpaged` makes its result whole."""

    result: ClassVar[Any] = _Paged
    label = "its reader"
    refuses = (Unreadable,)
    refusal = ""
    file: bytes
    folder: bytes  # Where its pictures are. Not every path is valid text.

    def run(self) -> _Paged:
        source = Source(Hints(in_packs=True), Path(os.fsdecode(self.folder)))
        imported = read_bytes(self.file, source, _LISTED_FOR_A_PACK)
        if not imported.is_pack and (found := forks(self.file, source)):
            remedy = t(
                "This file can be read in two ways. For a class quiz, pick one with “{button}” on the host's page.",
                button=t("Edit a copy"),
            )
            doubt = sentences(remedy, *(fork.asks for fork in found))
            imported = replace(imported, doubt=doubt, notes=(doubt, *imported.notes))
        imported = replace(imported, picture_files=tuple(source.picture_files))
        pages = (imported.questions[at : at + _PAGE] for at in range(0, len(imported.questions), _PAGE))
        return replace(imported, questions=(), places=()), [phrase_json.encode(page).decode() for page in pages]


def unpaged(paged: _Paged) -> Imported:
    imported, pages = paged
    questions = (one for page in pages for one in phrase_json.decode(page, type=list[Question]))
    return replace(imported, questions=tuple(questions))


class Preview(msgspec.Struct, frozen=True):
    """How an upload was read, and what else the host can say about it."""

    summary: str
    details: list[str]
    title: str
    questions: list[dict[str, Any]]
    places: tuple[str, ...]
    keys: list[str]  # The places in English, by which the page knows a question from one reading to the next.
    forks: list[Fork]
    layout: Layout | None
    sheets: list[str]
    sheet: str  # The one that the layout is of.
    encoding: str


class ReadQuestions(ChildJob, frozen=True):
    """An upload, for the editor."""

    result: ClassVar[Any] = Preview
    name: str
    file: bytes
    beside: dict[str, bytes] = msgspec.field(default_factory=dict)
    hints: Hints = Hints()

    def run(self) -> Preview:
        return self._preview(Source(self.hints, beside=self.beside))

    def _preview(self, source: Source) -> Preview:
        try:
            imported = read_bytes(self.file, source)
        except Unreadable as fault:
            report, imported = Report(printable(self.name), "", 0, (), str(fault)), Imported(())
        else:
            report = imported.report(self.name, problem="" if imported.questions else t("it has no finished question."))
        items = [item_of(question) for question in imported.questions[: editing.MOST_QUESTIONS]]
        more = t(
            "The editor holds the first {most}. To use them all, put the file in the packs folder.", most=len(items)
        )
        return Preview(
            report.summary(),
            [more] * (report.loaded > len(items)) + (replace(report, encoding="").details() if report.loaded else []),
            imported.title,
            items,
            imported.places[: len(items)],
            [ENGLISH.say(place) for place in imported.places[: len(items)]],
            forks(self.file, source),
            source.layout,
            list(source.sheets),
            source.sheet,
            source.encoding,
        )


class ReadPackAgain(ReadQuestions, frozen=True):
    """A file on the server's computer, for the editor. No client may name its folder."""

    folder: bytes = b""

    def run(self) -> Preview:
        return self._preview(Source(self.hints, Path(os.fsdecode(self.folder)), beside={}))


class ReadPicture(ChildJob, frozen=True):
    result: ClassVar[Any] = str
    refuses = (Unreadable,)
    name: str
    file: bytes

    def run(self) -> str:
        try:
            return data_uri(bounded(self.file))
        except Unusable as fault:
            raise Unreadable(
                t("the picture {name} cannot be used: {cause}.", name=quoted(self.name), cause=str(fault))
            ) from None
