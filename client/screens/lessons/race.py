"""The projector's side of a strategy race."""

from functools import partial

from pygame import Rect, Surface

from lanarcade.engine.words import joined, t, tc, tn
from lanarcade.protocol.requests import SteerRace

from ...gfx import look, scenery, text
from ...gfx.qr import qr_code
from ...session.visit import Visit
from ...ui.app import Screen
from ...ui.buttons import Button, back_button
from ...ui.widget import Widget
from ..invitation import draw_address, draw_crowd, draw_no_address
from ..lab.findings import FindingsScreen
from ..lab.runs import open_run

INVITE = Rect(8, 36, 220, 262)
CODE = Rect(23, 60, 190, 190)
STEPS = Rect(236, 36, 396, 196)
ROWS, RULES = Rect(246, 53, 376, 144), Rect(246, 198, 376, 32)
COUNT, RACE = Rect(236, 240, 220, 58), Rect(462, 240, 170, 58)
CROWD = Rect(8, 308, 624, 48)
HOW = (
    t("Build a strategy on your phone."),
    t("It meets everyone else's."),
    t("The richest wins. Then revise!"),
)


class RaceScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._visit, self._mirror = visit, visit.mirror
        self._shown = self._mirror.race_run
        visit.session.send(SteerRace("open"))

    def widgets(self) -> list[Widget]:
        race, run = self._mirror.race, partial(self._visit.session.send, SteerRace("run"))
        label = t("RACING…") if race.running else t("RACE AGAIN") if race.number else tc("verb on a button", "RACE")
        ready = race.entrants > 0 and not race.running
        return [
            Button(RACE, label, run, "green", scale=2, default=True, enabled=ready),
            back_button(self.back, t("CLOSE")),
        ]

    def update(self) -> None:
        if (run := self._mirror.race_run) and run is not self._shown:
            self._shown = run
            self.app.push(FindingsScreen(self.app, *open_run(run.run.encode())))

    def closed(self) -> None:
        self._visit.session.send(SteerRace("close"), lambda _: None)

    def draw(self, canvas: Surface) -> None:
        mirror = self._mirror
        canvas.blit(scenery.hall())
        look.header(canvas, t("STRATEGY RACE"), t("Which way of playing Steal or Share pays best?"))
        look.panel(canvas, INVITE, edge="teal", title=t("SCAN TO ENTER"))
        if self._visit.address:
            look.place(canvas, qr_code(self._visit.page, CODE.w), center=CODE.center)
            draw_address(canvas, Rect(INVITE.x + 4, 254, INVITE.w - 8, 40), self._visit.address)
        else:
            draw_no_address(canvas, CODE, mirror.welcome)
        look.panel(canvas, STEPS, title=t("HOW IT GOES"))
        for number, (row, words) in enumerate(zip(look.grid(ROWS, 1, 3, 0), HOW, strict=True), 1):
            text.write(canvas, str(number), row.midleft, "orange", scale=3, anchor="midleft", bold=True)
            text.paragraph(canvas, words, Rect(row.x + 34, row.y, row.w - 34, row.h), scale=2, middle=True)
        text.paragraph(canvas, joined("\n", mirror.race.rules), RULES, "cyan", align="center", middle=True)
        look.panel(canvas, COUNT)
        count = tn("{count} entrant", "{count} entrants", mirror.race.entrants)
        text.fit(canvas, count, COUNT.inflate(-12, 0), "yellow", scale=3, align="center", bold=True)
        entered = [one for one in mirror.lobby.people if one.player in mirror.race.entered]
        draw_crowd(canvas, CROWD, entered, mirror.race.entrants)
