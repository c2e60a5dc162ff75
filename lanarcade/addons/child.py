"""The process in which an outside game runs."""

import inspect
import pkgutil
from pathlib import Path
from typing import NoReturn

import msgspec

from ..engine import phrase_json
from ..engine.phrase import Phrase
from ..gamekit import Game
from ..kit.running import NotAPhase, Run, described
from ..kit.steps import Advance, Begin, Check, Description, Progress
from ..worker.answer import OWN_CODE
from ..worker.child import Misbehaved, run_source, serve
from .catalogues import Catalogues
from .channel import ForMatch, Load, Loaded

MOST_BYTES = 500_000  # Of a phase, with every seat's prompt.


class _Games:
    def __init__(self) -> None:
        self._kinds: dict[str, type[Game]] = {}
        self._matches: dict[int, Run] = {}
        self._catalogues = Catalogues()

    def handle(self, request: Load | ForMatch) -> object:
        if isinstance(request, Load):
            return self._load(request)
        for match in request.ended:
            self._matches.pop(match, None)
        step = request.step
        if isinstance(step, Begin):
            self._matches[request.match] = Run(self._kinds[step.game], step, self._catalogues.by_tag)
        run = self._matches[request.match]
        if isinstance(step, Check):
            return phrase_json.decode(self._catalogues.encode(run.refusal(step)))
        return _advance(run, None if isinstance(step, Begin) else step, self._catalogues)

    def _load(self, load: Load) -> Loaded:
        found = pkgutil.resolve_name(load.origin) if load.source is None else run_source(load.source, load.origin)
        members = vars(found).values() if inspect.ismodule(found) else [found]
        kinds = {one: None for one in members if isinstance(one, type) and issubclass(one, Game) and one is not Game}
        if not kinds:
            raise Misbehaved("has no class that derives from lanarcade.gamekit.Game", 1)
        descriptions = list(map(_described, kinds))
        self._kinds = {kind.name: kind for kind in kinds}
        source = getattr(found if inspect.ismodule(found) else inspect.getmodule(found), "__file__", None)
        self._catalogues = own = Catalogues(Path(source) if source else None)
        return phrase_json.decode(own.encode(Loaded(descriptions, bool(own.by_tag), own.faults)), type=Loaded)


def _advance(run: Run, step: Advance | None, catalogues: Catalogues) -> Progress:
    def fault(cause: str) -> Misbehaved:
        frame = getattr(run.script, "gi_frame", None)
        return Misbehaved(cause, *((frame.f_lineno, frame.f_code.co_filename) if frame else _place_of(type(run.game))))

    try:
        progress = run.advance(step)
    except NotAPhase:
        raise fault("must yield what self.ask or self.show gives") from None
    try:
        data = catalogues.encode(progress)
        progress = phrase_json.decode(data, type=Progress)
    except (TypeError, ValueError, OverflowError, msgspec.MsgspecError) as error:
        raise fault(f"gave something that cannot be used: {error}") from None
    if len(progress.scores) != len(run.game.names):
        raise fault("must keep one score for each seat")
    if len(data) > MOST_BYTES:
        raise fault(f"showed more than {MOST_BYTES // 1000} kB at once")
    return progress


def _place_of(kind: type[Game]) -> tuple[int, str]:
    code = getattr(vars(kind).get("play"), "__code__", None)
    return (code.co_firstlineno, code.co_filename) if code else (1, OWN_CODE)


def _described(kind: type[Game]) -> Description:
    def fault(cause: str) -> Misbehaved:
        return Misbehaved(f"class {kind.__name__}: {cause}", *_place_of(kind))

    try:
        game = described(kind)
    except (TypeError, msgspec.MsgspecError) as error:
        raise fault(str(error)) from None
    if isinstance(game.unit, Phrase):
        raise fault("its unit must be a plain word")
    least, most, usual = game.seats
    if not (least <= usual <= most and all(low <= value <= high for _, value, low, high in game.options.values())):
        raise fault("the usual value of its seats and of each option must lie within their limits")
    if {"seats", "move_time"} & set(game.options):
        raise fault("every game has the options seats and move_time already")
    if not inspect.isgeneratorfunction(kind.play):
        raise fault("needs a method called play that yields")
    return game


def main(package: str) -> NoReturn:
    serve(_Games().handle, Load | ForMatch, package)
