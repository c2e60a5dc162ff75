"""Painting with the mouse. The player's own strokes are shown before the server has answered, but never as won."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...protocol.messages import Refused, Update
from ...remote.mirror import MatchState
from ..window_kit import App, Point, Scene, Sender, look, motion, sprite
from .board import CellGrid, Held
from .brush import coverage, is_enough, stroke
from .model import MOST_POINTS, BoardOpened, Claim, Claimed, Exploded, Lock, Paint, PaintingView, Wiped

ViewT = TypeVar("ViewT", bound=PaintingView)
FLOURISH_SECONDS, BLAST_SECONDS = 0.4, 0.7
SCRIBBLE_NOTES = 6


@dataclass(eq=False)
class _Stroke:
    """The player's own paint, shown from the press until the server has had the last word on it."""

    cell: int
    tip: Point
    paint: int
    unsent: list[Point] = field(default_factory=list)
    sound: str = "scribble-1"  # The last that it made.


class Flourish(NamedTuple):
    kind: str  # Also the name of its sound.
    seat: int
    paint: int
    start: float


def scribble_sound(held: Held) -> str:
    """It rises as the paint nears what is needed."""
    note = min(1 + int(coverage(held.paint) * 99 / held.need * SCRIBBLE_NOTES), SCRIBBLE_NOTES)
    return "ding" if held.enough else f"scribble-{note}"


