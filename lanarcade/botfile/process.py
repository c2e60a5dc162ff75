"""A bot file, seen from the process that plays it."""

import json
import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from ..engine.phrase import with_blanks_changed
from ..engine.text import printable
from ..engine.words import t
from ..games.steal_share.scoring import SHARE, STEAL, Choice, Payoffs
from ..worker.parent import GRACE_SECONDS, Fault, last_words
from .launcher import Launched, launch

MOVE_SECONDS = 2.0
LOAD_SECONDS = 5.0
NUMPY_SECONDS = 30.0


class BotFault(Fault):
    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        """What the runner or Python itself says of the code stays in English."""
        self.cause, self.line = with_blanks_changed(cause, lambda words: printable(" ".join(words.split()))), line
        file = printable(path.name)
        where = t("{file}, line {line}", file=file, line=line) if line else file
        super().__init__(t("{label}: {value}", label=where, value=self.cause))


class BotProcess:
    """Speaks to runner.py, for one thread at a time, but any may `end` it. Making or asking one raises BotFault."""

    def __init__(
        self,
        path: Path,
        seconds: float = MOVE_SECONDS,
        launch: Callable[[Path], Launched] = launch,
        log: Callable[[bytes], object] = lambda _: None,
    ) -> None:
        """`log` hears what it prints, if it is launched as logged."""
        self._path, self._move_seconds = path, seconds
        try:
            self._requests, self._answers, printed, self._kill = launch(path)
        except OSError as error:
            raise BotFault(path, t("could not be started: {reason}", reason=error.strerror)) from None
        self._matches = 1
        self._due: float | None = None  # When the answer that is being waited for is given up on.
        self._ended = threading.Event()
        threading.Thread(target=self._watch, name="bot", daemon=True).start()
        self._listener = printed and threading.Thread(target=_listen, args=(printed, log), daemon=True)
        if self._listener:
            self._listener.start()

    def wait_until_ready(self) -> None:
        """Comes before anything else is asked."""
        self._ask(b"", 4 * GRACE_SECONDS, "start", 0)

    def start(self, seeds: Sequence[str], payoffs: Payoffs) -> None:
        """Reads the file, and runs it afresh for each seed."""
        self._matches = len(seeds)
        start = {"seeds": seeds, "payoffs": payoffs, "load": LOAD_SECONDS, "move": self._move_seconds}
        self._ask(json.dumps(start | {"numpy": NUMPY_SECONDS}).encode() + b"\n", LOAD_SECONDS, "load", 0)

    def play_round(self, digits: bytes) -> bytes:
        return self._ask(b">%b\n" % digits, self._move_seconds, "choose", len(digits))

    def play_after(self, mine: Sequence[Choice], theirs: Sequence[Choice]) -> bytes:
        return self._ask(json.dumps([list(mine), list(theirs)]).encode() + b"\n", self._move_seconds, "choose", 1)

    def end(self) -> None:
        self._ended.set()
        self._kill()
        with suppress(OSError, ValueError):
            self._requests.close()
        if self._listener:
            self._listener.join(1)

    def _ask(self, request: bytes, seconds: float, task: str, expected: int) -> bytes:
        spare = GRACE_SECONDS + NUMPY_SECONDS * (task == "load")
        self._due = time.monotonic() + seconds * self._matches + spare
        with suppress(OSError, ValueError):  # If it has died, its last words say why.
            self._requests.write(request)
            self._requests.flush()
        line = self._answers.readline(expected + 5000)
        if line[:1] == b"=" and len(line) == expected + 2 and not line[1:-1].strip(b"01"):
            self._due = None
            return line[1:-1]
        if line[:1] not in b"!=":
            line += self._answers.read(100_000)
        late = time.monotonic() > self._due
        self.end()
        with suppress(ValueError, TypeError):
            raise BotFault(self._path, *json.loads(line.removeprefix(b"!")))
        words = "Timeout" if late else line.decode(errors="replace")
        found = last_words(words, _too_slow(seconds, task))
        raise BotFault(self._path, found.cause, found.line)

    def _watch(self) -> None:
        """The child times itself, unless the file has stopped it from doing so."""
        while not self._ended.wait(1):
            if (due := self._due) and time.monotonic() > due:
                self.end()


def _too_slow(seconds: float, task: str) -> str:
    seconds = seconds if seconds % 1 else int(seconds)
    if task == "choose":
        # Translators: It follows the name of a bot's file and a colon.
        return t("took more than {seconds} s to choose", seconds=seconds)
    if task == "load":
        return t("took more than {seconds} s to load", seconds=seconds)
    return t("took more than {seconds} s to start", seconds=seconds)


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
            self._answer(BotProcess.wait_until_ready)
        self._answer(lambda child: child.start([str(seed)], payoffs))

    def choose(self, mine: Sequence[Choice], theirs: Sequence[Choice]) -> Choice:
        return STEAL if self._answer(lambda child: child.play_after(mine, theirs)) == b"1" else SHARE

    def close(self) -> None:
        """Safe from any thread. A move that is being waited for raises Fault."""
        child, self._child = self._child, None
        if child:
            child.end()

    def _answer(self, ask: Callable[[BotProcess], bytes | None]) -> bytes | None:
        if (child := self._child) is None:
            raise BotFault(self.path, "is not in a match")
        try:
            return ask(child)
        except Fault:
            self.close()
            raise
