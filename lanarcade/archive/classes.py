"""The teacher's classes, and which student each player was last taken for."""

import logging
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine.marking import folded
from ..engine.phrase import ENGLISH, Language
from ..engine.refusal import Refusal
from ..engine.text import checked_text
from ..engine.words import t
from ..home import home
from ..lessons.students import ClassList, Student, recognised, with_list, words_of
from ..records import database
from ..records.database import RecordsError, records_file
from ..records.record import Claim, ClassChosen, Kept
from ..records.spool import read_spooled
from ..stored import StoredFile

log = logging.getLogger(__name__)
FIRST_NAME = t("My class")
LONGEST_CLASS_NAME = 40


class Remembered(NamedTuple):
    classes: dict[str, ClassList]  # By key, in order of name.
    chosen: str
    claims: dict[str, Claim]  # By player, oldest first.


class Saved(NamedTuple):
    """A class with a newer list."""

    chosen: ClassList
    added: tuple[Student, ...]
    gone: tuple[Student, ...]
    renamed: dict[str, str]  # By key, as `Ann Lee is now Ann Ray`. Each keeps their marks.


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
        source = records_file()
        kept += [*database.read_classes(source), *database.read_chosen(source), *database.read_moves(source)]
        kept += database.read_claims(source)
    kept += spooled
    chosen = [one.key for one in kept if isinstance(one, ClassChosen)]
    claims = {one.player: one for one in kept if isinstance(one, Claim)}
    return Remembered(_by_key(one for one in kept if isinstance(one, ClassList)), "".join(chosen[-1:]), claims)


def all_classes() -> dict[str, ClassList]:
    """By key, in order of name. Raises RecordsError."""
    _take_in_roster_file()
    return _by_key(database.read_classes(records_file()))


def class_of(key: str) -> ClassList:
    """Raises Refusal or RecordsError."""
    if (found := all_classes().get(key)) is None:
        raise Refusal("no_such_class", t("There is no such class. It may have been deleted."))
    return found


def class_named(name: str) -> ClassList | None:
    """Raises RecordsError."""
    return next((one for one in all_classes().values() if folded(one.name) == folded(name)), None)


def likely_class(students: Sequence[Student], language: Language = ENGLISH) -> ClassList:
    """The class that has most of these already, if that is at least half, or else a new one. Raises RecordsError."""
    classes = all_classes().values()
    shares = [(_share_of(known, students), known) for known in classes]
    share, best = max(shares, key=lambda pair: pair[0], default=(0, ClassList()))
    taken = {folded(one.name) for one in classes}
    names = (
        language.say(t("Class {number}", number=number) if classes else FIRST_NAME)
        for number in count(len(classes) + 1)
    )
    return best if share >= 0.5 else ClassList(name=next(name for name in names if folded(name) not in taken))


def renamed(known: ClassList, name: str) -> ClassList:
    """Raises Refusal or RecordsError."""
    name = checked_text(
        name, t("A class's name must have 1 to {most} characters.", most=LONGEST_CLASS_NAME), LONGEST_CLASS_NAME
    )
    if (other := class_named(name)) and other.key != known.key:
        raise Refusal("name_taken", t("There is already a class called {name}.", name=other.name))
    return replace(known, name=name)


def compared(known: ClassList, students: Sequence[Student], apart: Collection[str] = ()) -> Saved:
    """What saving this list would do. `apart` has the keys of those `renamed` that are really two students."""
    newer = with_list(known, students)
    if apart:
        newer = with_list(known, students, [key for key in _renamings(known, newer) if key in apart])
    before, after = ({one.key: one for one in each.students} for each in (known, newer))
    added = tuple(one for key, one in after.items() if key not in before)
    gone = tuple(one for key, one in before.items() if key not in after)
    return Saved(newer, added, gone, _renamings(known, newer))


def _renamings(known: ClassList, newer: ClassList) -> dict[str, str]:
    """By key, in words. A changed id is among them, since it may be a namesake's."""
    earlier, found = {one.key: one for one in (*known.students, *known.gone)}, {}
    for old, one in ((earlier[one.key], one) for one in newer.students if one.key in earlier):
        if old.student_id not in ("", one.student_id) and one.student_id:
            found[one.key] = t(
                "{old_name} is now {name}",
                old_name=f"{old.name} ({old.student_id})",
                name=f"{one.name} ({one.student_id})",
            )
        elif words_of(old.name) != words_of(one.name):
            found[one.key] = t("{old_name} is now {name}", old_name=old.name, name=one.name)
    return found


def save_class(name: str, students: Sequence[Student]) -> Saved:
    """The class of that name, or a new one, with this list, as the last used. Raises Refusal or RecordsError."""
    saved = compared(class_named(name) or renamed(ClassList(closed=True), name), students)
    keep_class(saved.chosen, choose=True)
    return saved


def keep_class(changed: ClassList, choose: bool = False) -> None:
    """Raises RecordsError."""
    database.append_now(records_file(), [changed, ClassChosen(changed.key)] if choose else [changed])


def _by_key(classes: Iterable[ClassList]) -> dict[str, ClassList]:
    def in_order(one: ClassList) -> list[str]:
        """Class 9 comes before Class 10."""
        return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", folded(one.name))]

    return {one.key: one for one in sorted(classes, key=in_order)}


def _share_of(known: ClassList, students: Sequence[Student]) -> float:
    names = {words_of(one.name) for one in (*known.students, *known.gone)}
    if not any(words_of(one.name) in names for one in students):  # Comparing spellings takes far longer.
        return 0
    same = sum(bool(one.key) for one in recognised(students, (*known.students, *known.gone)))
    return same / max(min(len(students), len(known.students)), 1)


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
        kept += [
            ClassList("roster", ENGLISH.say(FIRST_NAME), tuple(map(keyed, roster.listed)), roster.closed),
            ClassChosen("roster"),
        ]
    try:
        database.examine(records_file())
        database.append_now(records_file(), kept)
        file.path.unlink()
    except (RecordsError, OSError) as error:
        log.warning("The class list stays in roster.json for now. %s", error)
        return kept
    return []
