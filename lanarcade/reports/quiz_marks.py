"""A class quiz's sheet of marks."""

from collections.abc import Iterator, Sequence

from ..archive.reading import SavedEvent
from ..engine.text import unfenced
from ..engine.words import t
from ..events.quiz.event import Quiz
from ..records.database import RecordsError
from ..sheets.writing import Identifier

HEADER = ("student_id", "name", "correct", "out_of", "percent", "unanswered")


def mark_rows(saved: SavedEvent) -> Iterator[Sequence[object]]:
    """Raises RecordsError."""
    if not isinstance(saved.event, Quiz):
        raise RecordsError(t("That event was not a class quiz, so it has no marks."))
    found = saved.event.marks.report
    texts = {one.number: " ".join(unfenced(one.text).split())[:60] for one in found.questions}
    yield *HEADER, *(f"Q{number}: {texts[number]}" for number in found.numbers)
    for one in found.pupils:
        yield Identifier(one.student_id), one.name, one.correct, one.out_of, one.percent, one.unanswered, *one.cells
