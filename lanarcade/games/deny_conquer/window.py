"""Deny and Conquer in the window: the board, the standings and the player's brush."""

import math

import pygame
from pygame import Rect, Surface

from ...engine.words import t, tn
from ...protocol.messages import Update
from ...remote.mirror import MatchState
from ..painting.board import GAP, CellGrid, Held, draw_held, draw_meter, draw_wipe
from ..painting.brush import coverage
from ..painting.window import FLOURISH_SECONDS, Flourish, PaintingScene
from ..painting.wording import PAINT, YOU_ARE, scribbling_advice
from ..window_kit import PALETTE, App, Point, Sender, look, motion, sprite, text
from .backdrop import backdrop
from .model import FREE, DenyConquerView
from .tiles import draw_board, tile

BOARD = Rect(146, 6, 348, 348)
FIRST_STANDING = Rect(3, 32, 138, 38)
CLOCK = Rect(502, 32, 132, 76)
BRUSH = Rect(502, 258, 132, 96)


class DenyConquerScene(PaintingScene[DenyConquerView]):
    toast_area = Rect(498, 140, 140, 110)
    pause_area = Rect(502, 112, 132, 25)
    glimpse_area = Rect(502, 252, 132, 102)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send, BOARD)

    def happen(self, update: Update) -> None:
        super().happen(update)
        if update.outcome:
            self.begin(1.2)

    def draw(self, canvas: Surface) -> None:
        view, roster = self.view, self.match.info.roster
        canvas.blit(backdrop())
        draw_board(canvas, self.board, view.owners, roster)
        for cell, flourish in self._live_flourishes():
            self._draw_flourish(canvas, self.board.cell_rect(cell), view.owners[cell], flourish)
        for cell, held in self._held_cells().items():
            rect, colour = self.board.cell_rect(cell), look.colour_of(roster[held.seat])
            draw_held(canvas, rect, colour, held)
            badge = Rect(rect.x - GAP, rect.y - GAP, 11, 11)
            look.fill(canvas, colour, badge)
            look.place(canvas, look.emblem(roster[held.seat], tint="ink"), center=badge.center)
        self._draw_bombs(canvas, view.bombs)
        self._draw_standings(canvas)
        self._draw_clock(canvas)
        if self.seat is not None:
            self._draw_brush(canvas, self.seat)
        banner = self.board.rect.inflate(0, -240)
        if not view.open:
            look.headline(canvas, str(max(math.ceil(self.match.time_left(self.app.now)), 1)), banner, scale=10)
        elif self.app.now - self._opened < 0.6:
            look.headline(canvas, PAINT, banner, "green", 6)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        shown = round(len(self.view.owners) * motion.progress(age, 0, 1))
        owners = self.view.owners[:shown] + (FREE,) * (len(self.view.owners) - shown)
        draw_board(canvas, CellGrid(area.inflate(0, -8), self.view.size), owners, self.match.info.roster)

    def _colour_of(self, seat: int) -> str:
        return look.colour_of(self.match.person(seat))

    def _press_cell(self, seat: int, cell: int, position: Point) -> None:
        mine = self.view.held_by(seat)
        if cell in self.view.free_cells() or (mine and mine.cell == cell):
            self._start_stroke(seat, cell, position)
        else:
            self._flourish("denied", seat, cell)

    def _draw_flourish(self, canvas: Surface, rect: Rect, owner: int, flourish: Flourish) -> None:
        age, person = self.age(flourish.start), self.match.person(flourish.seat)
        done = motion.progress(age, 0, FLOURISH_SECONDS)
        if flourish.kind == "claim":
            side = rect.w + round(10 * motion.hop(done))
            look.place(canvas, pygame.transform.scale(tile(person, rect.w), (side, side)), center=rect.center)
            motion.burst(canvas, rect.center, done, rect.w, look.colour_of(person))
        elif flourish.kind == "wipe":
            draw_wipe(canvas, rect, look.colour_of(person), flourish.paint, done)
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
            text.fit(canvas, person.name, Rect(row.x + 35, row.y + 2, row.w - 37, 18), colour, scale=2, least=2)
            look.place(canvas, look.emblem(person), midleft=(row.x + 36, row.y + 28))
            look.bar(canvas, Rect(row.x + 48, row.y + 24, 46, 9), scores[seat] / max(best, 8), look.colour_of(person))
            text.write(canvas, str(scores[seat]), (row.right - 4, row.y + 28), colour, scale=2, anchor="midright")

    def _draw_clock(self, canvas: Surface) -> None:
        view = self.view
        look.panel(canvas, CLOCK)
        # Translators: The cells that nobody has taken yet.
        left = tn("{count} left", "{count} left", view.owners.count(FREE))
        look.headline(canvas, left, Rect(CLOCK.x, CLOCK.y + 4, CLOCK.w, 28), "white")
        if view.open and not self.match.outcome:
            minutes, seconds = divmod(math.ceil(self.match.time_left(self.app.now)), 60)
            look.headline(canvas, f"{minutes}:{seconds:02}", Rect(CLOCK.x, CLOCK.y + 35, CLOCK.w, 18), "mist", 2)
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
        held = self._shown(self._drawing) if self._drawing else Held(seat)
        look.panel(canvas, BRUSH, title=YOU_ARE[colour])
        look.place(canvas, tile(self.match.person(seat), 24), topleft=(BRUSH.x + 8, BRUSH.y + 22))
        painted = Rect(BRUSH.x + 36, BRUSH.y + 20, 90, 28)
        ink = "lime" if held.enough else "white"
        text.fit(
            canvas, t("{number}%", number=math.ceil(coverage(held.paint) * 100)), painted, ink, scale=2, align="center"
        )
        draw_meter(canvas, Rect(BRUSH.x + 6, BRUSH.y + 52, BRUSH.w - 12, 10), held)
        advice = t("Hold the button on a free cell and scribble.")
        if self._drawing:
            advice = scribbling_advice(held.enough)
        text.paragraph(
            canvas, advice, Rect(BRUSH.x + 5, BRUSH.y + 66, BRUSH.w - 10, 26), "mist", align="center", middle=True
        )
