"""A chart as SVG, for the host's page and the handout. Its figures stand in rows under it."""

import re
import unicodedata
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from msgspec import Struct

from ..engine.chart import Chart, Point
from ..engine.phrase import ENGLISH, Language
from ..engine.text import xml_safe
from ..engine.words import percent, sentences, t

# They differ in lightness too, and each line has a shape of its own, so that a grey print can be read.
COLOURS = ("#c8283f", "#1f63d0", "#15803d", "#b45f06", "#7e3ac2", "#0e7c86", "#be2f86", "#55506b")
SHAPES = (
    "M-5,0a5,5 0 1,0 10,0a5,5 0 1,0 -10,0",
    "M-4.5,-4.5h9v9h-9z",
    "M0,-6l6,10.5h-12z",
    "M0,-6.5l6.5,6.5l-6.5,6.5l-6.5,-6.5z",
)
INK, GREY, RULE = "#1c1633", "#5d5875", "#dcd8ea"
LEFT, RIGHT, TOP, HEIGHT, ROW = 46, 8, 30, 230, 34
MOST_ROWS = 6  # With more lines than this, their figures are left to the table.
FAINT = 0.35
SIZE, LINE = 13, 16  # Of letters, and of a line of them.
# A line may break after a space, or after a Japanese or Chinese character and the marks that cannot begin a line.
_UNBROKEN = re.compile(r"(?:[「（]*[\u3000-\u9fff]|[^\s\u3000-\u9fff]+)[、。，：」）？！ー]*\s*")


class Shape(Struct, array_like=True, frozen=True):
    """An element of SVG."""

    tag: str
    attributes: dict[str, str]
    words: str
    inside: list["Shape"]


def shapes(chart: Chart, width: int, language: Language) -> Shape:
    """For the host's page, which parses no markup. As an image, the chart could not use the page's fonts."""

    from xml.etree import ElementTree  # A server needs it only once a lesson is shown on the host's page.

    def shape(one: ElementTree.Element) -> Shape:
        return Shape(one.tag.rpartition("}")[2], one.attrib, one.text or "", list(map(shape, one)))

    return shape(ElementTree.fromstring(svg(chart, width, language)))


def svg(chart: Chart, width: int = 760, language: Language = ENGLISH) -> str:
    drawing = _Drawing(chart, width, language)
    body = "".join([*drawing.axes(), *drawing.marks(), *drawing.data(), *drawing.figures()])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {drawing.bottom}" role="img" '
        f'lang="{language.tag}" aria-label="{_xml(language.say(chart.title))}" '
        f'font-size="{SIZE}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{body}</svg>'
    )


def _xml(words: str) -> str:
    return escape(xml_safe(words))


