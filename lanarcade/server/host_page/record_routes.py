"""The host's page's requests about events in the records: their results, and correcting them."""

import threading
import time
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...archive.open_events import PickedUp
from ...archive.reading import read_event
from ...engine.phrase import Language
from ...engine.refusal import Refusal
from ...engine.words import sentences, t
from ...events.kinds import Kinds
from ...events.quiz.marks import QuizReport
from ...events.who import WhoIsWho
from ...protocol.requests import AskAgain, Correction, Identify
from ...records.database import RecordsError
from ...records.record import SeasonBegan
from ...records.recorder import Recorder
from ...reports.child_jobs import EventReport, MakeFile, ReadReport, RecordsJob
from ...reports.night_jobs import DrawNight
from ...worker.child_jobs import run_or_refuse
from ..lobby.parts import Parts
from ..lobby.thread import Lobby
from .screen import DrawnResults, drawn


class NamedEvent(Struct):
    event: str
    narrow: bool = False


class EventCorrection(Struct):
    event: str
    correction: Correction
    narrow: bool = False
    report: bool = False  # Whether to answer with the event's report, as `results` would.


class DrawnReport(Struct, frozen=True):
    """Its fields are named as the live event's pieces are, so that the page draws both alike."""

    results: DrawnResults
    report: QuizReport | None
    who: WhoIsWho | None
    unread: int  # How many of its facts were damaged.


class RecordRoutes:
    def __init__(self, lobby: Lobby, recorder: Recorder | None, kinds: Kinds) -> None:
        self._lobby, self._recorder, self._kinds = lobby, recorder, kinds
        self._lock = threading.Lock()  # Each correction builds on the one before.

    def run(self, job: RecordsJob) -> Any:
        """It sees all that has happened so far, even what could not be written."""
        return run_or_refuse(replace(job, unsaved=tuple(self._recorder.flush()) if self._recorder else ()))

    def run_in(self, job: MakeFile | DrawNight, language: Language) -> Any:
        return self.run(replace(job, language=language.tag))

    def report(self, asked: NamedEvent, language: Language) -> DrawnReport:
        return _drawn(self.run(ReadReport(asked.event)), asked.narrow, language)

    def correct(self, asked: EventCorrection, language: Language) -> DrawnReport | None:
        """It is answered only once it has been saved."""
        with self._lock:
            if self._correct_live(asked.event, asked.correction):
                self._require_saved()
                return self.report(NamedEvent(asked.event, asked.narrow), language) if asked.report else None
            if isinstance(asked.correction, AskAgain):
                raise Refusal("no_event", t("That quiz is no longer in the room. Leave the question out instead."))
            if self._recorder is None:
                raise Refusal("not_saved", t("This server keeps no records."))
            report: EventReport = self.run(ReadReport(asked.event, asked.correction))
            if report.refusal:
                raise Refusal(*report.refusal)
            self._recorder.keep(*report.lines)
            self._require_saved()
        return _drawn(report, asked.narrow, language)

    def pick_up(self, asked: NamedEvent) -> None:
        with self._lock:
            try:
                saved = read_event(asked.event, self._recorder.flush() if self._recorder else (), self._kinds)
            except RecordsError as error:
                raise Refusal("bad_file", str(error)) from None
            if saved.event.ledger.over:
                raise Refusal("no_event", t("That event is over."))
            self._lobby.pick_up(PickedUp(saved)).result()

    def begin_season(self, _: object) -> None:
        if self._recorder is None:
            raise Refusal("not_saved", t("This server keeps no records."))
        self._recorder.keep(SeasonBegan(time.time()))
        self._require_saved()

    def _correct_live(self, event: str, correction: Correction) -> bool:
        """Tells whether the lobby has that event. It looks and corrects in one step, since another could begin."""

        def correct(parts: Parts) -> Correction | bool:
            live = parts.events.latest and parts.events.latest.event
            if not live or live.id != event:
                return False
            if isinstance(correction, Identify) and live.needs_names and correction.player in live.ledger.entries:
                return correction  # Their phone must be told too, which the lobby's own command does.
            parts.events.ask(None, correction)
            return True

        left = self._lobby.call(correct)
        if isinstance(left, Identify):
            self._lobby.command(left)
        return bool(left)

    def _require_saved(self) -> None:
        if self._recorder and self._recorder.flush():
            raise Refusal("not_saved", sentences(t("That counts for now, but is not saved."), self._recorder.trouble))


def _drawn(report: EventReport, narrow: bool, language: Language) -> DrawnReport:
    return DrawnReport(drawn(report.results, narrow, language), report.marks, report.who, report.unread)
