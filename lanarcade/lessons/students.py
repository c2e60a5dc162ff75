"""A student, a class, and finding someone on its list."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from anyascii import anyascii
from msgspec import Struct
from msgspec.structs import replace

LONGEST_EMAIL = 254
DELETED = "deleted-"  # How a key begins that stands for a student who has been deleted for good.
SAME_NAME = 0.8  # How alike two spellings must be, from 0 to 1.
LONG_ID = 5  # An id with fewer characters may be only a place in the class, which passes to someone else.


class Student(Struct, frozen=True, omit_defaults=True):
    name: str
    student_id: str = ""
    email: str = ""
    key: str = ""  # A row of a class has one for good, whatever is corrected.
    cells: tuple[tuple[str, str], ...] = ()  # The headings and cells that identify them in the loaded list, untouched.

    @property
    def identity(self) -> str:
        """Someone who is on no list is known by what they typed."""
        return self.key or f"{self.student_id}|{self.name}"

    @property
    def short_name(self) -> str:
        """Enough to know one's own by, as `Ann L.`"""
        first, *rest = self.name.replace(",", " ").split() or [""]
        return f"{first} {rest[-1][0]}." if rest else f"{first[: (len(first) + 1) // 2]}…"


class ClassList(Struct, frozen=True, tag="class"):
    key: str = ""
    name: str = ""
    students: tuple[Student, ...] = ()
    closed: bool = False  # Nobody may add themselves.
    gone: tuple[Student, ...] = ()  # Those who were on an earlier list. They keep their history.
    uncounted: frozenset[str] = frozenset()  # Events that are left out of its totals, such as a practice.
    counted: frozenset[str] = frozenset()  # Events that the teacher has ticked. One that had no list needs that.
    former: tuple[Student, ...] = ()  # Earlier names, each with its student's key, for events that had no list.


class Deleted(Struct, frozen=True):
    """The students who are being deleted for good."""

    identities: set[str]
    names: set[tuple[str, ...]]  # The words of each. Someone who came before there was a list is known only by those.

    def includes(self, one: Student | None) -> bool:
        return one is not None and (
            one.identity in self.identities or (not one.key and words_of(one.name) in self.names)
        )


@lru_cache(16384)
def words_of(name: str, latin: bool = False) -> tuple[str, ...]:
    """Whatever the case, the accents, the punctuation and the order. With `latin`, as it is typed on any keyboard."""
    name = anyascii(name) if latin else name
    letters = re.sub("[\u0300-\u036f'’`]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple(sorted("".join(" " if unicodedata.category(one)[0] in "PZ" else one for one in letters).split()))


def matching(typed: str, students: Iterable[Student]) -> list[Student]:
    """By id or e-mail, or else by the whole name, or else by two or more of its words."""
    words, latin, students = words_of(typed), words_of(typed, True), list(students)
    squeezed = "".join(typed.casefold().split())
    return (
        [one for one in students if words and (words_of(one.student_id) == words or one.email.casefold() == squeezed)]
        or [one for one in students if words_of(one.name) == words or "".join(one.name.casefold().split()) == squeezed]
        # Different names can read alike in Latin letters, so only what is typed in those is compared in them.
        or [one for one in students if latin and words == latin == words_of(one.name, True)]
        or [one for one in students if len(set(words)) > 1 and _within(words, one.name)]
    )


def _within(words: Sequence[str], name: str) -> bool:
    return set(words) <= {*words_of(name), *words_of(name, True)}


def recognised(new: Sequence[Student], known: Iterable[Student]) -> list[Student]:
    """A newer list, in which each who is among the `known` has their key from there. The others have none.

    An id alone proves nothing, since many classes number from 1.
    """
    left, found = {one.identity: one for one in known}, dict[int, str]()
    labels: tuple[Callable[[Student], object], ...] = (
        lambda one: (one.student_id, one.name),
        lambda one: (one.student_id, words_of(one.name)),
        lambda one: one.email.casefold(),
        lambda one: words_of(one.name),
    )
    for label in labels:
        owners: dict[object, list[str]] = {}
        for identity, one in left.items():
            owners.setdefault(label(one), []).append(identity)
        for place, one in enumerate(new):
            if place not in found and label(one) and len(owners.get(label(one), ())) == 1:
                del left[found.setdefault(place, owners.pop(label(one))[0])]
    by_id: dict[str, list[str]] = {}
    for identity, one in left.items():
        by_id.setdefault(one.student_id, []).append(identity)
    corrected = [place for place in range(len(new)) if place not in found] if len(found) or len(new) <= 200 else []
    for place in corrected[:200]:
        one = new[place]
        likeness = {key: _likeness(left[key], one) for key in by_id.get(one.student_id, ()) if key in left}
        if any(likeness.values()):
            del left[found.setdefault(place, max(likeness, key=likeness.__getitem__))]
    return [replace(one, key=found.get(place, "")) for place, one in enumerate(new)]


def _likeness(old: Student, new: Student) -> float:
    """Of two with the same id, or with none. It is 0 unless one name can be a correction or a change of the other."""
    before, after = words_of(old.name, True), words_of(new.name, True)
    ratio = SequenceMatcher(None, " ".join(before), " ".join(after)).ratio()
    if ratio >= SAME_NAME or not new.student_id:
        return ratio * (ratio >= SAME_NAME)
    respelt = ratio >= SAME_NAME - 0.25 and [word[0] for word in before] == [word[0] for word in after]
    kept_a_name = set(before) & set(after) and len(new.student_id) >= LONG_ID
    return ratio * bool(respelt or kept_a_name or old.name.split()[:1] == new.name.split()[:1])


def _with_known_ids(new: Sequence[Student], known: Iterable[Student]) -> list[Student]:
    """A list that has no ids, no addresses or no headings takes none away, since the school's system needs them."""
    earlier, made = {one.identity: one for one in known}, []
    has_ids, has_emails = any(one.student_id for one in new), any(one.email for one in new)
    for one in new:
        old = earlier.get(one.key, one)
        number, email = one.student_id if has_ids else old.student_id, one.email if has_emails else old.email
        cells = one.cells if has_ids or has_emails else ()
        if one.key and not cells and number == old.student_id and old.email in ("", email):
            cells = old.cells
        made.append(replace(one, student_id=number, email=email, cells=cells))
    return made if any(one.key for one in new) else list(new)


def with_list(earlier: ClassList, new: Sequence[Student], mistaken: Collection[str] = ()) -> ClassList:
    """The class with a newer list. Everyone who was ever on it keeps their identity.

    `mistaken` has the keys of those who are not on it, however like theirs a name is.
    """
    everyone = (*earlier.students, *earlier.gone)
    newer = _with_known_ids(recognised(new, [one for one in everyone if one.key not in mistaken]), everyone)
    students = tuple(one if one.key else replace(one, key=secrets.token_hex(8)) for one in newer)
    staying = {one.key for one in students}
    gone = tuple(one for one in everyone if one.identity not in staying)
    names = {one.key: one.name for one in students}
    renamed = (replace(one, email="", cells=()) for one in everyone if names.get(one.key, one.name) != one.name)
    former = tuple(dict.fromkeys((*earlier.former, *renamed)))
    return replace(earlier, key=earlier.key or secrets.token_hex(8), students=students, gone=gone, former=former)
