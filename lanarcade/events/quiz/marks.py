"""What a class quiz came to. The phones, the projector, the host's page and every file show this one reckoning."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import Question
from ...engine.marking import percent_of, solution, spelling
from ...engine.rows import RESULT, Played
from ...engine.words import joined
from ...games.trivia.scoring import points_for
from ...lessons.students import Student
from ..ledger import Ledger
from .rulings import WHOLE_QUIZ, Rulings
from .terms import QuizTerms

NEEDS_HELP = 50  # Below this percentage.
Spelling = tuple[str, int, bool]  # What was given, by how many, and whether it counts as right.


class Difficulty(Struct, frozen=True):
    number: int
    text: str
    kind: str
    solution: str
    right: int
    answered: int
    percent: int | None  # Of those who answered. A poll has none.
    others: tuple[Spelling, ...]  # Commonest first, the answers that the pack's key does not have.
    keyed: tuple[Spelling, ...]  # Likewise those that it has.
    choices: tuple[str, ...]
    key: tuple[int, ...]  # The right choices now, and the next as the pack has them.
    pack_key: tuple[int, ...]
    left_out: bool

    @property
    def wrong(self) -> list[Spelling]:
        """Commonest first, the answers that count as wrong now."""
        return sorted((one for one in self.others + self.keyed if not one[2]), key=lambda one: -one[1])


class PupilMarks(Struct, frozen=True):
    pupil: str  # Their `whose`.
    student_id: str
    name: str
    present: bool
    correct: int
    out_of: int
    percent: int | None
    unanswered: int
    cells: tuple[int | str | None, ...]  # By question: 1, 0, a poll's answer, or none.
    needs_help: bool
    by_hand: tuple[int, ...]  # The questions whose marks the teacher has set, with 0 for the total.


class QuizReport(Struct, frozen=True):
    numbers: tuple[int, ...]  # Of the questions that count, in the pack's order.
    questions: tuple[Difficulty, ...]  # Hardest first, and then polls and those that are left out.
    pupils: tuple[PupilMarks, ...]


class Marks(NamedTuple):
    report: QuizReport
    pupils: dict[str, PupilMarks]  # By `whose`.
    rows: dict[int, list[Played]]  # By table, each marked and paid as the rulings say.


def marks_of(terms: QuizTerms, ledger: Ledger, rulings: Rulings) -> Marks:
    """When each pupil works alone, every question counts. Otherwise only those that the class reached do."""
    by_hand: defaultdict[str, dict[int, int | None]] = defaultdict(dict)
    for (pupil, number), mark in rulings.marks.items():
        by_hand[ledger.whose(pupil)][number] = mark
    answers: defaultdict[str, dict[int, Played]] = defaultdict(dict)  # By `whose` and question.
    given: dict[int, list[tuple[Played, bool]]] = {
        n + 1: [] for n in range(len(terms.questions)) if terms.options.alone
    }
    owners = {table: list(map(ledger.whose, fixture.players)) for table, fixture in ledger.fixtures.items()}
    rows: dict[int, list[Played]] = {table: [] for table in owners}
    seats = {whose: (table, seat) for table in owners for seat, whose in enumerate(owners[table])}  # Each one's last.
    for table, row in ledger.moves:
        number, whose = row.number or 0, owners[table][row.seat]
        all_given = given.setdefault(number, [])
        if row.late or number in answers[whose]:  # Of two players who are one student, the first answer counts.
            rows[table].append(row._replace(earned=0) if row.earned else row)
            continue
        right = row.correct is not None and rulings.is_right(row)
        all_given.append((row, right))
        mark = by_hand[whose].get(number)
        answers[whose][number] = _remarked(row, right if mark is None else bool(mark), terms, rulings)
        rows[table].append(answers[whose][number])
    found = [_difficulty(number, terms, given[number], rulings) for number in sorted(given.keys() - {0})]
    numbers = tuple(one.number for one in found if not one.left_out)
    worth = {
        n: points_for(terms.questions[n - 1], terms.options.speed, 1)
        for n in numbers
        if terms.questions[n - 1].kind != "poll"
    }
    pupils = {}
    for whose, student in ledger.register().items():
        hand = {n: mark for n, mark in by_hand[whose].items() if mark is not None and (n in worth or n == WHOLE_QUIZ)}
        pupils[whose], extra = _pupil(whose, student, whose in seats, answers[whose], hand, numbers, worth)
        if extra and whose in seats:
            rows[seats[whose][0]].append(Played(seats[whose][1], None, RESULT, extra))
    hardest = sorted(found, key=lambda one: (one.left_out, 101 if one.percent is None else one.percent))
    return Marks(QuizReport(numbers, tuple(hardest), tuple(pupils.values())), pupils, rows)


def _remarked(row: Played, right: bool, terms: QuizTerms, rulings: Rulings) -> Played:
    if row.number in rulings.left_out:
        return row._replace(correct=None, earned=0)
    if row.correct in (None, right):
        return row
    question, options = terms.questions[(row.number or 0) - 1], terms.options
    points = points_for(question, options.speed, (row.seconds or 0) / (question.seconds or options.seconds))
    return row._replace(correct=right, earned=points * right)


def _difficulty(number: int, terms: QuizTerms, given: Sequence[tuple[Played, bool]], rulings: Rulings) -> Difficulty:
    """Each answer comes as the pack's key marked it, and with whether it counts as right."""
    question, spellings = terms.questions[number - 1], dict[str, str]()
    tallies = Counter[tuple[str, bool]](), Counter[tuple[str, bool]]()
    for (text, keyed, counts), many in Counter(
        (str(row.move), bool(row.correct), counts) for row, counts in given
    ).items():
        tallies[keyed][spellings.setdefault(text if question.choices else spelling(question, text), text), counts] += (
            many
        )
    shown = _shown_answers(question)
    others, keyed_ones = (
        tuple((shown.get(text, text), n, counts) for (text, counts), n in one.most_common()) for one in tallies
    )
    right, key = sum(counts for _, counts in given), rulings.keys.get(number, question.correct)
    return Difficulty(
        number,
        question.worded(lambda one: one.text),
        question.kind,
        solution(replace(question, correct=key)),
        right,
        len(given),
        percent_of(right, len(given)) if question.kind != "poll" else None,
        others,
        keyed_ones,
        question.shown_choices,
        key,
        question.correct,
        number in rulings.left_out,
    )


