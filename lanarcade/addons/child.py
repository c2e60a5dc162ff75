"""The process in which an outside game runs."""

import inspect
import pkgutil
from collections.abc import Generator
from random import Random
from typing import Any, NoReturn

import msgspec

from ..engine.phased import Phase
from ..gamekit import Game
from ..worker.answer import OWN_CODE
from ..worker.child import Misbehaved, run_source, serve
from .channel import Advance, Begin, Description, Load, Progress

MOST_BYTES = 500_000  # Of a phase, with every seat's prompt.


class _Games:
    def __init__(self) -> None:
        self._kinds: dict[str, type[Game]] = {}
        self._matches: dict[int, tuple[Game, Generator[Phase, Any, None]]] = {}

    def handle(self, request: Load | Begin | Advance) -> object:
        if isinstance(request, Load):
            return self._load(request)
        if isinstance(request, Advance):
            self._matches[request.match][0].players = request.players
            return self._advance(request.match, request.answers)
        for match in request.ended:
            self._matches.pop(match, None)
        game = self._kinds[request.game]()
        game.settings, game.names, game.rng = request.settings, request.names, Random(request.seed)
        game.players, game.scores = list(range(len(game.names))), [0] * len(game.names)
        self._matches[request.match] = game, game.play()
        return self._advance(request.match, None)

    def _load(self, load: Load) -> list[Description]:
        found = pkgutil.resolve_name(load.origin) if load.source is None else run_source(load.source, load.origin)
        members = vars(found).values() if inspect.ismodule(found) else [found]
        kinds = {one: None for one in members if isinstance(one, type) and issubclass(one, Game) and one is not Game}
        if not kinds:
            raise Misbehaved("has no class that derives from lanarcade.gamekit.Game", 1)
        descriptions = list(map(_described, kinds))
        self._kinds = {kind.name: kind for kind in kinds}
        return descriptions

    def _advance(self, match: int, answers: object) -> Progress:
        game, script = self._matches[match]
        try:
            phase: object = script.send(answers)
        except StopIteration:
            phase = None
        else:
            phase = phase or "nothing"
        frame = getattr(script, "gi_frame", None)
        where = (frame.f_lineno, frame.f_code.co_filename) if frame else _place_of(type(game))
        if not isinstance(phase, Phase | None):
            raise Misbehaved("must yield what self.ask or self.show gives", *where)
        try:
            data = msgspec.json.encode(Progress(phase, game.scores))
            progress = msgspec.json.decode(data, type=Progress)
        except (TypeError, ValueError, OverflowError, msgspec.MsgspecError) as error:
            raise Misbehaved(f"gave something that cannot be used: {error}", *where) from None
        if len(progress.scores) != len(game.names):
            raise Misbehaved("must keep one score for each seat", *where)
        if len(data) > MOST_BYTES:
            raise Misbehaved(f"showed more than {MOST_BYTES // 1000} kB at once", *where)
        return progress


def _place_of(kind: type[Game]) -> tuple[int, str]:
    code = getattr(vars(kind).get("play"), "__code__", None)
    return (code.co_firstlineno, code.co_filename) if code else (1, OWN_CODE)


def _described(kind: type[Game]) -> Description:
    def fault(cause: str) -> Misbehaved:
        return Misbehaved(f"class {kind.__name__}: {cause}", *_place_of(kind))

    fields = {key: getattr(kind, key) for key in Description.__struct_fields__ if hasattr(kind, key)}
    try:
        game = msgspec.json.decode(msgspec.json.encode(fields), type=Description)
    except (TypeError, msgspec.MsgspecError) as error:
        raise fault(str(error)) from None
    least, most, usual = game.seats
    if not (least <= usual <= most and all(low <= value <= high for _, value, low, high in game.options.values())):
        raise fault("the usual value of its seats and of each option must lie within their limits")
    if {"seats", "move_time"} & set(game.options):
        raise fault("every game has the options seats and move_time already")
    if not inspect.isgeneratorfunction(kind.play):
        raise fault("needs a method called play that yields")
    return game


def main(package: str) -> NoReturn:
    serve(_Games().handle, Load | Begin | Advance, package)
