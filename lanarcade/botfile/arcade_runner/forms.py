"""What a strategy is given, in each of the forms in which it may be written."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

_MEMORY = {"memory", "mem"}
_OWN = {"self", *_MEMORY}  # What a file reads from these tells nothing of its history.


class Payoffs(NamedTuple):
    both_share: int
    both_steal: int
    thief: int
    victim: int

    def coins(self, mine: str, theirs: str) -> int:
        return (self.both_share, self.victim, self.thief, self.both_steal)[2 * (mine != "SHARE") + (theirs != "SHARE")]


class History(NamedTuple):
    mine: tuple[str, ...]
    theirs: tuple[str, ...]
    payoffs: Payoffs


class Rows:
    """Stands in for a numpy array where there is no numpy. What it cannot do is an error, never another answer."""

    def __init__(self, items: list[Any], shape: tuple[int, ...]) -> None:
        self._items, self.shape = items, shape

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, at: Any) -> Any:
        row, *rest = at if isinstance(at, tuple) else (at,)
        if isinstance(row, slice) and len(self.shape) == 2:
            self._refuse()
        found = self._items[row]
        found = Rows(found, (len(found),)) if isinstance(found, list) else found
        return found[rest[0]] if rest else found

    def _refuse(self, *_: object) -> NoReturn:
        raise ModuleNotFoundError("No module named 'numpy'")

    __getattr__ = __eq__ = __ne__ = __lt__ = __gt__ = __add__ = __sub__ = __rsub__ = __mul__ = __bool__ = _refuse


class Form(NamedTuple):
    takes_one: bool
    takes_array: bool


def form_of(strategy: Any, source: bytes) -> Form:
    parameters = _parameters(strategy)
    return Form(len(parameters) == 1, _takes_array(source, parameters))


def _parameters(strategy: Any) -> list[str]:
    """The names of the first two that are given by position."""
    try:
        found = inspect.signature(strategy).parameters.values()
    except ValueError:  # Some of Python's own functions do not say.
        return ["", ""]
    names = [one.name for one in found if one.kind <= one.POSITIONAL_OR_KEYWORD]
    return (names + ["", ""] * any(one.kind == one.VAR_POSITIONAL for one in found))[:2]


def made(strategy: Any) -> Any:
    """Where it is a class whose objects can be called, one of those."""
    is_maker = isinstance(strategy, type) and any("__call__" in vars(base) for base in strategy.__mro__)
    return strategy() if is_maker else strategy


def _takes_array(source: bytes, parameters: list[str]) -> bool:
    """Whether it is written like `strategy(history, memory)`, which reads an array and returns a pair."""
    nodes = list(ast.walk(ast.parse(source)))
    read = {one.attr for one in nodes if isinstance(one, ast.Attribute) and getattr(one.value, "id", "") not in _OWN}
    if read & {*History._fields} or "rng" in parameters:
        return False
    if "shape" in read or _MEMORY & {*parameters}:
        return True
    if len(parameters) < 2:
        return not any(isinstance(one, ast.Constant) and str(one.value).upper() in ("SHARE", "STEAL") for one in nodes)
    # What each name stands for or returns is followed from `strategy`, in search of a pair.
    gives: dict[str, list[Any]] = {}
    for one in nodes:
        if isinstance(one, (ast.FunctionDef, ast.ClassDef)):
            bodies = [part for part in one.body if getattr(part, "name", "__call__") == "__call__"]
            returns = (node for part in bodies for node in ast.walk(part) if isinstance(node, ast.Return))
            gives.setdefault(one.name, []).extend(node.value for node in returns)
        elif isinstance(one, ast.Assign):
            gives.setdefault(getattr(one.targets[0], "id", ""), []).append(one.value)
    waiting = gives.pop("strategy", [])
    for node in waiting:
        if isinstance(node, (ast.Name, ast.Attribute)):
            waiting += gives.pop(node.id if isinstance(node, ast.Name) else node.attr, [])
        elif isinstance(node, ast.Call):
            waiting += node.args[:1] if ast.unparse(node.func).endswith("partial") else [node.func]
        elif isinstance(node, (ast.Lambda, ast.IfExp)):
            waiting.append(node.body)
    return any(isinstance(node, ast.Tuple) for node in waiting)


def without_second(strategy: Any) -> Callable[[object, object], object]:
    return lambda history, _: strategy(history)


def with_memory(strategy: Any, numpy: Any) -> Callable[[History, object], object]:
    """Its history is 2×n, with its own moves in row 0, and 1 for sharing."""
    mine, theirs, memory = bytearray(), bytearray(), None

    def play(history: History, _: object) -> object:
        nonlocal memory
        for at in range(len(mine), len(history.mine)):
            mine.append(history.mine[at] == "SHARE")
            theirs.append(history.theirs[at] == "SHARE")
        table = numpy.array([mine, theirs], int) if numpy else Rows([list(mine), list(theirs)], (2, len(mine)))
        returned = strategy(table, memory)
        move, memory = returned if isinstance(returned, (tuple, list)) and len(returned) == 2 else (returned, memory)
        return move

    return play
