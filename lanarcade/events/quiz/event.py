"""A class quiz's machine: one pack, asked of everyone together or of each pupil alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from msgspec.structs import asdict, replace

from ...engine.library import Library, Question, exact, pack_title
from ...engine.match_report import MatchReport
from ...engine.options import Value, checked_options, specs_of
from ...engine.outcome import Outcome
from ...engine.refusal import Refusal
from ...engine.rows import Played
from ...engine.words import sentences, t
from ...engine.work import Piece
from ...games.trivia.model import MIXED, MOST_SEATS, TriviaView
from ...games.trivia.rules import Trivia
from ...protocol.messages import EventInfo, Results
from ...protocol.requests import AskAgain, BeginQuiz, Identify, LeaveOut, Request, Retry
from .. import orders
from ..event import Prepared
from ..facts import Fact, Seating
from ..inputs import Guest, Stock
from ..ledger import Fixture
from ..taught import Taught, Turned
from . import rulings, slides
from .marks import Marks, marks_of
from .terms import MOST_QUESTIONS, QuizOptions, QuizTerms, pieces_of

_RETRY_OPTIONS: dict[str, Value] = {"scoring": "accuracy", "reading": False}
_RETRY_TERMS: dict[str, Value] = {"pace": "self", "timed": False, "leaderboard": False}


class AskedAgain(Fact, frozen=True, tag="asked_again"):
    question: int
    again: bool = True


class Quiz(Taught[QuizTerms]):
    kind = "quiz"
    terms_type, request_type = QuizTerms, BeginQuiz
    own_facts = (*Taught.own_facts, *rulings.FACTS, AskedAgain)
    one_per_device = True

    @classmethod
    def offer(cls, stock: Stock) -> EventInfo:
        return EventInfo(cls.kind, specs_of(QuizOptions), asdict(QuizOptions()))

    @classmethod
    def prepare(cls, request: BeginQuiz, stock: Stock, rng: Random) -> Prepared:
        if request.pack not in stock.packs:
            raise Refusal("bad_option", t("There is no such pack, or it has no finished question."))
        if request.pack in stock.doubts:
            raise Refusal("bad_option", stock.doubts[request.pack])
        options = checked_options(QuizOptions, specs_of(QuizOptions), request.options)
        pack = exact(stock.packs[request.pack])
        languages = stock.languages | {request.language} - {""}
        # A teacher's own pack is asked whole, whoever can read it.
        readable = [one for one in pack if not one.subject or one.is_readable_in(languages)]
        questions = options.chosen(readable if len(readable) >= max(options.questions, 1) else pack, rng)
        if len(questions) > MOST_QUESTIONS:
            advice = t("Choose how many to ask, up to {most}.", most=MOST_QUESTIONS)
            raise Refusal("bad_option", sentences(t("That pack has {total} questions.", total=len(questions)), advice))
        drawn_from = pieces_of(pack) if options.order != "written" and len(questions) < len(pack) else ()
        return Prepared(pack_title(request.pack), QuizTerms(questions, options, drawn_from))

    def _set_up(self) -> None:
        self.questions, self.options = self.terms.questions, self.terms.options
        self.has_podium = self.options.leaderboard
        self.manners = orders.Manners(not self.options.leaderboard, banked=True, in_lesson=True, binding=True)
        self.rulings = rulings.Rulings(self.questions)
        self.again: list[int] = []  # The questions that are asked again, each in a stage of its own.
        self._marked: tuple[int, Marks] | None = None
        self._shown: tuple[int, Results] | None = None
        self._pressed_at = ""  # The match may not have caught up with the last press of NEXT yet.

    @property
    def marks(self) -> Marks:
        if self._marked is None or self._marked[0] != self.version:
            self._marked = self.version, marks_of(self.terms, self.ledger, self.rulings)
        return self._marked[1]

    @property
    def results(self) -> Results:
        if self._shown is None or self._shown[0] != self.version:
            alone = self.options.alone and self.ledger.begun
            live = slides.progress(self.id, self.title, self.marks.report) if alone else Results(self.id, self.title)
            self._shown = self.version, self.final_results() if self.ledger.over else live
        return self._shown[1]

    def final_results(self) -> Results:
        return slides.for_the_room(self.id, self.title, self.marks.report, self.questions)

    def rows(self, fixture: Fixture) -> list[Played]:
        return self.marks.rows[fixture.table]

    @property
    def keeps_points_back(self) -> bool:
        return self.options.withholds and not self.ledger.over

    def points(self, fixture: Fixture, outcome: Outcome) -> Sequence[int]:
        return [sum(row.earned for row in fixture.played)] if self.options.withholds else outcome.scores

    def grades(self) -> tuple[int, dict[str, int]]:
        pupils = self.marks.report.pupils
        return pupils[0].out_of if pupils else 0, {one.pupil: one.correct for one in pupils if one.present}

    def work(self) -> tuple[Piece, ...]:
        return self.terms.drawn_from or pieces_of(self.questions)

    def paid(self, fixture: Fixture) -> Sequence[int]:
        return self.earned(fixture)

    @property
    def on_stage(self) -> tuple[TriviaView, MatchReport] | None:
        """The question that the whole class has."""
        report = None if self.options.alone else next(iter(self.reports.values()), None)
        return (report.view, report) if report and isinstance(report.view, TriviaView) else None

    @property
    def moment(self) -> str:
        view = self.on_stage and self.on_stage[0]
        return f"{super().moment} {view.question.number} {bool(view.reveal)}" if view else super().moment

    @property
    def library(self) -> Library:
        return {MIXED: self.questions}

    @property
    def watches_links(self) -> bool:
        return super().watches_links and self.options.timers != "off"

    def needs_link(self, guest: Guest) -> bool:
        """At their own pace, those who have finished put their phones away."""
        return super().needs_link(guest) and (guest.in_match or not self.options.alone)

    @property
    def to_ask_again(self) -> list[int]:
        return [] if self.ledger.over else self.again[self.ledger.stage :]

    @property
    def being_asked_again(self) -> int:
        """That question's number, or 0."""
        return self.again[self.ledger.stage - 1] if self.ledger.stage and not self.ledger.over else 0

    @property
    def unanswered(self) -> list[int]:
        """The questions that count, and that the class was asked together, but which nobody answered."""
        found = () if self.options.alone else self.marks.report.questions
        return [one.number for one in found if not (one.answered or one.left_out)]

    def title_for(self, guest: Guest) -> str:
        """The title is the pack's, which may be private. A pupil learns it with their first question."""
        entry = self.ledger.entries.get(guest.id)
        return self.title if guest.host or (entry and entry.stage >= 0) else t("Class quiz")

    def games(self) -> tuple[str, ...]:
        return (Trivia.name,) * (1 + len(self.again))

    def seat(self, players: Sequence[str]) -> list[Seating]:
        rules, order = self.options, tuple(self._rng.sample(players, len(players)))
        options: dict[str, Value] = {"seats": MOST_SEATS, "move_time": rules.seconds, "reading": False, "pack": MIXED}
        options |= {"scoring": "speed" if rules.speed else "accuracy", "questions": min(len(self.questions), 100)}
        terms: dict[str, Value] = {"pace": rules.pace, "timed": rules.timers != "off", "order": rules.order}
        terms |= {"leaderboard": rules.leaderboard and not rules.alone, "reveals": not rules.withholds}
        terms["only"] = self.being_asked_again
        size = 1 if rules.alone else MOST_SEATS
        return [Seating(Trivia.name, options, order[at : at + size], terms=terms) for at in range(0, len(order), size)]

    def missed_by(self, player: str) -> dict[int, Question]:
        """By number, each with its key as it now stands."""
        own, keys = self.marks.pupils.get(self.ledger.whose(player)), self.rulings.keys
        cells = zip(self.marks.report.numbers, own.cells, strict=True) if own else ()
        questions = {number: self.questions[number - 1] for number, cell in cells if cell != 1}
        return {n: replace(one, correct=keys.get(n, one.correct)) for n, one in questions.items() if one.kind != "poll"}

    def _learn(self, fact: Fact) -> None:
        super()._learn(fact)
        self.rulings.learn(fact)
        if isinstance(fact, AskedAgain):
            to_come = [number for number in self.to_ask_again if number != fact.question]
            self.again = self.again[: self.ledger.stage] + to_come + [fact.question] * fact.again

    def _answer(self, request: Request, guest: Guest | None) -> None:
        if isinstance(request, Retry) and guest:
            self._retry(guest)
        elif isinstance(request, rulings.Correction):
            with self._correcting():
                self._note(self.rulings.fact_for(request, self.ledger.register()))
            if isinstance(request, LeaveOut) and request.out and request.question in self.to_ask_again:
                self._note(AskedAgain(request.question, again=False))
        elif isinstance(request, AskAgain):
            self.rulings.question(request.question)
            (self._ask_again if request.again else self._do_not_ask_again)(request.question)
        else:
            super()._answer(request, guest)

    def _identify(self, request: Identify) -> None:
        with self._correcting():
            super()._identify(request)

    @contextmanager
    def _correcting(self) -> Iterator[None]:
        """A correction can add a slide, which must not take the podium's place on the projector."""
        at_podium = self.ledger.over and self.has_podium and self.slide >= self.slides - 1
        yield
        self._correct_scores(self.ledger.running)
        if at_podium and self.slide < self.slides - 1:
            self._note(Turned(self.slides - 1))

    def _take_report(self, fixture: Fixture, report: MatchReport) -> None:
        super()._take_report(fixture, report)
        if report.rows and self._may_be_remarked(fixture, [row for _, row in report.rows]):
            self._correct_scores([fixture])

    def _may_be_remarked(self, fixture: Fixture, rows: list[Played]) -> bool:
        """Working out the marks reads every answer, which is too much to do for each pupil's each answer."""
        pupils = set(map(self.ledger.whose, fixture.players))
        return (
            len(pupils) < len(fixture.players)
            or not self.rulings.questions_ruled_on.isdisjoint(row.number for row in rows)
            or any(self.ledger.whose(pupil) in pupils for pupil, _ in self.rulings.marks)
        )

    def _correct_scores(self, fixtures: list[Fixture]) -> None:
        """So that the leaderboard in a running match agrees with the marks."""
        for fixture in fixtures if not self.options.withholds else ():
            bonuses = self.earned(fixture)
            for row in fixture.played:
                bonuses[row.seat] -= row.earned
            self._order(orders.Give(fixture.table, "bonus", bonuses))

    def _do_not_ask_again(self, number: int) -> None:
        if number not in self.to_ask_again:
            raise Refusal("bad_option", t("Question {number} is not waiting to be asked again.", number=number))
        self._note(AskedAgain(number, again=False))

    def _ask_again(self, number: int) -> None:
        """At the end of the quiz or, if it is over, at once."""
        if number not in self.unanswered:
            raise Refusal(
                "bad_option", t("Only a question that the class was asked, and nobody answered, can be asked again.")
            )
        if self.ledger.over and not any(
            self.entrants.may_play(one) and not one.away for one in self.room.guests.values()
        ):
            raise Refusal("too_few", t("The class is no longer here. Leave the question out instead."))
        if number not in (*self.to_ask_again, self.being_asked_again):
            self._note(AskedAgain(number))
        if self.ledger.over:
            self._count_down(self.ledger.stage + 1)

    def _start_countdown(self, at_least: float = 0) -> None:
        self._after("countdown", 0, self._begin_stage)

    @property
    def _stays_open(self) -> bool:
        return self.options.withholds

    def _retry(self, guest: Guest) -> None:
        """A second try at what they missed. It changes no mark."""
        if not self.ledger.over:
            raise Refusal("no_event", t("No class quiz has just ended."))
        if not (questions := self.missed_by(guest.id)):
            raise Refusal("stale", t("You have no missed question to try again."))
        seating = Seating(Trivia.name, _RETRY_OPTIONS, (guest.id,), terms=_RETRY_TERMS)
        self._order(orders.Practise(seating, {MIXED: list(questions.values())}))

    def _go_on(self) -> None:
        if self.ledger.phase == "names":
            self._begin_playing()
        elif self._stays_open and not self.ledger.running:
            self._finish()
        elif self.on_stage and not self.on_stage[0].reading and self._pressed_at != self.moment:
            self._pressed_at = self.moment
            self._pause("")
            self._order(orders.Tell("hurry"))

    def _seat_late(self, late: list[str], back: list[str], turns: int) -> None:
        if self.options.alone:
            self._book(self.seat(late))
        else:
            super()._seat_late(late, back, turns)

    def _result_seconds(self, fixture: Fixture) -> float:
        """Its last answer has been on show for as long as anyone wanted."""
        return 0
