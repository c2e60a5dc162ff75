"""Reading an uploaded class list or lesson, in a child process."""

from typing import Any, ClassVar

from ..sheets.text import Unreadable
from ..worker.child_jobs import ChildJob
from .plan import Plan
from .plan_file import read_plan
from .roster_file import Choices, RosterReading, read_roster


class ReadRoster(ChildJob, frozen=True):
    result: ClassVar[Any] = RosterReading
    refuses = (Unreadable,)
    text: str = ""
    file: bytes | None = None
    choices: Choices | None = None

    def run(self) -> RosterReading:
        return read_roster(self.text if self.file is None else self.file, self.choices)


class ReadLesson(ChildJob, frozen=True):
    result: ClassVar[Any] = Plan
    refuses = (Unreadable,)
    file: bytes

    def run(self) -> Plan:
        return read_plan(self.file)
