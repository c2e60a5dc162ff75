"""A chart of what the class did, with its figures in rows under it."""

from itertools import pairwise

import pygame
from pygame import Rect, Surface

from lanarcade.engine.chart import Chart, Point, Series
from lanarcade.engine.words import percent, sentences, t

from ..gfx import look, text
from ..gfx.art import PALETTE, sprite

# Each line's colour, and that of a point which rests on few students.
COLOURS = (
    ("pink", "maroon"),
    ("cyan", "teal"),
    ("yellow", "brown"),
    ("lime", "pine"),
    ("orange", "brown"),
    ("purple", "plum"),
    ("blue", "navy"),
    ("white", "slate"),
)
MOST_ROWS = 6  # With more lines, only their names are listed.
NAMES, ROW = 104, 13
NARROW = 300  # A chart that is less wide has only its axes and lines.


def draw_chart(canvas: Surface, area: Rect, chart: Chart) -> None:
    canvas.blit(_picture(chart, area.size), area)


@text.kept(4)
def _picture(chart: Chart, size: tuple[int, int]) -> Surface:
    picture = Surface(size)
    look.panel(picture, Rect((1, 1), (size[0] - 2, size[1] - 2)), "ink", title=chart.title.upper())
    _Plot(picture, chart).draw()
    return picture


class _Plot:
    def __init__(self, canvas: Surface, chart: Chart) -> None:
        self.canvas, self.chart = canvas, chart
        self.tabled = len(chart.series) <= MOST_ROWS
        longest = max((text.width(line.name) for line in chart.series), default=0)
        left = min(max(NAMES, longest + 26), 170) if self.tabled else NAMES
        rows = len(chart.series) if self.tabled else -(-len(chart.series) // 6)
        self.area = Rect(left, 26, canvas.width - left - 10, canvas.height - 62 - ROW * rows)
        if canvas.width < NARROW:
            self.area = Rect(36, 28, canvas.width - 46, canvas.height - 48)
        self.pitch = self.area.w / len(chart.ticks)
        self.every = int(44 // self.pitch) + 1

    def spot(self, x: float, value: float) -> tuple[int, int]:
        return round(self.area.x + self.pitch * (x + 0.5)), round(self.area.bottom - self.area.h * value / 100)

    def draw(self) -> None:
        self._axes()
        for index, series in enumerate(self.chart.series):
            if self.chart.kind == "bars":
                self._bars(index, series)
            else:
                self._line(series)
        if self.canvas.width >= NARROW:
            self._explain()

    def _explain(self) -> None:
        for index, series in enumerate(self.chart.series):
            self._figures(index, series)
        self._marks()
        label = Rect(8, self.area.y, self.area.x - 42, self.area.h)
        text.paragraph(self.canvas, self.chart.y_label, label, "mist", middle=True)
        notes = [t("In brackets: how many students.")] * self.tabled
        notes += [t("A faint point rests on few.")] * any(
            point.faint for line in self.chart.series for point in line.points
        )
        notes += [t("Dashed: theory.")] * bool(self.chart.marks)
        notes += [t("Striped: {label}.", label=self.chart.hatching)] * bool(self.chart.hatching)
        foot = Rect(8, self.canvas.height - 17, self.canvas.width - 18, 13)
        used = text.fit(self.canvas, sentences(*notes), foot, "lilac")
        text.fit(
            self.canvas,
            self.chart.x_label,
            Rect(used.right, foot.y, foot.right - used.right, 13),
            "mist",
            align="right",
        )

    def _axes(self) -> None:
        canvas, area = self.canvas, self.area
        for value in range(0, 101, 25):
            y = self.spot(0, value)[1]
            look.fill(canvas, "night" if value % 50 else "dusk", (area.x, y, area.w, 1))
            text.write(canvas, percent(value / 100), (area.x - 5, y), "mist", anchor="midright")
        for place, tick in list(enumerate(self.chart.ticks))[:: int(24 // self.pitch) + 1]:
            text.write(canvas, tick, (self.spot(place, 0)[0], area.bottom + 4), anchor="midtop", bold=True)

    def _marks(self) -> None:
        area = self.area
        for mark in self.chart.marks:
            x, y = self.spot(mark.value, mark.value)
            for along in range(0, (area.h if mark.upright else area.w) - 4, 8):
                look.fill(
                    self.canvas, "white", (x, area.y + along, 1, 4) if mark.upright else (area.x + along, y, 4, 1)
                )
            if mark.upright:
                text.write(self.canvas, mark.label, (x + 5, area.y + 2), outline="ink")
            else:
                text.write(self.canvas, mark.label, (area.x + 4, y + (2 if mark.value > 95 else -13)), outline="ink")

    def _line(self, series: Series) -> None:
        for one, other in pairwise(series.points):
            colour = _colour(series.style, one if one.faint else other)
            pygame.draw.line(
                self.canvas, PALETTE[colour], self.spot(one.x, one.value), self.spot(other.x, other.value), 2
            )
        for point in series.points:
            look.place(
                self.canvas, _emblem(series.style, _colour(series.style, point)), center=self.spot(point.x, point.value)
            )

    def _bars(self, index: int, series: Series) -> None:
        count = len(self.chart.series)
        width = min(self.pitch * 0.8 / count, 56)
        for point in series.points:
            x, y = self.spot(point.x, point.value)
            bar = Rect(x + width * (index - count / 2) + 1, y, max(width - 2, 1), max(self.area.bottom - y, 1))
            look.fill(self.canvas, _colour(series.style, point), bar)
            for stripe in range(self.spot(0, point.hatched)[1], self.area.bottom, 4):
                look.fill(self.canvas, "ink", (bar.x + 1, stripe, max(bar.w - 2, 1), 2))

    def _figures(self, index: int, series: Series) -> None:
        colour = COLOURS[series.style % len(COLOURS)][0]
        column, row = (0, index) if self.tabled else (index % 6, index // 6)
        name = Rect(8 + 100 * column, self.area.bottom + 18 + ROW * row, self.area.x - 10, ROW)
        sign = look.place(self.canvas, _emblem(series.style, colour), midleft=name.midleft)
        text.fit(self.canvas, series.name, Rect(sign.right + 3, name.y, name.right - sign.right - 3, ROW), colour)
        for point in series.points if self.tabled else ():
            if point.x % self.every == 0 or (self.chart.kind == "bars" and self.pitch > 38):
                spot, words = (self.spot(point.x, 0)[0], name.centery), f"{point.value:.0f}%({point.students})"
                text.write(self.canvas, words, spot, "slate" if point.faint else colour, anchor="center")


def _colour(style: int, point: Point) -> str:
    return COLOURS[style % len(COLOURS)][point.faint]


def _emblem(style: int, colour: str) -> Surface:
    return sprite(f"emblem.{(style + style // len(COLOURS)) % len(COLOURS)}", 1, colour)
