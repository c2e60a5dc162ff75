"""A bot file, seen from the process that plays it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from ..engine.text import printable
from ..games.steal_share.scoring import Choice, Payoffs
from ..worker.parent import Fault, Worker
from .channel import AskMove, StartMatch

MOVE_SECONDS = 2.0
LOAD_SECONDS = 5.0


class BotFile:
    """Plays one match at a time. Its process starts with `start_match`, and ends at a fault or with `close`."""

    def __init__(self, path: str | os.PathLike[str], move_seconds: float = MOVE_SECONDS) -> None:
        self.path = Path(path).absolute()
        self.name = printable(self.path.stem)
        self._move_seconds = move_seconds
        self._child: Worker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start_match(self, seed: int | str, payoffs: Payoffs) -> None:
        """Reads and runs the file afresh, and seeds its `rng`."""
        self._child = self._child or Worker(f"{__package__}.child", str(self.path), self.path.name)
        self._ask(StartMatch(str(seed), payoffs), LOAD_SECONDS, "load")

    def choose(self, mine: Sequence[Choice], theirs: Sequence[Choice]) -> Choice:
        choice: Choice = self._ask(AskMove(tuple(mine), tuple(theirs)), self._move_seconds, "choose")
        return choice

    def close(self) -> None:
        """Safe from any thread. A move that is being waited for raises Fault."""
        child, self._child = self._child, None
        if child:
            child.end()

    def _ask(self, request: StartMatch | AskMove, seconds: float, task: str) -> Any:
        if (child := self._child) is None:
            raise Fault(printable(f"{self.path.name}: is not in a match"))
        try:
            return child.ask(request, Choice, seconds, task)
        except Fault:
            self.close()
            raise
