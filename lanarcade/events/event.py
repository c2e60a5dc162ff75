"""What every kind of event is: a series of stages, each seated after one countdown.

An event is a pure machine. It has no clock and knows of no connection.
- Only `hear` changes it. It answers with facts to store and orders to carry out.
- The same seed and inputs give the same answers, and a refused input changes nothing.
- Given its stored facts, a new machine has the same results, and can go on from there.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec

from ..engine.about import TurnName
from ..engine.library import Library
from ..engine.match_report import MatchReport
from ..engine.outcome import Outcome
from ..engine.refusal import Refusal
from ..engine.words import listed, t, tn
from ..protocol.messages import EventInfo
from ..protocol.requests import BeginEvent, Identify, Request, Steer
from . import facts, inputs, orders
from .entrants import Entrants
from .facts import Fact, PauseCause, Reached, Seating
from .inputs import Guest, Input, Room, Stock
from .ledger import Fixture
from .orders import Manners, Order
from .scored import Scored
from .who import chosen_student, known_students

TermsT = TypeVar("TermsT")
COUNTDOWN_SECONDS = 8
RESULT_SECONDS = 7  # How long a table stays to show its result.


class Prepared(NamedTuple):
    title: str
    terms: object
    packs: Sequence[object] = ()  # Those that the host has named for its matches.


class Event(Scored, ABC, Generic[TermsT]):
    kind: ClassVar[str]
    terms_type: ClassVar[Any]
    request_type: ClassVar[type[Request]] = BeginEvent
    own_facts: ClassVar[tuple[type[Fact], ...]] = ()
    unit = "point"  # What the standings count.
    manners = Manners()
    needs_names = False
    takes_programs = True
    for_regulars = False  # Whether a champion wears the crown during it, and a regular may pick their name.
    one_per_device = False  # Unless the host lets devices be shared.
    begins_empty = False  # Whether it may begin with nobody free to play.
    unrevealed = 0  # Once it is over, the top places that screens have yet to show.

    def __init__(self, began: facts.Began) -> None:
        super().__init__(began)
        self.terms: TermsT = msgspec.convert(began.terms, self.terms_type)
        self.room = Room()
        self.reports: dict[int, MatchReport] = {}  # By running table, its latest.
        self.version = 0  # It counts the facts, so whatever is worked out from them can tell when it is stale.
        self.unread = 0  # Of its stored facts, how many were damaged.
        self._answers: list[Fact | Order] = []
        self._timers: dict[Hashable, tuple[float, Callable[[], object]]] = {}
        self._returning: set[str] = set()  # Those who have just come back, perhaps to a match that they left.
        self._set_up()
        self.entrants = Entrants(self.ledger, self._note, self.needs_names, self.takes_programs, self.one_per_device)

    # What each kind decides.

    @classmethod
    def offer(cls, stock: Stock) -> EventInfo:
        """Its entry in the catalogue."""
        return EventInfo(cls.kind, (), {})

    @classmethod
    @abstractmethod
    def prepare(cls, request: Any, stock: Stock, rng: Random) -> Prepared:
        """From a request of its `request_type`. Raises Refusal."""

    @abstractmethod
    def games(self) -> tuple[str, ...]:
        """The game of each stage."""

    @abstractmethod
    def seat(self, players: Sequence[str]) -> list[Seating]:
        """This stage's tables, for those who are here."""

    def points(self, fixture: Fixture, outcome: Outcome) -> Sequence[int]:
        """By seat, what a match pays."""
        return outcome.scores

    def title_for(self, guest: Guest) -> str:
        return self.title

    @property
    def library(self) -> Library | None:
        """What its matches ask, if it has chosen that itself."""
        return None

    @property
    def watches_links(self) -> bool:
        """Whether it should pause now if most of the room fell silent."""
        return not (self.ledger.over or self.ledger.finishing)

    def needs_link(self, guest: Guest) -> bool:
        """Whether that guest has anything to lose by an outage."""
        return not guest.sits_out

    @property
    def keeps_points_back(self) -> bool:
        """Whether nobody may know their points yet, because those would give answers away."""
        return False

    @property
    def _stays_open(self) -> bool:
        """Whether a stage waits for latecomers, once its tables have ended, until the host finishes it."""
        return False

    def _set_up(self) -> None:
        """Makes the kind's own state, from its terms."""

    def _learn(self, fact: Fact) -> None:
        """Keeps the kind's own state up with each fact, new or stored. It decides nothing."""

    def _answer(self, request: Request, guest: Guest | None) -> None:
        """A request other than the usual steering. With no guest, it is a host's command. Raises Refusal."""
        code = "bad_option" if guest is None else "stale" if request.lapses else "no_event"
        raise Refusal(code, t("That cannot be done in this kind of event."))

    def _result_seconds(self, fixture: Fixture) -> float:
        return RESULT_SECONDS

    # For whoever runs it.

    def hear(self, given: Input, room: Room) -> list[Fact | Order]:
        """Raises Refusal."""
        self.room = room
        match given:
            case inputs.Opened(again):
                self._open(again)
            case inputs.RoomChanged():
                self._follow_room()
            case inputs.Arrived(player) if not self.ledger.over:
                self._returning.add(player)
                self.entrants.enter(room, room.guests[player])
            case inputs.Named(player, student) if self.needs_names and self.ledger.student_of(player) != student:
                self._note(facts.Identified(player, student))
            case inputs.Asked(Steer() as request):
                self._steer(request)
                self._follow_room()
            case inputs.Asked(Identify() as request):
                self._identify(request)
            case inputs.Asked(request, player):
                self._answer(request, room.guests.get(player))
            case inputs.Reported(table, report):
                self._take_report(self.ledger.fixtures[table], report)
            case inputs.MatchEnded():
                self._end_match(given)
            case inputs.LinksFailed(seconds):
                self._pause("links", seconds)
            case inputs.LinksMended():
                self._pause("")
            case inputs.TimeUp():
                for name in [name for name, (when, _) in self._timers.items() if when <= room.now]:
                    self._timers.pop(name, (0, lambda: None))[1]()
        answers, self._answers = self._answers, []
        return answers

    def apply(self, fact: Fact) -> None:
        self.version += 1
        self.ledger.apply(fact)
        self._learn(fact)

    @property
    def deadline(self) -> float:
        return min((when for when, _ in self._timers.values()), default=math.inf)

    def seconds_left(self, now: float) -> float:
        """Of the countdown."""
        return round(max(self._timers["countdown"][0] - now, 0), 2) if "countdown" in self._timers else 0

    # For the kinds themselves.

    @property
    def _rng(self) -> Random:
        """For one decision. It depends only on the seed and the facts so far."""
        return Random(f"{self.began.seed}:{self.version}")

    @property
    def _first_headcount(self) -> int:
        """How many began the first stage, or would now."""
        return len(next(iter(self.ledger.starters.values()), None) or list(self.ledger.entrants()))

    def _turns(self, table: int) -> int:
        """How many a running match has played."""
        return self.reports[table].turns if table in self.reports else 0

    def _note(self, fact: Fact) -> None:
        self.apply(fact)
        self._answers.append(fact)
        if isinstance(fact, facts.Identified) and fact.student and self._shows_real_names:
            self._order(orders.GoBy(fact.player))

    @property
    def _shows_real_names(self) -> bool:
        return not self.ledger.over

    def _order(self, order: Order) -> None:
        self._answers.append(order)

    def _after(self, name: Hashable, seconds: float, job: Callable[[], object]) -> None:
        """It replaces a timer of the same name. The seconds are only for show, so the pace scales them."""
        self._timers[name] = self.room.now + seconds * self.room.pace, job

    def _open(self, again: bool) -> None:
        ledger = self.ledger
        if not again:
            self._note(self.began)
            self._follow_room()
        elif not ledger.over:
            self._note(facts.Paused("restart"))
            self._answers += [orders.Open(fixture.table) for fixture in ledger.running]
            if ledger.finishing or not self.room.games.keys() >= set(self.games()):
                self._finish()

    def _follow_room(self) -> None:
        ledger = self.ledger
        if not ledger.over:
            self.entrants.follow(self.room)
        if ledger.phase == "names":
            self._wait_for_names()
        elif ledger.phase == "playing" and (ledger.running or self._stays_open) and not ledger.finishing:
            returning, self._returning = self._returning, set()
            ready = [guest.id for guest in self.entrants.ready(self.room)]
            late = [player for player in ready if ledger.entries[player].stage < ledger.stage]
            turns = min((self._turns(fixture.table) for fixture in ledger.running), default=0)
            self._seat_late(late, [player for player in ready if player in returning and player not in late], turns)

    def _wait_for_names(self) -> None:
        if not any(self.entrants.is_unnamed(guest.id) for guest in self.entrants.free(self.room)):
            self._count_down(0)

    def _identify(self, request: Identify) -> None:
        if request.player not in self.ledger.entries:
            raise Refusal("no_such_player", t("No such player took part in this event."))
        self._note(facts.Identified(request.player, chosen_student(request, known_students(self.ledger).values())))

    def _steer(self, request: Steer) -> None:
        ledger, action = self.ledger, request.action
        if ledger.over:
            raise Refusal("no_event", t("No event is under way."))
        if action == "hurry":
            self._order(orders.Tell("hurry"))
        elif action in ("pause", "resume"):
            self._pause("host" if action == "pause" else "")
        elif action in ("admit", "bar"):
            self._note(facts.LatecomersSet(action == "admit"))
        elif action == "skip" and ledger.phase == "names":
            self._count_down(0)
        elif action == "skip" and ledger.phase == "countdown":
            self._pause("")
            self._begin_stage()
        elif action == "finish":
            self._finish()

    def _pause(self, cause: PauseCause, rewind: float = 0) -> None:
        """An answer that was given as the links failed still counts when it arrives."""
        if cause != self.ledger.pause:
            self._note(facts.Paused(cause))
            self._order(orders.Hold(bool(cause), cause == "links", rewind))
            self._timers.clear()
            self._start_timers()

    def _start_timers(self) -> None:
        ledger = self.ledger
        if ledger.phase == "countdown" and not (ledger.pause or ledger.waiting):
            self._start_countdown()
        elif ledger.phase == "playing" and not ledger.pause:
            for fixture in ledger.uncleared.values():
                self._clear_later(fixture)
            self._move_on()

    def _count_down(self, stage: int) -> None:
        self._note(Reached("countdown", stage))
        self._start_timers()

    def _start_countdown(self, at_least: float = 0) -> None:
        self._after("countdown", max(COUNTDOWN_SECONDS, at_least), self._begin_stage)

    def _begin_stage(self) -> None:
        self._timers.clear()
        self.entrants.follow(self.room)
        players = tuple(guest.id for guest in self.entrants.ready(self.room, or_just_gone=True))
        if not players:
            self._pause("empty")
            return
        if not self.ledger.begun:
            self._note(self.began)  # No other fact can be read without this one, so it is stored twice.
        self._tell_what_was_missed(players)
        self._note(Reached("playing", self.ledger.stage, players=players))
        self._book(self.seat(players))

    def _book(self, seatings: list[Seating]) -> None:
        for seating in seatings:
            table = next(reversed(self.ledger.fixtures), -1) + 1
            self._note(facts.Booked(table, self.ledger.stage, seating, self._rng.getrandbits(64)))
            self._order(orders.Open(table))
            self._returning -= set(seating.players)

    def _seat_late(self, late: list[str], back: list[str], turns: int) -> None:
        """At the running tables, emptiest first, if the game allows it. `back` are those who had a seat there."""
        game = self.room.games[self.games()[self.ledger.stage]]
        if not all(report.suits_programs for report in self.reports.values()):
            late = [player for player in late if not self.room.guests[player].program]
        for fixture in (
            sorted(self.ledger.running, key=lambda one: len(one.players)) if game.seating.late_in_events else ()
        ):
            room = game.seating.most - len(fixture.players)
            new, late = late[:room], late[room:]
            self._tell_what_was_missed(new, turns, game.about.turn_name)
            if joining := (*(player for player in back if player in fixture.players), *new):
                self._note(facts.SeatedLate(fixture.table, joining))
                self._order(orders.Seat(fixture.table, joining))

    def _tell_what_was_missed(self, players: Sequence[str], turns: int = 0, turn_name: TurnName = "round") -> None:
        for player in players:
            stages = sum(self.ledger.entries[player].stage < one < self.ledger.stage for one in self.ledger.starters)
            if missed := _missed(stages, turns, turn_name):
                self._order(
                    orders.Notify(player, t("You missed {missed}, and play from here on.", missed=listed(missed)))
                )

    def _take_report(self, fixture: Fixture, report: MatchReport) -> None:
        self.reports[fixture.table] = report
        new = [(place, row) for place, row in report.rows if (row.seat, place) not in fixture.rows]
        if new:
            self._note(facts.Moved(fixture.table, tuple((fixture.players[row.seat], at, row) for at, row in new)))

    def _end_match(self, ended: inputs.MatchEnded) -> None:
        fixture, outcome = self.ledger.fixtures[ended.table], ended.outcome
        self.reports.pop(ended.table, None)
        self.entrants.withdraw_passers(self.room)  # First, since seeing a match out earns a row.
        paid = zip(fixture.players, self.points(fixture, outcome), strict=False) if outcome else ()
        points = tuple(points if self.ledger.entry(player) else 0 for player, points in paid)
        feats = tuple((award, tuple(counts)) for award, counts in ended.view.feats().items()) if ended.view else ()
        self._note(facts.Ended(ended.table, outcome, points, feats, ended.view.keepsakes() if ended.view else ()))
        self._clear_later(fixture)

    def _clear_later(self, fixture: Fixture) -> None:
        if fixture.end and not self.ledger.pause:
            seconds = 0 if self.ledger.finishing else self._result_seconds(fixture)
            self._after(fixture.table, seconds, partial(self._clear, fixture))

    def _clear(self, fixture: Fixture) -> None:
        self._timers.pop(fixture.table, None)
        self._note(facts.Cleared(fixture.table))
        self._order(orders.Close(fixture.table))
        self._move_on()

    def _move_on(self) -> None:
        ledger = self.ledger
        if ledger.uncleared or ledger.over or (self._stays_open and not ledger.finishing):
            return
        self._timers.clear()
        if ledger.finishing or ledger.stage + 1 >= len(self.games()):
            self._end()
        else:
            self._count_down(ledger.stage + 1)

    def _end(self) -> None:
        self._note(Reached("over", self.ledger.stage))

    def _finish(self) -> None:
        self._note(facts.Finishing())
        self._order(orders.Tell("halt"))
        for fixture in [one for one in self.ledger.uncleared.values() if one.end]:
            self._clear(fixture)
        self._move_on()


AnyEvent = Event[Any]


def _missed(stages: int, turns: int, turn_name: TurnName) -> list[str]:
    by_name = {
        "round": tn("{count} round", "{count} rounds", turns),
        "turn": tn("{count} turn", "{count} turns", turns),
        "question": tn("{count} question", "{count} questions", turns),
    }
    # Translators: One game of a party, or one pairing of a lesson.
    return [tn("{count} stage", "{count} stages", stages)] * (stages > 0) + [by_name[turn_name]] * (turns > 0)
