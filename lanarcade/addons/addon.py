"""One file or package of games, as the server sees it."""

import threading
import weakref
from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import Any, ClassVar, cast

from ..engine.game import AnyGame
from ..kit.hosting import KitGame, facts_of
from ..kit.steps import Advance, Begin, Check, Progress
from ..worker.parent import Worker
from .channel import ForMatch, Load, Loaded

LOAD_SECONDS = 5.0
STEP_SECONDS = 2.0


class Addon:
    """Its matches share one worker. If one of them kills that, the others are played up to date in a new one."""

    def __init__(self, load: Load, label: str, package: str = "") -> None:
        """Raises Fault."""
        self.label = label
        self.match_numbers = count()
        self.ended: deque[int] = deque()
        self._load, self._package = load, package
        self._lock = threading.Lock()  # Guards the worker, and which matches it knows.
        self._known: set[int] = set()
        loaded = self._start()
        self.faults, own = loaded.faults, {"addon": self, "english_only": not loaded.translated}
        self.games: list[type[AnyGame]] = [type(one.name, (_AddonGame,), facts_of(one) | own) for one in loaded.games]

    def ask(self, match: int, earlier: Sequence[Begin | Advance], step: Begin | Advance | Check) -> Any:
        """Raises Fault."""
        with self._lock:
            if self._worker.ended:
                self._start()
            for missed in () if match in self._known else earlier:
                self._tell(match, missed)
            return self._tell(match, step)

    def close(self) -> None:
        self._worker.end()

    def _tell(self, match: int, step: Begin | Advance | Check) -> Any:
        ended = [self.ended.popleft() for _ in range(len(self.ended))]
        self._known -= set(ended)
        self._known.add(match)
        answer, task = (str, "check an answer") if isinstance(step, Check) else (Progress, "work out what comes next")
        return self._worker.ask(ForMatch(match, step, ended), answer, STEP_SECONDS, task)

    def _start(self) -> Loaded:
        self._worker = Worker(f"{__package__}.child", self._package, self.label, self._package)
        self._known.clear()
        try:
            return cast(Loaded, self._worker.ask(self._load, Loaded, LOAD_SECONDS, "load"))
        except BaseException:
            self._worker.end()
            raise


class _AddonGame(KitGame):
    addon: ClassVar[Addon]

    def _take_step(self, step: Begin | Advance) -> Progress:
        if isinstance(step, Begin):
            self._match = next(self.addon.match_numbers)
            self._steps: list[Begin | Advance] = []
            weakref.finalize(self, self.addon.ended.append, self._match)
        progress = self.addon.ask(self._match, self._steps, step)
        self._steps.append(step)
        return cast(Progress, progress)

    def _refusal(self, check: Check) -> str:
        return str(self.addon.ask(self._match, self._steps, check))
