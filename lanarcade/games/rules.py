"""What every game has in common.

Invariants, which the contract suite checks for each game:
- The same options, setup and timed inputs give the same events and outcome.
- A refused move changes nothing.
- Events are public. Whatever is secret is held back until it is not, so `Game.view` is the one
  place that decides what a single viewer may know.
- Until it has an outcome, a game has a deadline, so no match can wait for ever.
"""

import re
from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct

from .library import Library
from .options import Dial, Options, Value, dials_of


def wire_name(class_name: str) -> str:
    """`QuickPlay` travels as `quick_play`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name).lower()


class Refusal(Exception):
    """A request that was understood and turned down: a stable code, and a sentence for the player."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class TooSoon(Exception):
    """A good move that must wait. Offer it again at `until`, before the seat's later moves."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until


Departure = Literal["left", "timeout", "done"]  # Only one whose turn is done leaves without forfeit.


class Move(Struct, frozen=True, tag=wire_name):
    # A prompted move answers a round or question, so the game itself limits how many can be accepted.
    prompted: ClassVar[bool] = False


class Event(Struct, frozen=True, tag=wire_name):
    # A light event is too frequent to send a view with. Clients apply it with `View.after`.
    light: ClassVar[bool] = False


class Left(Event, frozen=True):
    seat: int
    reason: Departure


class View(Struct, frozen=True, tag=wire_name):
    scores: tuple[int, ...]
    gone: tuple[int, ...]

    def after(self, event: Event) -> Self:
        """This view with a light event applied."""
        return self


class Outcome(Struct, frozen=True):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    forfeits: tuple[int, ...]

    @property
    def honoured(self) -> tuple[int, ...]:
        """The winners, once those who left are passed over for the best of those who stayed."""
        best = (seat for seat, place in enumerate(self.places()) if place == 1 and seat not in self.forfeits)
        return tuple(best) if self.winners else ()

    def places(self) -> list[int]:
        """Each seat's place from 1, shared by equals. Whatever the score, those who left come last."""
        merits = [
            (False, False, 0) if seat in self.forfeits else (True, seat in self.winners, score)
            for seat, score in enumerate(self.scores)
        ]
        return [1 + sum(other > merit for other in merits) for merit in merits]


class Entrant(Struct, frozen=True):
    """What the rules know of whoever takes a seat."""

    pick: int | None = None
    classic: bool = False


class Setup(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    seed: int
    pace: float = 1.0
    library: Library = {}


class Span(NamedTuple):
    """The stretch of time that players see draining."""

    start: float
    end: float


OptionsT = TypeVar("OptionsT", bound=Options)


class Game(ABC, Generic[OptionsT]):
    """One match. Seats count from 0 in order of arrival and are never reused."""

    name: ClassVar[str]
    title: ClassVar[str]
    card: ClassVar[tuple[str, ...]]  # The game explained in a few sentences.
    options_type: ClassVar[type[Options]]

    # What a player can choose from when saying READY, and what the choice is a number of.
    picks: ClassVar[tuple[int, ...]] = ()
    pick_unit: ClassVar[str] = ""
    ready_on_arrival: ClassVar[bool] = False
    most_seats: ClassVar[int] = 2
    rated: ClassVar[bool] = True
    one_quick_table: ClassVar[bool] = False  # When it is full, Quick play is refused.

    def __init__(self, options: OptionsT, setup: Setup, now: float) -> None:
        self.options = options
        self.pace = setup.pace
        self.entrants = list(setup.entrants)
        self.scores = [0] * len(self.entrants)
        self.gone: tuple[int, ...] = ()
        self.forfeits: tuple[int, ...] = ()
        self.timer = Span(now, now)
        self.outcome: Outcome | None = None
        self._events: list[Event] = []

    # How a table for this game fills.

    @classmethod
    def dials(cls, library: Library) -> tuple[Dial, ...]:
        return dials_of(cls.options_type)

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

    # What can happen to a match.

    @abstractmethod
    def play(self, seat: int, move: Move, now: float) -> None:
        """Take a move from a seat that is still present, or raise Refusal or TooSoon."""

    @abstractmethod
    def expire(self, now: float) -> None:
        """The deadline has passed."""

    def join(self, entrant: Entrant, now: float) -> None:
        self.entrants.append(entrant)
        self.scores.append(0)

    def leave(self, seat: int, now: float) -> None:
        if seat not in self.gone:
            self._dismiss(seat, "left")
            self._carry_on_without(seat, now)

    def drop(self, seat: int, now: float) -> None:
        """The seat's link has failed. The player may be back."""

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
        return [seat for seat in range(len(self.entrants)) if seat not in self.gone]

    @abstractmethod
    def view(self, viewer: int | None) -> View:
        """All that a seat, or a spectator, may know."""

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    # For the games themselves.

    @abstractmethod
    def _carry_on_without(self, seat: int, now: float) -> None: ...

    def _emit(self, event: Event) -> None:
        self._events.append(event)

    def _wait(self, seconds: float, now: float) -> None:
        self.timer = Span(now, now + seconds)

    def _dismiss(self, seat: int, reason: Departure) -> None:
        self.gone += (seat,)
        if reason != "done":
            self.forfeits += (seat,)
        self._emit(Left(seat, reason))

    def _winners(self) -> list[int]:
        best = max(self.scores)
        return [seat for seat, score in enumerate(self.scores) if score == best]

    def _finish(self) -> None:
        self.outcome = Outcome(tuple(self.scores), tuple(self._winners()), self.forfeits)

    def _foreign(self) -> Refusal:
        return Refusal("wrong_game", f"That is not a move in {self.title}.")
