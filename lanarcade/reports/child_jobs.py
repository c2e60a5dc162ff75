"""Reading the records and making downloads, in a child process."""

import io
from typing import Any, ClassVar

from msgspec import Struct

from ..archive.reading import list_events, read_event
from ..archive.writing import Scribe
from ..engine.phrase import ENGLISH
from ..engine.refusal import Refusal
from ..events.facts import Fact
from ..events.inputs import Asked, Room
from ..events.quiz.event import Quiz
from ..events.quiz.marks import QuizReport
from ..events.who import WhoIsWho, who_is_who
from ..languages import language_for
from ..protocol.messages import Results
from ..protocol.requests import Correction
from ..records.database import RecordsError
from ..records.record import EventHead, Kept
from ..worker.child_jobs import ChildJob
from .files import Kind, write_report


class RecordsJob(ChildJob, frozen=True, kw_only=True):
    refuses = (RecordsError, Refusal)
    refusal = ""
    unsaved: tuple[Kept, ...] = ()  # What the server has only in memory.


class ListEvents(RecordsJob, frozen=True):
    result: ClassVar[Any] = list[EventHead]

    def run(self) -> list[EventHead]:
        return list_events(self.unsaved)


class EventReport(Struct, frozen=True):
    results: Results
    marks: QuizReport | None
    who: WhoIsWho | None
    unread: int  # How many of its facts were damaged.
    lines: list[Kept]  # What a correction adds to the records. The server saves them.
    refusal: tuple[str, str] | None  # Or else its code and reason.


class ReadReport(RecordsJob, frozen=True):
    result: ClassVar[Any] = EventReport
    event: str
    correction: Correction | None = None

    def run(self) -> EventReport:
        saved, lines, refusal = read_event(self.event, self.unsaved), list[Kept](), None
        event = saved.event
        try:
            answers = event.hear(Asked(self.correction), Room()) if self.correction else []
            scribe = Scribe(event, lambda *kept: lines.extend(kept), saved.lines)
            scribe.write_facts([one for one in answers if isinstance(one, Fact)])
        except Refusal as refused:
            refusal = refused.code, refused.reason
        marks = event.marks.report if isinstance(event, Quiz) else None
        who = who_is_who(event.ledger) if event.needs_names or event.ledger.claims else None
        return EventReport(event.final_results(), marks, who, event.unread, lines, refusal)


class MakeFile(RecordsJob, frozen=True):
    result: ClassVar[Any] = bytes
    event: str
    kind: Kind
    xlsx: bool = False
    language: str = ENGLISH.tag

    def run(self) -> bytes:
        saved = read_event(self.event, self.unsaved)
        write_report(file := io.BytesIO(), self.kind, saved, self.xlsx, language_for(self.language))
        return file.getvalue()