def _shown_answers(question: Question) -> dict[str, str]:
    """By what a row holds, which is the question's own words, how each way to pick its choices reads."""
    if not (question.translations or question.is_true_or_false):
        return {}
    choices = sorted(zip(question.choices, question.shown_choices, strict=True))
    sizes = range(1, len(choices) + 1 if question.kind == "several" else 2)
    return {
        " + ".join(own for own, _ in picked): joined(" + ", (shown for _, shown in picked))
        for size in sizes
        for picked in combinations(choices, size)
    }


def _pupil(
    whose: str,
    student: Student,
    present: bool,
    answers: Mapping[int, Played],
    by_hand: Mapping[int, int],
    numbers: Sequence[int],
    worth: Mapping[int, int],
) -> tuple[PupilMarks, int]:
    """With the points for marks that were set by hand and have no answer. `worth` has each question that is marked."""
    cells = {number: int(bool(row.correct)) if number in worth else str(row.move) for number, row in answers.items()}
    given = {number: mark for number, mark in by_hand.items() if number in worth and number not in cells}
    cells |= given
    counted, answered = sum(cells.get(number) == 1 for number in worth), sum(number in cells for number in worth)
    correct = min(by_hand.get(WHOLE_QUIZ, counted), len(worth))
    extra = sum(worth[number] * mark for number, mark in given.items())
    if correct != counted:  # A total that is set by hand is paid at the average rate, of the pupil's or the quiz's.
        earned = extra + sum(row.earned for row in answers.values())
        extra += round(
            (correct - counted) * (earned / counted if correct < counted else sum(worth.values()) / len(worth))
        )
    return PupilMarks(
        whose,
        student.student_id,
        student.name,
        present or bool(by_hand),
        correct,
        len(worth),
        percent_of(correct, len(worth)),
        len(worth) - answered,
        tuple(map(cells.get, numbers)),
        100 * correct < NEEDS_HELP * (len(worth) if WHOLE_QUIZ in by_hand else answered),
        tuple(sorted(by_hand)),
    ), extra
