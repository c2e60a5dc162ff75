"""What a class quiz came to: each pupil's marks, and how hard each question was."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from ..engine.chart import Card, Chart, Point, Series
from ..engine.library import Question
from ..engine.marking import LETTERS, folded, solution
from ..engine.rows import Played
from ..protocol.messages import Results

NEEDS_HELP = 50  # Below this percentage.
MOST_WRONG, HARDEST, HARD = 50, 5, 80  # Cards are made for the few hardest, if under HARD% were right.
_CARD_LETTERS = 200

Accepted = Collection[tuple[int, str]]


class Difficulty(Struct, frozen=True):
    number: int
    text: str
    kind: str
    solution: str
    right: int
    answered: int
    percent: int | None  # Of those who answered. A poll has none.
    others: tuple[
        tuple[str, int, bool], ...
    ]  # Commonest first: what else was given, by how many, and whether it is accepted.


class PupilMarks(Struct, frozen=True):
    student_id: str
    name: str
    correct: int
    out_of: int
    percent: int | None
    unanswered: int
    cells: tuple[int | str | None, ...]  # By question: 1, 0, a poll's answer, or none.
    needs_help: bool


class QuizReport(Struct, frozen=True):
    numbers: tuple[int, ...]  # Of the questions that count, in the pack's order.
    questions: tuple[Difficulty, ...]  # Hardest first, and polls last.
    pupils: tuple[PupilMarks, ...]


class Pupil(NamedTuple):
    student_id: str
    name: str
    rows: Sequence[Played]


def is_right(row: Played, accepted: Accepted) -> bool:
    return bool(row.correct or (accepted and not row.late and (row.number, folded(str(row.move))) in accepted))


def report(questions: Sequence[Question], pupils: Sequence[Pupil], accepted: Accepted, everything: bool) -> QuizReport:
    """Unless `everything` counts, as when each pupil works alone, only the questions that the class reached do."""
    answers: dict[int, list[Played]] = {number: [] for number in range(1, len(questions) + 1) if everything}
    for row in (row for pupil in pupils for row in pupil.rows if row.number):
        answers.setdefault(row.number or 0, []).extend([row] * (not row.late))
    numbers = tuple(sorted(answers))
    found = [_difficulty(number, questions[number - 1], answers[number], accepted) for number in numbers]
    marked = {one.number for one in found if one.kind != "poll"}
    return QuizReport(
        numbers,
        tuple(sorted(found, key=lambda one: 101 if one.percent is None else one.percent)),
        tuple(_marks(pupil, numbers, marked, accepted) for pupil in pupils),
    )


def _difficulty(number: int, question: Question, rows: Sequence[Played], accepted: Accepted) -> Difficulty:
    spellings: dict[str, str] = {}
    others = Counter(
        spellings.setdefault(folded(str(row.move)) if question.kind == "typed" else str(row.move), str(row.move))
        for row in rows
        if not row.correct
    )
    right = sum(is_right(row, accepted) for row in rows)
    percent = round(100 * right / len(rows)) if rows and question.kind != "poll" else None
    given = tuple((text, count, (number, folded(text)) in accepted) for text, count in others.most_common(MOST_WRONG))
    return Difficulty(number, question.text, question.kind, solution(question), right, len(rows), percent, given)


def _marks(pupil: Pupil, numbers: Sequence[int], marked: Collection[int], accepted: Accepted) -> PupilMarks:
    given = {
        row.number: int(is_right(row, accepted)) if row.number in marked else str(row.move)
        for row in pupil.rows
        if not row.late
    }
    correct, unanswered = (
        sum(given.get(number) == 1 for number in marked),
        sum(number not in given for number in marked),
    )
    percent = round(100 * correct / len(marked)) if marked else None
    needs_help = bool(pupil.rows) and percent is not None and percent < NEEDS_HELP
    return PupilMarks(
        pupil.student_id,
        pupil.name,
        correct,
        len(marked),
        percent,
        unanswered,
        tuple(map(given.get, numbers)),
        needs_help,
    )


def for_the_room(event: str, title: str, found: QuizReport, questions: Sequence[Question]) -> Results:
    """It names nobody, and quotes no typed answer that only one pupil gave."""
    by_number: Mapping[int, Difficulty] = {one.number: one for one in found.questions if one.percent is not None}
    numbers = sorted(by_number)
    points = tuple(
        Point(x, by_number[number].percent or 0, by_number[number].answered) for x, number in enumerate(numbers)
    )
    chart = Chart(
        "How the class did",
        "bars",
        "Question",
        "Right, of those who answered",
        tuple(map(str, numbers)),
        (Series("Right", points),),
    )
    hard = [one for one in by_number.values() if (one.percent or 0) < HARD][:HARDEST]
    return Results(event, title, (chart,) * bool(points), tuple(_card(one, questions[one.number - 1]) for one in hard))


def progress(event: str, title: str, count: int, pupils: Iterable[Sequence[Played]]) -> Results:
    """For pupils who work alone. It gives no answer away."""
    sizes = [sum(not row.late for row in rows) for rows in pupils]
    reached = (sum(size > x for size in sizes) for x in range(count))
    points = tuple(Point(x, round(100 * many / max(len(sizes), 1), 1), many) for x, many in enumerate(reached))
    ticks = tuple(str(number + 1) for number in range(count))
    return Results(
        event,
        title,
        (
            Chart(
                "How far the class has got",
                "bars",
                "Questions answered",
                "Of the class",
                ticks,
                (Series("Pupils", points),),
            ),
        ),
    )


def _card(found: Difficulty, question: Question) -> Card:
    wrong = [
        f"{count} said {_short(text, 60)}." for text, count, accepted in found.others if count > 1 and not accepted
    ]
    choices = "   ".join(
        f"{letter}) {_short(words, 40)}" for letter, words in zip(LETTERS, question.choices, strict=False)
    )
    answer = [f"The answer: {_short(found.solution, 80)}.", *wrong[:1], _short(question.explanation, _CARD_LETTERS)]
    asked = f"{_short(question.text, _CARD_LETTERS)}\n{choices}"
    return Card(
        f"Question {found.number}: {found.percent}% right", asked.strip(), " ".join(answer).strip(), question.picture
    )


def _short(text: str, most: int) -> str:
    text = " ".join(text.replace("```", " ").split())
    return text if len(text) <= most else text[: most - 1] + "…"
