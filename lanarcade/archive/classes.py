"""The teacher's classes, and which student each player was last taken for."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..home import home
from ..lessons.students import ClassList, Student, recognised, with_list
from ..records import database
from ..records.database import RecordsError, records_file
from ..records.record import Claim, Kept
from ..records.spool import read_spooled
from ..stored import StoredFile

log = logging.getLogger(__name__)
FIRST_NAME = "My class"


class Remembered(NamedTuple):
    in_use: ClassList
    claims: dict[str, Claim]  # By player, oldest first.


class _RosterFile(Struct):
    """The released `roster.json`."""

    listed: tuple[Student, ...] = ()
    closed: bool = False
    students: dict[str, Student] = {}
    moved: dict[str, str] = {}


def remembered() -> Remembered:
    """What a server starts with. It never raises: the recorder tells the host if the records cannot be read."""
    kept, spooled = _take_in_roster_file(), read_spooled()  # The spool comes first, since it moves to the records.
    with suppress(RecordsError):
        kept += [*database.read_classes(records_file(), most=1), *database.read_claims(records_file())]
    kept += spooled
    in_use = max((one for one in kept if isinstance(one, ClassList)), key=lambda one: one.used, default=ClassList())
    return Remembered(in_use, {one.player: one for one in kept if isinstance(one, Claim)})


def all_classes() -> list[ClassList]:
    """The last used first. Raises RecordsError."""
    _take_in_roster_file()
    return [one for one in database.read_classes(records_file()) if one.key]


def class_with(students: Sequence[Student]) -> ClassList:
    """The class that at least half of these are already in, with this as its list, or else a new class."""
    classes = all_classes()
    for known in classes:
        same = sum(bool(one.key) for one in recognised(students, (*known.students, *known.gone)))
        if same and 2 * same >= min(len(students), len(known.students)):
            return with_list(known, students)
    return with_list(ClassList(name=f"Class {len(classes) + 1}" if classes else FIRST_NAME), students)


def use_class(chosen: ClassList) -> ClassList:
    """Saves it, as the last used. One with no key stands for using no list. Raises RecordsError."""
    database.append_now(records_file(), [chosen := replace(chosen, used=time.time())])
    return chosen


def _take_in_roster_file() -> list[Kept]:
    """The file is deleted once the records have all of it. Until then, this returns what it holds."""
    file = StoredFile(home() / "roster.json", _RosterFile, version=1)
    if (roster := file.load()) is None:
        return []

    listed = set(roster.listed)

    def keyed(student: Student) -> Student:
        """Earlier events know them by this identity. Someone who added themselves is a row of no class."""
        return replace(student, key=student.identity) if student.student_id or student in listed else student

    kept: list[Kept] = [
        Claim(player, keyed(student), student.short_name) for player, student in roster.students.items()
    ]
    kept += [Claim(own_id, moved_to=player) for own_id, player in roster.moved.items()]
    if roster.listed:
        kept.append(ClassList("roster", FIRST_NAME, tuple(map(keyed, roster.listed)), roster.closed, used=1))
    try:
        database.examine(records_file())
        database.append_now(records_file(), kept)
        file.path.unlink()
    except (RecordsError, OSError) as error:
        log.warning("The class list stays in roster.json for now. %s", error)
        return kept
    return []
