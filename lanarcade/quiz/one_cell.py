"""A question's choices, when they share one cell and the host has not said what stands between them."""

import re

from .checks import unlabelled

_QUOTED = r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')"""
_LIST = re.compile(rf"\[\s*{_QUOTED}(?:\s*,\s*{_QUOTED})*\s*\]")
_BEFORE_LETTER = re.compile(r"[\s,;|]+(?=\(?[B-Fb-f][.)]\s)")
# The surest come first. A comma that groups thousands, and a slash in a fraction, are part of a choice.
_BETWEEN = tuple(map(re.compile, (r"\n", r"\|", ";", r",\s", r"(?<!\d),|,(?!\d{3})", r"\s/\s", r"(?<!\d)/|/(?!\d)")))


def choices_in(cell: str) -> list[str]:
    cell = cell.strip()
    if _LIST.fullmatch(cell):  # As a program writes a list: ["Cat", "Dog"].
        return [re.sub(r"""\\(["'\\])""", r"\1", one or other) for one, other in re.findall(_QUOTED, cell)]
    if len(lettered := _BEFORE_LETTER.split(" ".join(cell.split()))) > 1 and unlabelled(lettered, "abcdef") != lettered:
        return lettered
    between = next((pattern for pattern in _BETWEEN if pattern.search(cell)), None)
    return [choice.strip() for choice in between.split(cell)] if between else [cell]
