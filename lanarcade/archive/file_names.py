"""What a class's files are called."""

from datetime import date

from msgspec.structs import replace

from ..engine.words import joined, slug
from ..records.record import EventHead

_LONGEST_PART = 40


def with_names(head: EventHead, class_name: str) -> EventHead:
    return replace(head, class_name=class_name, file_stem=file_stem(class_name, head.title, head.at))


def file_stem(class_name: str, title: str, at: float) -> str:
    """As `7b-fractions-2027-01-14`. `at` is in Unix time."""
    return joined("-", (slug(class_name, _LONGEST_PART), slug(title, _LONGEST_PART), str(date.fromtimestamp(at))))
