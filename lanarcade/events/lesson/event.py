"""A lesson's machine. It waits for the teacher before each part, and checks that the class has understood."""

from random import Random

from ...engine.refusal import Refusal
from ...engine.words import sentences, t
from ...games.experiments.teaching import Check
from ...lessons.plan import TEACHING, Plan
from ...protocol.messages import Results
from ...protocol.requests import AnswerCheck, BeginLesson, Request
from ..event import Prepared
from ..facts import Cleared, Ended, Fact, Reached
from ..inputs import Guest, Stock
from ..ledger import Fixture
from ..orders import Manners
from ..taught import Taught, Turned
from .pairings import Pairings, Sided
from .results import Findings, findings

COUNTDOWN_SECONDS, RESULT_SECONDS = 1, 3.5  # Its pairings may be of one round each.


class Passed(Fact, frozen=True, tag="passed"):
    player: str
    part: int


class Lesson(Pairings[Plan], Taught[Plan]):
    kind = "lesson"
    terms_type, request_type = Plan, BeginLesson
    own_facts = (*Taught.own_facts, Sided, Passed)

    @classmethod
    def prepare(cls, request: BeginLesson, stock: Stock, rng: Random) -> Prepared:
        if request.lesson not in stock.plans:
            raise Refusal(
                "bad_option", t("There is no such lesson. Choose from: {names}.", names=", ".join(stock.plans))
            )
        return Prepared(stock.plans[request.lesson].title, stock.plans[request.lesson])

    def _set_up(self) -> None:
        super()._set_up()
        self.plan, self.has_podium = self.terms, self.terms.podium
        self.manners = Manners(self.plan.anonymous, banked=True, in_lesson=True)
        self.passed: set[tuple[str, int]] = set()  # Each is a player, and a part whose check they got right.
        self._found: dict[bool, Findings] = {}  # By whether they are final.

    @property
    def findings(self) -> Findings:
        return self._find(self.ledger.over or self._is_played_out)

    @property
    def results(self) -> Results:
        return self.findings.results

    def final_results(self) -> Results:
        return self._find(final=True).results

    def check(self, part: int, side: int) -> Check:
        own = self.plan.parts[part]
        return TEACHING[own.game].check(own.options_for(side))

    @property
    def _is_played_out(self) -> bool:
        """Tables that share an end go on showing their last round, and the results need not wait for that."""
        ledger = self.ledger
        last_stage = ledger.phase == "playing" and ledger.stage + 1 == len(self.places())
        return last_stage and all(0 < one.seating.last_round <= self._turns(one.table) for one in ledger.running)

    def _find(self, final: bool) -> Findings:
        if final not in self._found:
            self._found[final] = findings(self, final)
        return self._found[final]

    def _part_of(self, fixture: Fixture) -> int:
        return fixture.seating.part or 0

    def _learn(self, fact: Fact) -> None:
        super()._learn(fact)
        self._found.pop(False, None)
        if not isinstance(fact, Ended | Cleared | Turned):  # Hundreds of these can follow the last move.
            self._found.pop(True, None)
        if isinstance(fact, Passed):
            self.passed.add((fact.player, fact.part))

    def _follow_room(self) -> None:
        super()._follow_room()
        if not self.ledger.over:  # Each reads their own treatment's instructions before they are seated.
            self._deal_sides([guest.id for guest in self.entrants.ready(self.room)])

    def _answer(self, request: Request, guest: Guest | None) -> None:
        if not (isinstance(request, AnswerCheck) and guest):
            return super()._answer(request, guest)
        ledger = self.ledger
        asked = ledger.waiting == "instructions" and request.part == self.places()[ledger.stage].part
        if not (asked and ledger.entry(guest.id)) or self.entrants.is_unnamed(guest.id):
            raise Refusal("stale", t("That is not being asked any more."))
        check = self.check(request.part, self.side_of(guest.id, request.part))
        if request.choice != check.choices.index(check.right):
            raise Refusal("not_right", sentences(t("Not quite."), check.hint))
        if (guest.id, request.part) not in self.passed:
            self._note(Passed(guest.id, request.part))
        return None

    def _go_on(self) -> None:
        if self.ledger.waiting == "instructions":
            self._begin_playing()
        elif self.ledger.waiting or self.ledger.phase == "names":
            self._pause("")
            self._note(Reached("countdown", self.ledger.stage, "instructions"))

    def _count_down(self, stage: int) -> None:
        self._note(Reached("countdown", stage, "" if self.places()[stage].pairing else "results"))
        self._start_timers()

    def _start_countdown(self, at_least: float = 0) -> None:
        self._after("countdown", COUNTDOWN_SECONDS, self._begin_stage)

    def _result_seconds(self, fixture: Fixture) -> float:
        return RESULT_SECONDS
