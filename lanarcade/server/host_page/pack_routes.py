"""The host's page's requests about packs of questions."""

import os
import threading
import time
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import exact, pack_title
from ...engine.phrase import Language
from ...engine.refusal import Refusal
from ...engine.text import printable
from ...engine.words import t
from ...quiz import editing
from ...quiz.child_jobs import ReadPackAgain
from ...quiz.copies import own_pictures, pictures_of
from ...quiz.native import Item, item_of, pack_bytes
from ...quiz.packs import Packs
from ...quiz.reading import MOST_BYTES
from ...quiz.source import Hints, contents
from ...sheets.text import Unreadable
from ...worker.child_jobs import run_or_refuse

SETTLE_SECONDS = 2  # A pack is read again this long after the last change to it, and not at every key.


class NamedPack(Struct):
    """By its file if the editor keeps it, and otherwise by its name."""

    file: str = ""
    name: str = ""


class PackToRead(Struct):
    name: str
    hints: Hints = Hints()


class SharePack(Struct):
    name: str
    shared: bool


class PackRoutes:
    def __init__(self, packs: Packs) -> None:
        self._packs = packs
        self._lock = threading.Lock()  # Guards the editor's files, and the timer.
        self._timer: threading.Timer | None = None

    def listing(self, _: object = None) -> object:
        self._packs.scan()
        library, files, shared = self._packs.stock.packs, self._packs.files(), self._packs.shared()
        with self._lock:
            own = editing.titles(self._packs.folder)
        names = {path.name: name for name, path in files.items()}
        packs = [
            {
                "name": names.get(file, ""),
                "title": title,
                "file": file,
                "written": written,
                "ready": len(library.get(names.get(file, ""), ())),
            }
            for file, (title, written) in own.items()
        ]
        others = sorted(
            (name for name in library if name not in files or files[name].name not in own),
            key=lambda name: name not in files,
        )
        notes = self._packs.notes()
        packs += [
            {"name": name, "title": pack_title(name), "ready": len(exact(library[name])), "imported": name in files}
            | {"notes": notes.get(name, []), "doubtful": name in self._packs.stock.doubts}
            for name in others
        ]
        packs = [pack | {"shared": pack["name"] in shared} for pack in packs]
        faults = [report.summary() for report in self._packs.failures()]
        return {"packs": packs, "faults": faults}

    def open(self, asked: NamedPack, language: Language) -> object:
        """Any other pack opens as a copy. That of a built-in one is translated only into the host's language."""
        if asked.file:
            with self._lock:
                return editing.open_draft(self._packs.folder, asked.file)
        self._check_settled(asked.name)
        questions = [
            replace(one, translations=tuple(its for its in one.translations if its.language == language.tag))
            if one.subject
            else one
            for one in exact(self._packs.stock.in_every_language.get(asked.name, ()))
        ]
        if not 0 < len(questions) <= editing.MOST_QUESTIONS:
            raise Refusal(
                "bad_file", t("The editor opens packs of 1 to {most} questions.", most=editing.MOST_QUESTIONS)
            )
        return {"title": pack_title(asked.name), "questions": [item_of(question) for question in questions]}

    def read(self, asked: PackToRead) -> object:
        """A pack's file as if it were being imported, so that the host can pick between its readings."""
        if (path := self._packs.files().get(asked.name)) is None:
            raise Refusal("not_found", t("That is not one of your own packs, or it is no longer there."))
        name = printable(path.name)
        try:
            data = contents(path, MOST_BYTES)
        except Unreadable as error:
            raise Refusal("bad_file", t("Could not load {file}: {cause}", file=name, cause=str(error))) from None
        return run_or_refuse(ReadPackAgain(name, data, hints=asked.hints, folder=os.fsencode(pictures_of(path))))

    def save(self, draft: editing.Draft) -> object:
        with self._lock:
            receipt = editing.save_draft(self._packs.folder, draft)
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(SETTLE_SECONDS, self._packs.scan)
            self._timer.daemon = True
            self._timer.start()
        return receipt

    def share(self, asked: SharePack) -> None:
        self._packs.share(asked.name, asked.shared)

    def delete(self, asked: NamedPack) -> None:
        """The file is kept, under a name that is not read."""
        path = editing.own_files(self._packs.folder).get(asked.file) or self._packs.files().get(asked.name)
        if path is None or path.parent != self._packs.folder:
            raise Refusal("not_found", t("That pack is not in the packs folder."))
        try:
            with self._lock:
                deleted = path.replace(path.with_name(f"{path.name}.{time.time_ns()}.deleted~"))
                if pictures_of(path) != path.parent:
                    own_pictures(path).replace(own_pictures(deleted))
        except OSError as error:
            raise Refusal("bad_file", t("The pack could not be removed: {reason}.", reason=error.strerror)) from None
        self._packs.scan()

    def file(self, asked: NamedPack) -> bytes:
        if asked.file:
            with self._lock:
                draft = editing.open_draft(self._packs.folder, asked.file)
            return pack_bytes(str(draft["title"]), cast(list[Item], draft["questions"]))
        self._check_settled(asked.name)
        return pack_bytes(
            asked.name, [item_of(question) for question in exact(self._packs.stock.packs.get(asked.name, ()))]
        )

    def _check_settled(self, name: str) -> None:
        """A copy of a file that has two readings would hold one, as if the host had picked it."""
        if doubt := self._packs.stock.doubts.get(name):
            raise Refusal("bad_file", doubt)
