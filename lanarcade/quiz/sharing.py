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
    files: dict[str, str] = {}  # By file name, percent-encoded, the revision that is shared.


class Sharing:
    """A file is shared by its name and its contents together, so one that is edited or replaced is private."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = StoredFile(folder.parent / FILE_NAME, _Shared, VERSION)
        self._lasting = (self._file.load() or _Shared()).files
        self._for_this_run: dict[Path, str] = {}

    def has(self, path: Path, revision: str) -> bool:
        stored = self._lasting.get(_key(path)) == revision and path.parent == self._folder
        return stored or self._for_this_run.get(path) == revision

    def share_for_this_run(self, path: Path, revision: str) -> None:
        self._for_this_run[path] = revision

    def share(self, path: Path, revision: str) -> str:
        """Returns why that could not be stored, if it could not. So does `withdraw`."""
        if path.parent != self._folder:
            self.share_for_this_run(path, revision)
            return ""
        return self._store(self._lasting | {_key(path): revision})

    def withdraw(self, path: Path) -> str:
        self._for_this_run.pop(path, None)
        gone = _key(path) if path.parent == self._folder else None
        return self._store({key: revision for key, revision in self._lasting.items() if key != gone})

    def keep_only(self, paths: Collection[Path]) -> None:
        """Forgets the files that have left the folder."""
        present = set(map(_key, paths))
        self._store({key: revision for key, revision in self._lasting.items() if key in present})

    def _store(self, files: dict[str, str]) -> str:
        if files == self._lasting:
            return ""
        self._lasting = files
        return "" if self._file.save(_Shared(files)) else self._file.problem


def _key(path: Path) -> str:
    """Not every file name is valid text."""
    return quote(path.name, safe=" ", errors="surrogatepass")
