"""Reading the records and making downloads, in a child process."""

import io
from typing import Any, ClassVar

from ..lessons.marks import QuizReport
from ..protocol.messages import Results
from ..records.database import RecordsError
from ..worker.child_jobs import ChildJob
from .files import Kind, write_report
from .quiz_marks import report_of, results_of
from .saved_event import Listed, list_events, read_event, wait_until_saved


class _RecordsJob(ChildJob, frozen=True):
    refuses = (RecordsError,)
    refusal = "{}"


class ListEvents(_RecordsJob, frozen=True):
    result: ClassVar[Any] = list[Listed]

    def run(self) -> list[Listed]:
        return list_events()


class ReadResults(_RecordsJob, frozen=True):
    result: ClassVar[Any] = tuple[Results, QuizReport | None]
    event: str

    def run(self) -> tuple[Results, QuizReport | None]:
        saved = read_event(self.event)
        return results_of(saved), report_of(saved) if saved.about.quiz else None


class MakeFile(_RecordsJob, frozen=True):
    result: ClassVar[Any] = bytes
    event: str
    kind: Kind
    xlsx: bool = False
    matches: int = 0  # How many must have been saved first.

    def run(self) -> bytes:
        if missing := wait_until_saved(self.event, self.matches):
            raise RecordsError(f"{missing} of the {self.matches} matches are not saved yet. The server's log says why.")
        write_report(file := io.BytesIO(), self.kind, self.event, self.xlsx)
        return file.getvalue()
