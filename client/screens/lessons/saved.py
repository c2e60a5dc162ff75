"""A lesson's results, opened again from the records."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.archive.titles import known_title
from lanarcade.engine.words import t
from lanarcade.protocol.messages import Results

from ...gfx import look, scenery
from ...ui.app import App, Screen
from ...ui.buttons import Button, back_button
from ...ui.widget import Widget
from ..exporting import save_class_files
from .slides import draw_slide, slide_count
from .to_the_lab import open_in_lab

SLIDE = Rect(7, 33, 626, 288)
FOOT = Rect(8, 326, 624, 28)


class SavedResults(Screen):
    def __init__(self, app: App, results: Results) -> None:
        super().__init__(app)
        self.results, self.slide = results, 0

    def widgets(self) -> list[Widget]:
        save, lab, back, onward = look.grid(FOOT, 4, 1)
        results, more = self.results, self.slide + 1 < slide_count(self.results)
        return [
            Button(
                save, t("SAVE THE FILES"), partial(save_class_files, self.app, results.event, results.title, 0), "blue"
            ),
            *(
                [Button(lab, t("TO THE LAB"), partial(open_in_lab, self.app, results), "purple")]
                * bool(results.population)
            ),
            Button(back, t("◀ PREVIOUS"), partial(self._turn, -1), enabled=self.slide > 0, hotkeys=(pygame.K_PAGEUP,)),
            Button(
                onward,
                t("NEXT ▶"),
                partial(self._turn, 1),
                "green",
                enabled=more,
                default=True,
                hotkeys=(pygame.K_PAGEDOWN,),
            ),
            back_button(self.back),
        ]

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.podium())
        count = slide_count(self.results)
        look.header(
            canvas,
            known_title(self.results.title).upper(),
            t("{number} of {total}", number=self.slide + 1, total=count) if count else t("No student moved."),
        )
        draw_slide(canvas, SLIDE, self.results, self.slide)

    def _turn(self, by: int) -> None:
        self.slide += by
