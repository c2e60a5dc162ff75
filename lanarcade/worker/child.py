"""The worker's own end."""

import faulthandler
import os
import signal
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, BinaryIO, NoReturn

from ..engine import phrase_json
from .answer import OWN_CODE, WorkerAnswer, is_own


class Misbehaved(Exception):
    """The code ran, but did not do what is asked of it."""

    def __init__(self, cause: str, line: int | None = None, file: str = OWN_CODE) -> None:
        self.answer: WorkerAnswer[None] = WorkerAnswer(None, cause, line, file)


def run_source(source: bytes, path: str) -> ModuleType:
    module = sys.modules["__own__"] = ModuleType("__own__")
    module.__file__ = path
    exec(compile(source, OWN_CODE, "exec"), vars(module))
    return module


def serve(handle: Callable[[Any], object], requests: Any, package: str = "") -> NoReturn:
    """`requests` is their type."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    incoming, outgoing = _take_channel()
    faulthandler.enable(outgoing)
    try:
        for text in incoming:
            seconds, request = phrase_json.decode(text, tuple[float, requests])
            # This watchdog needs neither the interpreter's lock nor a parent, so it ends any hang and says where.
            faulthandler.dump_traceback_later(seconds, file=outgoing, exit=True)
            try:
                answer = phrase_json.encode(WorkerAnswer(handle(request)))
            except Misbehaved as fault:
                answer = phrase_json.encode(fault.answer)
            except BaseException as error:
                answer = phrase_json.encode(_blame(error, package))
            faulthandler.cancel_dump_traceback_later()
            outgoing.write(answer + b"\n")
            outgoing.flush()
    finally:
        os._exit(0)  # The parent has gone, and no thread of the person's may keep this process alive.


def _blame(error: BaseException, package: str) -> WorkerAnswer[None]:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(file, line) for file, line in frames if is_own(file, package)]
    if isinstance(error, SyntaxError) and not own:
        return WorkerAnswer(None, f"{type(error).__name__}: {error.msg}", error.lineno, error.filename or OWN_CODE)
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:200]
    if isinstance(error, SystemExit):
        cause = "exited"
    elif isinstance(error, EOFError):
        cause += " (it has no keyboard)"
    file, line = own[-1] if own else (OWN_CODE, None)
    return WorkerAnswer(None, cause.encode(errors="replace").decode(), line, file)


def _take_channel() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes out of the way: the person's code prints to stderr, and reads an empty stdin."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing
