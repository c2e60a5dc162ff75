"""One file or package of games, as the server sees it."""

import threading
import weakref
from collections import deque
from itertools import count
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec.structs import asdict

from ..engine.about import About
from ..engine.game import AnyGame
from ..engine.options import MoveTime, Options, number
from ..engine.phased import PhasedGame, Script
from ..engine.seating import SeatingPlan
from ..worker.parent import Worker
from .channel import Advance, Begin, Description, Load, Progress

LOAD_SECONDS = 5.0
STEP_SECONDS = 2.0
_ROUND_NUMBERS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000)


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
        self.games = [_game_class(self, description) for description in self._start()]

    def advance(self, steps: list[Begin | Advance]) -> Progress:
        """Takes the last of a match's steps. Raises Fault."""
        with self._lock:
            if self._worker.ended:
                self._start()
            match = steps[0].match
            for step in steps[-1:] if match in self._known else steps:
                if isinstance(step, Begin):
                    step.ended = [self.ended.popleft() for _ in range(len(self.ended))]
                    self._known = self._known - set(step.ended) | {match}
                progress: Progress = self._worker.ask(step, Progress, STEP_SECONDS, "work out what comes next")
            return progress

    def close(self) -> None:
        self._worker.end()

    def _start(self) -> list[Description]:
        self._worker = Worker(f"{__package__}.child", self._package, self.label, self._package)
        self._known.clear()
        try:
            return list(self._worker.ask(self._load, list[Description], LOAD_SECONDS, "load"))
        except BaseException:
            self._worker.end()
            raise


class _AddonGame(PhasedGame[Any]):
    addon: ClassVar[Addon]

    def script(self) -> Script:
        match = next(self.addon.match_numbers)
        weakref.finalize(self, self.addon.ended.append, match)
        names = [entrant.name for entrant in self.entrants]
        steps: list[Begin | Advance] = [Begin(match, self.name, asdict(self.options), names, self.seed, [])]
        while True:
            progress = self.addon.advance(steps)
            self.scores = progress.scores
            if progress.phase is None:
                return
            answers = yield progress.phase
            steps.append(Advance(match, answers, self.present))


def _game_class(addon: Addon, game: Description) -> type[AnyGame]:
    least, most, usual_seats = game.seats
    wanted = ({"seats": ("Seats", usual_seats, least, most)} if least < most else {}) | game.options
    fields: list[Any] = []
    for key, (label, usual, low, high) in wanted.items():
        stops = sorted({low, usual, high, *(stop for stop in _ROUND_NUMBERS if low < stop < high)})
        fields.append((key, Annotated[int, number(label, low, high, stops)], usual))
    options = msgspec.defstruct("AddonOptions", [*fields, ("move_time", MoveTime, 30)], bases=(Options,), frozen=True)
    facts = {
        "name": game.name,
        "about": About(title=game.title, card=game.card, unit=game.unit),
        "seating": SeatingPlan(least=least, most=most, option="seats" if "seats" in wanted else "", waits_to_fill=True),
        "options_type": options,
        "addon": addon,
    }
    return type(game.name, (_AddonGame,), facts)
