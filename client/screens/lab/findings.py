"""A finished tournament, shown three ways."""

from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import joined, percent, t, tn
from lanarcade.tournament import Results

from ...gfx import look, motion, scenery, text
from ...gfx.display import Point
from ...ui.app import LIVELY, STILL, App, Screen
from ...ui.buttons import Button, back_button
from ...ui.dialogs import Dialog
from ...ui.widget import Widget, digit
from .heat_map import HeatMap
from .moves import MovesScreen
from .page import MAIN, Explorer
from .population import Population
from .ranking import Ranking
from .runs import save_run
from .styles import Character

TABS = look.grid(Rect(310, 4, 326, 20), 3, 1)
CAPTION = Rect(8, 331, 400, 24)
SAVE, REPLAY, NEXT = Rect(412, 331, 46, 24), *look.grid(Rect(462, 331, 170, 24), 2, 1)


class FindingsScreen(Screen):
    def __init__(
        self, app: App, results: Results, cast: Mapping[str, Character], start: Mapping[str, int] | None = None
    ) -> None:
        """`start` is a class's population, by strategy. It opens on their evolution."""
        super().__init__(app)
        self.results, self._cast = results, cast
        self._exhibits = [Ranking(results, cast), HeatMap(results, cast), Population(results, cast, start)]
        self.exhibit = self._exhibits[-1 if start else 0]
        # Translators: A run is one playing of a tournament between strategies.
        self._way_out = t("DONE") if start else t("NEW RUN")
        # Counted only while on top, so that nothing plays out behind a dialog.
        self._played, self._updated = 0.0, app.now

    @property
    def age(self) -> float:
        return motion.age_of(self._played, self.app.calm)

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = [
            Explorer(MAIN, "chart", self._step, self._watch),
            Button(SAVE, t("SAVE"), self._save, "teal"),
        ]
        if not self.app.calm:
            moving = self.age < self.exhibit.seconds
            label, action = (t("SKIP"), self._skip) if moving else (t("REPLAY"), partial(self._show, self._index))
            widgets.append(Button(REPLAY, label, action, key="replay"))
        last = self.exhibit is self._exhibits[-1]
        label, onward = (self._way_out, self.back) if last else (t("NEXT ▶"), partial(self._show, self._index + 1))
        widgets.append(Button(NEXT, label, onward, "green", key="next", default=True))
        for index, (slot, exhibit) in enumerate(zip(TABS, self._exhibits, strict=True)):
            colour, show = "yellow" if exhibit is self.exhibit else "dusk", partial(self._show, index)
            label = joined(" ", [index + 1, exhibit.title])
            widgets.append(Button(slot, label, show, colour, key=exhibit.title, hotkeys=digit(index + 1)))
        return [*widgets, back_button(self.back)]

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION:
            self.exhibit.point(event.pos, self.age)
        elif event.type == pygame.MOUSEWHEEL:
            self._step((0, -event.y))
        return False

    def update(self) -> None:
        before = self.age
        if self.app.screens[-1] is self:
            self._played += self.app.now - self._updated
        self._updated = self.app.now
        if sound := self.exhibit.sound(before, self.age):
            self.app.play(sound)

    def frame_interval(self) -> float:
        return LIVELY if self.age < self.exhibit.seconds else STILL

    def draw(self, canvas: Surface) -> None:
        terms = self.results.terms
        canvas.blit(scenery.hall())
        rounds, noise = round(self.results.rounds), percent(terms.noise)
        # Translators: Noise is how often a choice comes out the wrong way.
        note = tn("{count} round, {noise} noise", "{count} rounds, {noise} noise", rounds, noise=noise)
        look.header(canvas, t("THE LAB"), note, TABS[0].x - 4)
        age = min(self.age, self.exhibit.seconds)
        self.exhibit.draw(canvas, age)
        look.rounded(canvas, "ink", CAPTION)
        text.paragraph(canvas, self.exhibit.caption(age), CAPTION.inflate(-12, 0), "mist", align="center", middle=True)

    @property
    def _index(self) -> int:
        return self._exhibits.index(self.exhibit)

    def _show(self, index: int) -> None:
        self.exhibit, self._played, self._updated = self._exhibits[index], 0.0, self.app.now
        self.exhibit.rewind()

    def _watch(self) -> None:
        if isinstance(self.exhibit, HeatMap):
            self.app.push(MovesScreen(self.app, self.results, *self.exhibit.pair))

    def _save(self) -> None:
        self.app.push(Dialog(self.app, t("SAVE THE RUN"), save_run(self.results, self._cast)))

    def _skip(self) -> None:
        self._played = self.exhibit.seconds

    def _step(self, direction: Point) -> None:
        self.exhibit.step(direction, self.age)
