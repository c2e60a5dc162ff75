"""For the host whose guests cannot get in."""

import sys
import threading
from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.words import t

from ..gfx import look, scenery, text
from ..gfx.art import sprite
from ..gfx.qr import qr_code
from ..session.diagnosis import Finding, findings, remedies
from ..session.visit import Visit
from ..ui.app import Screen
from ..ui.buttons import Button, back_button
from ..ui.widget import Widget
from .anywhere import anywhere_button
from .invitation import draw_link

CHECKS = Rect(8, 36, 270, 204)
INVITE = Rect(8, 246, 270, 106)
CODE = Rect(16, 254, 90, 90)
STEPS = Rect(286, 36, 346, 316)
AGAIN = Rect(186, 35, 92, 17)
ANYWHERE = Rect(316, 316, 286, 28)
OTHER_ADDRESS = Rect(114, 322, 156, 22)


class JoinHelp(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._visit = visit
        self._port = visit.session.address.port
        self.findings: list[Finding] = []
        self._check()

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = [Button(AGAIN, t("CHECK AGAIN"), self._check, "teal", enabled=bool(self.findings))]
        if len(self._visit.addresses) > 1:
            widgets.append(Button(OTHER_ADDRESS, t("NEXT ADDRESS"), self._visit.next_address))
        if self._visit.tunnel:
            widgets.append(anywhere_button(self._visit, ANYWHERE))
        return [*widgets, back_button(self.back)]

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("NOBODY CAN JOIN?"))
        look.panel(canvas, CHECKS, title=t("ON THIS COMPUTER"))
        row = Rect(CHECKS.x + 26, CHECKS.y + 22, CHECKS.w - 32, 0)
        if not self.findings:
            text.write(canvas, t("Checking…"), row.topleft, "lilac")
        for good, words in self.findings:
            look.place(canvas, sprite("check" if good else "cross"), center=(row.x - 12, row.y + 7))
            row.y += _paragraph(canvas, words, row, "white" if good else "yellow") + 4
        look.panel(canvas, STEPS, title=t("TRY THESE, IN ORDER"))
        row = Rect(STEPS.x + 30, STEPS.y + 28, STEPS.w - 40, 0)
        for number, words in enumerate(remedies(sys.platform, self._port), 1):
            text.write(canvas, str(number), (row.x - 14, row.y - 3), "orange", scale=2, anchor="midtop", bold=True)
            row.y += _paragraph(canvas, words, row, "white") + 20
        if self._visit.address:
            look.panel(canvas, INVITE, edge="teal")
            look.place(canvas, qr_code(self._visit.page, CODE.w), center=CODE.center)
            words = t("Test it with one phone.\n{count} here, counting you", count=self._visit.mirror.lobby.online)
            text.paragraph(canvas, words, Rect(114, 254, 156, 26), "mist", align="center")
            draw_link(canvas, Rect(110, 282, 164, 38), self._visit.page, 1)

    def _check(self) -> None:
        self.findings, guests = [], max(self._visit.mirror.lobby.online - 1, 0)

        def check() -> None:
            self.app.post(partial(setattr, self, "findings", findings(sys.platform, self._port, guests)))

        threading.Thread(target=check, name="diagnosis", daemon=True).start()


def _paragraph(canvas: Surface, words: str, row: Rect, colour: str) -> int:
    """Returns its height."""
    height = len(text.wrap(words, row.w)) * text.LINE
    text.paragraph(canvas, words, Rect(row.x, row.y, row.w, height), colour)
    return height
