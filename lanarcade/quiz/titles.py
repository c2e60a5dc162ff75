"""Tells a title from the start of an unnumbered question that stands directly below it."""

from collections.abc import Sequence

from ..engine.words import t
from ..sheets.text import quoted
from .doubts import LINE_ABOVE
from .source import Source

_LONGEST = 60  # A longer line probably ended because it was full.


def titles_in(lines: Sequence[str], source: Source) -> int:
    """How many of a question's first lines the host has called titles. The caller reports them as not used."""
    count = 0
    while count + 1 < len(lines) and _stands_apart(lines[count], lines[count + 1]):
        count += 1
    bare = next((at for at in range(count) if lines[at].endswith((".", "!"))), count)
    # One pick holds for the whole file, so it must not take away a question's opening sentence.
    picked = source.reading(LINE_ABOVE) if bare else ""
    titles = bare if picked == "title" else 0
    if (doubted := bare if picked else 0) < count:
        source.note_here(t("{text} was read as the start of the question below it", text=quoted(lines[doubted])))
    return titles


def _stands_apart(line: str, below: str) -> bool:
    is_short = line[:1].isalnum() and len(line) <= _LONGEST and (line[-1].isalnum() or line[-1] in ")_")
    return (is_short or line.endswith((".", "!"))) and below.lstrip("¿¡")[:1].isupper()
