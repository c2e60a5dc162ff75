"""Reading uploads and making downloads, in a child process. Here, either would hold up every thread of the server."""

import io
import threading
from typing import Any, ClassVar, Union

from msgspec import Struct

from ...engine.refusal import Refusal
from ...lessons.plan import Plan
from ...lessons.plan_file import read_plan
from ...lessons.roster_file import Columns, RosterReading, read_roster
from ...protocol.messages import Results
from ...records.database import RecordsError
from ...reports.files import Kind, write_report
from ...reports.saved_event import Listed, list_events, read_event, results_of, wait_until_saved
from ...sheets.text import Unreadable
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


class ListEvents(Job, frozen=True):
    result: ClassVar[Any] = list[Listed]

    def run(self) -> list[Listed]:
        return list_events()


class ReadResults(Job, frozen=True):
    result: ClassVar[Any] = Results
    event: str

    def run(self) -> Results:
        return results_of(read_event(self.event))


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
            raise Refusal("bad_file", str(fault).removeprefix(f"{_LABEL}: ")) from None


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
