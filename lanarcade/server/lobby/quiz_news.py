"""Where a class quiz is and how it is going, as each client is told. Only the lobby thread is here."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from ...engine.library import Question
from ...engine.model import Tally
from ...engine.rows import Played
from ...engine.words import plural
from ...events.quiz import UNNAMED_QUIZ, Quiz
from ...events.state import EventState
from ...games.trivia.model import Asked, Revealed, TriviaView
from ...games.trivia.rules import Trivia
from ...lessons import marks
from ...protocol.messages import LessonStep
from ..match.thread import Match
from .class_news import ClassNews
from .event_tables import EventTables
from .people import People
from .player import Player


class OnStage(Struct, frozen=True):
    """The question that the whole class has, with no more than a spectator may know."""

    question: Asked
    reveal: Revealed | None
    tally: Tally | None
    picture: bytes
    leaders: tuple[tuple[str, int], ...]


class QuizNews(ClassNews):
    def __init__(self, event: str, state: EventState, quiz: Quiz, tables: EventTables, people: People) -> None:
        super().__init__(event, state, tables, people, quiz.options.leaderboard)
        self.report = marks.QuizReport((), (), ())
        self._quiz = quiz
        self._marks: dict[str, marks.PupilMarks] = {}
        self._counted: object = None  # What those were worked out from.
        self._moved_from = ""
        self.refresh()

    def move_play_on(self) -> None:
        """The game thread may not have caught up with the last press yet."""
        if self.on_show.next and self._moved_from != self.on_show.moment:
            self._moved_from = self.on_show.moment
            for _, match in self._tables.running.values():
                match.tell("hurry")

    def title_for(self, player: Player) -> str:
        """The title is the pack's, which may be private. A pupil learns it with their first question."""
        entry = self._state.entries.get(player.id)
        return self._quiz.title if player.host or (entry and entry.stage >= 0) else UNNAMED_QUIZ

    def missed_by(self, player: str) -> list[Question]:
        own = self._marks.get(player)
        cells = zip(self.report.numbers, own.cells, strict=True) if own else ()
        questions = (self._quiz.questions[number - 1] for number, cell in cells if cell != 1)
        return [question for question in questions if question.kind != "poll"]

    def on_stage(self) -> OnStage | None:
        if not (match := self._together) or not isinstance(view := match.viewers.public, TriviaView):
            return None
        (picture, tally), reveal = match.viewers.on_show, view.reveal
        scores = zip((person.name for person in match.viewers.people), view.scores, strict=False)
        leaders = sorted(scores, key=lambda pair: -pair[1])[: 5 * bool(reveal and self._quiz.options.leaderboard)]
        data = picture[1] if picture and picture[0] == view.question.picture else b""
        return OnStage(view.question, reveal and reveal.narrowed({}), tally, data, tuple(leaders))

    @property
    def _together(self) -> Match | None:
        return None if self._quiz.alone else next((match for _, match in self._tables.running.values()), None)

    def _now(self) -> LessonStep:
        self._count()
        step = LessonStep(self._event, "playing", (self._quiz.title,), 0, Trivia.name)
        if self._state.phase == "names":
            return replace(step, step="names", status=self._signed_in(), next="FIRST QUESTION")
        if not (stage := self.on_stage()):
            pupils = len(self._state.fixtures)
            status = f"{pupils - len(self._tables.running)} of {pupils} have finished" * self._quiz.alone
            return replace(step, status=status, slide=0 if self._quiz.alone else None)
        number, count, tally = stage.question.number, len(self._quiz.questions), stage.tally or Tally(0)
        step = replace(step, progress=f"Question {number} of {count}", moment=f"{number} {bool(stage.reveal)}")
        if stage.reveal:
            status = (
                f"{tally.answered} voted"
                if stage.question.kind == "poll"
                else f"{stage.reveal.rights} of {tally.answered} were right"
            )
            return replace(step, status=status, next="NEXT QUESTION" if number < count else "RESULTS")
        view = self._together and self._together.viewers.public
        if isinstance(view, TriviaView) and view.reading:
            return replace(step, status="The picture is on its way to everyone")
        return replace(step, status=f"{tally.answered} of {tally.expected} answered", next="SHOW THE ANSWER")

    def _for_student(self, player: Player, step: LessonStep) -> LessonStep:
        own, over = self._marks.get(player.id), self._state.over
        step = replace(step, parts=(self.title_for(player),))
        step = step if player.host or player.sits_out else replace(step, progress="")  # Their match tells them.
        if not own or not own.out_of or not (over or (self._quiz.alone and not player.seat)):
            return step
        lines = [f"You got {own.correct} of {own.out_of} right."]
        lines += [f"You did not answer {plural(own.unanswered, 'question')}."] * bool(own.unanswered)
        return replace(step, lines=tuple(lines), missed=(own.out_of - own.correct) * over)

    def _count(self) -> None:
        state, running, quiz = self._state, self._tables.running, self._quiz
        moves = sum(len(match.game.played) for _, match in running.values())
        if self._counted == (counted := (len(state.fixtures), len(running), moves, state.phase, state.accepted)):
            return
        rows = defaultdict[str, list[Played]](list)
        for number, fixture in enumerate(state.fixtures):
            # A game thread may be adding to its list. A copy is whole, and at worst a moment old.
            for row in running[number][1].game.played[:] if number in running else fixture.played:
                rows[fixture.seating.players[row.seat]].append(row)
        entrants = {key: entry.who for key, entry in state.entries.items() if entry.stage >= 0}
        pupils = [
            marks.Pupil(who.student.student_id if who.student else "", (who.student or who).name, rows[key])
            for key, who in entrants.items()
        ]
        self._counted, self.report = counted, marks.report(quiz.questions, pupils, state.accepted, quiz.alone)
        self._marks = dict(zip(entrants, self.report.pupils, strict=True))
        if state.over:
            self.results = marks.for_the_room(self._event, quiz.title, self.report, quiz.questions)
        elif quiz.alone:
            self.results = marks.progress(self._event, quiz.title, len(quiz.questions), (one.rows for one in pupils))
