"""A student, and finding one on a list from what they type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct


class Student(Struct, frozen=True):
    name: str
    student_id: str = ""

    @property
    def identity(self) -> str:
        return f"{self.student_id}|{self.name}"


@lru_cache(8192)
def words_of(name: str) -> tuple[str, ...]:
    """Whatever the case, the accents, the punctuation and the order."""
    letters = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple(sorted("".join(" " if unicodedata.category(one)[0] in "PZ" else one for one in letters).split()))


def matching(typed: str, students: Iterable[Student]) -> list[Student]:
    """By id, or else by the whole name, or else by two or more of its words."""
    words, students = words_of(typed), list(students)
    squeezed = "".join(typed.casefold().split())
    return (
        [one for one in students if words and words_of(one.student_id) == words]
        or [one for one in students if words_of(one.name) == words or "".join(one.name.casefold().split()) == squeezed]
        or [one for one in students if len(set(words)) > 1 and set(words) <= set(words_of(one.name))]
    )
