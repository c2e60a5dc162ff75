"""The host's nod, for guests who say that they are regulars. Nothing here opens by itself, so no guest can nag."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import date, joined, t, tn
from lanarcade.protocol.messages import Regular, Returning
from lanarcade.protocol.requests import Nod

from ..gfx import look, text
from ..session.visit import Visit
from ..ui.buttons import Button
from ..ui.dialogs import Overlay
from ..ui.scroll import Scroll
from ..ui.widget import Widget

BOX = Rect(40, 34, 560, 292)
FIRST_ROW = Rect(46, 72, 548, 42)
CLOSE = Rect(270, 298, 100, 22)
ROWS, PITCH = 5, 44


class WhoIsBack(Overlay):
    """A row stays where it is once it is settled, so that another never slides under the pointer."""

    dims = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._mirror, self._send = visit.mirror, visit.session.send
        self._scroll = Scroll(ROWS)
        self._asked: dict[Nod, Returning] = self._waiting()
        self.only_while(self._waiting)

    @property
    def stays_on_top(self) -> bool:
        return not (self._mirror.match and self._mirror.match.seat is not None)

    def widgets(self) -> list[Widget]:
        widgets, waiting = self._scroll.buttons(BOX.right - 2, BOX.y + 1, len(self._asked)), self._waiting()
        for row, nod in self._rows():
            slots = look.grid(Rect(row.right - 124, row.y + 8, 118, 26), 2, 1)
            for slot, label, yes in zip(slots, (t("YES"), t("NO")), (True, False), strict=True):
                answer, colour = partial(self._send, Nod(nod.player, nod.regular, yes)), "green" if yes else "red"
                widgets.append(Button(slot, label, answer, colour, key=f"{label} {nod.player}", enabled=nod in waiting))
        return [*widgets, Button(CLOSE, t("LATER"), self.back, default=True)]

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._asked))

    def update(self) -> None:
        self._asked |= self._waiting()
        super().update()

    def draw(self, canvas: Surface) -> None:
        look.panel(canvas, BOX, title=t("WHO IS BACK?"))
        words = t("Say yes only if it is really them. They get all that the name has earned.")
        text.fit(canvas, words, Rect(BOX.x, BOX.y + 19, BOX.w, 16), "mist", align="center")
        waiting = self._waiting()
        for row, nod in self._rows():
            guest, regular, open_ = self._asked[nod].guest, self._asked[nod].regular, nod in waiting
            look.rounded(canvas, "dusk" if open_ else "ink", row)
            for left, person, note in (
                # Translators: It stands under a guest's name, and the name that they claim is beside it.
                (row.x + 4, guest, t("is here, and asks to be")),
                (row.x + 214, regular.person, history_of(regular)),
            ):
                look.place(canvas, look.faded(look.portrait(person), open_), bottomleft=(left, row.bottom - 4))
                name = Rect(left + 36, row.y + 3, 170, 22)
                text.fit(canvas, person.name, name, "white" if open_ else "slate", scale=2)
                text.fit(canvas, note, Rect(name.x, name.bottom, name.w, 14), "lilac")

    def _rows(self) -> list[tuple[Rect, Nod]]:
        return [(FIRST_ROW.move(0, PITCH * at), nod) for at, nod in enumerate(self._scroll.shown(list(self._asked)))]

    def _waiting(self) -> dict[Nod, Returning]:
        return {Nod(one.guest.player, one.regular.person.player): one for one in self._mirror.remembered.returning}


def history_of(regular: Regular) -> str:
    """Nothing, for a place in the running event."""
    nights, last = regular.nights, date(regular.last)
    return tn("{count} night, last on {date}", "{count} nights, last on {date}", nights, date=last) if nights else ""


def nod_button(visit: Visit, slot: Rect) -> list[Widget]:
    """Only while someone waits for the host."""
    waiting = len(visit.mirror.remembered.returning)
    words = joined(" ", [t("WHO IS BACK?"), f"({waiting})"])
    return [Button(slot, words, lambda: visit.app.push(WhoIsBack(visit)), "yellow", key="nod")] * bool(waiting)
