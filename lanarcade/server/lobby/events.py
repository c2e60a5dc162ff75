"""The server's one event at a time: beginning it, picking it up after a crash, and passing requests to it."""

import logging
import secrets
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from ...engine.refusal import Refusal
from ...events.state import EventState
from ...lessons.plan import Plan
from ...lessons.wording import describe
from ...protocol import requests
from ...protocol.messages import Lessons
from ...quiz.packs import built_in
from ...quiz.stock import NO_LOANS, Loans
from ..journal import FORMAT, EventBegan, Journal, JournalLine, Recovered, Rulings
from .event_runner import EventRunner
from .event_setup import check_request, format_for, party_loans, quiz_questions, restore
from .lesson_news import LessonNews
from .moderation import Moderation
from .people import People, lettered
from .player import Player
from .quiz_news import QuizNews
from .real_names import RealNames
from .retry import end_retries, seat_for_a_retry
from .tables import Tables

log = logging.getLogger(__name__)


class Events:
    """Only the lobby thread is here."""

    def __init__(
        self,
        people: People,
        names: RealNames,
        tables: Tables,
        moderation: Moderation,
        journal: Journal | None,
        host_secret: str,
        changed: Callable[[], object],
    ) -> None:
        self.latest: EventRunner | None = None
        self._people, self._names, self._tables, self._moderation = people, names, tables, moderation
        self._journal, self._host_secret, self._changed = journal, host_secret, changed
        self._last_begun: requests.Begin | None = None
        self._loans = NO_LOANS  # For the latest event.
        self._plans: Mapping[str, Plan] = {}
        self._lessons = Lessons(())

    @property
    def running(self) -> EventRunner | None:
        return self.latest if self.latest and not self.latest.state.over else None

    def keeps(self, player: Player) -> bool:
        return self.latest is not None and self.latest.entrants.keeps(player)

    def restock(self, plans: Mapping[str, Plan]) -> None:
        if plans != self._plans:
            self._plans, self._lessons = plans, Lessons(tuple(describe(name, plan) for name, plan in plans.items()))

    def offer_lessons(self, player: Player) -> None:
        if player.host:
            packs = sorted(
                ((name, len(pack)) for name, pack in self._tables.stock.packs.items()),
                key=lambda one: one[0] in built_in(),
            )
            player.update(replace(self._lessons, listed=len(self._names.listed), packs=tuple(packs)))

    def command(self, request: requests.Request) -> None:
        """The caller has checked that it comes from a host."""
        running = self.running
        if isinstance(request, requests.Begin):
            if running:
                raise Refusal("running", "An event is under way. Finish it first.")
            check_request(request, self._tables)
            self._begin(request, party_loans(request, self._tables))
        elif isinstance(request, requests.Steer | requests.AcceptAnswer):
            if self.latest is None:
                raise Refusal("no_event", "No event is under way.")
            if isinstance(request, requests.Steer):
                self.latest.steer(request.action, request.at)
            else:
                self.latest.judge(request.question, request.text, request.accepted)
        else:
            self._moderation.command(request)
            if running:
                self.note(self._moderation.rulings())
            if running and isinstance(request, requests.RenamePlayer) and (named := self._people.get(request.player)):
                running.entrants.enrol(named, named=True)

    def vote(self, player: Player, to: str) -> None:
        if self.latest is None or self._last_begun is None:
            raise Refusal("no_event", "No party is under way.")
        if self.latest.vote(player, to):
            # Guests cannot vote themselves more of a private pack.
            self._begin(replace(self._last_begun, end_matches=False), self._loans if player.host else NO_LOANS)

    def answer_check(self, player: Player, answer: requests.AnswerCheck) -> None:
        if not (self.running and isinstance(lesson := self.running.news.lesson, LessonNews)):
            raise Refusal("no_event", "No lesson is under way.")
        lesson.answer(player, answer.part, answer.choice)
        lesson.tell(player)

    def retry(self, player: Player) -> None:
        if not (self.latest and self.latest.state.over and isinstance(quiz := self.latest.news.lesson, QuizNews)):
            raise Refusal("no_event", "No class quiz has just ended.")
        seat_for_a_retry(player, quiz.missed_by(player.id), self._tables)

    def restore(self, recovered: Recovered) -> None:
        restored = restore(recovered, self._tables.games)
        self._last_begun, self._loans = recovered.began.request, recovered.began.loans
        self.latest = self._runner(recovered.began.event, restored.state, self._loans)
        rulings = [line for line in recovered.lines if isinstance(line, Rulings)]
        if rulings and self.running:
            self._moderation.restore(rulings[-1])
        self.latest.resume(restored)
        if self.running:
            log.warning("%s was under way when the server stopped. It is paused for the host.", recovered.began.title)

    def note(self, line: JournalLine) -> None:
        """Game threads call this too."""
        if self._journal:
            self._journal.note(line)

    def _begin(self, request: requests.Begin, loans: Loans) -> None:
        plan = self._plans.get(request.lesson) if isinstance(request, requests.BeginLesson) else None
        if isinstance(request, requests.BeginLesson) and plan is None:
            raise Refusal("bad_option", f"There is no such lesson. Choose from: {', '.join(self._plans)}.")
        questions = quiz_questions(request, self._tables.stock.packs) if isinstance(request, requests.BeginQuiz) else ()
        event, seed = lettered(secrets.token_hex(6)), secrets.randbits(64)
        began = EventBegan(FORMAT, event, request, seed, "", "", self._host_secret, plan, questions, loans)
        form = format_for(began, self._tables.games)
        runner = self._runner(event, EventState(form), loans)
        end_retries(self._tables, self._people)  # First, so that those pupils count as free.
        runner.check_players(request.end_matches)
        self.note(replace(began, title=form.title, unit=form.unit))
        self.note(self._moderation.rulings())
        self.latest, self._last_begun, self._loans = runner, request, loans
        self._names.asking &= form.real_names
        runner.begin(request.end_matches)

    def _runner(self, event: str, state: EventState, loans: Loans) -> EventRunner:
        return EventRunner(event, state, loans, self._people, self._names, self._tables, self.note, self._changed)
