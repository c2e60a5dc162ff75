"""The packs that a server offers: the built-in ones, those in its folder, and any that the host adds."""

import itertools
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path

from msgspec.structs import replace

from ..engine.library import Library, Question
from ..engine.text import printable
from ..sheets.text import Unreadable, clean
from . import pictures
from .apart import read_apart, read_here
from .editing import SUFFIX
from .native import item_of, pack_bytes
from .reading import MOST_BYTES, Imported, read_text
from .report import Report
from .source import contents

LONGEST_PACK_NAME = 30
_IGNORED_STARTS = (".", "~$")  # Hidden files, and the locks that office programs leave beside an open file.
_IGNORED_NAMES = ("thumbs.db", "desktop.ini")  # Hidden on Windows.
_Stamp = tuple[int, int, int]


class Packs:
    """Safe to use from any thread. It never raises, and a failure leaves the packs that are loaded."""

    def __init__(self, folder: Path, apart: bool = False) -> None:
        """With `apart`, files are parsed in a child process, as they must be while a server is running."""
        self.apart = apart
        self.library: Library = dict(built_in())  # Replaced on each change, never altered.
        self.folder = folder.absolute()
        self._packs: dict[Path, tuple[str, tuple[Question, ...]]] = {}
        self._stamps: dict[Path, _Stamp] = {}  # Of the files in the folder, loaded or not.
        self._failures: dict[Path, Report] = {}
        self._folder_error = ""
        self._lock = threading.Lock()

    def scan(self) -> list[Report]:
        """Follows the folder, and reports on the files that are new or changed."""
        with self._lock:
            try:
                stamps = self._listing()
            except OSError as error:
                known, self._folder_error = self._folder_error, f"the folder cannot be opened ({error.strerror})."
                return [] if known == self._folder_error else [_failure(self.folder, self._folder_error)]
            self._folder_error = ""
            before, self._stamps = self._stamps, stamps
            for path in before.keys() - stamps.keys():
                if self._packs.pop(path, None):
                    self._publish()
            reports = [self._load(path) for path, stamp in stamps.items() if before.get(path) != stamp]
            self._failures = {path: report for path, report in self._failures.items() if path in stamps}
            return [report for report in reports if report.loaded or report.error]  # A pack may be only just begun.

    def add(self, path: Path, keep: bool) -> Report:
        """Loads one file. With `keep`, a copy goes into the folder, so that it is there next time."""
        with self._lock:
            try:
                data = contents(path, MOST_BYTES)
                imported = self._read(data, path)
            except Unreadable as error:
                return _failure(path, str(error))
            source, problem = path, ""
            try:
                source = path.absolute()
                if source.parent.resolve() == self.folder.resolve():
                    source = self.folder / path.name
                elif keep and not imported.is_pack and any(one.picture for one in imported.questions):
                    whole = pack_bytes(next(_pack_names(path.stem)), [item_of(one) for one in imported.questions])
                    source = self._copy(path.with_suffix(SUFFIX), whole)  # Its pictures would be left behind.
                elif keep:
                    source = self._copy(path, data)
                if source.parent == self.folder and not _ignored(source):
                    self._stamps[source] = _stamp(source)
            except (OSError, RuntimeError) as error:  # The second is how a loop of links is reported.
                if keep:
                    problem = f"could not keep a copy ({getattr(error, 'strerror', 'the folder links to itself')})."
            return self._shelve(source, imported, path.name, problem)

    def files(self) -> dict[str, Path]:
        """By pack, where it came from. A built-in one has no file."""
        with self._lock:
            return {name: path for path, (name, _) in self._packs.items()}

    def failures(self) -> list[Report]:
        """For each file in the folder that could not be loaded when it was last read."""
        with self._lock:
            return list(self._failures.values())

    def _read(self, data: bytes, path: Path) -> Imported:
        return (read_apart if self.apart else read_here)(data, path.parent)

    def _listing(self) -> dict[Path, _Stamp]:
        self.folder.mkdir(parents=True, exist_ok=True)
        stamps = {}
        for path in sorted(self.folder.iterdir()):
            with suppress(OSError):  # Removed since it was listed, or a link to nothing.
                if not (_ignored(path) or path.is_dir() or path.suffix.lower() in pictures.SUFFIXES):
                    stamps[path] = _stamp(path)
        return stamps

    def _load(self, path: Path) -> Report:
        self._failures.pop(path, None)
        try:
            return self._shelve(path, self._read(contents(path, MOST_BYTES), path), path.name)
        except Unreadable as error:
            return self._failures.setdefault(path, _failure(path, str(error)))

    def _shelve(self, source: Path, imported: Imported, file: str, problem: str = "") -> Report:
        known = self._packs.pop(source, None)
        taken = {name.casefold() for name in self.library} - {known[0].casefold() if known else ""}
        names = _pack_names(imported.title or source.stem, keep_spelling=bool(imported.title))
        name = (
            known[0] if known and not imported.title else next(name for name in names if name.casefold() not in taken)
        )
        if imported.questions:
            self._packs[source] = name, imported.questions
        self._publish()
        return imported.report(file, name, problem)

    def _publish(self) -> None:
        self.library = {**built_in(), **dict(self._packs.values())}

    def _copy(self, path: Path, data: bytes) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        stem, suffix = path.stem, path.suffix.rstrip("~")
        if _ignored(path):  # The next scan must see the copy.
            stem = f"pack {stem}".rstrip("~")
        copy = self.folder / f"{stem}{suffix}"
        numbers = itertools.count(2)
        while not _store(copy, data):
            copy = self.folder / f"{stem} {next(numbers)}{suffix}"
        return copy


def _store(path: Path, data: bytes) -> bool:
    """Whether the file now holds the data. One that holds anything else is left alone."""
    try:
        file = path.open("xb")
    except FileExistsError:
        try:
            return contents(path, MOST_BYTES) == data
        except Unreadable:
            return False
    try:
        with file:
            file.write(data)
    except OSError:
        path.unlink()
        raise
    return True


@cache
def built_in() -> Library:
    folder = resources.files("lanarcade.assets") / "questions"
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {
        next(_pack_names(file.name.removesuffix(".json"))): tuple(
            replace(one, shuffle=True) for one in read_text(file.read_text(encoding="utf-8"))
        )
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
        yield f"{name[: LONGEST_PACK_NAME - 1 - len(str(number))].rstrip()} {number}"


def _ignored(path: Path) -> bool:
    return path.name.startswith(_IGNORED_STARTS) or path.name.endswith("~") or path.name.lower() in _IGNORED_NAMES


def _stamp(path: Path) -> _Stamp:
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _failure(path: Path, error: str) -> Report:
    return Report(printable(path.name or str(path)), "", 0, (), error)
