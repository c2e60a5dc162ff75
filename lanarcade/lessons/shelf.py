"""The lessons that a server offers: the ready ones, and those in its folder."""

import re
import time
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ..engine.phrase import Phrase
from ..engine.text import printable
from ..engine.words import t
from ..home import home
from ..sheets.text import Unreadable
from ..stored import replace_file
from .plan import Part, Plan
from .plan_file import MOST_BYTES, plan_text, read_plan


class Shelf(NamedTuple):
    """Each by its name. One of the folder's is named by its file, with `.toml`."""

    plans: dict[str, Plan]
    faults: dict[str, str]


def lessons_folder() -> Path:
    return home() / "lessons"


def read_shelf(folder: Path) -> Shelf:
    shelf = Shelf(dict(ready_plans()), {})
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
        try:
            with path.open("rb") as file:
                found = _read(file.read(MOST_BYTES + 1))
        except OSError as error:
            found = t("it cannot be read ({error}).", error=error.strerror)
        if isinstance(found, Plan):
            shelf.plans[printable(path.name)] = found
        else:
            shelf.faults[printable(path.name)] = found
    return shelf


def save_plan(folder: Path, plan: Plan, name: str = "") -> str:
    """Over one of the folder's files if it is named, or else as a new one. Returns its name. Raises OSError."""
    if not is_own(folder, name):
        stem = "lesson-" + re.sub(r"\W+", "-", plan.title.lower()).strip("-")[:40]
        names = (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml" for number in count(1))
        name = next(name for name in names if not (folder / name).exists())
    elif b"#" in (old := (folder / name).read_bytes()) and not _is_from_the_page(old):  # It may have comments.
        replace_file(folder / f"{name}.{time.time_ns()}.old", old)
    replace_file(folder / name, plan_text(plan))
    return name


def _is_from_the_page(data: bytes) -> bool:
    return isinstance(plan := _read(data), Plan) and plan_text(plan) == data


def is_own(folder: Path, name: str) -> bool:
    return folder.is_dir() and name in (path.name for path in folder.iterdir())


@lru_cache(256)
def _read(data: bytes) -> Plan | str:
    try:
        return read_plan(data)
    except Unreadable as fault:
        return str(fault)


def _translatable(plan: Plan) -> Plan:
    """`tools/catalogues.py` puts these phrases into the catalogues."""

    def phrase(text: str) -> str:
        return Phrase("entry", "ready lesson", text, "", {})

    def part(one: Part) -> Part:
        treatments = tuple(replace(side, name=phrase(side.name)) for side in one.treatments)
        return replace(one, label=phrase(one.label), treatments=treatments)

    return replace(plan, title=phrase(plan.title), about=phrase(plan.about), parts=tuple(map(part, plan.parts)))


@cache
def ready_plans() -> dict[str, Plan]:
    """A number at the start of each file's name puts them in order."""
    found = sorted((files("lanarcade.assets") / "lessons").iterdir(), key=lambda file: file.name)
    plans = {file.name[2:].removesuffix(".toml"): msgspec.toml.decode(file.read_bytes(), type=Plan) for file in found}
    return {name: _translatable(plan) for name, plan in plans.items()}
