"""What every game has in common.

Invariants, which the contract suite checks for each game:
- The same options, setup and timed inputs give the same events and outcome.
- A refused move changes nothing.
- Events are public. Whatever is secret is held back until it is not, so `Game.view` is the one
  place that decides what a single viewer may know.
- Until it has an outcome, a game has a deadline, so no match can wait for ever.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from heapq import nlargest
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from msgspec import Struct, field

from .attendance import Attendance
from .board import Board, score_board
from .bots import DEFAULT_BOT, BotKind
from .library import Library
from .model import Departure, GameEvent, Left, Move, Reply, Returned, Tally, View
from .options import Options, OptionSpec, OptionsT, Value, checked_options, specs_of
from .outcome import Outcome
from .prompt import ReplyValue
from .refusal import Refusal
from .rows import Played
from .show import Step
from .words import plural

LEADERS_SHOWN = 6
# On a cabinet in the lobby; in Practice only; in a party only; or in lessons and the full list of games.
Offered = Literal["cabinet", "alone", "party", "lesson"]


class Entrant(Struct, frozen=True):
    """What the rules know of whoever takes a seat."""

    pick: int | None = None
    classic: bool = False
    name: str = ""
    away: bool = False
    misses: int = 0  # Turns missed in a row as the event's last match ended.
    points: int = 0  # In a party, what they have so far.
    pictures: bool = False  # Their client is sent pictures, and says when it has one.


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


class Span(NamedTuple):
    """The stretch of time that players see draining."""

    start: float
    end: float


class Game(ABC, Generic[OptionsT]):
    """One match. Seats count from 0 in order of arrival and are never reused."""

    name: ClassVar[str]
    title: ClassVar[str]
    card: ClassVar[tuple[str, ...]]  # The game explained in a few sentences.
    how_to: ClassVar[tuple[Step, ...]] = ()  # The same in pictures, for a party.
    options_type: ClassVar[type[Options]]
    unit: ClassVar[str] = "point"  # What a score counts.
    team_names: ClassVar[tuple[str, ...]] = ()
    moves: ClassVar[tuple[type[Move], ...]] = ()  # Its own, which it takes as well as a Reply.
    bots: ClassVar[tuple[BotKind, ...]] = (DEFAULT_BOT,)  # The first is the one that is seated unless told otherwise.
    order: ClassVar[int] = 100  # Its place among the games. Equals go by title.
    offered: ClassVar[Offered] = "cabinet"
    cabinet: ClassVar[str] = ""  # The game of which it is another way to play. They are offered together.
    practice_bots: ClassVar[tuple[str, ...]] = ()  # By name, who Practice seats. By default, just enough to start.
    boards_in_replays: ClassVar[bool] = True  # A replay then needs no scene, and outlasts its game.
    typed: ClassVar[bool] = True  # Whether prompts are enough to play it, as they are for all but painting.
    closing: ClassVar[str] = "The timer runs out now, for anyone who has not moved."  # What CLOSE ROUND costs.
    among_friends: ClassVar[dict[str, Value]] = {}  # How a window's server sets up a table, where that differs.
    in_a_show: ClassVar[dict[str, Value]] = {}  # Options for a party of several games.
    party_keys: ClassVar[tuple[str, ...]] = ()  # The options that a party's host is offered.

    # What a player can choose from when saying READY, and what the choice is a number of.
    picks: ClassVar[tuple[int, ...]] = ()
    pick_unit: ClassVar[str] = ""
    ready_on_arrival: ClassVar[bool] = False
    least_seats: ClassVar[int] = 2
    most_seats: ClassVar[int] = 2
    takes_latecomers: ClassVar[bool] = False  # In an event, up to `most_seats`.
    needs_stand_in: ClassVar[bool] = False  # In an event, its first bot plays for whoever is away.
    for_crowds: ClassVar[bool] = False  # Its views and events can be narrowed to a few seats.
    turn_name: ClassVar[str] = "round"
    finale: ClassVar[bool] = False  # Its scores are party points won and lost, from those in `Entrant.points`.
    rated: ClassVar[bool] = True
    one_quick_table: ClassVar[bool] = False  # When it is full, Quick play is refused.
    pack_option: ClassVar[str] = ""  # The option that names a pack of questions, or is empty for all of them.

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
        self.notices: list[tuple[int, str]] = []  # Sentences for one seat each, until they are taken.
        self.timer = Span(now, now)
        self.outcome: Outcome | None = None
        self._events: list[GameEvent] = []

    # How a table for this game fills.

    @classmethod
    def option_specs(cls, library: Library) -> tuple[OptionSpec, ...]:
        return specs_of(cls.options_type)

    @classmethod
    def implied(cls, changes: Mapping[str, Value]) -> Mapping[str, Value]:
        """Changes to the options, with any others that follow from them."""
        return changes

    @classmethod
    def seats(cls, options: OptionsT) -> int:
        return 2

    @classmethod
    def room_for(cls, players: int) -> dict[str, Value]:
        """The options that give this many seats, up to `most_seats`."""
        return {}

    @classmethod
    def party_options(cls, players: int) -> dict[str, Value]:
        """For a table of this many in a party, where the whole room waits for the slowest table."""
        return cls.room_for(players)

    @classmethod
    def quorum(cls, options: OptionsT) -> int:
        """How many ready players start a match without being told to."""
        return 2

    @classmethod
    def admits_late(cls, options: OptionsT, seats_used: int) -> bool:
        """Whether a running match can take one more, given room at the table."""
        return False

    @classmethod
    def suits_classic(cls, options: OptionsT) -> bool:
        """Whether the game's classic protocol can carry a match with these options. It must carry the defaults."""
        return True

    @classmethod
    def draw_from(cls, library: Library, options: OptionsT, seed: int, simple_questions: bool) -> Library:
        """All of the library that a match needs, so that it can be played again from a journal."""
        return {}

    def asks_any(self, questions: set[str]) -> bool:
        """Whether this match has drawn a question with one of these texts. Any thread may ask."""
        return False

    # What can happen to a match.

    def take(self, seat: int, move: Move, now: float) -> None:
        """As `play`, which it calls, but a reply is first checked against the seat's prompt."""
        if isinstance(move, Reply):
            prompt = self.view(seat).prompt(seat)
            if prompt is None or prompt.id != move.prompt:
                raise Refusal("stale", "That is not being asked any more.")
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
        self.attendance.drop(seat, now)

    def back(self, seat: int, now: float) -> None:
        if missed := self.attendance.back(seat):
            self.notices.append((seat, f"You missed {plural(missed, self.turn_name)} while you were away."))

    def hurry(self, now: float) -> None:
        """Time is up, whatever the timer said."""
        self.timer = Span(self.timer.start, min(self.timer.end, now))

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
        return score_board(self.title, self.unit, self.scores).shortened(viewer)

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
        return self.entrants[seat].name or f"Player {seat + 1}"

    def _foreign(self) -> Refusal:
        return Refusal("wrong_game", f"That is not a move in {self.title}.")


AnyGame = Game[Any]


def make_options(game: type[AnyGame], values: Mapping[str, Value], library: Library) -> Options:
    return checked_options(game.options_type, game.option_specs(library), game.implied(values))
