"""The packs that a server offers: the built-in ones, those in its folder, and any that the host adds."""

import itertools
import os
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from ..engine.library import Library, Question
from ..engine.refusal import Refusal
from ..engine.text import printable
from ..engine.words import sentences, t
from ..sheets.text import Unreadable, clean
from ..worker.child_jobs import JobProcess
from ..worker.parent import Fault
from . import pictures
from .bundled import bundled_pack
from .child_jobs import ReadPack, unpaged
from .copies import pictures_of, store_with_pictures
from .editing import SUFFIX
from .native import item_of, pack_bytes
from .reading import MOST_BYTES, Imported
from .report import Report
from .sharing import Sharing, revision_of
from .source import contents
from .stock import Stock

LONGEST_PACK_NAME = 30
SECONDS_TO_READ = 300
QUICK_BYTES, QUICK_SECONDS = 2**20, 1.0  # A larger or slower file is read after all the others are on offer.
PUBLISH_SECONDS = 0.25  # During a scan, what has been read so far is offered this often.
_IGNORED_STARTS = (".", "~$")  # Hidden files, and the locks that office programs leave beside an open file.
_IGNORED_NAMES = ("thumbs.db", "desktop.ini")  # Hidden on Windows.


class _Stamp(NamedTuple):
    modified: int
    changed: int
    size: int


class _Pack(NamedTuple):
    name: str
    questions: tuple[Question, ...]
    revision: str
    loan: str  # Names this revision of this file.
    doubt: str
    report: Report


