"""What every game has in common.

Invariants, which the contract suite checks for each game:
- The same options, setup and timed inputs give the same events and outcome.
- A refused move changes nothing.
- Events are public. Whatever is secret is held back until it is not, so `Game.view` is the one
  place that decides what a single viewer may know.
- Until it has an outcome, a game has a deadline, so no match can wait for ever.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from .about import About, TurnName
from .attendance import Attendance
from .board import Board, score_board
from .bots import DEFAULT_BOT, BotKind
from .dealing import Card, Dealt
from .library import Library, Question
from .model import Departure, GameEvent, Left, Move, Reply, Returned, TakenDown, Tally, View
from .options import Options, OptionSpec, OptionsT, Value, checked_options, specs_of
from .outcome import Outcome
from .party_plan import PartyPlan
from .prompt import ReplyValue
from .refusal import Refusal
from .rows import Played
from .seating import SeatingPlan
from .wiping import Exhibit
from .words import t, tn

LEADERS_SHOWN = 6

ShownT = TypeVar("ShownT", bound=View | Board | GameEvent)


class Entrant(Struct, frozen=True):
    """What the rules know of whoever takes a seat."""

    pick: int | None = None
    classic: bool = False
    name: str = ""
    away: bool = False
    misses: int = 0  # Turns missed in a row as the event's last match ended.
    points: int = 0  # In a party, what they have so far.
    pictures: bool = False  # Their client is sent pictures, and says when it has one.
    bot: bool = False
    language: str = "en"  # The tag of the one that they read as they sat down.


class Setup(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    seed: int
    pace: float = 1.0
    library: Library = {}
    in_event: bool = False  # A room is waiting, so the match waits for nobody who is away or idle.
    day: str = ""  # Today's date, in a table's first match.
    in_lesson: bool = False  # Only a student's own moves earn anything, and a match outlasts one who leaves.
    last_round: int = 0  # An unknown end that was drawn for the whole room. No client may learn it.
    # A classic client or a program has a seat. Journals store this under another name.
    simple_questions: bool = field(default=False, name="plain")
    terms: dict[str, Value] = {}  # What an event decides, and a table's owner cannot.
    cards: tuple[Card, ...] = ()  # From the game's deck.
    spares: tuple[Question, ...] = ()  # To stand in for questions that a latecomer cannot read.

    @property
    def texts(self) -> list[str]:
        """Of every question and card in it."""
        questions = (one.text for pack in (*self.library.values(), self.spares) for one in pack)
        return [*questions, *(one.text for one in self.cards)]

    @property
    def languages(self) -> frozenset[str]:
        """Those in which the table's content must be readable. A bot needs none, and the made-up one reads English."""
        tags = ("en" if one.language.startswith("en-") else one.language for one in self.entrants if not one.bot)
        return frozenset(tags) or frozenset(["en"])


class Span(NamedTuple):
    """The stretch of time that players see draining."""

    start: float
    end: float


class Drop(NamedTuple):
    """When a seat's link failed, and how the match stood."""

    at: float
    scores: tuple[int, ...]


