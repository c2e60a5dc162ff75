"""The thread that saves matches and events, so that no game waits for the disk."""

import threading
import time
from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from ..engine.words import sentences, t
from .database import Busy, RecordsError, append, examine, records_file
from .record import FACTS, Kept, Line, Record
from .spool import Spool

MOST_WAITING_BYTES = 128 * 2**20  # Past this, ordinary matches are dropped. An event's lines never are.
RETRY_SECONDS = 5.0
GATHER_SECONDS = 0.1  # Between commits.
_BYTES_A_SEAT = 1024  # A generous measure of all but the tape.
_BUSY_TRIES = 10  # Another server's commit is no cause for a warning.


class Recorder:
    """What the records file cannot take waits in the spool, or failing that in memory, and is tried again."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        """Each warning is given once, on the recorder's thread."""
        self.trouble = ""  # For the host, while anything is not in the records. Any thread may read it.
        self._path, self._spool, self._warn = records_file(), Spool(), warn
        self._warned: set[str] = set()
        self._examined = False
        self._failures = 0
        self._retry_at = 0.0
        self._saved_facts: list[Line] = []  # The latest event's. If the file fails, it may be moved away with them.
        self._changed = threading.Condition()  # Guards the rest.
        self._waiting = self._spool.adopt()
        self._waiting_bytes, self._adopted = 0, bool(self._waiting)
        self._spooled = self._tried = len(self._waiting)  # Of those waiting, how many are in the spool, and were tried.
        self._dropped = 0
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def keep(self, *kept: Kept) -> None:
        """Never waits. They are saved together or not at all."""
        with self._changed:
            for one in kept:
                if isinstance(one, Record) and self._waiting_bytes + _weight(one) > MOST_WAITING_BYTES:
                    self._dropped += 1
                else:
                    self._waiting.append(one)
                    self._waiting_bytes += _weight(one)
            self._changed.notify_all()

    def flush(self) -> list[Kept]:
        """Waits until all that has been kept so far has been tried. Returns what is still only in memory."""
        with self._changed:
            last = self._waiting[-1] if self._waiting else None
            self._changed.wait_for(lambda: all(one is not last for one in self._waiting[self._tried :]))
            return self._waiting[self._spooled : self._tried]

    def close(self) -> bool:
        """Saves whatever is waiting, and tells whether all that it was given is now saved."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join()
        return not (self._waiting or self._dropped)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        last = False
        while not last:
            with self._changed:
                batch, last = self._waiting[:], self._closing
            self._save(batch, last)
            with self._changed:
                self._changed.wait_for(lambda: self._closing, GATHER_SECONDS)
                retry = max(self._retry_at - time.monotonic(), 0) if self._tried else None
                self._changed.wait_for(lambda: self._waiting[self._tried :] or self._closing, retry)
        self._spool.close()
        if self._waiting[self._spooled :] or self._dropped:
            self.warn(t("Some matches or marks were not saved, because there was nowhere to write them."))
        elif self._waiting:
            self.warn(t("Some matches or marks are not in the records yet. They will be added at the next start."))

    def _save(self, batch: list[Kept], last: bool) -> None:
        due = last or time.monotonic() >= self._retry_at
        saved = due and self._commit(batch)
        while last and not (saved or self.trouble):  # The file is only busy.
            saved = self._commit(batch)
        spooled = 0 if saved else self._set_aside(batch)
        with self._changed:
            if saved:
                del self._waiting[: len(batch)]
                self._waiting_bytes = sum(map(_weight, self._waiting))
            self._spooled, self._tried = spooled, 0 if saved else len(batch)
            self._changed.notify_all()
        if self._dropped:
            self.warn(t("Too many matches are waiting to be saved, so some will be missing from the records."))

    def _commit(self, batch: list[Kept]) -> bool:
        try:
            if not self._examined:
                examine(self._path)
            if batch:
                append(self._path, [*self._saved_facts, *batch] if self._failures else batch, self._adopted)
        except RecordsError as error:
            self._examined, self._failures = isinstance(error, Busy), self._failures + 1
            if not isinstance(error, Busy) or self._failures > _BUSY_TRIES:
                self._retry_at = time.monotonic() + RETRY_SECONDS
                self.trouble = sentences(
                    t("Matches and marks are not being saved in the records, but play goes on."), str(error)
                )
                self.warn(self.trouble)
            return False
        self._examined, self._failures, self.trouble = True, 0, ""
        self._adopted = False
        self._spool.empty()
        if facts := [one for one in batch if isinstance(one, Line) and one.table == FACTS]:
            if self._saved_facts and self._saved_facts[0].event != facts[-1].event:
                self._saved_facts = []
            self._saved_facts += [replace(one, record=None) for one in facts if one.event == facts[-1].event]
            self._spool.reserve_room()
        return True

    def _set_aside(self, batch: list[Kept]) -> int:
        """Returns how many of them are now in the spool."""
        try:
            if new := batch[self._spooled :]:
                self._spool.add(new if self._spooled else [*self._saved_facts, *new])
        except OSError as error:
            self.trouble = t(
                "Nothing can be saved: {reason}. Free some space before you stop the server.", reason=error.strerror
            )
            self.warn(self.trouble)
            return self._spooled
        return len(batch)

    def warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warn(warning)


def _weight(kept: Kept) -> int:
    return len(kept.tape) + _BYTES_A_SEAT * len(kept.roster) if isinstance(kept, Record) else 0
