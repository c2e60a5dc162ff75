"""A bot file, seen from the process that plays it."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

import msgspec

from ..games.steal_share.scoring import Choice, Payoffs
from ..protocol.text import printable
from .channel import BOT_CODE, Answer, Ask, Start

MOVE_SECONDS = 2.0
LOAD_SECONDS = 5.0
# The child times itself. This much later it is given up on, which leaves a busy machine time to start Python.
_GRACE_SECONDS = 15.0
_LAUNCH = "import sys; sys.path.append(sys.argv[1]); from lanarcade.botfile.child import serve; serve(sys.argv[2])"
_BOT_LINE = re.compile(rf'File "{BOT_CODE}", line (\d+)')


class BotFault(Exception):
    """A bot file went wrong. The text is one printable line: `sly.py, line 3: NameError: ...`."""


class BotFile:
    """Plays one match at a time. Its process starts with `start_match`, and ends at a fault or with `close`."""

    def __init__(self, path: str | os.PathLike[str], move_seconds: float = MOVE_SECONDS) -> None:
        self.path = Path(path).absolute()
        self.name = printable(self.path.stem)
        self._move_seconds = move_seconds
        self._child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start_match(self, seed: int | str, payoffs: Payoffs) -> None:
        """Reads and runs the file afresh, and seeds its `rng`."""
        if self._child is None:
            try:
                self._child = _Child(self.path)
            except OSError as error:
                raise self._fault(Answer(cause=f"could not be started: {error.strerror}")) from None
        self._exchange(Start(LOAD_SECONDS, str(seed), payoffs))

    def choose(self, mine: Sequence[Choice], theirs: Sequence[Choice]) -> Choice:
        choice = self._exchange(Ask(self._move_seconds, tuple(mine), tuple(theirs))).choice
        assert choice is not None
        return choice

    def close(self) -> None:
        """Safe from any thread. A move that is being waited for raises BotFault."""
        child, self._child = self._child, None
        if child:
            child.end()

    def _exchange(self, request: Start | Ask) -> Answer:
        child = self._child
        answer = child.exchange(request) if child else Answer(cause="is not in a match")
        if answer.cause:
            self.close()
            raise self._fault(answer)
        return answer

    def _fault(self, answer: Answer) -> BotFault:
        where = f"{self.path.name}, line {answer.line}" if answer.line else self.path.name
        return BotFault(printable(f"{where}: {' '.join(answer.cause.split())}"))


class _Child:
    def __init__(self, path: Path) -> None:
        # With -P, a bot called random.py in the current folder cannot stand in for Python's own.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _LAUNCH, str(Path(__file__).parents[2]), str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.stderr else subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # Sets keep one order from run to run.
            start_new_session=True,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._heard: SimpleQueue[bytes] = SimpleQueue()
        # Windows cannot wait on a pipe with a time limit, so a thread does the reading.
        threading.Thread(target=self._listen, name=f"bot {path.name}", daemon=True).start()

    def exchange(self, request: Start | Ask) -> Answer:
        with suppress(OSError, ValueError):  # If it has died, its last words say why.
            self._requests.write(msgspec.json.encode(request) + b"\n")
            self._requests.flush()
        too_slow = f"took more than {request.seconds:g} s to {'load' if isinstance(request, Start) else 'choose'}"
        try:
            heard = self._heard.get(timeout=request.seconds + _GRACE_SECONDS)
            return msgspec.json.decode(heard, type=Answer)
        except Empty:
            return Answer(cause=too_slow)
        except msgspec.DecodeError:
            last_words = heard.decode(errors="replace")
        place = _BOT_LINE.search(last_words)
        cause = too_slow if last_words.startswith("Timeout") else "crashed" if last_words else "exited"
        return Answer(cause=cause, line=int(place[1]) if place else None)

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def _listen(self) -> None:
        """Passes on each answer, and at the end whatever else was said: a traceback, or nothing."""
        with self._answers as answers:
            while (line := answers.readline()).startswith(b"{"):
                self._heard.put(line)
            self._heard.put(line + answers.read())
