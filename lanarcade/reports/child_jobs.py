"""Reading the records and making downloads, in a child process."""

import io
from typing import Any, ClassVar

from ..archive.reading import list_events, read_event
from ..events.quiz.event import Quiz
from ..events.quiz.marks import QuizReport
from ..protocol.messages import Results
from ..records.database import RecordsError
from ..records.record import EventHead, Kept
from ..worker.child_jobs import ChildJob
from .files import Kind, write_report


class RecordsJob(ChildJob, frozen=True, kw_only=True):
    refuses = (RecordsError,)
    refusal = "{}"
    unsaved: tuple[Kept, ...] = ()  # What the server has only in memory.


class ListEvents(RecordsJob, frozen=True):
    result: ClassVar[Any] = list[EventHead]

    def run(self) -> list[EventHead]:
        return list_events(self.unsaved)


class ReadResults(RecordsJob, frozen=True):
    result: ClassVar[Any] = tuple[Results, QuizReport | None]
    event: str

    def run(self) -> tuple[Results, QuizReport | None]:
        event = read_event(self.event, self.unsaved).event
        return event.final_results(), event.marks.report if isinstance(event, Quiz) else None


class MakeFile(RecordsJob, frozen=True):
    result: ClassVar[Any] = bytes
    event: str
    kind: Kind
    xlsx: bool = False

    def run(self) -> bytes:
        write_report(file := io.BytesIO(), self.kind, read_event(self.event, self.unsaved), self.xlsx)
        return file.getvalue()
