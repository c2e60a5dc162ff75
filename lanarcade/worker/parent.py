"""A worker, seen from the process that started it."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import PureWindowsPath
from queue import Empty, Queue
from typing import Any

import msgspec

from ..children import child_command
from ..engine import phrase_json
from ..engine.text import printable
from .answer import OWN_CODE, WorkerAnswer, is_own

# The child times itself. This much later it is given up on, which leaves a busy machine time to start Python.
GRACE_SECONDS = 15.0
_FRAME = re.compile(r'File "(.*)", line (\d+)')


class Fault(Exception):
    """Someone's code went wrong. The text is one printable line: `sly.py, line 3: NameError: ...`."""


def last_words(words: str, too_slow: str, package: str = "") -> WorkerAnswer[Any]:
    """What a child's dying traceback tells."""
    cause = too_slow if words.startswith("Timeout") else "crashed" if words else "exited"
    own = [(int(line), file) for file, line in _FRAME.findall(words) if is_own(file, package)]
    return WorkerAnswer(None, cause, *own[0]) if own else WorkerAnswer(None, cause)


class Worker:
    """For one thread at a time, but any may `end` it. Making one, and asking it, raise Fault."""

    def __init__(self, module: str, argument: str, label: str, package: str = "") -> None:
        """Runs `main(argument)` of one of our modules. `label` names the person's file or package."""
        self.ended = False
        self._label, self._package = label, package
        try:
            self._process = subprocess.Popen(
                child_command(module, argument),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if sys.stderr else subprocess.DEVNULL,
                env=os.environ | {"PYTHONHASHSEED": "0"},  # Sets keep one order from run to run.
                start_new_session=True,
            )
        except OSError as error:
            raise self._fault(WorkerAnswer(cause=f"could not be started: {error.strerror}")) from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._heard: Queue[bytes] = Queue()
        # Windows cannot wait on a pipe with a time limit, so a thread does the reading.
        threading.Thread(target=self._listen, name=f"worker {label}", daemon=True).start()

    def ask(self, request: object, kind: Any, seconds: float, task: str) -> Any:
        """The answer, of that kind. `task` ends the sentence "took more than 2 s to"."""
        with suppress(OSError, ValueError):  # If it has died, its last words say why.
            self._requests.write(phrase_json.encode((seconds, request)) + b"\n")
            self._requests.flush()
        try:
            heard = self._heard.get(timeout=seconds + GRACE_SECONDS)
        except Empty:
            heard = b"Timeout"
        try:
            answer = phrase_json.decode(heard, type=WorkerAnswer[kind])
        except msgspec.DecodeError:
            self.end()
            answer = last_words(
                heard.decode(errors="replace"), f"took more than {seconds:g} s to {task}", self._package
            )
        if answer.cause:
            raise self._fault(answer)
        return answer.value

    def end(self) -> None:
        self.ended = True
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def _fault(self, answer: WorkerAnswer[Any]) -> Fault:
        file = self._label if answer.file == OWN_CODE else PureWindowsPath(answer.file).name
        where = f"{file}, line {answer.line}" if answer.line else file
        return Fault(printable(f"{where}: {' '.join(answer.cause.split())}"))

    def _listen(self) -> None:
        """Passes on each answer, and at the end whatever else was said: a traceback, or nothing."""
        with self._answers as answers:
            while (line := answers.readline()).startswith(b"{"):
                self._heard.put(line)
            self._heard.put(line + answers.read())
