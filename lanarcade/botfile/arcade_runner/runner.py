"""The process in which a bot file runs.

It plays many matches in step, each with a fresh copy of the file and luck of its own. Requests and answers are lines:

- `{"seeds": [...], "payoffs": [...], "load": 5, "move": 2, "numpy": 30}` starts a match for each seed.
  The answer is `=`.
- `[mine, theirs]` sets the history of the first match, and plays a round of it.
- `>` and a digit for each match plays a round. The digit tells the last one: 2 if it stole, and 1 more if its opponent
  did. 4 is a first round, and anything higher a match that is over. The answer is `=`, and 1 for each steal or else 0.
- A fault is `![cause, line]`, and ends the process. So does a hang, after a traceback.
"""

from __future__ import annotations

import faulthandler
import io
import json
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

from .forms import Form, History, Payoffs, form_of, made, with_memory, without_second

OWN_CODE = "<own>"
MOST_PRINTED, MOST_MEMORY = 2**20, 2**30  # In one match; and in all, where the system can limit it.
_BEAT = 0.1
_SHARING = ("SHARE", "C", "COOPERATE", "STAY SILENT", 1)
_STEALING = ("STEAL", "D", "DEFECT", "TELL TRUTH", 0)
_DIGITS = dict.fromkeys(_SHARING, ord("0")) | dict.fromkeys(_STEALING, ord("1"))
_LAST = {ord("0") + n: (("SHARE", "STEAL")[n >> 1], ("SHARE", "STEAL")[n & 1]) for n in range(4)}
_FIRST = ord("4")
_ADVICE = "Give `lanarcade tournament` --python, with a Python that has it"


class _Match:
    def __init__(self, seed: str) -> None:
        self.seed, self.printed = seed, 0
        self.mine: list[str] = []
        self.theirs: list[str] = []
        self.rng = random.Random(seed)
        self.strategy: Any = None
        self.generators: dict[str, Any] = {}  # By module, what its functions draw from in this match.


