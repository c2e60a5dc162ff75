"""The thread that saves finished matches, so that no game waits for the disk."""

import threading
from collections.abc import Callable
from typing import Self

from .database import Busy, RecordsError, append, examine, records_file
from .record import Kept, Record

MOST_WAITING_BYTES = 128 * 2**20
RETRY_SECONDS = 5.0
_BYTES_A_SEAT = 1024  # A generous measure of all but the tape.
_BUSY_TRIES = 3


class Recorder:
    """Matches that cannot be saved wait in memory and are tried again. Each warning is given once, on its thread."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._path = records_file()
        self._warn = warn
        self._warned: set[str] = set()
        self._examined = False
        self._changed = threading.Condition()  # Guards the next four.
        self._waiting: list[Kept] = []
        self._waiting_bytes = 0
        self._dropped = 0
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def keep(self, record: Kept) -> None:
        """Never waits."""
        with self._changed:
            if self._waiting_bytes + _weight(record) > MOST_WAITING_BYTES:
                self._dropped += 1
            else:
                self._waiting.append(record)
                self._waiting_bytes += _weight(record)
            self._changed.notify()

    def close(self) -> bool:
        """Saves whatever is waiting, and tells whether all that it was given is now saved."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()
        return not (self._waiting or self._dropped)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        working, last = self._save([]), False
        while not last:
            with self._changed:
                if not working:
                    self._changed.wait_for(lambda: self._closing, RETRY_SECONDS)
                self._changed.wait_for(lambda: self._waiting or self._closing)
                batch, last = self._waiting[:], self._closing
            if working := not batch or self._save(batch):
                with self._changed:
                    del self._waiting[: len(batch)]
                    self._waiting_bytes -= sum(map(_weight, batch))
            if self._dropped:
                self._tell("Too many matches are waiting to be saved, so some will be missing from the records.")
        if lost := sum(isinstance(one, Record) for one in self._waiting) + self._dropped:
            self._tell(f"{lost} {'match was' if lost == 1 else 'matches were'} not saved.")

    def _save(self, batch: list[Kept], tries: int = _BUSY_TRIES) -> bool:
        try:
            if not self._examined:
                examine(self._path)
            if batch:
                append(self._path, batch)
        except RecordsError as error:
            if isinstance(error, Busy) and tries > 1:  # Of two servers making the file, one is refused at once.
                return self._save(batch, tries - 1)
            self._examined = False
            self._tell(f"Matches are not being saved, but play goes on. {error}")
            return False
        self._examined = True
        return True

    def _tell(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warn(warning)


def _weight(record: Kept) -> int:
    if not isinstance(record, Record):
        return _BYTES_A_SEAT * len(record.students) // 4
    return len(record.tape) + _BYTES_A_SEAT * len(record.roster)
