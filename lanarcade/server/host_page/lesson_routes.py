"""The host's page's requests about lesson files."""

import threading
import time
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ...engine.phrase import Language
from ...engine.refusal import Refusal
from ...engine.words import t
from ...games.built_in import GAMES
from ...games.steal_share.model import PRESETS
from ...lessons.plan import TEACHING, Part, PlanFault
from ...lessons.plan_file import plan_from, plan_text
from ...lessons.shelf import is_own, lessons_folder, read_shelf, save_plan
from ...lessons.wording import describe, treatments
from ..lobby.thread import Lobby


class SaveLesson(Struct):
    plan: dict[str, Any]
    name: str = ""  # The file to replace.


class NamedLesson(Struct):
    name: str


def _placed(fault: PlanFault) -> str:
    match fault.path:
        case ("part", int(part), "treatment", int(side), _, *_):
            return t("Part {part}, treatment {treatment}: {fault}", part=part + 1, treatment=side + 1, fault=str(fault))
        case ("part", int(part), _, *_):
            return t("Part {part}: {fault}", part=part + 1, fault=str(fault))
    return str(fault)


class LessonRoutes:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._lock = threading.Lock()  # Guards the folder, and keeps the lobby's list in step with it.

    def listing(self, _: object = None) -> object:
        with self._lock:
            shelf = read_shelf(lessons_folder())
            self._lobby.call(lambda parts: parts.events.restock(shelf.plans))
        games = {
            name: {
                "title": GAMES[name].about.title,
                "dials": GAMES[name].option_specs({}),
                "defaults": asdict(Part("", name).options_for(0)),
            }
            for name in TEACHING
        }
        lessons = [
            {
                "info": describe(name, plan),
                "plan": plan,
                "own": "." in name,
                "treatments": [treatments(part) for part in plan.parts],
            }
            for name, plan in shelf.plans.items()
        ]
        presets = {name: payoffs._asdict() for name, payoffs in PRESETS.items()}
        return {"lessons": lessons, "faults": shelf.faults, "games": games, "presets": presets}

    def save(self, asked: SaveLesson) -> object:
        try:
            plan = plan_from(asked.plan)
            with self._lock:
                return {"name": save_plan(lessons_folder(), plan, asked.name)}
        except PlanFault as fault:
            raise Refusal("bad_file", _placed(fault)) from None
        except OSError as error:
            raise Refusal("bad_file", t("The lesson could not be saved: {reason}.", reason=error.strerror)) from None

    def delete(self, asked: NamedLesson) -> None:
        """The file is kept, under a name that is not listed."""
        folder = lessons_folder()
        try:
            with self._lock:
                if is_own(folder, asked.name):
                    (folder / asked.name).replace(folder / f"{asked.name}.{time.time_ns()}.deleted")
        except OSError as error:
            raise Refusal("bad_file", t("The lesson could not be removed: {reason}.", reason=error.strerror)) from None

    def text(self, asked: NamedLesson, language: Language) -> bytes:
        if plan := read_shelf(lessons_folder()).plans.get(asked.name):
            return plan_text(plan, language)
        raise Refusal("not_found", t("That lesson is no longer there."))
