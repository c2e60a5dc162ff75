"""Where a host sets up a class quiz."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.library import pack_title
from lanarcade.engine.words import t, tn
from lanarcade.events.quiz.terms import MOST_QUESTIONS
from lanarcade.protocol.requests import BeginQuiz

from ...gfx import text
from ...session.visit import Visit
from ...ui.buttons import Button, Tile
from ...ui.option_list import option_column
from ...ui.scroll import Scroll
from ...ui.widget import Touch, Widget
from ..events.setup import BODY, Setup, summary_of

FIRST_PACK = Rect(14, 57, 300, 22)
WRITE = Rect(14, 209, 300, 25)
FIRST_OPTION = Rect(326, 57, 298, 17)
TIP = Rect(326, 219, 298, 14)
ROWS = 6


class QuizSetup(Setup):
    title = t("CLASS QUIZ")
    heading = t("PICK THE QUESTIONS")
    waits_for_people = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._event = self._mirror.events["quiz"]
        self._values = visit.quiz_options
        self._values.update(self._event.defaults | self._values)
        self._name, self._known = "", dict(self._mirror.lessons.packs)
        self._scroll = Scroll(ROWS)

    @property
    def pack(self) -> tuple[str, int]:
        packs = self._mirror.lessons.packs
        return next((one for one in packs if one[0] == self._name), packs[0])

    def request(self) -> BeginQuiz:
        return BeginQuiz(self.pack[0], dict(self._values))

    def summary(self) -> str:
        count = min(int(self._values["questions"]) or self.pack[1], self.pack[1])
        # Translators: It stands in for a number of questions, when the pack has too many.
        asked = t("choose how many") if count > MOST_QUESTIONS else _questions(count)
        return summary_of(self.attendance, asked)

    def update(self) -> None:
        """A pack that has just been dropped or written is the one that is wanted."""
        packs = dict(self._mirror.lessons.packs)
        self._name, self._known = next((name for name in packs if name not in self._known), self._name), packs

    def widgets(self) -> list[Widget]:
        packs = self._mirror.lessons.packs
        widgets: list[Widget] = [
            Tile(
                FIRST_PACK.move(0, 25 * row),
                name,
                partial(setattr, self, "_name", name),
                "blue" if name == self.pack[0] else "dusk",
                paint=partial(_paint_pack, name, size),
                key=f"pack {name}",
            )
            for row, (name, size) in enumerate(self._scroll.shown(packs))
        ]
        widgets += self._scroll.buttons(FIRST_PACK.right, BODY.y + 1, len(packs))
        widgets.append(
            Button(WRITE, t("WRITE OR IMPORT A QUIZ"), partial(self._visit.open_host_page, "quizzes"), "teal")
        )
        idle = {"seconds": self._values["timers"] == "off", "answers": self._values["pace"] != "self"}
        specs = [spec for spec in self._event.dials if not idle.get(spec.key)]
        return (
            widgets
            + option_column(self.app, FIRST_OPTION, specs, self._values, self._values.__setitem__)
            + super().widgets()
        )

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._mirror.lessons.packs))

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self._visit.hosting:
            text.fit(canvas, t("You can also drop a question file on this window."), TIP, "lilac")


def _questions(count: int) -> str:
    return tn("{count} question", "{count} questions", count)


def _paint_pack(name: str, size: int, canvas: Surface, face: Rect, touch: Touch) -> None:
    used = text.fit(canvas, _questions(size), face.inflate(-12, 0), "mist", align="right", shadow="ink")
    text.fit(canvas, pack_title(name), Rect(face.x + 6, face.y, used.x - face.x - 12, face.h), bold=True, shadow="ink")
