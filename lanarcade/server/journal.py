"""The running event, written down as it happens so that it outlives the server. It is private to the host.

Each line is JSON. The first says how the event began, and the rest are its inputs, those of its matches,
and what the host has decided about the guests.
"""

import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from ..engine.game import Setup
from ..engine.inputs import Input
from ..engine.library import Question
from ..engine.options import Value
from ..events.inputs import EventInput
from ..lessons.plan import Plan
from ..protocol.requests import Begin
from ..records.database import RecordsError, read_matches, records_file

FORMAT = 1
WRITE_SECONDS = 0.2


class EventBegan(Struct, frozen=True, tag="event_began"):
    version: int
    event: str
    request: Begin
    seed: int
    title: str
    unit: str
    host_secret: str  # So that a host's window gets back in by itself.
    plan: Plan | None = None  # A lesson's file may have changed since.
    questions: tuple[Question, ...] = ()  # So may a quiz's.
    loans: frozenset[str] = frozenset()  # The private packs that the host has chosen for a party.


class MatchBegan(Struct, frozen=True, tag="match_began"):
    table: int
    options: dict[str, Value]
    setup: Setup


class MatchInput(Struct, frozen=True, tag="match_input"):
    table: int
    given: Input


class Totals(Struct, frozen=True, tag="totals"):
    """Points that have changed, running matches included, in case the rest cannot be played again."""

    points: dict[str, int]


class Door(Struct, frozen=True):
    password: str | None  # None unless a host has changed it.
    insiders: frozenset[str] | None
    bans: tuple[frozenset[str], ...]
    banned_addresses: frozenset[str]


class Rulings(Struct, frozen=True, tag="rulings"):
    """All that the hosts have decided so far. Guests are known by their ids and devices."""

    door: Door
    chat_muted: bool
    muted: frozenset[str]
    names: dict[str, str]


JournalLine = EventBegan | MatchBegan | MatchInput | Totals | Rulings | EventInput


class Recovered(NamedTuple):
    began: EventBegan
    lines: list[JournalLine]
    whole: bool  # Whether every line could be read.
    recorded: set[int | None]  # The tables whose matches reached the records.


class Journal:
    """Any thread may `note`, and none waits for the disk. Each running server has a file of its own."""

    def __init__(self, folder: Path, warn: Callable[[str], object]) -> None:
        self.recovered: Recovered | None = None
        self._warn = warn
        self._waiting: deque[JournalLine] = deque()
        self._file: IO[bytes] | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._lock: Any = None
        try:
            self._path = self._claim(folder)
            self._recover()
        except OSError as error:
            self._give_up(error)
            self._closing.set()
        self._thread.start()

    def note(self, line: JournalLine) -> None:
        if not self._closing.is_set():
            self._waiting.append(line)

    def seal(self) -> None:
        """Writes what has been noted, and takes no more."""
        self._closing.set()
        self._thread.join()

    def close(self, keep: bool) -> None:
        self.seal()
        with suppress(OSError):
            if self._file:
                self._file.close()
            if self._lock and not keep:
                self._path.unlink(missing_ok=True)
        if self._lock:
            self._lock.release()
        self._file = self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close(keep=True)

    def _claim(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            with suppress(Timeout):
                lock = FileLock(folder / f"{number}.lock", blocking=False, thread_local=False)
                lock.acquire()
                self._lock = lock
                break
        return folder / f"{number}.jsonl"

    def _recover(self) -> None:
        data = self._path.read_bytes() if self._path.exists() else b""
        *texts, torn = data.split(b"\n")  # A kill can cut the last line short.
        decoder, lines = msgspec.json.Decoder(JournalLine), []
        for text in texts:
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                lines.append(decoder.decode(text))
        if lines and isinstance(began := lines[0], EventBegan) and began.version <= FORMAT:
            self.recovered = Recovered(began, lines[1:], len(lines) == len(texts), _recorded(began.event))
            self._file = self._path.open("ab")
            self._file.truncate(len(data) - len(torn))
        elif texts:
            aside = self._path.rename(self._path.with_suffix(f".unread-{self._path.stat().st_mtime_ns}"))
            self._warn(f"An unfinished event could not be read. Its journal is kept as {aside}.")

    def _run(self) -> None:
        last = False
        while not last:
            last = self._closing.wait(WRITE_SECONDS)
            try:
                self._write([self._waiting.popleft() for _ in range(len(self._waiting))])
            except OSError as error:
                self._give_up(error)

    def _write(self, lines: list[JournalLine]) -> None:
        for line in lines:
            if isinstance(line, EventBegan):
                if self._file:
                    self._file.close()
                self._path.touch(0o600)
                self._file = self._path.open("wb")
            if self._file:
                self._file.write(msgspec.json.encode(line) + b"\n")
        if lines and self._file:
            self._file.flush()
            os.fsync(self._file.fileno())

    def _give_up(self, error: OSError) -> None:
        """Until the next event: a journal with a gap in it would be played again wrongly."""
        file, self._file = self._file, None
        with suppress(OSError):
            if file:
                file.close()
        self._warn(f"Play goes on, but an event would not outlive a crash: {error.strerror}.")


def _recorded(event: str) -> set[int | None]:
    try:
        return {one.event_result.table for one in read_matches(records_file(), event).values() if one.event_result}
    except RecordsError:
        return set()
