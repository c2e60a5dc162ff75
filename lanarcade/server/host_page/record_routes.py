"""The host's page's requests about events in the records: their results, and correcting them."""

import threading
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...archive.open_events import PickedUp
from ...archive.reading import read_event
from ...engine.refusal import Refusal
from ...events.kinds import Kinds
from ...protocol.requests import Correction
from ...records.database import RecordsError
from ...records.recorder import Recorder
from ...reports.child_jobs import EventReport, ReadReport, RecordsJob
from ...worker.child_jobs import run_or_refuse
from ..lobby.thread import Lobby
from .screen import drawn


class NamedEvent(Struct):
    event: str
    narrow: bool = False


class EventCorrection(Struct):
    event: str
    correction: Correction
    narrow: bool = False
    report: bool = False  # Whether to answer with the event's report, as `results` would.


class RecordRoutes:
    def __init__(self, lobby: Lobby, recorder: Recorder | None, kinds: Kinds) -> None:
        self._lobby, self._recorder, self._kinds = lobby, recorder, kinds
        self._lock = threading.Lock()  # Each correction builds on the one before.

    def run(self, job: RecordsJob) -> Any:
        """It sees all that has happened so far, even what could not be written."""
        return run_or_refuse(replace(job, unsaved=tuple(self._recorder.flush()) if self._recorder else ()))

    def report(self, asked: NamedEvent) -> object:
        return _drawn(self.run(ReadReport(asked.event)), asked.narrow)

    def correct(self, asked: EventCorrection) -> object:
        """It is answered only once it has been saved."""
        with self._lock:
            if self._lobby.call(lambda parts: parts.events.latest and parts.events.latest.event.id) == asked.event:
                self._lobby.command(asked.correction)
                self._require_saved()
                return self.report(NamedEvent(asked.event, asked.narrow)) if asked.report else None
            report: EventReport = self.run(ReadReport(asked.event, asked.correction))
            if report.refusal:
                raise Refusal(*report.refusal)
            if self._recorder:
                self._recorder.keep(*report.lines)
            self._require_saved()
        return _drawn(report, asked.narrow)

    def pick_up(self, asked: NamedEvent) -> None:
        try:
            saved = read_event(asked.event, self._recorder.flush() if self._recorder else (), self._kinds)
        except RecordsError as error:
            raise Refusal("bad_file", str(error)) from None
        if saved.event.ledger.over:
            raise Refusal("no_event", "That event is over.")
        self._lobby.pick_up(PickedUp(saved)).result()

    def _require_saved(self) -> None:
        if self._recorder and self._recorder.flush():
            raise Refusal("not_saved", f"That counts for now, but is not saved. {self._recorder.trouble}")


def _drawn(report: EventReport, narrow: bool) -> object:
    return {
        "results": drawn(report.results, narrow),
        "report": report.marks,
        "who": report.who,
        "unread": report.unread,
    }