class _Runner:
    def __init__(self, path: str, answers: BinaryIO) -> None:
        self._path, self._answers = path, answers
        self._matches: list[_Match] = []
        self._match = _Match("")  # The one that is being played.
        self._source, self._own_line = b"", 1
        self._form: Form | None = None
        self._numpy: Any = None
        self._lock = threading.Lock()  # Guards the watchdog, and these two.
        self._seconds, self._armed = 0.0, 0.0  # The limit of the work in hand, if any, and of the watchdog.
        self._requests = 0
        self._hand_over(random, random.Random(), lambda seed: random.Random(f"{seed} module"))
        threading.Thread(target=self._feed_watchdog, daemon=True).start()

    def answer(self, request: bytes) -> bytes:
        try:
            if request.startswith(b"{"):
                return self._start(json.loads(request))
            self._allow(self._move_seconds)
            if request.startswith(b"["):
                self._matches[0].mine, self._matches[0].theirs = json.loads(request)
                request = b">4"
            return self._round(request[1:])
        except BaseException as error:
            self._blame(error)
        finally:
            self._seconds = 0

    def count_printed(self, size: int) -> None:
        self._match.printed += size
        if self._match.printed > MOST_PRINTED:
            self._fail(f"printed more than {MOST_PRINTED >> 20} MB in one match", _own_line(sys._getframe()))

    def _start(self, start: dict[str, Any]) -> bytes:
        self._matches, self._payoffs, self._move_seconds = [], Payoffs(*start["payoffs"]), start["move"]
        self._allow(start["load"])
        try:
            with open(self._path, "rb") as file:  # noqa: PTH123 - pathlib is slow to load.
                source = file.read()
        except OSError as error:
            self._fail(f"cannot be read: {error.strerror}", None)
        if source.startswith((b"\xff\xfe", b"\xfe\xff")):
            self._fail("is saved as UTF-16, which Python cannot read. Save it as UTF-8", 1)
        if source != self._source or not source:
            self._code, self._source = compile(source, OWN_CODE, "exec", dont_inherit=True), source
            self._form = None
            if b"numpy" in source:
                self._load_numpy(start)
        for seed in start["seeds"]:
            match = self._match = _Match(seed)
            module = sys.modules["__own__"] = ModuleType("__own__")
            module.__file__ = self._path
            exec(self._code, vars(module))
            if not callable(strategy := getattr(module, "strategy", None)):
                self._fail("has no `def strategy(history, rng):`", 1)
            strategy = made(strategy)
            self._own_line = getattr(getattr(strategy, "__code__", None), "co_firstlineno", 1)
            form = self._form = self._form or form_of(strategy, source)
            strategy = without_second(strategy) if form.takes_one else strategy
            match.strategy = with_memory(strategy, self._load_numpy(start)) if form.takes_array else strategy
            self._matches.append(match)
        return b""

    def _round(self, digits: bytes) -> bytes:
        """Every tournament of files spends its time here.

        A tuple that lasts for one move reuses memory that is in the processor's cache, as a growing one would not.
        """
        moves, payoffs, new, lasts, known = bytearray(), self._payoffs, tuple.__new__, _LAST, _DIGITS
        for match, digit in zip(self._matches, digits):  # noqa: B905 - Python 3.9 has no `strict`.
            if digit < _FIRST:
                mine, theirs = lasts[digit]
                match.mine.append(mine)
                match.theirs.append(theirs)
            elif digit > _FIRST:
                moves.append(48)
                continue
            self._match = match
            move = match.strategy(new(History, (tuple(match.mine), tuple(match.theirs), payoffs)), match.rng)
            try:
                moves.append(known[move])
            except (KeyError, TypeError):
                moves.append(known.get(move.upper() if isinstance(move, str) else "") or self._refuse(match, move))
        return bytes(moves)

    def _refuse(self, match: _Match, move: object) -> NoReturn:
        """It is asked again, to see which line returns that. Watching every move would cost more than making it."""
        import reprlib

        frames: list[FrameType] = []
        cause = f'returned {reprlib.repr(move)}, not "SHARE" or "STEAL"'

        def watch(frame: FrameType, event: str, returned: object) -> None:
            if event == "return" and frame.f_code.co_filename == OWN_CODE and repr(move) in repr(returned):
                frames.append(frame)

        sys.stdout = sys.stderr = io.StringIO()
        sys.setprofile(watch)
        try:
            match.strategy(History(tuple(match.mine), tuple(match.theirs), self._payoffs), match.rng)
        finally:
            sys.setprofile(None)
            self._fail(cause, frames[-1].f_lineno if frames else self._own_line)

    def _load_numpy(self, start: dict[str, Any]) -> Any:
        """Its first import from a cold disk can take longer than a file may, and is no fault of the file's."""
        if self._numpy:
            return self._numpy
        self._allow(start["numpy"])
        try:
            numpy = self._numpy = __import__("numpy.random")
        except ImportError:
            return None
        finally:
            self._allow(start["load"])
        generator = numpy.random.RandomState
        self._hand_over(numpy.random, generator(), lambda seed: generator(random.Random(seed).getrandbits(32)))
        numpy.random.ranf = numpy.random.sample = numpy.random.random_sample  # A generator lacks these two names.
        return numpy

    def _hand_over(self, module: ModuleType, sample: object, make: Callable[[str], object]) -> None:
        """A module's random functions share one generator. Now they use one that belongs to the match being played."""

        def function(name: str) -> Callable[..., object]:
            def draw(*given: object, **named: object) -> object:
                generators = self._match.generators
                if module.__name__ not in generators:
                    generators[module.__name__] = make(self._match.seed)
                return getattr(generators[module.__name__], name)(*given, **named)

            return draw

        for name in {*module.__all__} & {*dir(sample)}:
            setattr(module, name, function(name))

    def _allow(self, seconds: float) -> None:
        """The watchdog needs neither the interpreter's lock nor a parent, so it ends any hang and says where."""
        with self._lock:
            self._requests += 1
            self._seconds = seconds
            if self._armed != seconds:
                self._arm(seconds)

    def _feed_watchdog(self) -> None:
        """Setting it for each move would take fifty times as long as the move."""
        before: object = None
        while True:
            time.sleep(_BEAT)
            with self._lock:
                now = self._requests, id(self._match)
                if (self._armed and not self._seconds) or (self._seconds and now != before):
                    self._arm(self._seconds)
                before = now

    def _arm(self, seconds: float) -> None:
        self._armed = seconds
        faulthandler.cancel_dump_traceback_later()
        if seconds:
            faulthandler.dump_traceback_later(seconds + _BEAT, file=self._answers, exit=True)

    def _blame(self, error: BaseException) -> NoReturn:
        line, trace = None, error.__traceback__
        while trace:
            line, trace = trace.tb_lineno if trace.tb_frame.f_code.co_filename == OWN_CODE else line, trace.tb_next
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:200]
        if isinstance(error, SyntaxError) and not line:
            cause, line = f"{type(error).__name__}: {error.msg}", error.lineno
        elif isinstance(error, SystemExit):
            cause = "exited"
        elif isinstance(error, EOFError):
            cause += " (it has no keyboard)"
        elif isinstance(error, ModuleNotFoundError):
            cause += f". {_ADVICE}"
        elif isinstance(error, MemoryError):
            cause = f"MemoryError: it may use {MOST_MEMORY >> 30} GB"
        self._fail(cause, line or self._own_line)

    def _fail(self, cause: str, line: int | None) -> NoReturn:
        report(self._answers, cause, line)
        os._exit(0)


def report(answers: BinaryIO, cause: str, line: int | None) -> None:
    answers.write(b"!" + json.dumps([cause.encode(errors="replace").decode(), line]).encode() + b"\n")


def _own_line(frame: FrameType | None) -> int | None:
    while frame and frame.f_code.co_filename != OWN_CODE:
        frame = frame.f_back
    return frame.f_lineno if frame else None


class _Output(io.FileIO):
    count: Callable[[int], None]

    def write(self, data: Any) -> int:
        self.count(len(data))
        return super().write(data)


def main(path: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    # The pipes move out of the way: the file prints to stderr, and reads an empty stdin.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable(answers)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(
            resource.RLIMIT_DATA, (min(MOST_MEMORY, resource.getrlimit(resource.RLIMIT_DATA)[1] % 2**64),) * 2
        )
    runner, output = _Runner(path, answers), _Output(2, "w", closefd=False)
    output.count = runner.count_printed
    sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", "backslashreplace", "\n", write_through=True)
    sys.path.append(os.path.dirname(path))  # noqa: PTH120 - A file may import one that lies beside it.
    sys.dont_write_bytecode = True
    try:
        answers.write(b"=\n")
        for request in requests:
            answers.write(b"=" + runner.answer(request.rstrip()) + b"\n")
    finally:
        os._exit(0)  # The parent has gone, and no thread of the file's may keep this process alive.
