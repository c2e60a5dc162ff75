"""The population over the generations: a stacked chart, a crowd and a legend."""

from collections.abc import Mapping
from itertools import accumulate

import pygame
from pygame import Rect, Surface
from pygame.math import lerp

from lanarcade.engine.words import joined, listed, percent, sentences, t, tn
from lanarcade.tournament import Results, evolve

from ...gfx import dither, look, motion, text
from ...gfx.art import PALETTE
from ...gfx.display import Point
from .page import MAIN, MOST_ROWS, SIDE, LabPage
from .styles import Character

GENERATIONS = 100
CHART = Rect(MAIN.x + 38, MAIN.y + 24, 400, 196)
STREET = Rect(MAIN.x + 1, MAIN.bottom - 54, MAIN.w - 2, 53)
CROWD = 27
GONE = 0.005  # Less than this rounds to nobody.


class Population(LabPage):
    title = t("EVOLUTION")
    seconds = 9.0

    def __init__(self, results: Results, cast: Mapping[str, Character], start: Mapping[str, int] | None = None) -> None:
        super().__init__(results, cast)
        matrix = [[results.coins(who.name, rival.name) for rival in self.ranked] for who in self.ranked]
        self.parts = evolve(matrix, GENERATIONS, [start[who.name] for who in self.ranked] if start else None)
        self._opening = t("It starts as your class.") if start else t("All start equal.")
        self._chosen: int | None = None
        self._chart = self._paint_chart()

    def generation(self, age: float) -> int:
        return int(self._reached(age)) if self._chosen is None else self._chosen

    def point(self, position: Point, age: float) -> None:
        generation = round((position[0] - CHART.x) / CHART.w * GENERATIONS)
        self._chosen = generation if CHART.collidepoint(position) and generation <= self._reached(age) else None

    def step(self, direction: Point, age: float) -> None:
        wanted = self.generation(age) + direction[0] - 10 * direction[1]
        self._chosen = min(max(wanted, 0), int(self._reached(age)))

    def rewind(self) -> None:
        self._chosen = None

    def caption(self, age: float) -> str:
        generation = self.generation(age)
        parts = self.parts[generation]
        fading = [who.title for who, part in zip(self.ranked, parts, strict=True) if part < GONE]
        if generation < 10 or max(parts) - min(parts) < GONE:
            return sentences(self._opening, t("In each generation, those who earn more have more offspring."))
        leaders = [who.title for who, part in zip(self.ranked, parts, strict=True) if max(parts) - part < 1e-9]
        lead = tn(
            "{names} leads with {share}.",
            "{names} lead with {share}.",
            len(leaders),
            names=listed(leaders),
            share=percent(max(parts)),
        )
        return sentences(lead, t("Nearly extinct: {names}.", names=listed(fading)) if fading else "")

    def draw(self, canvas: Surface, age: float) -> None:
        generation = self.generation(age)
        look.panel(canvas, MAIN, title=t("SURVIVAL OF THE RICHEST"))
        look.fill(canvas, "ink", CHART.inflate(2, 2))
        for label, y in ((percent(1), CHART.top + 2), (percent(0.5), CHART.centery), (percent(0), CHART.bottom - 3)):
            text.write(canvas, label, (CHART.x - 5, y), "lilac", anchor="midright")
        for mark in range(0, GENERATIONS + 1, 20):
            look.fill(canvas, "night", (_x(mark) - 1, CHART.y, 1, CHART.h))
            text.write(canvas, str(mark), (min(_x(mark), CHART.right - 4), CHART.bottom + 2), "lilac", anchor="midtop")
        edge = _x(self._reached(age))
        canvas.blit(self._chart, CHART, (0, 0, edge - CHART.x, CHART.h))
        self._draw_riders(canvas, generation, edge if self._chosen is None else _x(generation))
        self._draw_crowd(canvas, generation, age)
        self._draw_legend(canvas, generation)

    def _reached(self, age: float) -> float:
        """Slowly at first, when most happens."""
        return GENERATIONS * float(motion.progress(age, 0, self.seconds) ** 1.6)

    def _paint_chart(self) -> Surface:
        chart = Surface(CHART.size)
        for x in range(CHART.w):
            generation, along = divmod(x * GENERATIONS / CHART.w, 1)
            pairs = zip(self.parts[int(generation)], self.parts[int(generation) + 1], strict=True)
            top = 0
            for who, depth in zip(self.ranked, accumulate(lerp(a, b, along) for a, b in pairs), strict=True):
                bottom = round(depth * CHART.h)
                chart.blit(who.cloth(), (x, top), (x, top, 1, bottom - top))
                if top and bottom - top > 1:
                    chart.set_at((x, top), PALETTE["ink"])
                top = bottom
        return chart

    def _draw_riders(self, canvas: Surface, generation: int, x: int) -> None:
        """Each band that has room carries its face along the line of the present."""
        look.fill(canvas, "ink", (x - 2, CHART.y, 3, CHART.h))
        look.fill(canvas, "white", (x - 1, CHART.y - 3, 1, CHART.h + 5))
        parts = self.parts[generation]
        for who, part, depth in zip(self.ranked, parts, accumulate(parts), strict=True):
            if part * CHART.h >= 12:
                face = who.face(self._mood(who, generation)) if part * CHART.h >= 36 else who.token()
                spot = face.get_rect(center=(x, CHART.y + round((depth - part / 2) * CHART.h)))
                spot.clamp_ip(CHART.inflate(-6, 0))
                pygame.draw.rect(canvas, PALETTE["ink"], spot.inflate(4, 2), border_radius=5)
                canvas.blit(face, spot)

    def _draw_crowd(self, canvas: Surface, generation: int, age: float) -> None:
        """A fair sample of the population, in two rows."""
        dither.fade(canvas, "plum", (STREET.x, STREET.y, STREET.w, STREET.h), (0, 1, 2, 4, 6))
        depths = list(accumulate(self.parts[generation]))
        canvas.set_clip(STREET)
        for place in (*range(1, CROWD, 2), *range(0, CROWD, 2)):
            who = self.ranked[sum(depth < (place + 0.5) / CROWD for depth in depths[:-1])]
            bob = int(age * 5 + place * 0.7) % 2 if age < self.seconds else 0
            spot = STREET.x + 17 + place * (STREET.w - 34) // (CROWD - 1), STREET.bottom - 17 * (place % 2) + bob
            look.place(canvas, who.face(self._mood(who, generation)), midbottom=spot)
        canvas.set_clip(None)

    def _draw_legend(self, canvas: Surface, generation: int) -> None:
        look.panel(canvas, SIDE, title=t("GENERATION {number}", number=generation))
        rows = list(zip(self.ranked, self.parts[generation], strict=True))
        rows = sorted(rows, key=lambda row: -row[1])[:MOST_ROWS] if rows[MOST_ROWS:] else rows
        pitch = min((SIDE.h - 20) // len(rows), 30)
        for index, (who, part) in enumerate(rows):
            row, alive = Rect(SIDE.x + 7, SIDE.y + 18 + index * pitch, SIDE.w - 14, pitch), part >= GONE
            who.swatch(canvas, Rect(row.x, row.centery - 6, 12, 12))
            look.place(canvas, look.faded(who.token(), alive), midleft=(row.x + 16, row.centery))
            text.fit(canvas, who.title, Rect(row.x + 36, row.y, 82, row.h), "white" if alive else "slate")
            reading = percent(part) if alive else joined("", ["<", percent(0.01)])
            text.fit(canvas, reading, row, "yellow" if alive else "slate", align="right", bold=alive)

    def _mood(self, who: Character, generation: int) -> str:
        index = self.ranked.index(who)
        now, before = self.parts[generation][index], self.parts[max(generation - 1, 0)][index]
        return "happy" if now > before * 1.005 else "robbed" if now < before * 0.99 else "idle"


def _x(generation: float) -> int:
    return CHART.x + round(generation / GENERATIONS * CHART.w)
