"""How many questions a file gave, and why any were skipped."""

import pygame
from pygame import Rect, Surface

from lanarcade.quiz.report import Report

from ..gfx import look, text
from ..ui.app import App
from ..ui.dialogs import Dialog
from ..ui.scroll import Scroll
from ..ui.widget import Widget

ROW, MOST_ROWS = 26, 6


class ImportReport(Dialog):
    def __init__(self, app: App, report: Report) -> None:
        rows = min(len(report.details()), MOST_ROWS)
        title = "QUESTIONS ADDED" if report.loaded else "NO QUESTIONS ADDED"
        super().__init__(app, title, report.summary(), extra_height=rows * ROW + (4 if rows else 0))
        self._details = report.details()
        self._faults = len(report.skipped)
        self._scroll = Scroll(MOST_ROWS)
        self._first = Rect(self._words.x, self._words.bottom + 4, self._words.w, ROW - 1)

    def widgets(self) -> list[Widget]:
        return super().widgets() + self._scroll.buttons(self._row.right, self._row.y + 4, len(self._details))

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._details))

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        for index, reason in enumerate(self._scroll.shown(self._details)):
            row = self._first.move(0, index * ROW)
            look.rounded(canvas, "ink", row)
            text.paragraph(
                canvas,
                reason,
                row.inflate(-8, 0),
                "pink" if reason in self._details[: self._faults] else "mist",
                middle=True,
            )
