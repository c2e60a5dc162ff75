"""Reading uploads and making downloads, in a child process. Here, either would hold up every thread of the server."""

import io
import threading
from typing import Any, ClassVar, Union

from msgspec import Struct

from ...engine.refusal import Refusal
from ...engine.text import printable
from ...lessons.marks import QuizReport
from ...lessons.plan import Plan
from ...lessons.plan_file import read_plan
from ...lessons.roster_file import Columns, RosterReading, read_roster
from ...protocol.messages import Results
from ...quiz import editing
from ...quiz.checks import Unusable
from ...quiz.native import item_of
from ...quiz.pictures import bounded, data_uri
from ...quiz.reading import Imported, read_bytes
from ...quiz.report import Report
from ...quiz.source import Hints, Source
from ...records.database import RecordsError
from ...reports.files import Kind, write_report
from ...reports.quiz_marks import report_of, results_of
from ...reports.saved_event import Listed, list_events, read_event, wait_until_saved
from ...sheets.text import Unreadable, quoted
from ...worker.child import Misbehaved, serve
from ...worker.parent import Fault, Worker

SECONDS = 120
_LABEL = "job"
_at_once = threading.Semaphore(2)


class Job(Struct, frozen=True, tag=True, tag_field="job"):
    result: ClassVar[Any]

    def run(self) -> object:
        raise NotImplementedError


class ReadRoster(Job, frozen=True):
    result: ClassVar[Any] = RosterReading
    text: str = ""
    file: bytes | None = None
    columns: Columns | None = None

    def run(self) -> RosterReading:
        return read_roster(self.text if self.file is None else self.file, self.columns)


class ReadLesson(Job, frozen=True):
    result: ClassVar[Any] = Plan
    file: bytes

    def run(self) -> Plan:
        return read_plan(self.file)


class ReadQuestions(Job, frozen=True):
    result: ClassVar[Any] = dict[str, Any]
    name: str
    file: bytes
    beside: dict[str, bytes] = {}
    hints: Hints = Hints()

    def run(self) -> object:
        source = Source(self.hints, beside=self.beside)
        try:
            imported = read_bytes(self.file, source)
        except Unreadable as fault:
            report, imported = Report(printable(self.name), "", 0, (), str(fault)), Imported(())
        else:
            report = imported.report(self.name, problem="" if imported.questions else "it has no finished question.")
        items = [item_of(question) for question in imported.questions[: editing.MOST_QUESTIONS]]
        more = [f"The editor holds the first {len(items)}. To use them all, put the file in the packs folder."] * (
            report.loaded > len(items)
        )
        return {
            "summary": report.summary(),
            "details": more + report.details(),
            "layout": source.layout,
            "title": imported.title,
            "questions": items,
        }


class ReadPicture(Job, frozen=True):
    result: ClassVar[Any] = str
    name: str
    file: bytes

    def run(self) -> str:
        try:
            return data_uri(bounded(self.file))
        except Unusable as fault:
            raise Unreadable(f"the picture {quoted(self.name)} {fault}.") from None


class ListEvents(Job, frozen=True):
    result: ClassVar[Any] = list[Listed]

    def run(self) -> list[Listed]:
        return list_events()


class ReadResults(Job, frozen=True):
    result: ClassVar[Any] = tuple[Results, QuizReport | None]
    event: str

    def run(self) -> tuple[Results, QuizReport | None]:
        saved = read_event(self.event)
        return results_of(saved), report_of(saved) if saved.about.quiz else None


class MakeFile(Job, frozen=True):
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


def run_apart(job: Job) -> Any:
    """Raises Refusal."""
    with _at_once:
        try:
            worker = Worker(__name__, "", _LABEL)
            try:
                return worker.ask(job, job.result, SECONDS, "finish")
            finally:
                worker.end()
        except Fault as fault:
            cause = str(fault).removeprefix(f"{_LABEL}: ")
            raise Refusal("bad_file", cause if cause[:1].isupper() else f"The server's helper {cause}.") from None


def main(_: str) -> None:
    """The child's end."""

    def run(job: Job) -> object:
        try:
            return job.run()
        except Unreadable as fault:
            raise Misbehaved(f"That cannot be used: {fault}") from None
        except RecordsError as fault:
            raise Misbehaved(str(fault)) from None

    serve(run, Union[tuple(Job.__subclasses__())])  # noqa: UP007
