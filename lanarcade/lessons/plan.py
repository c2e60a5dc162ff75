"""A lesson as its teacher wrote it: a list of parts."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from msgspec import Struct, field

from ..engine.game import make_options
from ..engine.options import Options, Value
from ..engine.refusal import Refusal
from ..engine.text import checked_text
from ..engine.words import t
from ..games.built_in import GAMES, parts
from ..games.experiments.teaching import Teaching

FORMAT = 1
MOST_PARTS, MOST_PAIRINGS = 12, 50
MATCHINGS = ("partners", "strangers", "round-robin")
TEACHING: dict[str, Teaching[Any]] = {name: kind() for name, kind in parts("teaching", Teaching).items()}

KeyPath = tuple[str | int, ...]


class PlanFault(Exception):
    def __init__(self, path: KeyPath, cause: str) -> None:
        super().__init__(cause)
        self.path = path


class Treatment(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    options: dict[str, Any] = {}  # Where they differ from the part's.


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    label: str
    game: str
    matching: str = "partners"
    pairings: int = 1  # For strangers, how many each student meets.
    check: bool = False
    options: dict[str, Any] = {}
    treatments: tuple[Treatment, ...] = field(default=(), name="treatment")

    @property
    def sides(self) -> range:
        return range(len(self.treatments) or 1)

    def options_for(self, side: int) -> Options:
        game, own = GAMES[self.game], self.treatments[side].options if self.treatments else {}
        changes = {**TEACHING[self.game].usual, **game.implied(self.options), **game.implied(own)}
        return make_options(game, changes, {})

    def label_for(self, side: int) -> str:
        return f"{self.label}: {self.treatments[side].name}" if self.treatments else self.label


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    version: int = FORMAT
    title: str = ""
    about: str = ""
    anonymous: bool = True
    podium: bool = False
    parts: tuple[Part, ...] = field(default=(), name="part")


def check(plan: Plan) -> None:
    """Raises PlanFault."""
    with _at("title"):
        checked_text(plan.title, t("The lesson's title must have 1 to {most} characters.", most=60), 60)
    with _at("about"):
        demand = t("What the lesson is about must have 1 to {most} characters.", most=240)
        checked_text(plan.about or "-", demand, 240)
    if not 1 <= len(plan.parts) <= MOST_PARTS:
        raise PlanFault(("part", MOST_PARTS), f"A lesson needs 1 to {MOST_PARTS} parts, each under [[part]].")
    for index, part in enumerate(plan.parts):
        if part.label in (earlier.label for earlier in plan.parts[:index]):
            raise PlanFault(
                ("part", index, "label"), "Two parts have the same label, so a chart could not tell them apart."
            )
        with _at("part", index):
            _check_part(part)


def _check_part(part: Part) -> None:
    with _at("label"):
        checked_text(part.label, t("A part's label must have 1 to {most} characters.", most=24), 24)
    if part.game not in TEACHING:
        raise PlanFault(("game",), f"The game must be one of: {', '.join(TEACHING)}.")
    if part.matching not in MATCHINGS:
        raise PlanFault(("matching",), f"The matching must be one of: {', '.join(MATCHINGS)}.")
    if not 1 <= part.pairings <= MOST_PAIRINGS:
        raise PlanFault(("pairings",), f"The pairings must be a number from 1 to {MOST_PAIRINGS}.")
    if part.pairings > 1 and part.matching != "strangers":
        raise PlanFault(("pairings",), 'Only the matching "strangers" takes a number of pairings.')
    if len(part.treatments) not in (0, 2) or len({one.name for one in part.treatments}) == 1:
        raise PlanFault(("treatment", 0), "A part has two treatments with different names, or none.")
    _check_options(part.game, part.options)
    for index, treatment in enumerate(part.treatments):
        with _at("treatment", index):
            with _at("name"):
                checked_text(treatment.name, t("A treatment's name must have 1 to {most} characters.", most=16), 16)
            _check_options(part.game, treatment.options)
    if part.matching == "round-robin" and any(
        GAMES[part.game].seating.seats(part.options_for(side)) > 2 for side in part.sides
    ):
        raise PlanFault(("matching",), "A round robin needs a game for two.")


def _check_options(game: str, options: dict[str, Any]) -> None:
    keys = GAMES[game].options_type.__struct_fields__
    for key, value in options.items():
        with _at("options", key):
            if key not in keys:
                guess = "".join(f" Did you mean {near}?" for near in get_close_matches(key, keys, 1))
                raise PlanFault((), f"{GAMES[game].about.title} has no such option.{guess} It has: {', '.join(keys)}.")
            if not isinstance(value, Value):
                raise PlanFault((), f"The value of {key} must be a number, text, true or false.")
            make_options(GAMES[game], {key: value}, {})
            if key == "rounds" and not value:
                raise PlanFault((), "A lesson needs at least 1 round.")


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    try:
        yield
    except PlanFault as fault:
        raise PlanFault((*path, *fault.path), str(fault)) from None
    except Refusal as refusal:
        raise PlanFault(path, refusal.reason) from None
