"""Which files in the packs folder the host has shared with guests."""

from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from ..stored import StoredFile

FILE_NAME = "shared-packs.json"
VERSION = 1


def revision_of(data: bytes) -> str:
    return "#" + sha256(data).hexdigest()[:16]


class _Shared(Struct):
    files: dict[str, list[str]] = {}  # By file name, percent-encoded, the revisions that are shared.


class Sharing:
    """A file is shared by its name and its contents together, so one that is edited or replaced is private."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = StoredFile(folder.parent / FILE_NAME, _Shared, VERSION)
        self._lasting = (self._file.load() or _Shared()).files
        self._for_this_run: set[tuple[Path, str]] = set()

    def has(self, path: Path, revision: str) -> bool:
        stored = path.parent == self._folder and revision in self._lasting.get(_key(path), ())
        return stored or (path, revision) in self._for_this_run

    def share_for_this_run(self, path: Path, revision: str) -> None:
        self._for_this_run.add((path, revision))

    def share(self, path: Path, revision: str) -> str:
        """Returns why that could not be stored, if it could not. So does `withdraw`."""
        if path.parent != self._folder:
            self.share_for_this_run(path, revision)
            return ""
        return self._store(self._lasting | {_key(path): [revision]})

    def withdraw(self, path: Path) -> str:
        self._for_this_run = {one for one in self._for_this_run if one[0] != path}
        gone = _key(path) if path.parent == self._folder else None
        return self._store({key: revisions for key, revisions in self._lasting.items() if key != gone})

    def keep_only(self, paths: Collection[Path]) -> None:
        """Forgets the files that have left the folder."""
        present = set(map(_key, paths))
        self._store({key: revisions for key, revisions in self._lasting.items() if key in present})

    def _store(self, files: dict[str, list[str]]) -> str:
        if files == self._lasting:
            return ""
        self._lasting = files
        return "" if self._file.save(_Shared(files)) else self._file.problem


def _key(path: Path) -> str:
    """Not every file name is valid text."""
    return quote(path.name, safe=" ", errors="surrogatepass")
