"""A chart as SVG, for the host's page and the handout. Its figures stand in rows under it."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise

from ..engine.chart import Chart, Point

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


def svg(chart: Chart, width: int = 760) -> str:
    drawing = _Drawing(chart, width)
    body = "".join([*drawing.axes(), *drawing.marks(), *drawing.data(), *drawing.figures()])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {drawing.bottom}" role="img" '
        f'aria-label="{escape(chart.title)}" font-family="system-ui, sans-serif" font-size="13">'
        f'<rect width="100%" height="100%" fill="#fff"/>{body}</svg>'
    )


def _text(x: float, y: float, words: str, colour: str = GREY, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, more: str = "") -> str:
    return f'<path d="M{x1:.1f},{y1:.1f}L{x2:.1f},{y2:.1f}" stroke="{colour}" {more}/>'


def _y(value: float) -> float:
    return TOP + HEIGHT * (1 - value / 100)


class _Drawing:
    def __init__(self, chart: Chart, width: int) -> None:
        self.chart, self.right = chart, width - RIGHT
        self.pitch = (self.right - LEFT) / len(chart.ticks)
        self.wide = self.pitch >= 62  # Whether a figure and its count fit on one line.
        self.every = int(34 // self.pitch) + 1
        self.bottom = TOP + HEIGHT + 44

    def x(self, place: float) -> float:
        return LEFT + self.pitch * (place + 0.5)

    def axes(self) -> Iterator[str]:
        yield _text(2, 15, self.chart.y_label, anchor="start")
        for value in range(0, 101, 25):
            yield _line(LEFT, _y(value), self.right, _y(value), RULE) + _text(
                LEFT - 6, _y(value) + 4, f"{value}%", anchor="end"
            )
        for place, tick in list(enumerate(self.chart.ticks))[:: self.every]:
            yield _text(self.x(place), _y(0) + 20, tick, INK)
        yield _text((LEFT + self.right) / 2, _y(0) + 38, self.chart.x_label)

    def marks(self) -> Iterator[str]:
        dashed, halo = (
            'stroke-dasharray="6 4" stroke-width="1.5"',
            'font-style="italic" stroke="#fff" stroke-width="3" paint-order="stroke"',
        )
        for mark in self.chart.marks:
            if mark.upright:
                yield _line(self.x(mark.value), TOP, self.x(mark.value), _y(0), INK, dashed)
                yield _text(self.x(mark.value) + 6, TOP + 15, mark.label, INK, "start", halo)
            else:
                yield _line(LEFT, _y(mark.value), self.right, _y(mark.value), INK, dashed)
                yield _text(self.right, _y(mark.value) - 6, mark.label, INK, "end", halo)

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
        for index, line in enumerate(series):
            across = max((self.right - LEFT) // 110, 1) if series[MOST_ROWS:] else 1
            left = 10 + index % across * 110
            self.bottom += 20 * (index % across == 0)
            yield _shape(line.style, left, self.bottom - 5, False)
            yield _text(
                left + 12, self.bottom, line.name, COLOURS[line.style % len(COLOURS)], "start", 'font-weight="bold"'
            )
            if not series[MOST_ROWS:]:
                yield from (self._figure(point) for point in line.points if point.x % self.every == 0)
                self.bottom += 20 if self.wide else ROW
        notes = ["In brackets: how many students."] * (not series[MOST_ROWS:])
        notes += ["A faint point rests on few."] * any(point.faint for line in series for point in line.points)
        notes += ["Dashed: what theory predicts."] * bool(self.chart.marks)
        notes += [f"The dark part: {self.chart.hatching.lower()}."] * bool(self.chart.hatching)
        for note in [" ".join(notes)] if self.right > 600 else notes:
            self.bottom += 18
            yield _text(2, self.bottom, note, anchor="start")
        self.bottom += 8

    def _figure(self, point: Point) -> str:
        x, y, figure, count = self.x(point.x), self.bottom + 17, f"{point.value:.0f}%", f"({point.students})"
        colour = GREY if point.faint else INK
        return (
            _text(x, y, f"{figure} {count}", colour)
            if self.wide
            else _text(x, y, figure, colour) + _text(x, y + 14, count)
        )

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
