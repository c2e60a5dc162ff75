"""Where records wait while the records file cannot take them, so that they outlast a restart.

Each server has a file of its own, which it holds by a lock. The first line gives the version. Then come batches of
JSON lines, each followed by an empty one.
"""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Union, get_args

import msgspec
from filelock import BaseFileLock, FileLock
from msgspec.structs import asdict

from ..engine.phrase import ENGLISH
from ..home import home
from .record import Kept, Line

RESERVE_BYTES = 4 * 2**20  # Set aside while the disk has room, and given up when it has none.
_HEADER = b'{"version":1}\n'


class _SpooledLine(Line, frozen=True, tag="line"):
    """Its data is written as the JSON that it is, and not in base64."""

    data: msgspec.Raw


_KINDS = tuple(_SpooledLine if kind is Line else kind for kind in get_args(Kept))
_decoder: msgspec.json.Decoder[Kept] = msgspec.json.Decoder(Union[_KINDS])  # noqa: UP007


def _recast(kept: Kept, kind: Callable[..., Line], data: Callable[[bytes], object]) -> Kept:
    return kind(**asdict(kept) | {"data": data(kept.data)}) if isinstance(kept, Line) else kept


class _Held(NamedTuple):
    path: Path
    lock: BaseFileLock
    whole: bool = True


def journal_folder() -> Path:
    return home() / "journal"


def lock_on(path: Path) -> BaseFileLock:
    """Raises OSError, as it does if another server has the lock."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
    lock.acquire()
    return lock


def unlock(lock: BaseFileLock) -> None:
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def read_spooled() -> list[Kept]:
    """Those of every server, running or not."""
    return [kept for path in _files(journal_folder()) for kept in _read(path)[0]]


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("unsaved-*.jsonl"))


def _read(path: Path) -> tuple[list[Kept], bool]:
    """With whether every line could be read. A kill can cut the last batch short, and then none of it counts."""
    try:
        lines = path.read_bytes().split(b"\n")[:-1]
    except OSError:
        return [], False
    found, batch, whole = list[Kept](), list[Kept](), True
    for line in lines:
        try:
            batch.append(_recast(_decoder.decode(line), Line, bytes))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            found += batch
            batch, whole = [], whole and line in (b"", _HEADER.strip())
    return found, whole


class Spool:
    def __init__(self) -> None:
        self._folder = journal_folder()
        self._own: _Held | None = None
        self._size = 0
        self._adopted: list[_Held] = []

    def adopt(self) -> list[Kept]:
        """What servers that have stopped left behind."""
        found = []
        for path in _files(self._folder):
            with suppress(OSError):
                lock, (kept, whole) = lock_on(path), _read(path)
                self._adopted.append(_Held(path, lock, whole))
                found += kept
        return found

    def reserve_room(self) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if not (reserve := self._folder / "reserve").exists():
                reserve.write_bytes(os.urandom(RESERVE_BYTES))

    def add(self, kept: Sequence[Kept]) -> None:
        """Raises OSError."""
        data = ENGLISH.encoder.encode_lines(_recast(one, _SpooledLine, msgspec.Raw) for one in kept) + b"\n"
        try:
            self._append(data)
        except OSError:
            (self._folder / "reserve").unlink(missing_ok=True)
            self._append(data)

    def empty(self) -> None:
        """All that it holds has reached the records. A damaged file is kept, under a name that is not read."""
        for held in filter(None, (self._own, *self._adopted)):
            with suppress(OSError):
                held.path.unlink() if held.whole else held.path.rename(held.path.with_suffix(".damaged"))
        self.close()

    def close(self) -> None:
        for held in filter(None, (self._own, *self._adopted)):
            unlock(held.lock)
        self._own, self._adopted = None, []

    def _append(self, data: bytes) -> None:
        if self._own is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = self._folder / f"unsaved-{time.time_ns()}-{secrets.token_hex(2)}.jsonl"
            self._own, self._size = _Held(path, lock_on(path)), 0
        self._own.path.touch(0o600)
        with self._own.path.open("r+b") as file:
            file.truncate(file.seek(self._size))  # A write that failed may have left part of itself.
            file.write(data if self._size else _HEADER + data)
            file.flush()
            os.fsync(file.fileno())
            self._size = file.tell()
