"""Deny and Conquer: painting with the mouse, and everyone's strokes as they are drawn."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...protocol.messages import Refused, Update
from ...remote.mirror import MatchState
from ..window_kit import PALETTE, App, Point, Scene, Sender, look, motion, sprite, text
from .backdrop import backdrop
from .board import CellGrid, draw_held, draw_meter, paint_image, tile
from .brush import coverage, is_enough, stroke
from .model import FREE, MOST_POINTS, BoardOpened, Claim, Claimed, DenyConquerView, Lock, Paint, Wiped

BOARD = Rect(146, 6, 348, 348)
FIRST_STANDING = Rect(6, 32, 132, 37)
CLOCK = Rect(502, 32, 132, 76)
BRUSH = Rect(502, 116, 132, 96)
FLOURISH_SECONDS = 0.4


@dataclass(eq=False)
class _Stroke:
    """The player's own paint, shown from the press until the server has had the last word on it."""

    cell: int
    tip: Point
    paint: int
    unsent: list[Point] = field(default_factory=list)


class _Flourish(NamedTuple):
    kind: str  # Also the name of its sound.
    seat: int
    paint: int
    start: float


class DenyConquerScene(Scene[DenyConquerView]):
    toast_area = Rect(498, 218, 140, 138)
    pause_area = Rect(BRUSH.topleft, (BRUSH.w, 25))

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self.board = CellGrid(BOARD, self.view.size)
        self._strokes: list[_Stroke] = []  # Oldest first.
        self._drawing: _Stroke | None = None
        self._flourishes: dict[int, _Flourish] = {}
        self._before = self.view
        self._opened = 0.0

    def awaits_me(self) -> bool:
        return self.seat not in self.view.gone and not self.match.outcome  # A spectator hears the countdown too.

    def happen(self, update: Update) -> None:
        super().happen(update)
        self._before = self.view
        if update.outcome:
            self.begin(1.2)

    def react(self, event: GameEvent) -> None:
        if isinstance(event, BoardOpened):
            self._opened = self.begin(0.7)
            self.app.play("go")
        elif isinstance(event, Claimed | Wiped):
            held = self._before.held_by(event.seat)
            self._flourish(
                "claim" if isinstance(event, Claimed) else "wipe", event.seat, event.cell, held.paint if held else 0
            )
            if event.seat == self.seat:
                self._forget(next((one for one in self._strokes if one.cell == event.cell), None))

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

    def draw(self, canvas: Surface) -> None:
        view, roster = self.view, self.match.info.roster
        canvas.blit(backdrop())
        self.board.draw(canvas, view.owners, roster)
        for cell, flourish in self._flourishes.items():
            if self.app.now - flourish.start < FLOURISH_SECONDS:
                self._draw_flourish(canvas, self.board.cell_rect(cell), view.owners[cell], flourish)
        held = {lock.cell: (lock.seat, lock.paint) for lock in view.locks}
        if self.seat is not None:
            held |= {one.cell: (self.seat, one.paint) for one in self._strokes}
        for cell, (seat, paint) in held.items():
            draw_held(canvas, self.board.cell_rect(cell), roster[seat], paint)
        self._draw_standings(canvas)
        self._draw_clock(canvas)
        if self.seat is not None:
            self._draw_brush(canvas, self.seat)
        banner = self.board.rect.inflate(0, -240)
        if not view.open:
            look.headline(canvas, str(max(math.ceil(self.match.time_left(self.app.now)), 1)), banner, scale=10)
        elif self.app.now - self._opened < 0.6:
            look.headline(canvas, "PAINT!", banner, "green", 6)

    def draw_front(self, canvas: Surface) -> None:
        if self.seat is not None and self.hides_cursor():
            x, y = self.app.pointer
            look.place(canvas, sprite("brush", 1, look.colour_of(self.match.person(self.seat))), bottomleft=(x, y + 1))

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        shown = round(len(self.view.owners) * motion.progress(age, 0, 1))
        owners = self.view.owners[:shown] + (FREE,) * (len(self.view.owners) - shown)
        CellGrid(area.inflate(0, -8), self.view.size).draw(canvas, owners, self.match.info.roster)

    def _press(self, position: Point) -> None:
        cell = self.board.cell_at(position)
        if cell is None or self.seat is None or not self.view.open or self.match.outcome:
            return
        mine = self.view.held_by(self.seat)
        if cell not in self.view.free_cells() and not (mine and mine.cell == cell):
            self._flourish("denied", self.seat, cell)
            return
        dot = self.board.dot_at(cell, position)
        self._drawing = _Stroke(cell, dot, stroke([dot], self.view.brush), [dot])
        self._strokes.append(self._drawing)
        self.play(Lock(cell), partial(self._denied, self._drawing, self.seat))
        self.app.play("lock")

    def _drag(self, position: Point) -> None:
        drawing = self._drawing
        if drawing and (dot := self.board.dot_at(drawing.cell, position)) != drawing.tip:
            drawing.paint |= stroke([drawing.tip, dot], self.view.brush)
            drawing.tip = dot
            drawing.unsent.append(dot)

    def _send_paint(self) -> None:
        """Once a frame, however fast the mouse reports."""
        drawing = self._drawing
        while drawing and drawing.unsent:
            self.play(Paint(drawing.cell, tuple(drawing.unsent[:MOST_POINTS])))
            del drawing.unsent[:MOST_POINTS]

    def _let_go(self) -> None:
        if drawing := self._drawing:
            self._send_paint()
            self._drawing = None
            self.play(Claim(drawing.cell), lambda _: self._forget(drawing))

    def _denied(self, attempt: _Stroke, seat: int, _: Refused) -> None:
        self._forget(attempt)
        self._flourish("denied", seat, attempt.cell)

    def _forget(self, settled: _Stroke | None) -> None:
        self._strokes = [one for one in self._strokes if one is not settled]
        if self._drawing is settled:
            self._drawing = None

    def _flourish(self, kind: str, seat: int, cell: int, paint: int = 0) -> None:
        self._flourishes[cell] = _Flourish(kind, seat, paint, self.begin(FLOURISH_SECONDS))
        if seat == self.seat:
            self.app.play(kind)

    def _draw_flourish(self, canvas: Surface, rect: Rect, owner: int, flourish: _Flourish) -> None:
        age, person = self.age(flourish.start), self.match.person(flourish.seat)
        t = motion.progress(age, 0, FLOURISH_SECONDS)
        if flourish.kind == "claim":
            side = rect.w + round(10 * motion.hop(t))
            look.place(canvas, pygame.transform.scale(tile(person, rect.w), (side, side)), center=rect.center)
            motion.burst(canvas, rect.center, t, rect.w, look.colour_of(person))
        elif flourish.kind == "wipe" and t < 1:
            edge = round(rect.w * t)
            paint = paint_image(flourish.paint, look.colour_of(person), rect.w)
            canvas.blit(paint, rect.move(edge, 0), (edge, 0, rect.w, rect.h))
            look.fill(canvas, "slate", (rect.x + edge - 1, rect.y, 3, rect.h))
        elif flourish.kind == "denied":
            shaken = rect.move(motion.shake(age, FLOURISH_SECONDS), 0)
            look.fill(canvas, "ink", rect)
            canvas.blit(tile(None if owner == FREE else self.match.person(owner), rect.w), shaken)
            pygame.draw.rect(canvas, PALETTE["white"], shaken, 2)
            look.place(canvas, sprite("cross", 2), center=shaken.center)

    def _draw_standings(self, canvas: Surface) -> None:
        scores = self.view.scores
        best = max(scores)
        for index, seat in enumerate(sorted(range(len(scores)), key=lambda seat: -scores[seat])):
            row, person = FIRST_STANDING.move(0, 40 * index), self.match.person(seat)
            gone, leads = seat in self.view.gone, scores[seat] == best > 0
            mood = "robbed" if gone else "smug" if leads else "idle"
            look.panel(canvas, row, "night", look.colour_of(person) if seat == self.seat else "dusk")
            look.place(canvas, look.portrait(person, mood), bottomleft=(row.x + 2, row.bottom - 1))
            colour = "slate" if gone else "yellow" if seat == self.seat else "white"
            look.name_tag(canvas, person, Rect(row.x + 37, row.y + 3, 92, 14), colour, "left")
            look.bar(canvas, Rect(row.x + 37, row.y + 22, 68, 9), scores[seat] / max(best, 8), look.colour_of(person))
            text.write(canvas, str(scores[seat]), (row.right - 5, row.y + 26), colour, anchor="midright", bold=True)

    def _draw_clock(self, canvas: Surface) -> None:
        view = self.view
        look.panel(canvas, CLOCK, title="CELLS LEFT")
        look.headline(canvas, str(view.owners.count(FREE)), Rect(CLOCK.x, CLOCK.y + 18, 70, 34), "white")
        if view.open and not self.match.outcome:
            minutes, seconds = divmod(math.ceil(self.match.time_left(self.app.now)), 60)
            look.place(canvas, sprite("clock"), midleft=(CLOCK.x + 78, CLOCK.y + 35))
            text.write(canvas, f"{minutes}:{seconds:02}", (CLOCK.x + 93, CLOCK.y + 35), "mist", anchor="midleft")
        shares = Rect(CLOCK.x + 6, CLOCK.bottom - 19, CLOCK.w - 12, 12)
        look.fill(canvas, "dusk", shares)
        taken = 0
        for seat, score in enumerate(view.scores):
            start, end = (shares.x + shares.w * cells // len(view.owners) for cells in (taken, taken + score))
            part, person = Rect(start, shares.y, end - start, shares.h), self.match.person(seat)
            look.fill(canvas, look.colour_of(person), part)
            if part.w > 10:
                look.place(canvas, look.emblem(person, tint="ink"), center=part.center)
            taken += score

    def _draw_brush(self, canvas: Surface, seat: int) -> None:
        colour = look.colour_of(self.match.person(seat))
        paint = self._drawing.paint if self._drawing else 0
        look.panel(canvas, BRUSH, title=f"YOU ARE {colour.upper()}")
        look.place(canvas, tile(self.match.person(seat), 24), topleft=(BRUSH.x + 8, BRUSH.y + 22))
        percent = Rect(BRUSH.x + 36, BRUSH.y + 20, 90, 28)
        ink = "lime" if is_enough(paint) else "white"
        text.fit(canvas, f"{math.ceil(coverage(paint) * 100)}%", percent, ink, scale=2, align="center")
        draw_meter(canvas, Rect(BRUSH.x + 6, BRUSH.y + 52, BRUSH.w - 12, 10), paint)
        advice = "Hold the button on a free cell and scribble."
        if self._drawing:
            advice = "Enough! Let go." if is_enough(paint) else "Paint past the mark…"
        text.paragraph(
            canvas, advice, Rect(BRUSH.x + 5, BRUSH.y + 66, BRUSH.w - 10, 26), "mist", align="center", middle=True
        )
