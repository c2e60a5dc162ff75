"""Turf in the window: the board, a tug of war, both teams, and the player's ink."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ...engine.model import GameEvent
from ...engine.words import joined, t
from ...protocol.messages import Refused
from ...remote.mirror import MatchState
from ..painting.board import CellGrid, draw_held, draw_wipe
from ..painting.model import FREE, Claimed
from ..painting.window import FLOURISH_SECONDS, Flourish, PaintingScene
from ..painting.wording import PAINT, YOU_ARE, scribbling_advice
from ..window_kit import PALETTE, App, Point, Sender, look, motion, sprite, text
from .backdrop import backdrop
from .ground import WALL
from .model import NOWHERE, TANK, TEAMS, BeatBegan, Denied, Enclosed, InFog, Splashed, Splat, TurfView, added

COLOURS = ("orange", "blue")
BOARD = Rect(158, 32, 324, 324)
TUG = Rect(156, 4, 328, 22)
SQUADS = (Rect(6, 32, 142, 169), Rect(492, 32, 142, 169))
CLOCK = Rect(6, 206, 142, 40)
INK = Rect(6, 252, 142, 102)
ROUNDS = Rect(492, 206, 142, 66)
FEED = Rect(492, 282, 142, 64)
BILL = Rect(168, 76, 304, 66)  # The round's name, over its countdown.
BANNER = Rect(158, 150, 324, 84)
SPLAT_SECONDS, FEED_SECONDS, ADVICE_SECONDS = 1, 6, 1.5
EXTRA_SECONDS, SPLASH_NEWS_SECONDS = 0.9, 4
COUNTED_BY = 0.6  # Of the time that the count is on show.


class TurfScene(PaintingScene[TurfView]):
    toast_area = Rect(490, 280, 146, 76)
    pause_area = CLOCK
    glimpse_area = INK

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send, BOARD)
        self._denials: list[tuple[Denied, float]] = []  # Newest first.
        self._advice = ("", 0.0)
        self._extras: dict[int, float] = {}  # By cell, when it was taken without being painted.
        self._splash = (0, -math.inf)  # The last one's team, and its time.

    def react(self, event: GameEvent) -> None:
        super().react(event)
        if isinstance(event, Enclosed | Splashed):
            for cell in event.cells:
                self._flourishes[cell] = Flourish("claim", event.seat, 0, self.begin(FLOURISH_SECONDS))
                self._extras[cell] = self.begin(EXTRA_SECONDS)
            if isinstance(event, Splashed) and self.app.now not in self._blasts.values():
                self._splash = (self.view.teams[event.seat], self.app.now)
            if self.seat in (None, event.seat) and isinstance(event, Enclosed):
                self.app.play("right")
        elif isinstance(event, InFog) and event.done and event.seat == self.seat:
            if (stroke := self._stroke_in_fog()) is not None:
                won = self.view.owners[stroke] == self.view.teams[event.seat]
                self._flourish("claim" if won else "wipe", event.seat, stroke)
                self._forget_cell(stroke)
        elif isinstance(event, Denied):
            if self.seat in (event.seat, event.victim):  # A press that was meant as a lock may have been a denial.
                self._forget_cell(self._stroke_in_fog() if event.cell == NOWHERE else event.cell)
            self._denials = [(event, self.begin(SPLAT_SECONDS)), *self._denials[:7]]
            if self.seat in (None, event.seat, event.victim):
                self.app.play("splat")
        elif isinstance(event, Claimed) and self.seat is None:
            self.app.play("claim")
        elif isinstance(event, BeatBegan) and event.beat == "counting":
            self._strokes, self._drawing, self._denials = [], None, []
            self.begin(self.match.seconds)
            self.app.play("drumroll")

    def draw(self, canvas: Surface) -> None:
        view, owners = self.view, self._counted()
        canvas.blit(backdrop())
        _draw_ground(canvas, self.board, owners, view.fog)
        for cell, flourish in self._live_flourishes():
            self._draw_flourish(canvas, cell, flourish)
        held = self._held_cells()
        for cell, one in held.items():
            draw_held(canvas, self.board.cell_rect(cell), self._colour_of(one.seat), one)
        for cell, one in sorted(held.items()):
            self._draw_painter(canvas, self.board.cell_rect(cell), one.seat)
        self._draw_bombs(canvas, view.bombs if view.open else ())
        self._draw_extras(canvas)
        totals = (owners.count(0), owners.count(1)) if view.beat == "counting" else view.totals
        self._draw_tug(canvas, added(*view.earlier, totals))
        if view.rounds > 1:
            self._draw_rounds(canvas, totals)
        for team, area in enumerate(SQUADS):
            self._draw_squad(canvas, area, team, secret=view.beat == "hidden" or owners != view.owners)
        self._draw_clock(canvas)
        self._draw_denials(canvas)
        if self.seat is not None:
            self._draw_ink(canvas, self.seat)
        elif view.open and self.app.now - self._splash[1] < SPLASH_NEWS_SECONDS:
            _draw_splash_news(canvas, self._splash[0])
        if words := self._banner(owners):
            if not words.isdigit() and not view.open:
                look.dim(canvas, BANNER.inflate(0, -24))
            look.headline(canvas, words, BANNER, "white", 10 if words.isdigit() else 5)

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        _draw_ground(canvas, CellGrid(Rect(area.x, area.y + 32, area.w, area.h - 36), self.view.size), self.view.owners)
        for team, half in enumerate(look.grid(Rect(area.topleft, (area.w, 26)), 2, 1)):
            look.headline(canvas, joined(" ", [TEAMS[team], self.view.overall[team]]), half, COLOURS[team], 2)

    def _colour_of(self, seat: int) -> str:
        return COLOURS[self.view.teams[seat]]

    def _press_cell(self, seat: int, cell: int, position: Point) -> None:
        holder = next((lock.seat for lock in self.view.locks if lock.cell == cell), seat)
        if holder == seat and self.view.owners[cell] not in (self.view.teams[seat], WALL):
            self._start_stroke(seat, cell, position)
        else:
            self.play(Splat(cell), lambda refusal: self._refused(seat, cell, refusal))

    def _stroke_in_fog(self) -> int | None:
        """News from the fog names no cell. It is about that of the player's oldest stroke there."""
        return next((one.cell for one in self._strokes if one.cell in self.view.fog), None)

    def _refused(self, seat: int, cell: int, refusal: Refused) -> None:
        super()._refused(seat, cell, refusal)
        self._advice = (refusal.reason, self.app.now + ADVICE_SECONDS)

    def _counted(self) -> tuple[int, ...]:
        """The owners. In the count, both teams' cells come back at the same rate, so the winner shows last."""
        view = self.view
        if view.beat != "counting" or not self.match.seconds:
            return view.owners
        left = [round(max(view.totals) * motion.progress(self.timer_age, 0, COUNTED_BY * self.match.seconds))] * 2
        owners = []
        for owner in view.owners:
            owners.append(owner if owner < 0 or left[owner] > 0 else FREE)
            left[owner] -= owner >= 0
        return tuple(owners)

    def _banner(self, owners: tuple[int, ...]) -> str:
        view = self.view
        if view.beat == "countdown":
            return str(max(math.ceil(self.match.time_left(self.app.now)), 1))
        if view.beat == "counting" and owners == view.owners:
            last = view.round == view.rounds
            orange, blue = view.overall if last else view.totals
            team = TEAMS[blue > orange].upper()
            won = t("{team} WINS!", team=team) if last else t("ROUND TO {team}", team=team)
            return t("A DRAW!") if orange == blue else won
        return PAINT if self.app.now - self._opened < 0.6 else ""

    def _draw_flourish(self, canvas: Surface, cell: int, flourish: Flourish) -> None:
        rect, age, colour = self.board.cell_rect(cell), self.age(flourish.start), self._colour_of(flourish.seat)
        done = motion.progress(age, 0, FLOURISH_SECONDS)
        if flourish.kind == "claim":
            look.place(canvas, _tile(self.view.owners[cell], rect.w + round(8 * motion.hop(done))), center=rect.center)
            motion.burst(canvas, rect.center, done, rect.w, colour)
        elif flourish.kind == "wipe":
            draw_wipe(canvas, rect, colour, flourish.paint, done)
        else:
            look.place(canvas, sprite("cross", 2), center=rect.move(motion.shake(age, FLOURISH_SECONDS), 0).center)

    def _draw_extras(self, canvas: Surface) -> None:
        for cell, start in self._extras.items():
            if self.app.now - start < EXTRA_SECONDS:
                rise = round(8 * motion.progress(self.age(start), 0, EXTRA_SECONDS))
                look.headline(canvas, "+1", self.board.cell_rect(cell).move(0, 4 - rise), "white", 2)

    def _draw_painter(self, canvas: Surface, cell: Rect, seat: int) -> None:
        """A player needs to see the cells, so only a spectator gets whole faces."""
        face = look.portrait(self.match.person(seat), "idle")
        if self.seat is None:
            look.place(canvas, face, midbottom=(cell.centerx, max(cell.y + 10, TUG.bottom + face.height - 4)))
        elif seat != self.seat:
            look.place(canvas, pygame.transform.scale_by(face, 0.5), center=(cell.x + 4, cell.y + 4))
        if self.match.time_left(self.app.now) > self.view.shields[seat]:
            look.place(canvas, sprite("lock"), center=cell.topright)

    def _draw_tug(self, canvas: Surface, totals: tuple[int, int]) -> None:
        look.panel(canvas, TUG, "dusk", "white")
        inner = TUG.inflate(-2, -2)
        if self.view.beat == "hidden":
            text.fit(
                canvas, t("THE SCORE IS HIDDEN!"), inner, "yellow", scale=2, align="center", bold=True, outline="ink"
            )
            return
        whole = sum(self.view.overall)
        for team, total in enumerate(totals):
            width = round(inner.w * total / whole) if whole else inner.w // 2
            look.fill(canvas, COLOURS[team], (inner.right - width if team else inner.x, inner.y, width, inner.h))
            look.fill(canvas, "white", (inner.right - width - 1 if team else inner.x + width - 1, inner.y, 2, inner.h))
        for total, align in zip(totals, ("left", "right"), strict=True):
            text.fit(canvas, str(total), inner.inflate(-8, 0), "white", scale=2, align=align, bold=True, outline="ink")

    def _draw_squad(self, canvas: Surface, area: Rect, team: int, secret: bool) -> None:
        view = self.view
        seats = [seat for seat, one in enumerate(view.teams) if one == team and seat not in view.gone]
        pitch, colour = 36 if len(seats) <= 4 else min(18, 144 // len(seats)), COLOURS[team]
        look.panel(canvas, Rect(area.topleft, (area.w, 25 + pitch * len(seats))), "night", colour)
        title = Rect(area.topleft, (area.w, 21))
        look.rounded(canvas, colour, title)
        look.place(canvas, sprite(f"turf.sign.{team}", 2, "ink"), midleft=(title.x + 3, title.centery))
        text.fit(canvas, TEAMS[team].upper(), title.inflate(-44, 0), "ink", scale=2, align="center", bold=True)
        if view.open and team in (view.splashing, view.boosted):
            look.place(canvas, sprite("turf.drop"), midright=(title.right - 3, title.centery))
        for index, seat in enumerate(seats):
            row = Rect(area.x + 4, title.bottom + 2 + pitch * index, area.w - 8, 18)
            person, ink = self.match.person(seat), "yellow" if seat == self.seat else "white"
            name, cells = row, "?" if secret else str(view.scores[seat])
            if pitch == 36:
                splatted = any(one.victim == seat and self.app.now - at < 3 for one, at in self._denials)
                mood = "robbed" if splatted else "smug" if view.held_by(seat) else "idle"
                look.place(canvas, look.portrait(person, mood), topleft=(row.x - 2, row.y + 1))
                name = Rect(row.x + 31, row.y, row.w - 29, row.h)
                text.fit(canvas, cells, name.move(0, 18), colour, scale=2, bold=True)
            text.fit(canvas, person.name, name, "slate" if person.away else ink, scale=2, least=2)

    def _draw_rounds(self, canvas: Surface, totals: tuple[int, int]) -> None:
        view = self.view
        look.panel(canvas, ROUNDS, "ink")
        scores = [*view.earlier, totals]
        for index, row in enumerate(look.grid(ROUNDS.inflate(-6, -6), 1, 3, 0)[: view.rounds]):
            current = index + 1 == view.round
            if current:
                look.rounded(canvas, "dusk", row)
            # Translators: A round's number, in at most three characters.
            label = t("R{round}", round=index + 1)
            text.fit(canvas, label, Rect(row.x + 3, row.y, 42, row.h), "white" if current else "lilac", scale=2)
            for team, cells in enumerate(scores[index] if index < len(scores) else ()):
                words = "?" if current and view.beat == "hidden" else str(cells)
                spot = (row.x + 80 + 48 * team, row.centery)
                text.write(canvas, words, spot, COLOURS[team], scale=2, anchor="midright", bold=True)
        if view.beat == "countdown":
            look.panel(canvas, BILL, "ink", "white")
            upper, lower = look.grid(BILL.inflate(0, -8), 1, 2, 0)
            look.headline(canvas, t("Round {round} of {rounds}", round=view.round, rounds=view.rounds).upper(), upper)
            look.headline(canvas, view.map, lower, "white", 2)

    def _draw_clock(self, canvas: Surface) -> None:
        if self.view.open:
            minutes, seconds = divmod(math.ceil(self.match.time_left(self.app.now)), 60)
            look.panel(canvas, CLOCK, "ink")
            look.headline(canvas, f"{minutes}:{seconds:02}", CLOCK, "red" if self.view.beat == "hidden" else "white")

    def _draw_denials(self, canvas: Surface) -> None:
        recent = [(one, at) for one, at in self._denials if self.app.now - at < FEED_SECONDS]
        if recent and not self.app.toasts.showing(self.app.now):
            newest = recent[0][0]
            look.panel(canvas, FEED, "ink", self._colour_of(newest.seat))
            lines = (
                (self.name(newest.seat), self._colour_of(newest.seat)),
                # Translators: It has a line to itself, between the attacker's name and the victim's. An arrow will do.
                (t("splats"), "white"),
                (self.name(newest.victim), self._colour_of(newest.victim)),
            )
            for row, (words, ink) in zip(look.grid(FEED.inflate(-6, -4), 1, 3, 0), lines, strict=True):
                text.fit(canvas, words, row, ink, scale=2, least=1 if ink == "white" else 2, align="center")
        for one, at in recent:
            if self.app.now - at < SPLAT_SECONDS:
                mine = one.victim == self.seat
                splat = sprite("scenery.splat", 6 if mine else 1, self._colour_of(one.seat))
                look.place(
                    canvas,
                    splat,
                    center=self.board.rect.center
                    if mine or one.cell == NOWHERE
                    else self.board.cell_rect(one.cell).center,
                )
                if mine:
                    look.headline(canvas, t("{name} got you!", name=self.name(one.seat)), BANNER, "white", 3)

    def _draw_ink(self, canvas: Surface, seat: int) -> None:
        view, colour = self.view, self._colour_of(seat)
        ink = view.tank.ink(self.match.time_left(self.app.now)) if view.tank and view.open else TANK
        look.panel(canvas, INK, "night", colour, YOU_ARE[colour])
        for unit, slot in enumerate(look.grid(Rect(INK.x + 24, INK.y + 22, INK.w - 30, 18), TANK, 1, 2)):
            look.bar(canvas, slot, ink - unit, colour if ink >= unit + 1 else "slate")
        look.place(canvas, sprite("turf.drop", 1, colour), topleft=(INK.x + 7, INK.y + 23))
        advice = t("Hold the button on a cell and scribble.") if ink >= 1 else t("Wait for ink…")
        if ink >= 1 and view.splashing == view.teams[seat]:
            advice = t("To keep up, your next cell splashes its neighbours.")
        if drawing := self._drawing:
            advice = scribbling_advice(self._shown(drawing).enough)
        elif self.app.now < self._advice[1]:
            advice = self._advice[0]
        text.paragraph(canvas, advice, Rect(INK.x + 5, INK.y + 44, INK.w - 10, 54), "mist", align="center", middle=True)


def _draw_splash_news(canvas: Surface, team: int) -> None:
    look.panel(canvas, INK, "ink", COLOURS[team])
    look.headline(canvas, t("SPLASH!"), Rect(INK.x, INK.y + 3, INK.w, 22), COLOURS[team], 2)
    area = Rect(INK.x + 2, INK.y + 25, INK.w - 4, 74)
    text.paragraph(canvas, t("Extra cells help {team} to keep up.", team=TEAMS[team]), area, scale=2, align="center")


def _draw_ground(canvas: Surface, grid: CellGrid, owners: tuple[int, ...], fog: tuple[int, ...] = ()) -> None:
    look.panel(canvas, grid.rect.inflate(4, 4), "ink", "lilac")
    canvas.fblits([(_tile(owner, grid.side), corner) for owner, corner in zip(owners, grid.corners, strict=True)])
    canvas.fblits([(_cloud(grid.side, thin=owners[cell] != FREE), grid.corners[cell]) for cell in fog])


@lru_cache(maxsize=8)
def _cloud(side: int, thin: bool) -> Surface:
    image = pygame.transform.scale(sprite("turf.fog"), (side, side))
    image.set_alpha(90 if thin else 190)
    return image


@lru_cache(maxsize=64)
def _tile(owner: int, side: int) -> Surface:
    """A team's has a sign as well as a colour."""
    if owner == WALL:
        return pygame.transform.scale(sprite("turf.bricks"), (side, side))
    colour = "dusk" if owner == FREE else COLOURS[owner]
    light, dark = look.SHADES[colour]
    image = Surface((side, side))
    image.fill(PALETTE[dark])
    look.fill(image, light, (0, 0, side - 1, side - 2))
    look.fill(image, colour, (1, 1, side - 2, side - 3))
    if owner != FREE:
        look.place(image, sprite(f"turf.sign.{owner}", max(side // 18, 1), dark), center=(side // 2, side // 2))
    return image