class Game(ABC, Generic[OptionsT]):
    """The rules of one match. Seats count from 0 in order of arrival and are never reused."""

    name: ClassVar[str]
    about: ClassVar[About]
    seating: ClassVar[SeatingPlan] = SeatingPlan()
    party: ClassVar[PartyPlan] = PartyPlan()
    # The first is the one that is seated unless told otherwise. With none, the game is for people only.
    bots: ClassVar[tuple[BotKind, ...]] = (DEFAULT_BOT,)

    options_type: ClassVar[type[Options]]
    pack_option: ClassVar[str] = ""  # The option that names a pack of questions, or is empty for all of them.
    deck: ClassVar[str] = ""  # "words" or "prompts", for a game that is dealt cards.
    english_only: ClassVar[bool] = False  # Its cards are English at any table, since it may compare what is typed.
    moves: ClassVar[tuple[type[Move], ...]] = ()  # Its own, which it takes as well as a Reply.
    for_crowds: ClassVar[bool] = False  # Its views and events can be narrowed to a few seats.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if hasattr(cls, "options_type"):
            cls.seating.check(cls.__name__, cls.options_type)

    def __init__(self, options: OptionsT, setup: Setup, now: float) -> None:
        self.options = options
        self.pace = setup.pace
        self.entrants = list(setup.entrants)
        self.scores = [0] * len(self.entrants)
        self.gone: tuple[int, ...] = ()
        self.forfeits: tuple[int, ...] = ()
        self.timeouts: tuple[int, ...] = ()
        self.teams: tuple[int, ...] = ()  # By seat, in a game that has them.
        self.played: list[Played] = []  # For exports, in a game whose events do not tell every move.
        self.attendance = Attendance(setup.in_event, setup.pace)
        for seat, entrant in enumerate(self.entrants):
            self.attendance.arrive(seat, entrant.away, entrant.misses, now)
        self.drops: dict[int, Drop] = {}  # By seat, the first that cost a move, or else the latest.
        self.notices: list[tuple[int, str]] = []  # Sentences for one seat each, until they are taken.
        self.wiped: list[str] = []  # The keys of the exhibits that the host has wiped.
        self.timer = Span(now, now)
        self.outcome: Outcome | None = None
        self._events: list[GameEvent] = []
        self._bonuses: dict[int, int] = {}

    # What a match is played with.

    @classmethod
    def option_specs(cls, library: Library) -> tuple[OptionSpec, ...]:
        return specs_of(cls.options_type)

    @classmethod
    def implied(cls, changes: Mapping[str, Value]) -> Mapping[str, Value]:
        """Changes to the options, with any others that follow from them."""
        return changes

    @classmethod
    def draw_from(cls, setup: Setup, options: OptionsT, dealt: Dealt) -> Setup:
        """With only the questions that a match needs, so that it can be played again from a journal."""
        return replace(setup, library={})

    @classmethod
    def cards_wanted(cls, options: OptionsT, players: int) -> int:
        return 0

    def never_shown(self) -> Iterable[str]:
        """Once it is over, the text of each question and card that it was dealt and showed to nobody."""
        return ()

    def asks_any(self, questions: set[str]) -> bool:
        """Whether this match has drawn a question with one of these texts. Any thread may ask."""
        return False

    # What can happen to a match.

    def take(self, seat: int, move: Move, now: float) -> None:
        """As `play`, which it calls, but a reply is first checked against the seat's prompt."""
        if isinstance(move, Reply):
            prompt = self.view(seat).prompt(seat)
            if prompt is None or prompt.id != move.prompt:
                raise Refusal("stale", t("That is not being asked any more."))
            move = self._move_for(prompt.id, prompt.checked(move.value))
        self.play(seat, move, now)

    @abstractmethod
    def play(self, seat: int, move: Move, now: float) -> None:
        """Take a move from a seat that is still present, or raise Refusal or TooSoon."""

    @abstractmethod
    def expire(self, now: float) -> None:
        """The deadline has passed."""

    def join(self, entrant: Entrant, now: float) -> None:
        self.attendance.arrive(len(self.entrants), entrant.away, entrant.misses, now)
        self.entrants.append(entrant)
        self.scores.append(0)

    def rejoin(self, seat: int, now: float) -> None:
        """Someone who left takes their seat and their score back."""
        self.gone, self.forfeits, self.timeouts = (
            tuple(other for other in seats if other != seat) for seats in (self.gone, self.forfeits, self.timeouts)
        )
        self.attendance.arrive(seat, away=False, misses=0, now=now)
        self._emit(Returned(seat))

    def leave(self, seat: int, now: float, lost: bool = False) -> None:
        """With `lost`, their link failed and they have not come back in time."""
        if seat not in self.gone:
            self._dismiss(seat, "left", lost)
            self._carry_on_without(seat, now)

    def drop(self, seat: int, now: float) -> None:
        """The seat's link has failed. The player may be back."""
        if seat not in self.attendance.lost and seat not in self.attendance.away:
            self.drops[seat] = Drop(now, tuple(self.scores))
        self.attendance.drop(seat, now)

    def back(self, seat: int, now: float) -> None:
        if missed := self.attendance.back(seat):
            self.notices.append((seat, _missed_while_away(missed, self.about.turn_name)))

    def hurry(self, now: float) -> None:
        """Time is up, whatever the timer said."""
        self.timer = Span(self.timer.start, min(self.timer.end, now))

    def pay_bonuses(self, bonuses: Sequence[int]) -> None:
        """By seat, all that a teacher's corrections add to the scores. It replaces what they added before."""
        for seat, bonus in enumerate(bonuses[: len(self.scores)]):
            self.scores[seat] += bonus - self._bonuses.get(seat, 0)
            self._bonuses[seat] = bonus

    def release(self, turns: int, now: float) -> None:
        """Every table that shares this one's unknown end has got as far as this many of its turns.

        For tables that take turns on the TV, the reveal with this number may begin.
        """

    def wipe(self, key: str, now: float) -> None:
        """One of the `exhibits` must never be shown again."""
        self.wiped.append(key)
        self._emit(TakenDown())

    def halt(self) -> None:
        """End now, on the scores as they stand."""
        self._finish()

    # What a match tells.

    @property
    def deadline(self) -> float:
        return self.timer.end

    @property
    def present(self) -> list[int]:
        gone = set(self.gone)
        return [seat for seat in range(len(self.entrants)) if seat not in gone]

    @property
    def turns_played(self) -> int:
        """Rounds or questions that a latecomer has missed."""
        return 0

    @property
    def board_only(self) -> bool:
        """Whether this match is drawn from its board, even by a client that has a scene for the game."""
        return False

    @property
    def suits_programs(self) -> bool:
        """Whether a program could answer all that this match asks, and so may come in late."""
        return True

    @property
    def picture(self) -> tuple[str, bytes] | None:
        """The one that is on show, with the id by which views name it."""
        return None

    def exhibits(self) -> tuple[Exhibit, ...]:
        """What a host can wipe now. Their order must tell no secret."""
        return ()

    def without_wiped(self, shown: ShownT) -> ShownT | None:
        """Something that spectators were sent earlier, as the replay may keep it. None leaves an event out."""
        return shown

    def tally(self) -> Tally | None:
        return None

    def spotlight(self) -> list[int]:
        """The seats of a crowd that everyone is shown."""
        return nlargest(LEADERS_SHOWN, range(len(self.scores)), key=self.scores.__getitem__)

    @abstractmethod
    def view(self, viewer: int | None) -> View:
        """All that a seat, or a spectator, may know."""

    def board(self, viewer: int | None) -> Board:
        """The same, for a client that has no scene for the game."""
        return score_board(self.about.title, self.about.unit, self.scores).shortened(viewer)

    @staticmethod
    def rows_of(events: Iterable[GameEvent]) -> Iterable[Played]:
        """A match's moves, for an export, in a game that does not fill `played`."""
        return ()

    def take_events(self) -> list[GameEvent]:
        events, self._events = self._events, []
        return events

    # For the games themselves.

    @abstractmethod
    def _carry_on_without(self, seat: int, now: float) -> None: ...

    def _move_for(self, prompt: int, value: ReplyValue) -> Move:
        """The game's own move that a good reply stands for."""
        return Reply(prompt, value)

    def _emit(self, event: GameEvent) -> None:
        self._events.append(event)

    def _wait(self, seconds: float, now: float) -> None:
        self.timer = Span(now, now + seconds)

    def _dismiss(self, seat: int, reason: Departure, lost: bool = False) -> None:
        lost = lost or (reason == "timeout" and seat in self.attendance.away)
        self.gone += (seat,)
        if lost:
            self.attendance.lost.add(seat)
        elif reason != "done":
            self.forfeits += (seat,)
            self.timeouts += (seat,) * (reason == "timeout")
        self._emit(Left(seat, reason, lost))

    def _winners(self) -> list[int]:
        best = max(self.scores)
        return [seat for seat, score in enumerate(self.scores) if score == best]

    def _finish(self) -> None:
        self.outcome = Outcome(
            tuple(self.scores),
            tuple(self._winners()),
            self.forfeits,
            self.timeouts,
            self.teams,
            tuple(sorted(self.attendance.lost)),
        )

    def _name(self, seat: int) -> str:
        return self.entrants[seat].name or t("Player {number}", number=seat + 1)

    def _foreign(self) -> Refusal:
        return Refusal("wrong_game", t("That is not a move in {game}.", game=self.about.title))


AnyGame = Game[Any]


def _missed_while_away(count: int, turn_name: TurnName) -> str:
    if turn_name == "question":
        return tn(
            "You missed {count} question while you were away.",
            "You missed {count} questions while you were away.",
            count,
        )
    if turn_name == "turn":
        return tn(
            "You missed {count} turn while you were away.", "You missed {count} turns while you were away.", count
        )
    return tn("You missed {count} round while you were away.", "You missed {count} rounds while you were away.", count)


def make_options(game: type[AnyGame], values: Mapping[str, Value], library: Library) -> Options:
    return checked_options(game.options_type, game.option_specs(library), game.implied(values))


def party_options(game: type[AnyGame], players: int) -> dict[str, Value]:
    return {**game.seating.room_for(players), **game.party.options(players)}