class Packs:
    """Safe to use from any thread. A file that cannot be loaded is reported, and leaves the packs as they were."""

    def __init__(self, folder: Path, guests: bool = True) -> None:
        """Without `guests`, nobody else can join, and so no pack is held back."""
        self._guests = guests
        self.stock = Stock(built_in())
        self.on_change: Callable[[Stock], object] = lambda _: None  # It must not wait.
        self.folder = folder.absolute()
        self._packs: dict[Path, _Pack] = {}
        self._sharing = Sharing(self.folder)
        self._stamps: dict[Path, _Stamp] = {}  # Of the files in the folder, loaded or not.
        self._failures: dict[Path, Report] = {}
        self._folder_error = ""
        self._loading = threading.Lock()  # Held while the folder is compared with its stamps, and quick files are read.
        self._lock = threading.Lock()  # Guards the packs, the sharing and the failures.

    def scan(self) -> list[Report]:
        """Follows the folder, and reports on the files that are new or changed. One child process reads them all."""
        with JobProcess(ReadPack) as reader:
            with self._loading:
                try:
                    stamps = self._listing()
                except OSError as error:
                    known, self._folder_error = (
                        self._folder_error,
                        t("the folder cannot be opened ({cause}).", cause=error.strerror),
                    )
                    return [] if known == self._folder_error else [_failure(self.folder, self._folder_error)]
                self._folder_error = ""
                before, self._stamps = self._stamps, stamps
                with self._lock:
                    for path in before.keys() - stamps.keys():
                        self._packs.pop(path, None)
                    self._failures = {path: report for path, report in self._failures.items() if path in stamps}
                    self._sharing.keep_only(stamps)
                changed = {path: stamp for path, stamp in stamps.items() if before.get(path) != stamp}
                reports = self._load_quick(reader, [path for path in changed if changed[path].size <= QUICK_BYTES])
            for path in sorted(changed.keys() - reports.keys(), key=lambda path: (changed[path].size, path)):
                if report := self._load_slow(reader, path, changed[path]):
                    reports[path] = report
        # A pack that has neither questions nor an error has only just been begun.
        return [report for _, report in sorted(reports.items()) if report.loaded or report.error]

    def add(self, path: Path, keep: bool, share: bool = False) -> Report:
        """Loads one file. With `keep`, a copy goes into the folder. With `share`, it is shared for this run."""
        try:
            with JobProcess(ReadPack) as reader:
                data, imported = _read(reader, path, SECONDS_TO_READ)
        except (Unreadable, Fault) as error:
            return _failure(path, _reason(error))
        with self._loading:
            source, problem = path, ""
            try:
                source = path.absolute()
                if source.parent.resolve() == self.folder.resolve():
                    source = self.folder / path.name
                elif keep and _is_better_as_a_pack(imported):
                    data = pack_bytes(next(_pack_names(path.stem)), [item_of(one) for one in imported.questions])
                    source = self._copy(path.with_suffix(SUFFIX), data)
                elif keep:
                    source = self._copy(path, data, imported.picture_files)
                if source.parent == self.folder and not _ignored(source):
                    self._stamps[source] = _stamp(source)
            except Unreadable as error:  # A picture has gone since it was read.
                problem = t("could not keep a copy ({cause}).", cause=str(error))
            except (OSError, RuntimeError) as error:  # The second is how a loop of links is reported.
                if keep:
                    cause = getattr(error, "strerror", t("the folder links to itself"))
                    problem = t("could not keep a copy ({cause}).", cause=cause)
            report = self._shelve(source, imported, revision_of(data), path.name, problem)
            if share:
                with self._lock:
                    self._sharing.share_for_this_run(source, revision_of(data))
            self._publish()
            return report

    def share(self, name: str, shared: bool) -> None:
        """Raises Refusal."""
        with self._lock:
            path = next((path for path, pack in self._packs.items() if pack.name == name), None)
            if path is None:
                raise Refusal("not_found", t("That is not one of your own packs, or it is no longer there."))
            problem = self._sharing.share(path, self._packs[path].revision) if shared else self._sharing.withdraw(path)
        self._publish()
        if problem:
            raise Refusal("bad_file", sentences(t("That holds only until the server stops."), problem))

    def shared(self) -> set[str]:
        """The names of those of the host's own packs that are shared."""
        with self._lock:
            return {pack.name for path, pack in self._packs.items() if self._sharing.has(path, pack.revision)}

    def files(self) -> dict[str, Path]:
        """By pack, where it came from. A built-in one has no file."""
        with self._lock:
            return {pack.name: path for path, pack in self._packs.items()}

    def notes(self) -> dict[str, list[str]]:
        """By pack, what was skipped, left out or guessed at when its file was read."""
        with self._lock:
            return {pack.name: pack.report.details() for pack in self._packs.values() if pack.report.needs_a_look}

    def failures(self) -> list[Report]:
        """For each file in the folder that could not be loaded when it was last read."""
        with self._lock:
            return list(self._failures.values())

    def _listing(self) -> dict[Path, _Stamp]:
        self.folder.mkdir(parents=True, exist_ok=True)
        stamps = {}
        for path in sorted(self.folder.iterdir()):
            with suppress(OSError):  # Removed since it was listed, or a link to nothing.
                if not (_ignored(path) or path.is_dir() or path.suffix.lower() in pictures.SUFFIXES):
                    stamps[path] = _stamp(path)
        return stamps

    def _load_quick(self, reader: JobProcess, paths: list[Path]) -> dict[Path, Report]:
        """Leaves out any file on which the reader fails or runs out of time."""
        reports, seconds, published = {}, QUICK_SECONDS, time.monotonic()
        for path in paths:
            try:
                data, imported = _read(reader, path, seconds)
                reports[path] = self._shelve(path, imported, revision_of(data), path.name)
            except Unreadable as error:
                reports[path] = self._fail(path, error)
            except Fault:  # On a slow computer every file might be too slow, and each would cost a new process.
                seconds = min(2 * seconds, SECONDS_TO_READ)
            if time.monotonic() > published + PUBLISH_SECONDS:
                self._publish()
                published = time.monotonic()
        self._publish()
        return reports

    def _load_slow(self, reader: JobProcess, path: Path, stamp: _Stamp) -> Report | None:
        """Other scans go on meanwhile. If one of them finds the file changed or gone, this reading is dropped."""
        try:
            data, imported = _read(reader, path, SECONDS_TO_READ)
        except (Unreadable, Fault) as error:
            with self._loading:
                return self._fail(path, error) if self._stamps.get(path) == stamp else None
        with self._loading:
            if self._stamps.get(path) != stamp:
                return None
            report = self._shelve(path, imported, revision_of(data), path.name)
        self._publish()
        return report

    def _fail(self, path: Path, error: Unreadable | Fault) -> Report:
        with self._lock:
            report = self._failures[path] = _failure(path, _reason(error))
        return report

    def _shelve(self, source: Path, imported: Imported, revision: str, file: str, problem: str = "") -> Report:
        with self._lock:
            self._failures.pop(source, None)
            known = self._packs.pop(source, None)
            taken = {name.casefold() for name in (*built_in(), *(pack.name for pack in self._packs.values()))}
            names = _pack_names(imported.title or _stem(source), keep_spelling=bool(imported.title))
            name = known.name if known and not imported.title else next(n for n in names if n.casefold() not in taken)
            report = imported.report(file, name, problem)
            if imported.questions:
                loan = revision_of(bytes(source)) + revision
                self._packs[source] = _Pack(name, imported.questions, revision, loan, imported.doubt, report)
        return report

    def _publish(self) -> None:
        with self._lock:
            packs = {**built_in(), **{pack.name: pack.questions for pack in self._packs.values()}}
            private = {
                pack.name: pack.loan
                for path, pack in self._packs.items()
                if self._guests and not self._sharing.has(path, pack.revision)
            }
            doubts = {pack.name: pack.doubt for pack in self._packs.values() if pack.doubt}
            if (packs, private, doubts) != (self.stock.packs, self.stock.private, self.stock.doubts):
                self.stock = Stock(packs, private, doubts)
                self.on_change(self.stock)

    def _copy(self, path: Path, data: bytes, picture_files: Collection[str] = ()) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        stem, suffix = _stem(path), path.name.removeprefix(_stem(path)).rstrip("~")
        if _ignored(path):  # The next scan must see the copy.
            stem = f"pack {stem}".rstrip("~")
        copy = self.folder / f"{stem}{suffix}"
        numbers = itertools.count(2)
        while not store_with_pictures(copy, data, picture_files, pictures_of(path)):
            copy = self.folder / f"{stem} {next(numbers)}{suffix}"
        return copy