class PaintingScene(Scene[ViewT]):
    music = "painting"

    def __init__(self, app: App, match: MatchState, send: Sender, area: Rect) -> None:
        super().__init__(app, match, send)
        self.board = CellGrid(area, self.view.size)
        self._strokes: list[_Stroke] = []  # Oldest first.
        self._drawing: _Stroke | None = None
        self._flourishes: dict[int, Flourish] = {}
        self._blasts: dict[int, float] = {}  # By cell, when its bomb went off.
        self._before = self.view
        self._opened = 0.0

    def awaits_me(self) -> bool:
        return self.seat not in self.view.gone and not self.match.outcome  # A spectator hears the countdown too.

    def happen(self, update: Update) -> None:
        super().happen(update)
        self._before = self.view
        self._sound_brush()

    def react(self, event: GameEvent) -> None:
        if isinstance(event, BoardOpened):
            self._opened = self.begin(0.7)
            self.app.play("go")
        elif isinstance(event, Exploded):
            self._blasts[event.cell] = self.begin(BLAST_SECONDS)
            self.app.play("snap")
        elif isinstance(event, Claimed | Wiped):
            held = self._before.held_by(event.seat)
            self._flourish(
                "claim" if isinstance(event, Claimed) else "wipe", event.seat, event.cell, held.paint if held else 0
            )
            if event.seat == self.seat:
                self._forget_cell(event.cell)

    def handle(self, event: pygame.Event) -> bool:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left:
            self._let_go()
            self._press(event.pos)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and left:
            self._drag(event.pos)
            self._let_go()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._let_go()
        else:
            return False
        return True

    def update(self) -> None:
        super().update()
        self._send_paint()

    def hides_cursor(self) -> bool:
        on_top = not self.app.screens[-1].overlay
        return on_top and self.seat is not None and self.board.rect.collidepoint(self.app.pointer)

    def draw_front(self, canvas: Surface) -> None:
        if self.seat is not None and self.hides_cursor():
            x, y = self.app.pointer
            look.place(canvas, sprite("brush", 1, self._colour_of(self.seat)), bottomleft=(x, y + 1))

    @abstractmethod
    def _colour_of(self, seat: int) -> str:
        """Of that seat's paint."""

    @abstractmethod
    def _press_cell(self, seat: int, cell: int, position: Point) -> None:
        """The player has pressed a cell of the open board."""

    def _draw_bombs(self, canvas: Surface, cells: tuple[int, ...]) -> None:
        for cell in cells:
            look.place(canvas, sprite("bomb", max(self.board.side // 16, 1)), center=self.board.cell_rect(cell).center)
        for cell, start in self._blasts.items():
            for colour, cells_away in ("yellow", 1.2), ("red", 1.7), ("orange", 2.2):
                t, reach = motion.progress(self.age(start), 0, BLAST_SECONDS), round(cells_away * self.board.side)
                motion.burst(canvas, self.board.cell_rect(cell).center, t, reach, colour)

    def _held_cells(self) -> dict[int, Held]:
        """A rival's lock is the server's word, so it shows in place of the player's paint."""
        own = {one.cell: self._shown(one) for one in self._strokes}
        locks = (lock for lock in self.view.locks if lock.seat != self.seat or lock.cell not in own)
        return own | {lock.cell: Held(lock.seat, lock.paint, lock.need) for lock in locks}

    def _shown(self, one: _Stroke) -> Held:
        assert self.seat is not None
        lock = self.view.held_by(self.seat)
        if lock and lock.cell == one.cell and one is self._first_stroke(one.cell):
            return Held(self.seat, one.paint, lock.need)
        return Held(self.seat, one.paint, self.view.need(one.cell), granted=False)

    def _first_stroke(self, cell: int | None) -> _Stroke | None:
        """The one that the server's next word on the cell is about."""
        return next((one for one in self._strokes if one.cell == cell), None)

    def _sound_brush(self) -> None:
        if (drawing := self._drawing) and (sound := scribble_sound(self._shown(drawing))) != drawing.sound:
            drawing.sound = sound
            self.app.play(sound)

    def _live_flourishes(self) -> Iterator[tuple[int, Flourish]]:
        return ((cell, one) for cell, one in self._flourishes.items() if self.app.now - one.start < FLOURISH_SECONDS)

    def _press(self, position: Point) -> None:
        cell = self.board.cell_at(position)
        if cell is None or self.seat is None or not self.view.open or self.match.outcome:
            return
        # A cell whose claim is on its way would go blank, and then be denied to its own owner.
        if not any(one.cell == cell and is_enough(one.paint, self._shown(one).need) for one in self._strokes):
            self._press_cell(self.seat, cell, position)

    def _start_stroke(self, seat: int, cell: int, position: Point) -> None:
        dot = self.board.dot_at(cell, position)
        self._drawing = _Stroke(cell, dot, stroke([dot], self.view.brush), [dot])
        self._strokes.append(self._drawing)
        self.play(Lock(cell), partial(self._denied, self._drawing, seat))
        self.app.play("lock")

    def _drag(self, position: Point) -> None:
        drawing = self._drawing
        if drawing and (dot := self.board.dot_at(drawing.cell, position)) != drawing.tip:
            drawing.paint |= stroke([drawing.tip, dot], self.view.brush)
            self._sound_brush()
            drawing.tip = dot
            drawing.unsent.append(dot)

    def _send_paint(self) -> None:
        """Once a frame, however fast the mouse reports."""
        drawing = self._drawing
        while drawing and drawing.unsent:
            self.play(Paint(drawing.cell, tuple(drawing.unsent[:MOST_POINTS])), lambda _: self._forget(drawing))
            del drawing.unsent[:MOST_POINTS]

    def _let_go(self) -> None:
        if drawing := self._drawing:
            self._send_paint()
            self._drawing = None
            self.play(Claim(drawing.cell), lambda _: self._forget(drawing))

    def _denied(self, attempt: _Stroke, seat: int, refusal: Refused) -> None:
        self._forget(attempt)
        self._refused(seat, attempt.cell, refusal)

    def _refused(self, seat: int, cell: int, refusal: Refused) -> None:
        self._flourish("denied", seat, cell)

    def _forget_cell(self, cell: int | None) -> None:
        self._forget(self._first_stroke(cell))

    def _forget(self, settled: _Stroke | None) -> None:
        self._strokes = [one for one in self._strokes if one is not settled]
        if self._drawing is settled:
            self._drawing = None

    def _flourish(self, kind: str, seat: int, cell: int, paint: int = 0) -> None:
        self._flourishes[cell] = Flourish(kind, seat, paint, self.begin(FLOURISH_SECONDS))
        if seat == self.seat:
            self.app.play(kind)
