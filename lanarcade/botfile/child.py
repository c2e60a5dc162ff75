"""The process in which a bot file runs. It keeps accidents away from the game; it is not a sandbox."""

import faulthandler
import os
import random
import reprlib
import signal
import sys
import traceback
from pathlib import Path
from types import FrameType, ModuleType
from typing import BinaryIO, NoReturn

import msgspec

from ..games.steal_share.scoring import SHARE, STEAL
from ..games.steal_share.strategies import History
from .channel import BOT_CODE, Answer, Ask, Start


class _Bot:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._frame: FrameType | None = None

    def start(self, start: Start) -> Answer:
        try:
            source = self._path.read_bytes()
        except OSError as error:
            return Answer(cause=f"cannot be read: {error.strerror}")
        self._rng, self._payoffs = random.Random(start.seed), start.payoffs
        random.seed(f"{start.seed} module")  # A bot that says `import random` is repeatable too.
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = str(self._path)
        exec(compile(source, BOT_CODE, "exec"), vars(module))
        if not callable(getattr(module, "strategy", None)):
            return Answer(cause="has no `def strategy(history, rng):`", line=1)
        self._strategy = module.strategy
        return Answer()

    def choose(self, ask: Ask) -> Answer:
        history = History(ask.mine, ask.theirs, self._payoffs)
        self._frame = None
        sys.setprofile(self._keep_frame)
        try:
            returned = self._strategy(history, self._rng)
        finally:
            sys.setprofile(None)
        word = returned.upper() if isinstance(returned, str) else None
        if word in (SHARE, STEAL):
            return Answer(SHARE if word == SHARE else STEAL)
        line = self._frame.f_lineno if self._frame else self._first_line()
        return Answer(cause=f'returned {reprlib.repr(returned)}, not "SHARE" or "STEAL"', line=line)

    def blame(self, error: BaseException) -> Answer:
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == BOT_CODE]
        if isinstance(error, SyntaxError) and not lines:
            return Answer(cause=f"{type(error).__name__}: {error.msg}", line=error.lineno)
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:200]
        if isinstance(error, SystemExit):
            cause = "exited"
        elif isinstance(error, EOFError):
            cause += " (a bot has no keyboard)"
        return Answer(cause=cause.encode(errors="replace").decode(), line=lines[-1] if lines else self._first_line())

    def _keep_frame(self, frame: FrameType, event: str, argument: object) -> None:
        """A frame that outlives its call still knows the line that it returned from."""
        if frame.f_code.co_filename == BOT_CODE:
            self._frame = frame
            sys.setprofile(None)

    def _first_line(self) -> int | None:
        code = getattr(getattr(sys.modules.get("__bot__"), "strategy", None), "__code__", None)
        return code.co_firstlineno if code and code.co_filename == BOT_CODE else None


def _take_channel() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes out of the bot's way: it prints to stderr, and reads an empty stdin."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


def serve(path: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    requests, answers = _take_channel()
    faulthandler.enable(answers)
    bot, decoder = _Bot(Path(path)), msgspec.json.Decoder(Start | Ask)
    try:
        for line in requests:
            request = decoder.decode(line)
            # This watchdog needs neither the interpreter's lock nor a parent, so it ends any hang and says where.
            faulthandler.dump_traceback_later(request.seconds, file=answers, exit=True)
            try:
                answer = bot.start(request) if isinstance(request, Start) else bot.choose(request)
            except BaseException as error:
                answer = bot.blame(error)
            faulthandler.cancel_dump_traceback_later()
            answers.write(msgspec.json.encode(answer) + b"\n")
            answers.flush()
    finally:
        os._exit(0)  # The parent has gone, and no thread of the bot's may keep this process alive.
