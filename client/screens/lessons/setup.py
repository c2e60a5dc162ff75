"""Where a host picks a lesson."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import joined, t, tn
from lanarcade.protocol.messages import LessonInfo
from lanarcade.protocol.requests import BeginLesson

from ...gfx import look, text
from ...session.visit import Visit
from ...ui.buttons import Button, Tile
from ...ui.scroll import Scroll
from ...ui.widget import Touch, Widget
from ..events.setup import BODY, ClassSetup, Setup, about_minutes, summary_of
from .race import RaceScreen

FIRST_LESSON = Rect(14, 57, 250, 28)
STORY = Rect(272, 57, 354, 177)
OWN, QUICK = look.grid(Rect(14, 213, 250, 21), 2, 1)
RACE = Rect(BODY.right - 116, BODY.y - 1, 116, 17)
ROWS = 5


class LessonSetup(Setup):
    title = t("LESSON")
    heading = t("PICK ONE")
    waits_for_people = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._name = ""
        self._scroll = Scroll(ROWS)

    @property
    def lesson(self) -> LessonInfo:
        lessons = self._mirror.lessons.lessons
        return next((one for one in lessons if one.name == self._name), lessons[0])

    def request(self) -> BeginLesson:
        return BeginLesson(self.lesson.name)

    def summary(self) -> str:
        return summary_of(self.attendance, about_minutes(self.lesson.minutes))

    def widgets(self) -> list[Widget]:
        lessons = self._mirror.lessons.lessons
        widgets: list[Widget] = [
            Tile(
                FIRST_LESSON.move(0, 31 * row),
                one.title,
                partial(setattr, self, "_name", one.name),
                "blue" if one is self.lesson else "dusk",
                paint=partial(_paint_lesson, one),
                key=one.name,
            )
            for row, one in enumerate(self._scroll.shown(lessons))
        ]
        widgets += self._scroll.buttons(FIRST_LESSON.right, BODY.y + 1, len(lessons))
        widgets.append(Button(OWN, t("HOST'S PAGE"), partial(self._visit.open_host_page, "lessons"), "teal"))
        widgets.append(Button(QUICK, t("CLASS EVENT"), self._set_up_class_event))
        widgets.append(Button(RACE, t("STRATEGY RACE"), lambda: self.app.push(RaceScreen(self._visit)), "orange"))
        return widgets + super().widgets()

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._mirror.lessons.lessons))

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        look.panel(canvas, STORY, "ink", "dusk")
        inside, lesson = STORY.inflate(-16, -12), self.lesson
        text.fit(canvas, lesson.title, Rect(inside.topleft, (inside.w, 22)), "yellow", scale=2, bold=True)
        top = text.paragraph(canvas, lesson.about, Rect(inside.x, inside.y + 25, inside.w, 38), "mist").bottom + 6
        _draw_parts(canvas, Rect(inside.x, top, inside.w, STORY.bottom - 2 - top), lesson.parts)

    def _set_up_class_event(self) -> None:
        self.app.push(ClassSetup(self._visit))


def _draw_parts(canvas: Surface, area: Rect, parts: Sequence[tuple[str, str, str]]) -> None:
    """As many as fit, and how many do not."""
    top, width = area.y, area.w - 30
    for index, (label, game, words) in enumerate(parts):
        row = Rect(area.x, top, area.w, 16 + text.LINE * min(max(len(text.wrap(words, width)), 1), 2))
        if row.bottom + text.LINE * (index + 1 < len(parts)) > area.bottom:
            more = tn("And {count} more part.", "And {count} more parts.", len(parts) - index)
            text.fit(canvas, more, Rect(row.x + 28, top, width, text.LINE), "mist")
            return
        look.rounded(canvas, "night", row)
        look.place(canvas, look.game_art("badge", game), midleft=(row.x + 6, row.centery))
        text.fit(canvas, joined(" ", [f"{index + 1}.", label]), Rect(row.x + 28, row.y + 1, width, 13), bold=True)
        text.paragraph(canvas, words, Rect(row.x + 28, row.y + 14, width, row.h - 15), "cyan")
        top = row.bottom + 2


def _paint_lesson(lesson: LessonInfo, canvas: Surface, face: Rect, touch: Touch) -> None:
    look.place(canvas, look.game_art("badge", lesson.parts[0][1]), midleft=(face.x + 5, face.centery))
    text.fit(canvas, lesson.title, Rect(face.x + 26, face.y, face.w - 28, face.h), bold=True, shadow="ink")