def _read(reader: JobProcess, path: Path, seconds: float) -> tuple[bytes, Imported]:
    """Raises Unreadable, or Fault."""
    data = contents(path, MOST_BYTES)
    try:
        return data, unpaged(reader.run(ReadPack(data, os.fsencode(pictures_of(path))), seconds))
    except Refusal as refusal:
        raise Unreadable(refusal.reason) from None


def _reason(error: Unreadable | Fault) -> str:
    return t("{cause}.", cause=str(error)) if isinstance(error, Fault) else str(error)


def _is_better_as_a_pack(imported: Imported) -> bool:
    """A pack holds pictures ready shrunk. It would lose a second reading, a guess, and whatever was skipped."""
    has_pictures = any(one.picture for one in imported.questions)
    return has_pictures and not imported.is_pack and not imported.report("").needs_a_look


@cache
def built_in() -> Library:
    folder = resources.files("lanarcade.assets") / "questions"
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {
        (name := next(_pack_names(file.name.removesuffix(".json")))): bundled_pack(name, file.read_bytes())
        for file in files
        if file.name.endswith(".json") and not file.name.startswith(".")
    }


def _pack_names(stem: str, keep_spelling: bool = False) -> Iterator[str]:
    """The name for a file's pack, then others to fall back on."""
    words = clean(stem.replace("_", " ").replace("-", " ")).split()
    name = clean(stem) if keep_spelling else " ".join(word[0].upper() + word[1:] for word in words)
    name = "".join(filter(str.isprintable, name)).strip() or "Pack"
    yield name[:LONGEST_PACK_NAME].rstrip()
    for number in itertools.count(2):
        ending = f" ({number})" if name[-1].isdigit() or len(f"{name} {number}") > LONGEST_PACK_NAME else f" {number}"
        room = LONGEST_PACK_NAME - len(ending)
        # A long name loses its middle, or the number would pass for the one in "part 1".
        yield (f"{name[: room - 9]}…{name[-8:]}" if len(name) > room else name) + ending


def _stem(path: Path) -> str:
    return path.name.removesuffix(SUFFIX) if path.name.endswith(SUFFIX) else path.stem


def _ignored(path: Path) -> bool:
    return path.name.startswith(_IGNORED_STARTS) or path.name.endswith("~") or path.name.lower() in _IGNORED_NAMES


def _stamp(path: Path) -> _Stamp:
    status = path.stat()
    return _Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size)


def _failure(path: Path, error: str) -> Report:
    return Report(printable(path.name or str(path)), "", 0, (), error)
