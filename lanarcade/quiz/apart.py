"""Reads a question file in a child process. Parsing a large one would hold up every thread of a running server."""

import os
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..engine.library import Question
from ..sheets.text import Unreadable
from ..worker.child import serve
from ..worker.parent import Fault, Worker
from .reading import Imported, read_bytes
from .source import Hints, Source

SECONDS_TO_READ = 300
_PAGE = 500  # Decoding an answer holds up other threads too, so the questions come a few at a time.


class _Page(Struct):
    part: Imported | None = None
    error: str = ""


def read_here(data: bytes, folder: Path) -> Imported:
    return read_bytes(data, Source(Hints(), folder))


def read_apart(data: bytes, folder: Path) -> Imported:
    """As `read_here`."""
    try:
        worker = Worker(__name__, "", "its reader")
        try:
            return _fetch(worker, data, folder)
        finally:
            worker.end()
    except Fault as fault:
        raise Unreadable(f"{fault}.") from None


def _fetch(worker: Worker, data: bytes, folder: Path) -> Imported:
    questions: list[Question] = []
    for start in count(0, _PAGE):
        page: _Page = worker.ask(
            (start, b"" if start else data, os.fsencode(folder)), _Page, SECONDS_TO_READ, "read it"
        )
        if page.part is None:
            raise Unreadable(page.error)
        questions += page.part.questions
        if len(page.part.questions) < _PAGE:
            break
    assert page.part
    return replace(page.part, questions=tuple(questions))


def main(_: str) -> None:
    """The child's end. The request for the first page brings the file."""
    imported = Imported(())

    def page(request: tuple[int, bytes, bytes]) -> _Page:
        nonlocal imported
        start, data, folder = request
        try:
            imported = imported if start else read_here(data, Path(os.fsdecode(folder)))
        except Unreadable as error:
            return _Page(error=str(error))
        return _Page(replace(imported, questions=imported.questions[start : start + _PAGE]))

    serve(page, tuple[int, bytes, bytes])
