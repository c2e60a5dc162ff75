"""What a class quiz came to. The phones, the projector, the host's page and every file show this one reckoning."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from ...engine.library import Question
from ...engine.marking import folded, solution
from ...engine.rows import Played
from ...games.trivia.scoring import points_for
from ...lessons.students import Student
from ..ledger import Ledger
from .rulings import Rulings
from .terms import QuizTerms

NEEDS_HELP = 50  # Below this percentage.
MOST_WRONG = 50


class Difficulty(Struct, frozen=True):
    number: int
    text: str
    kind: str
    solution: str
    right: int
    answered: int
    percent: int | None  # Of those who answered. A poll has none.
    others: tuple[tuple[str, int, bool], ...]  # Commonest first: what else was given, by how many, and if it counts.


class PupilMarks(Struct, frozen=True):
    student_id: str
    name: str
    present: bool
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


class Marks(NamedTuple):
    report: QuizReport
    pupils: dict[str, PupilMarks]  # By `whose`.
    rows: dict[int, list[Played]]  # By table, each marked and paid as the rulings say.


def marks_of(terms: QuizTerms, ledger: Ledger, rulings: Rulings) -> Marks:
    """When each pupil works alone, every question counts. Otherwise only those that the class reached do."""
    answers: defaultdict[str, dict[int, Played]] = defaultdict(dict)  # By `whose` and question.
    given: dict[int, list[tuple[Played, bool]]] = {
        n + 1: [] for n in range(len(terms.questions)) if terms.options.alone
    }
    rows: dict[int, list[Played]] = {}
    for table, fixture in ledger.fixtures.items():
        owners, rows[table] = [answers[ledger.whose(player)] for player in fixture.players], []
        for row in fixture.rows.values():
            number, own = row.number or 0, owners[row.seat]
            all_given = given.setdefault(number, [])
            if row.late or number in own:  # Of two players who are one student, the first answer counts.
                rows[table].append(row._replace(earned=0) if row.earned else row)
            else:
                own[number] = _remarked(row, terms, rulings)
                rows[table].append(own[number])
                all_given.append((row, bool(own[number].correct)))
    numbers = tuple(sorted(given.keys() - {0}))
    found = [_difficulty(number, terms.questions[number - 1], given[number]) for number in numbers]
    marked = {one.number for one in found if one.kind != "poll"}
    pupils = {
        whose: _pupil(student, answers.get(whose), numbers, marked) for whose, student in ledger.register().items()
    }
    hardest = sorted(found, key=lambda one: 101 if one.percent is None else one.percent)
    return Marks(QuizReport(numbers, tuple(hardest), tuple(pupils.values())), pupils, rows)


def _remarked(row: Played, terms: QuizTerms, rulings: Rulings) -> Played:
    if row.correct is None or (right := rulings.is_right(row)) == row.correct:
        return row
    question, options = terms.questions[(row.number or 0) - 1], terms.options
    points = points_for(question, options.speed, (row.seconds or 0) / (question.seconds or options.seconds))
    return row._replace(correct=right, earned=points * right)


def _difficulty(number: int, question: Question, given: Sequence[tuple[Played, bool]]) -> Difficulty:
    """Each answer comes as the key marked it, and with whether it counts as right."""
    spellings: dict[str, str] = {}
    others = Counter(
        (spellings.setdefault(folded(text) if question.kind == "typed" else text, text), counts)
        for text, counts in ((str(row.move), counts) for row, counts in given if not row.correct)
    )
    right = sum(counts for _, counts in given)
    percent = round(100 * right / len(given)) if given and question.kind != "poll" else None
    wrong = tuple((text, count, counts) for (text, counts), count in others.most_common(MOST_WRONG))
    return Difficulty(number, question.text, question.kind, solution(question), right, len(given), percent, wrong)


def _pupil(
    student: Student, answers: Mapping[int, Played] | None, numbers: Sequence[int], marked: Collection[int]
) -> PupilMarks:
    """One who never had a seat has None for their answers."""
    cells = {n: int(bool(row.correct)) if n in marked else str(row.move) for n, row in (answers or {}).items()}
    correct, answered = sum(cells.get(number) == 1 for number in marked), sum(number in cells for number in marked)
    return PupilMarks(
        student.student_id,
        student.name,
        answers is not None,
        correct,
        len(marked),
        round(100 * correct / len(marked)) if marked else None,
        len(marked) - answered,
        tuple(map(cells.get, numbers)),
        100 * correct < NEEDS_HELP * answered,
    )
