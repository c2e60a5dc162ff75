"""Long work, done in a child process. In a running server, it would hold up every thread."""

import threading
from pkgutil import resolve_name
from typing import Any, ClassVar, Self

from msgspec import Struct

from ..engine.phrase import with_blanks_changed
from ..engine.refusal import Refusal
from ..engine.text import printable
from ..engine.words import sentences, t
from .child import serve
from .parent import Fault, Worker

SECONDS = 120
_at_once = threading.Semaphore(2)


class ChildJob(Struct, frozen=True):
    """Its fields are sent to the child, which runs it. Declare it at the top level of a module."""

    result: ClassVar[Any]  # The type of what `run` returns.
    label: ClassVar[str] = "The server's helper"  # What a Fault calls it.
    refuses: ClassVar[tuple[type[Exception], ...]] = ()  # The errors of `run` that are a file's fault, not a bug.
    refusal: ClassVar[str] = t("That cannot be used:")  # What the parent's Refusal says before one.

    def run(self) -> object:
        raise NotImplementedError


class JobProcess:
    """Runs jobs of one kind in turn, for one thread. Its child starts with the first job, and again after dying."""

    def __init__(self, kind: type[ChildJob]) -> None:
        self._kind = kind
        self._worker: Worker | None = None

    def run(self, job: ChildJob, seconds: float = SECONDS) -> Any:
        """Raises the job's Refusal, or Fault if the child failed or ran out of time."""
        kind = self._kind
        if self._worker is None or self._worker.ended:
            self._worker = Worker(__name__, f"{kind.__module__}:{kind.__name__}", kind.label)
        answer: Any = tuple[kind.result | None, str]  # type: ignore[name-defined]
        result, refusal = self._worker.ask(job, answer, seconds, "finish")
        if refusal:
            raise Refusal("bad_file", refusal)
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.end()


def run_in_child(job: ChildJob) -> Any:
    """In a process of its own. Raises the job's Refusal, or Fault."""
    with _at_once, JobProcess(type(job)) as process:
        return process.run(job)


def run_or_refuse(job: ChildJob) -> Any:
    """For a job that somebody has asked for, and is waiting on. Raises Refusal."""
    try:
        return run_in_child(job)
    except Fault as fault:
        raise Refusal("bad_file", t("{cause}.", cause=str(fault))) from None


def answer_to(job: ChildJob) -> tuple[object, str]:
    """Its result, or why it is refused."""
    try:
        return job.run(), ""
    except job.refuses as error:
        return None, with_blanks_changed(sentences(job.refusal, str(error)), printable)


def main(kind: str) -> None:
    """The child's end."""
    serve(answer_to, resolve_name(kind))
