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
from ..engine.words import sentences, t
from ..games.built_in import GAMES, parts
from ..games.experiments.teaching import Teaching

FORMAT = 1
MOST_PARTS, MOST_PAIRINGS = 12, 50
LONGEST_TITLE, LONGEST_ABOUT, LONGEST_LABEL, LONGEST_TREATMENT = 60, 240, 24, 16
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
        return (
            t("{label}: {value}", label=self.label, value=self.treatments[side].name) if self.treatments else self.label
        )


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    version: int = FORMAT
    title: str = ""
    about: str = ""
    anonymous: bool = True
    podium: bool = False
    parts: tuple[Part, ...] = field(default=(), name="part")


def needs_plain_value(key: object) -> str:
    # Translators: true and false are typed in the file, so they stay in English.
    return t("The value of {key} must be a number, text, true or false.", key=key)


def check(plan: Plan) -> None:
    """Raises PlanFault."""
    with _at("title"):
        demand = t("The lesson's title must have 1 to {most} characters.", most=LONGEST_TITLE)
        checked_text(plan.title, demand, LONGEST_TITLE)
    with _at("about"):
        demand = t("What the lesson is about must have 1 to {most} characters.", most=LONGEST_ABOUT)
        checked_text(plan.about or "-", demand, LONGEST_ABOUT)
    if not 1 <= len(plan.parts) <= MOST_PARTS:
        raise PlanFault(
            ("part", MOST_PARTS),
            t("A lesson needs 1 to {most} parts, each under {heading}.", most=MOST_PARTS, heading="[[part]]"),
        )
    for index, part in enumerate(plan.parts):
        if part.label in (earlier.label for earlier in plan.parts[:index]):
            raise PlanFault(
                ("part", index, "label"), t("Two parts have the same label, so a chart could not tell them apart.")
            )
        with _at("part", index):
            _check_part(part)


def _check_part(part: Part) -> None:
    with _at("label"):
        demand = t("A part's label must have 1 to {most} characters.", most=LONGEST_LABEL)
        checked_text(part.label, demand, LONGEST_LABEL)
    if part.game not in TEACHING:
        raise PlanFault(("game",), t("The game must be one of: {names}.", names=", ".join(TEACHING)))
    if part.matching not in MATCHINGS:
        raise PlanFault(("matching",), t("The matching must be one of: {names}.", names=", ".join(MATCHINGS)))
    if not 1 <= part.pairings <= MOST_PAIRINGS:
        raise PlanFault(("pairings",), t("The pairings must be a number from 1 to {most}.", most=MOST_PAIRINGS))
    if part.pairings > 1 and part.matching != "strangers":
        raise PlanFault(("pairings",), t('Only the matching "{name}" takes a number of pairings.', name="strangers"))
    if len(part.treatments) not in (0, 2) or len({one.name for one in part.treatments}) == 1:
        raise PlanFault(("treatment", 0), t("A part has two treatments with different names, or none."))
    _check_options(part.game, part.options)
    for index, treatment in enumerate(part.treatments):
        with _at("treatment", index):
            with _at("name"):
                demand = t("A treatment's name must have 1 to {most} characters.", most=LONGEST_TREATMENT)
                checked_text(treatment.name, demand, LONGEST_TREATMENT)
            _check_options(part.game, treatment.options)
    if part.matching == "round-robin" and any(
        GAMES[part.game].seating.seats(part.options_for(side)) > 2 for side in part.sides
    ):
        raise PlanFault(("matching",), t("A round robin needs a game for two."))


def _check_options(game: str, options: dict[str, Any]) -> None:
    keys = GAMES[game].options_type.__struct_fields__
    for key, value in options.items():
        with _at("options", key):
            if key not in keys:
                guesses = (t("Did you mean {name}?", name=near) for near in get_close_matches(key, keys, 1))
                lacking = t("{game} has no such option.", game=GAMES[game].about.title)
                raise PlanFault((), sentences(lacking, *guesses, t("It has: {names}.", names=", ".join(keys))))
            if not isinstance(value, Value):
                raise PlanFault((), needs_plain_value(key))
            make_options(GAMES[game], {key: value}, {})
            if key == "rounds" and not value:
                raise PlanFault((), t("A lesson needs at least 1 round."))


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    try:
        yield
    except PlanFault as fault:
        raise PlanFault((*path, *fault.path), str(fault)) from None
    except Refusal as refusal:
        raise PlanFault(path, refusal.reason) from None
