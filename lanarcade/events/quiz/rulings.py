"""A teacher's corrections to a quiz. Each is a fact, and a later one undoes an earlier."""

from collections.abc import Collection, Sequence

from ...engine.library import Question
from ...engine.marking import folded, spelling
from ...engine.refusal import Refusal
from ...engine.rows import Played
from ...engine.words import t
from ...protocol.requests import AcceptAnswer, LeaveOut, SetKey, SetMark
from ..facts import Fact

Correction = AcceptAnswer | SetKey | LeaveOut | SetMark
WHOLE_QUIZ = 0  # In place of a question's number.


class Judged(Fact, frozen=True, tag="judged"):
    question: int
    text: str
    right: bool


class Rekeyed(Fact, frozen=True, tag="rekeyed"):
    question: int
    correct: tuple[int, ...]


class LeftOut(Fact, frozen=True, tag="left_out"):
    question: int
    out: bool


class MarkSet(Fact, frozen=True, tag="mark_set"):
    pupil: str  # Their `whose` at the time.
    question: int
    mark: int | None


FACTS = Judged, Rekeyed, LeftOut, MarkSet


class Rulings:
    def __init__(self, questions: Sequence[Question]) -> None:
        self.judged: dict[tuple[int, str], bool] = {}  # By question and spelling.
        self.keys: dict[int, tuple[int, ...]] = {}
        self.left_out: set[int] = set()
        self.marks: dict[tuple[str, int], int | None] = {}  # By pupil and question, the latest last.
        self._questions = questions

    def learn(self, fact: Fact) -> None:
        match fact:
            case Judged(question, text, right):
                self.judged[question, spelling(self._questions[question - 1], text)] = right
            case Rekeyed(question, correct):
                self.keys[question] = correct
            case LeftOut(question, out):
                self.left_out = self.left_out - {question} | ({question} if out else set())
            case MarkSet(pupil, question, mark):
                self.marks.pop((pupil, question), None)
                self.marks[pupil, question] = mark

    def is_right(self, row: Played) -> bool:
        """A row holds the words of what was chosen, since the choices may have been shuffled."""
        number, answer = row.number or 0, str(row.move)
        if number in self.keys:
            question = self._questions[number - 1]
            right = sorted(question.choices[place] for place in self.keys[number])
            return answer == " + ".join(right) if question.kind == "several" else answer in right
        if not self.judged:
            return bool(row.correct)
        return self.judged.get((number, spelling(self._questions[number - 1], answer)), bool(row.correct))

    @property
    def questions_ruled_on(self) -> set[int]:
        return {number for number, _ in self.judged} | self.keys.keys() | self.left_out

    def fact_for(self, request: Correction, pupils: Collection[str]) -> Fact:
        """Raises Refusal."""
        if isinstance(request, SetMark):
            return self._mark(request, pupils)
        question = self.question(request.question)
        if isinstance(request, LeaveOut):
            return LeftOut(request.question, request.out)
        if isinstance(request, AcceptAnswer):
            if question.kind not in ("typed", "number") or not folded(request.text):
                raise Refusal("bad_option", t("Only an answer that was typed can be accepted or rejected."))
            return Judged(request.question, request.text, request.accepted)
        if question.kind not in ("choice", "several"):
            raise Refusal("bad_option", t("Question {number} has no right choice to change.", number=request.question))
        if not request.correct or not set(request.correct) <= set(range(len(question.choices))):
            raise Refusal(
                "bad_option",
                t("Pick at least one of that question's {choices} choices.", choices=len(question.choices)),
            )
        return Rekeyed(request.question, tuple(sorted(set(request.correct))))

    def question(self, number: int) -> Question:
        """Raises Refusal."""
        if not 1 <= number <= len(self._questions):
            raise Refusal(
                "bad_option",
                t("There is no question {number}. This quiz has {total}.", number=number, total=len(self._questions)),
            )
        return self._questions[number - 1]

    def _mark(self, request: SetMark, pupils: Collection[str]) -> Fact:
        if request.pupil not in pupils:
            raise Refusal("no_such_student", t("That pupil is not in this quiz's class."))
        asked = self._questions if request.question == WHOLE_QUIZ else [self.question(request.question)]
        most = sum(question.kind != "poll" for question in asked)
        if not most:
            raise Refusal("bad_option", t("A poll is not marked."))
        if request.mark is not None and not 0 <= request.mark <= most:
            raise Refusal("bad_option", t("That mark must be from 0 to {most}.", most=most))
        return MarkSet(request.pupil, request.question, request.mark)
