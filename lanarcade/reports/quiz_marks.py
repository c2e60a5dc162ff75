"""A class quiz's report and its sheet of marks, from the records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..engine.rows import Played
from ..lessons.marks import Pupil, QuizReport, for_the_room, report
from ..lessons.students import Student
from ..protocol.messages import Results
from ..records.database import RecordsError
from ..sheets.writing import Identifier
from .credit import Attendance
from .saved_event import SavedEvent, lesson_results

HEADER = ("student_id", "name", "correct", "out_of", "percent", "unanswered")


def report_of(saved: SavedEvent) -> QuizReport:
    """Raises RecordsError."""
    if (quiz := saved.about.quiz) is None:
        raise RecordsError("That event was not a class quiz, so it has no marks.")
    attendance, rows = Attendance(saved), defaultdict[Student | str, list[Played]](list)
    for record in saved.matches:
        for row in record.played:
            rows[attendance.key(record.roster[row.seat])].append(row)
    return report(
        quiz.questions,
        [Pupil(str(cells[0]), cells[1], rows[key]) for key, cells in attendance],
        quiz.accepted,
        quiz.alone,
    )


def mark_rows(saved: SavedEvent) -> Iterator[Sequence[object]]:
    found = report_of(saved)
    texts = {one.number: " ".join(one.text.split())[:60] for one in found.questions}
    yield *HEADER, *(f"Q{number}: {texts[number]}" for number in found.numbers)
    for one in found.pupils:
        yield Identifier(one.student_id), one.name, one.correct, one.out_of, one.percent, one.unanswered, *one.cells


def results_of(saved: SavedEvent) -> Results:
    """A lesson's or a quiz's, as the room saw them. Raises RecordsError."""
    about = saved.about
    if about.quiz:
        return for_the_room(about.event, about.title, report_of(saved), about.quiz.questions)
    return lesson_results(saved)