def _width(words: str) -> float:
    """The reader's font is not known, so this is on the wide side."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW%":
            return 1
        return 0.4 if letter in " .,:()'iîjlrtf" else 0.75 if letter.isupper() else 0.64

    return SIZE * sum(map(ems, words))


def _wrapped(words: str, room: float) -> list[str]:
    lines = [""]
    for piece in _UNBROKEN.findall(words):
        if lines[-1] and _width((lines[-1] + piece).rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, more: str = "") -> str:
    return f'<path d="M{x1:.1f},{y1:.1f}L{x2:.1f},{y2:.1f}" stroke="{colour}" {more}/>'


def _y(value: float) -> float:
    return TOP + HEIGHT * (1 - value / 100)


class _Drawing:
    def __init__(self, chart: Chart, width: int, language: Language) -> None:
        self.chart, self.right, self.say = chart, width - RIGHT, language.say
        self.pitch = (self.right - LEFT) / len(chart.ticks)
        self.wide = self.pitch >= 62  # Whether a figure and its count fit on one line.
        self.every = int(34 // self.pitch) + 1
        self.bottom = TOP + HEIGHT + 44

    def x(self, place: float) -> float:
        return LEFT + self.pitch * (place + 0.5)

    def text(
        self, x: float, y: float, words: str, room: float, colour: str = GREY, anchor: str = "middle", more: str = ""
    ) -> str:
        """It shrinks to fit its room."""
        if (width := _width(words := self.say(words))) > room:
            more += f' font-size="{SIZE * room / width:.1f}"'
        return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" text-anchor="{anchor}" {more}>{_xml(words)}</text>'

    def axes(self) -> Iterator[str]:
        yield self.text(2, 15, self.chart.y_label, self.right, anchor="start")
        for value in range(0, 101, 25):
            yield _line(LEFT, _y(value), self.right, _y(value), RULE)
            yield self.text(LEFT - 6, _y(value) + 4, percent(value / 100), LEFT - 6, anchor="end")
        room = self.pitch * self.every - 2
        ticks = [_wrapped(self.say(tick), room) for tick in self.chart.ticks[:: self.every]]
        for at, lines in enumerate(ticks):
            for down, line in enumerate(lines):
                yield self.text(self.x(at * self.every), _y(0) + 20 + LINE * down, line, room, INK)
        self.bottom += LINE * (max(map(len, ticks)) - 1)
        yield self.text((LEFT + self.right) / 2, self.bottom - 6, self.chart.x_label, self.right - LEFT)

    def marks(self) -> Iterator[str]:
        dashed, halo = (
            'stroke-dasharray="6 4" stroke-width="1.5"',
            'font-style="italic" stroke="#fff" stroke-width="3" paint-order="stroke"',
        )
        for mark in self.chart.marks:
            if mark.upright:
                yield _line(self.x(mark.value), TOP, self.x(mark.value), _y(0), INK, dashed)
                left = self.x(mark.value) + 6
                yield self.text(left, TOP + 15, mark.label, self.right - left, INK, "start", halo)
            else:
                yield _line(LEFT, _y(mark.value), self.right, _y(mark.value), INK, dashed)
                yield self.text(self.right, _y(mark.value) - 6, mark.label, self.right - LEFT, INK, "end", halo)

    def data(self) -> Iterator[str]:
        for index, series in enumerate(self.chart.series):
            colour = COLOURS[series.style % len(COLOURS)]
            if self.chart.kind == "bars":
                yield from (self._bar(index, point, colour) for point in series.points)
                continue
            for one, other in pairwise(series.points):
                style = f'stroke-width="2.5" opacity="{FAINT if one.faint or other.faint else 1}"'
                yield _line(self.x(one.x), _y(one.value), self.x(other.x), _y(other.value), colour, style)
            yield from (_shape(series.style, self.x(point.x), _y(point.value), point.faint) for point in series.points)

    def figures(self) -> Iterator[str]:
        series = self.chart.series
        column = int(max((_width(self.say(line.name)) for line in series), default=0) * 1.15) + 30
        across = max((self.right - 10) // column, 1) if series[MOST_ROWS:] else 1
        for index, line in enumerate(series):
            left, colour = 10 + index % across * column, COLOURS[line.style % len(COLOURS)]
            self.bottom += 20 * (index % across == 0)
            yield _shape(line.style, left, self.bottom - 5, False)
            yield self.text(left + 12, self.bottom, line.name, self.right * 0.82, colour, "start", 'font-weight="bold"')
            if not series[MOST_ROWS:]:
                yield from (self._figure(point) for point in line.points if point.x % self.every == 0)
                self.bottom += 20 if self.wide else ROW
        notes = [t("In brackets: how many students.")] * (not series[MOST_ROWS:])
        notes += [t("A faint point rests on few.")] * any(point.faint for line in series for point in line.points)
        notes += [t("Dashed: what theory predicts.")] * bool(self.chart.marks)
        notes += [t("The dark part: {label}.", label=self.chart.hatching)] * bool(self.chart.hatching)
        for note in _wrapped(self.say(sentences(*notes)), self.right) if notes else ():
            self.bottom += 18
            yield self.text(2, self.bottom, note, self.right, anchor="start")
        self.bottom += 8

    def _figure(self, point: Point) -> str:
        x, y, room = self.x(point.x), self.bottom + 17, self.pitch * self.every
        figure, count = self.say(t("{number}%", number=f"{point.value:.0f}")), f"({point.students})"
        colour = GREY if point.faint else INK
        if self.wide:
            return self.text(x, y, f"{figure} {count}", room, colour)
        return self.text(x, y, figure, room, colour) + self.text(x, y + 14, count, room)

    def _bar(self, index: int, point: Point, colour: str) -> str:
        width = min(self.pitch * 0.8 / len(self.chart.series), 70)
        left = self.x(point.x) + width * (index - len(self.chart.series) / 2)

        def bar(value: float, fill: str, opacity: float) -> str:
            height = HEIGHT * value / 100
            box = f'x="{left + 1:.1f}" y="{_y(0) - height:.1f}" width="{max(width - 2, 1):.1f}" height="{height:.1f}"'
            return f'<rect {box} fill="{fill}" opacity="{opacity}"/>'

        return bar(max(point.value, 1), colour, FAINT if point.faint else 1) + bar(point.hatched, INK, 0.75)


def _shape(style: int, x: float, y: float, faint: bool) -> str:
    look = f'fill="{COLOURS[style % len(COLOURS)]}" opacity="{FAINT if faint else 1}"'
    outline = SHAPES[(style + style // len(COLOURS)) % len(SHAPES)]
    return f'<path transform="translate({x:.1f},{y:.1f})" d="{outline}" {look}/>'
