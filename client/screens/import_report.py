"""How many questions a file gave, and why any were skipped."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import sentences, t, tc
from lanarcade.quiz.report import Report

from ..gfx import look, text
from ..ui.app import App
from ..ui.dialogs import Action, Dialog
from ..ui.scroll import Scroll
from ..ui.widget import Widget

ROW, MOST_ROWS, SCROLL_ROW = 26, 6, 22
SHARE_IT = t("Share it with your guests? They could then play it and see its answers, so keep a test private.")


class ImportReport(Dialog):
    def __init__(self, app: App, report: Report, share: Callable[[bool], object] | None = None) -> None:
        """With `share`, it asks whether guests may have the pack."""
        rows = min(len(report.details()), MOST_ROWS)
        title = t("QUESTIONS ADDED") if report.loaded else t("NO QUESTIONS ADDED")
        words, choices = report.summary(), []
        if share:
            words = sentences(words, SHARE_IT)
            choices = [
                Action(t("KEEP PRIVATE"), partial(share, False), "green"),
                Action(tc("a pack of questions", "SHARE"), partial(share, True)),
            ]
        scrolls = len(report.details()) > MOST_ROWS
        height = rows * ROW + (4 if rows else 0) + SCROLL_ROW * scrolls
        super().__init__(app, title, words, *choices, extra_height=height)
        self._details = report.details()
        self._faults = len(report.skipped)
        self._scroll = Scroll(MOST_ROWS)
        self._first = Rect(self._words.x, self._words.bottom + 4, self._words.w, ROW - 1)

    def widgets(self) -> list[Widget]:
        return super().widgets() + self._scroll.buttons(self._row.right, self._row.y - SCROLL_ROW, len(self._details))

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
