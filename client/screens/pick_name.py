"""A regular picks their name again, on a computer that the server does not know."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import t
from lanarcade.protocol.messages import Refused, Regular
from lanarcade.protocol.requests import AskToBe, ListRegulars

from ..gfx import look, text
from ..session.visit import Visit
from ..ui.buttons import Button, Tile
from ..ui.dialogs import Action, Dialog, Overlay
from ..ui.scroll import Scroll
from ..ui.widget import Touch, Widget
from .regulars import BOX, CLOSE, history_of

NAMES = Rect(46, 72, 548, 220)
COLUMNS, ROWS = 2, 5


class WhichIsYou(Overlay):
    dims = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._mirror, self._session = visit.mirror, visit.session
        self._scroll = Scroll(COLUMNS * ROWS, COLUMNS)
        self.only_while(lambda: self._mirror.remembered.may_pick)
        self._mirror.regulars = ()
        visit.session.send(ListRegulars(), self._refused)

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = []
        for slot, one in zip(look.grid(NAMES, COLUMNS, ROWS), self._scroll.shown(self._regulars), strict=False):
            ask = self.closing(partial(self._session.send, AskToBe(one.person.player)))
            widgets.append(Tile(slot, one.person.name, ask, "dusk", paint=partial(_paint, one), key=one.person.player))
        widgets += self._scroll.buttons(BOX.right - 2, BOX.y + 1, len(self._regulars))
        return [*widgets, Button(CLOSE, t("CANCEL"), self.back)]

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._regulars))

    def draw(self, canvas: Surface) -> None:
        look.panel(canvas, BOX, title=t("WHICH IS YOU?"))
        words = t("Once the host nods, you have your season, ratings and crown back.")
        text.fit(canvas, words, Rect(BOX.x, BOX.y + 19, BOX.w, 16), "mist", align="center")

    @property
    def _regulars(self) -> list[Regular]:
        """Any with the name that the player came in under is first."""
        return sorted(self._mirror.regulars, key=lambda one: one.person.name.lower() != self._session.name.lower())

    def _refused(self, refusal: Refused) -> None:
        self.app.remove(self)
        self._session.complain(refusal)


def pick_name_button(visit: Visit, slot: Rect) -> list[Widget]:
    """A newcomer can ignore it."""
    app, mirror = visit.app, visit.mirror

    def explain() -> None:
        words = t(
            "The host sees that {name} asks to be {regular}. Tell them it is you.",
            name=visit.session.name,
            regular=mirror.remembered.asked,
        )
        undo = Action(t("TAKE IT BACK"), partial(visit.session.send, AskToBe()))
        app.push(
            Dialog(app, t("ASK THE HOST"), words, Action(t("OK")), undo).only_while(lambda: mirror.remembered.asked)
        )

    if mirror.remembered.asked:
        return [Button(slot, t("WAITING FOR THE HOST"), explain, "orange")]
    button = Button(slot, t("PLAYED HERE BEFORE?"), lambda: app.push(WhichIsYou(visit)), "teal")
    return [button] * mirror.remembered.may_pick


def _paint(regular: Regular, canvas: Surface, face: Rect, touch: Touch) -> None:
    look.place(canvas, look.portrait(regular.person, "happy"), bottomleft=(face.x + 4, face.bottom - 1))
    name = Rect(face.x + 42, face.y, face.w - 46, 23)
    text.fit(canvas, regular.person.name, name, scale=2)
    text.fit(canvas, history_of(regular), Rect(name.x, name.bottom, name.w, 13), "mist")
