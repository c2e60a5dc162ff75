"""What a class's files are called."""

import re
from datetime import date

from msgspec.structs import replace

from ..records.record import EventHead

_LONGEST_PART = 40


def with_names(head: EventHead, class_name: str) -> EventHead:
    return replace(head, class_name=class_name, file_stem=file_stem(class_name, head.title, head.at))


def file_stem(class_name: str, title: str, at: float) -> str:
    """As `7b-fractions-2027-01-14`. `at` is in Unix time."""
    parts = (re.sub(r"[\W_]+", "-", part.lower())[:_LONGEST_PART].strip("-") for part in (class_name, title))
    return "-".join(filter(None, (*parts, str(date.fromtimestamp(at)))))
