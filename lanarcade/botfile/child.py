"""The process in which a bot file runs."""

import random
import reprlib
import sys
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from ..games.steal_share.scoring import SHARE, STEAL
from ..games.steal_share.strategies import History
from ..worker.answer import OWN_CODE
from ..worker.child import Misbehaved, run_source, serve
from .channel import AskMove, StartMatch


class _Bot:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._frame: FrameType | None = None
        self._strategy: Any = None

    def handle(self, request: StartMatch | AskMove) -> str | None:
        return self._start(request) if isinstance(request, StartMatch) else self._choose(request)

    def first_line(self) -> int | None:
        code = getattr(self._strategy, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == OWN_CODE else None

    def _start(self, start: StartMatch) -> Any:
        try:
            source = self._path.read_bytes()
        except OSError as error:
            raise Misbehaved(f"cannot be read: {error.strerror}") from None
        self._rng, self._payoffs = random.Random(start.seed), start.payoffs
        random.seed(f"{start.seed} module")  # A bot that says `import random` is repeatable too.
        self._strategy = getattr(run_source(source, str(self._path)), "strategy", None)
        if not callable(self._strategy):
            raise Misbehaved("has no `def strategy(history, rng):`", 1)

    def _choose(self, ask: AskMove) -> str:
        history = History(ask.mine, ask.theirs, self._payoffs)
        self._frame = None
        sys.setprofile(self._keep_frame)
        try:
            returned = self._strategy(history, self._rng)
        finally:
            sys.setprofile(None)
        word = returned.upper() if isinstance(returned, str) else None
        if word in (SHARE, STEAL):
            return SHARE if word == SHARE else STEAL
        line = self._frame.f_lineno if self._frame else self.first_line()
        raise Misbehaved(f'returned {reprlib.repr(returned)}, not "SHARE" or "STEAL"', line)

    def _keep_frame(self, frame: FrameType, event: str, argument: object) -> None:
        """A frame that outlives its call still knows the line that it returned from."""
        if frame.f_code.co_filename == OWN_CODE:
            self._frame = frame
            sys.setprofile(None)


def main(path: str) -> NoReturn:
    bot = _Bot(Path(path))
    serve(bot.handle, StartMatch | AskMove, line=bot.first_line)
