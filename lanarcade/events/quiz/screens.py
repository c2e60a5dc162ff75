"""What a class quiz's viewers are shown: the question on stage, how it is going, and each pupil's own mark."""

import math
from heapq import nlargest

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import Question
from ...engine.marking import solution
from ...engine.match_report import MatchReport
from ...engine.model import Tally
from ...engine.words import t, tn
from ...games.trivia.model import Asked, Revealed
from ...games.trivia.rules import Trivia
from ...protocol.messages import LessonStep, LiveEvent
from ..featured import Featured
from ..inputs import Guest, Room
from ..taught import TaughtScreens
from .event import Quiz
from .slides import brief

LEADERS = 5
_ONE_PUPIL = t("This device has another pupil in the quiz. To share it, ask your teacher to allow that.")


class OnStage(Struct, frozen=True):
    """The question that the whole class has, with no more than a spectator may know."""

    question: Asked
    reveal: Revealed | None
    tally: Tally | None
    leaders: tuple[tuple[str, int], ...]


class Countdown(Struct, frozen=True):
    """The time to answer the question on stage, in seconds."""

    left: int
    total: float


class SecondAsking(Struct, frozen=True):
    """Questions that nobody answered, by number."""

    possible: list[int]
    to_come: list[int]


class QuizScreens(TaughtScreens[Quiz]):
    def __init__(self, event: Quiz) -> None:
        super().__init__(event)
        self._featured = Featured()

    def for_host_page(self) -> dict[str, object]:
        quiz, pieces = self.event, super().for_host_page() | {"report": self.event.marks.report}
        possible = [number for number in quiz.unanswered if number != quiz.being_asked_again]
        pieces["again"] = SecondAsking(possible, quiz.to_ask_again)
        if not quiz.on_stage:
            return pieces
        (view, report), players = quiz.on_stage, quiz.ledger.fixtures[next(iter(quiz.reports))].players
        seats = nlargest(
            LEADERS * bool(view.reveal and quiz.has_podium), range(len(view.scores)), view.scores.__getitem__
        )
        leaders = tuple((quiz.ledger.entries[players[seat]].who.name, view.scores[seat]) for seat in seats)
        stage = OnStage(view.question, view.reveal and view.reveal.narrowed({}), report.tally, leaders)
        timed = quiz.options.timers != "off" and not (view.reveal or view.reading)
        countdown = self._countdown(report) if timed else None
        return pieces | {"stage": stage, "picture": report.picture, "countdown": countdown}

    def _countdown(self, report: MatchReport) -> Countdown | None:
        if report.timer is None:
            return None
        left, total = report.timer
        passed = 0 if report.running_since is None else max(self._room.now - report.running_since, 0)
        return Countdown(max(math.ceil(left - passed), 0), total)

    def _describe(self, room: Room) -> LiveEvent:
        live = super()._describe(room)
        return live if self.event.options.alone else self._featured.added_to(live, self.event, room)

    def _step(self, room: Room) -> LessonStep:
        quiz, ledger, self._room = self.event, self.event.ledger, room
        step = LessonStep(quiz.id, "playing", (quiz.title,), 0, Trivia.name)
        if ledger.phase == "names":
            return replace(step, step="names", status=self._signed_in(room), next=t("FIRST QUESTION"))
        if quiz.options.alone:
            pupils = len(ledger.fixtures)
            step = replace(step, next=t("RESULTS") if quiz.options.withholds and not ledger.running else "")
            return replace(
                step, status=t("{done} of {all} have finished", done=pupils - len(ledger.running), all=pupils), slide=0
            )
        if not quiz.on_stage:
            return step
        view, tally = quiz.on_stage[0], quiz.on_stage[1].tally or Tally(0)
        step = replace(
            step, progress=t("Question {number} of {total}", number=view.question.number, total=view.questions)
        )
        if view.reveal:
            poll, last = (
                view.question.kind == "poll",
                view.question.number == view.questions and not quiz.to_ask_again,
            )
            right = t("{done} of {all} were right", done=view.reveal.rights, all=tally.answered)
            status = tn("{count} voted", "{count} voted", tally.answered) if poll else right
            return replace(step, status=status, next=t("RESULTS") if last else t("NEXT QUESTION"))
        if view.reading:
            return replace(step, status=t("The picture is on its way to everyone"))
        status = t("{done} of {all} answered", done=tally.answered, all=tally.expected)
        return replace(step, status=status, next=t("SHOW THE ANSWER"))

    def _own_step(self, guest: Guest, step: LessonStep) -> LessonStep:
        quiz, over = self.event, self.event.ledger.over
        step = replace(step, parts=(quiz.title_for(guest),))
        step = step if guest.host or guest.sits_out else replace(step, progress="")  # Their match tells them.
        if not over and not guest.in_match and quiz.entrants.is_second_on_device(self._room, guest):
            return replace(step, lines=(_ONE_PUPIL,))
        if not (over or (quiz.options.alone and not guest.in_match)):
            return step
        own = quiz.marks.pupils.get(quiz.ledger.whose(guest.id))
        if not (own and own.present and own.out_of):
            return step
        if quiz.keeps_points_back:
            return replace(step, lines=(t("You have finished. Your mark comes when your teacher ends the quiz."),))
        lines = [t("You got {right} of {total} right.", right=own.correct, total=own.out_of)]
        if own.unanswered:
            lines.append(
                tn("You did not answer {count} question.", "You did not answer {count} questions.", own.unanswered)
            )
        missed = quiz.missed_by(guest.id) if over else {}
        if quiz.options.withholds:
            lines += map(_with_its_answer, missed.values())
        return replace(step, lines=tuple(lines), marked=True, missed=len(missed))


def _with_its_answer(question: Question) -> str:
    text = brief(question.worded(lambda one: one.text), 70)
    return t("{question} The answer: {answer}", question=text, answer=brief(solution(question), 70))
