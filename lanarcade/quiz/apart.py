"""Reads a question file in a child process. Parsing a large one would hold up every thread of a running server."""

from itertools import count

from msgspec import Struct

from ..engine.library import Question
from ..sheets.text import Unreadable
from ..worker.child import serve
from ..worker.parent import Fault, Worker
from .reading import Imported, read_bytes

SECONDS_TO_READ = 300
_PAGE = 500  # Decoding an answer holds up other threads too, so the questions come a few at a time.


class _Page(Struct):
    questions: tuple[Question, ...] = ()
    skipped: tuple[str, ...] = ()
    error: str = ""


def read_apart(data: bytes) -> Imported:
    """As `read_bytes`."""
    try:
        worker = Worker(__name__, "", "its reader")
        try:
            return _fetch(worker, data)
        finally:
            worker.end()
    except Fault as fault:
        raise Unreadable(f"{fault}.") from None


def _fetch(worker: Worker, data: bytes) -> Imported:
    questions: list[Question] = []
    skipped: list[str] = []
    for start in count(0, _PAGE):
        page: _Page = worker.ask((start, b"" if start else data), _Page, SECONDS_TO_READ, "read it")
        if page.error:
            raise Unreadable(page.error)
        if not page.questions and not page.skipped:
            break
        questions += page.questions
        skipped += page.skipped
    return Imported(tuple(questions), tuple(skipped))


def main(_: str) -> None:
    """The child's end. The request for the first page brings the file."""
    imported = Imported((), ())

    def page(request: tuple[int, bytes]) -> _Page:
        nonlocal imported
        start, data = request
        try:
            imported = imported if start else read_bytes(data)
        except Unreadable as error:
            return _Page(error=str(error))
        return _Page(imported.questions[start : start + _PAGE], imported.skipped[start : start + _PAGE])

    serve(page, tuple[int, bytes])
