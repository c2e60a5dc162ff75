"""Small versioned JSON files in the per-user folder."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from .engine.phrase import ENGLISH
from .engine.words import t

log = logging.getLogger(__name__)
ValueT = TypeVar("ValueT", bound=Struct)


def replace_file(path: Path, data: bytes, sync: bool = False) -> None:
    """Whole or not at all, and for its owner alone. With `sync`, it also outlasts a power cut. Raises OSError."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


class _Header(Struct):
    version: int


class StoredFile(Generic[ValueT]):
    """Never raises and never loses a file: a damaged one is set aside, and a newer one is left alone."""

    def __init__(self, path: Path, kind: type[ValueT], version: int) -> None:
        self.path = path
        self.problem = ""  # The latest, in words for the user.
        self._kind = kind
        self._version = version
        self._writable = True

    def load(self) -> ValueT | None:
        try:
            data = self.path.read_bytes().removeprefix(b"\xef\xbb\xbf")
            try:
                if msgspec.json.decode(data, type=_Header).version <= self._version:
                    return msgspec.json.decode(data, type=self._kind)
                self._writable = False
                self._report(
                    t("{file} is from a newer LAN Arcade, so it is neither read nor changed.", file=self.path.name)
                )
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                aside = self.path.with_name(f"{self.path.name}.damaged-{self.path.stat().st_mtime_ns}")
                self.path.rename(aside)
                self._report(t("{file} was damaged. It is kept as {copy}.", file=self.path.name, copy=aside.name))
        except FileNotFoundError:
            pass
        except OSError as error:
            self._writable = False
            self._report(t("Cannot read {file}: {cause}.", file=str(self.path), cause=error.strerror))
        return None

    def save(self, value: ValueT) -> bool:
        """Tells whether it could. If not, `problem` says why."""
        if not self._writable:
            return False
        fields = msgspec.to_builtins(value, enc_hook=ENGLISH.say)
        data = msgspec.json.format(msgspec.json.encode({"version": self._version} | fields))
        try:
            replace_file(self.path, data + b"\n")
        except OSError as error:
            self._report(t("Cannot save {file}: {cause}.", file=str(self.path), cause=error.strerror))
            return False
        return True

    def _report(self, problem: str) -> None:
        self.problem = problem
        log.warning("%s", problem)
