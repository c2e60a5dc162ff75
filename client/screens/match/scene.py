"""How one game looks and is played. A scene knows nothing of where its match comes from."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, Self, TypeVar, cast

import pygame
from pygame import Rect, Surface

from lanarcade.engine.model import GameEvent, Left, Move, Returned, View
from lanarcade.engine.words import t
from lanarcade.protocol.messages import Refused, Update
from lanarcade.remote.mirror import MatchState, Mirror

from ...gfx import look, motion, text
from ...gfx.display import Point
from ...ui.app import LIVELY, TICKING, App
from ...ui.toasts import TOP
from ...ui.widget import Widget

ViewT = TypeVar("ViewT", bound=View)
Sender = Callable[[Move, Callable[[Refused], object] | None], None]
HURRY_SECONDS = 5


class Scene(ABC, Generic[ViewT]):
    toast_area: ClassVar[Rect] = TOP  # Where a toast hides no score, and nothing that a move depends on.
    pause_area: ClassVar[Rect] = Rect(200, 2, 240, 25)  # Where PAUSED leaves the game clear to be discussed.
    glimpse_area: ClassVar[Rect] = Rect(8, 284, 624, 70)  # What a big screen can spare for an event's other tables.
    music: ClassVar[str] = "thinking"  # For a big screen.

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        self.app = app
        self.match = match
        self.mirror: Mirror | None = None  # Given for a live match, whose state a reconnect replaces.
        self.beside_glimpses = False  # Whether `glimpse_area` is taken.
        self._send = send
        self._busy_until = 0.0
        self._last_second = 0

    @property
    def view(self) -> ViewT:
        return cast(ViewT, self.match.view)

    @property
    def seat(self) -> int | None:
        return self.match.seat

    @property
    def text_scale(self) -> int:
        """A watcher's window may be the TV, which is read from across a room."""
        return 2 if self.seat is None else 1

    @property
    def busy(self) -> bool:
        """Whether an animation is under way. The result waits for it."""
        return self.app.now < self._busy_until

    def happen(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, Left) and event.seat != self.seat:
                self.app.toast(self.match.departure(event))
            elif isinstance(event, Left) and event.reason == "timeout":
                self.app.toast(t("You ran out of time."))
            elif isinstance(event, Returned) and event.seat != self.seat:
                self.app.toast(t("{name} is back.", name=self.name(event.seat)))
            self.react(event)

    @abstractmethod
    def react(self, event: GameEvent) -> None:
        """Starts the sounds and animations for an event. The view already includes it."""

    @abstractmethod
    def draw(self, canvas: Surface) -> None: ...

    @abstractmethod
    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        """The story of the match, beside the podium."""

    def take_over(self, stale: Self) -> None:
        """A new language or a new link begins a scene again. It keeps here whatever has been typed and not sent."""

    def draw_front(self, canvas: Surface) -> None:
        """What goes over the widgets."""

    def widgets(self) -> list[Widget]:
        return []

    def handle(self, event: pygame.Event) -> bool:
        return False

    def awaits_me(self) -> bool:
        return self.match.prompt is not None

    def focus_wanted(self) -> str | None:
        """The widget that should have the keyboard while no other has."""
        return None

    @property
    def is_public(self) -> bool:
        """A host's window is the one that is most likely to be on the TV, even while the host plays."""
        return bool(self.mirror and self.mirror.house.host)

    def recap_wipe_spots(self, area: Rect) -> dict[str, Point]:
        """As `wipe_spots`, for the drawings in the recap."""
        return {}

    def wipe_spots(self) -> dict[str, Point] | None:
        """By an exhibit's key, the top right corner of a host's button for it. With None, they line the bottom."""
        return None

    def hides_cursor(self) -> bool:
        return False

    def update(self) -> None:
        second = math.ceil(self.match.time_left(self.app.now))
        if second != self._last_second and 0 < second <= HURRY_SECONDS and self.awaits_me():
            self.app.play("tick")
        self._last_second = second

    def frame_interval(self) -> float:
        return LIVELY if self.busy else TICKING

    # For the scenes themselves.

    def play(self, move: Move, refused: Callable[[Refused], object] | None = None) -> None:
        self._send(move, refused)

    def name(self, seat: int) -> str:
        return self.match.person(seat).name

    def begin(self, seconds: float) -> float:
        """Starts an animation, and returns when."""
        self._busy_until = max(self._busy_until, self.app.now + seconds)
        return self.app.now

    def age(self, start: float) -> float:
        return motion.age_of(self.app.now - start, self.app.calm)

    @property
    def timer_age(self) -> float:
        """The age of whatever the timer is running for. It holds for someone who came in half-way."""
        elapsed = self.match.seconds - self.match.time_left(self.app.now)
        return motion.age_of(elapsed, self.app.calm or bool(self.match.outcome))

    def draw_timer(self, canvas: Surface, rect: Rect, scale: int = 2) -> None:
        left = self.match.time_left(self.app.now)
        share = left / self.match.seconds if self.match.seconds else 0
        colour = "green" if share > 0.5 else "yellow" if share > 0.2 else "red"
        look.bar(canvas, rect, share, colour)
        spot = (rect.right + 4, rect.centery)
        text.write(canvas, str(math.ceil(left)), spot, colour, scale=scale, anchor="midleft", bold=True, outline="ink")
