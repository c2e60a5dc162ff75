"""A bot file, seen from the process that plays it."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from ..children import FROZEN, child_command
from ..engine.phrase import with_blanks_changed
from ..engine.text import printable
from ..engine.words import t
from ..games.steal_share.scoring import SHARE, STEAL, Choice, Payoffs
from ..worker.parent import GRACE_SECONDS, Fault, last_words

MOVE_SECONDS = 2.0
LOAD_SECONDS = 5.0
NUMPY_SECONDS = 30.0
_RUNNER = Path(__file__).with_name("runner.py")
# Sets keep one order from run to run, and numpy starts no threads of its own.
_ENVIRONMENT = {"PYTHONHASHSEED": "0"} | dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class BotFault(Fault):
    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        """What the runner or Python itself says of the code stays in English."""
        self.cause, self.line = with_blanks_changed(cause, lambda words: printable(" ".join(words.split()))), line
        file = printable(path.name)
        where = t("{file}, line {line}", file=file, line=line) if line else file
        super().__init__(t("{label}: {value}", label=where, value=self.cause))


class BotProcess:
    """Speaks to runner.py. Asking and hearing are apart, so that several can think at once. Any thread may `end` it."""

    def __init__(
        self, path: Path, seconds: float = MOVE_SECONDS, python: str = "", log: Callable[[bytes], object] | None = None
    ) -> None:
        """Without a `log`, it prints to our standard error. Raises BotFault."""
        self._path, self._move_seconds = path, seconds
        command = [python or sys.executable, str(_RUNNER), str(path)]
        try:
            self._process = subprocess.Popen(
                child_command(f"{__package__}.runner", str(path)) if FROZEN and not python else command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if log else None if sys.stderr else subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT,
                start_new_session=True,
                creationflags=0 if sys.stderr else getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise BotFault(path, t("could not be started: {reason}", reason=error.strerror)) from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._seconds, self._task, self._matches, self._expected = 4 * GRACE_SECONDS, "start", 1, 0
        self._due: float | None = None  # When the answer that is being waited for is given up on.
        self._ended = threading.Event()
        threading.Thread(target=self._watch, name="bot", daemon=True).start()
        self._listener = log and threading.Thread(target=_listen, args=(self._process.stderr, log), daemon=True)
        if self._listener:
            self._listener.start()

    def start(self, seeds: Sequence[str], payoffs: Payoffs) -> None:
        """Reads the file, and runs it afresh for each seed."""
        self._matches = len(seeds)
        start = {"seeds": seeds, "payoffs": payoffs, "load": LOAD_SECONDS, "move": self._move_seconds}
        self._ask(json.dumps(start | {"numpy": NUMPY_SECONDS}).encode(), LOAD_SECONDS, "load", 0)

    def ask_round(self, digits: bytes) -> None:
        self._ask(b">" + digits, self._move_seconds, "choose", len(digits))

    def ask_after(self, mine: Sequence[Choice], theirs: Sequence[Choice]) -> None:
        self._ask(json.dumps([list(mine), list(theirs)]).encode(), self._move_seconds, "choose", 1)

    def hear(self) -> bytes:
        """The first answer says only that it has started. Raises BotFault."""
        spare = GRACE_SECONDS + NUMPY_SECONDS * (self._task == "load")
        self._due = time.monotonic() + self._seconds * self._matches + spare
        line = self._answers.readline(self._expected + 5000)
        if line[:1] == b"=" and len(line) == self._expected + 2 and not line[1:-1].strip(b"01"):
            self._due = None
            return line[1:-1]
        if line[:1] not in b"!=":
            line += self._answers.read(100_000)
        late = time.monotonic() > self._due
        self.end()
        with suppress(ValueError, TypeError):
            raise BotFault(self._path, *json.loads(line.removeprefix(b"!")))
        words = "Timeout" if late else line.decode(errors="replace")
        found = last_words(words, self._too_slow())
        raise BotFault(self._path, found.cause, found.line)

    def end(self) -> None:
        self._ended.set()
        self._process.kill()
        self._process.wait()
        with suppress(OSError, ValueError):
            self._requests.close()
        if self._listener:
            self._listener.join(1)

    def _too_slow(self) -> str:
        seconds = self._seconds if self._seconds % 1 else int(self._seconds)
        if self._task == "choose":
            # Translators: It follows the name of a bot's file and a colon.
            return t("took more than {seconds} s to choose", seconds=seconds)
        if self._task == "load":
            return t("took more than {seconds} s to load", seconds=seconds)
        return t("took more than {seconds} s to start", seconds=seconds)

    def _ask(self, request: bytes, seconds: float, task: str, expected: int) -> None:
        self._seconds, self._task, self._expected = seconds, task, expected
        with suppress(OSError, ValueError):  # If it has died, its last words say why.
            self._requests.write(request + b"\n")
            self._requests.flush()

    def _watch(self) -> None:
        """The child times itself, unless the file has stopped it from doing so."""
        while not self._ended.wait(1):
            if (due := self._due) and time.monotonic() > due:
                self.end()


def _listen(output: IO[bytes], log: Callable[[bytes], object]) -> None:
    with output:
        while data := os.read(output.fileno(), 65536):
            log(data)


class BotFile:
    """Plays one match at a time. Its process starts with `start_match`, and ends at a fault or with `close`."""

    def __init__(self, path: str | os.PathLike[str], move_seconds: float = MOVE_SECONDS) -> None:
        self.path = Path(path).absolute()
        self.name = printable(self.path.stem)
        self._move_seconds = move_seconds
        self._child: BotProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start_match(self, seed: int | str, payoffs: Payoffs) -> None:
        """Reads and runs the file afresh, and seeds its `rng`."""
        if not self._child:
            self._child = BotProcess(self.path, self._move_seconds)
            self._answer(lambda _: None)
        self._answer(lambda child: child.start([str(seed)], payoffs))

    def choose(self, mine: Sequence[Choice], theirs: Sequence[Choice]) -> Choice:
        return STEAL if self._answer(lambda child: child.ask_after(mine, theirs)) == b"1" else SHARE

    def close(self) -> None:
        """Safe from any thread. A move that is being waited for raises Fault."""
        child, self._child = self._child, None
        if child:
            child.end()

    def _answer(self, ask: Callable[[BotProcess], object]) -> bytes:
        if (child := self._child) is None:
            raise BotFault(self.path, "is not in a match")
        try:
            ask(child)
            return child.hear()
        except Fault:
            self.close()
            raise
