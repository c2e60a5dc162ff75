"""The lobby for a big screen. Once people have stopped arriving, it goes and watches any match that is on."""

from pygame import Rect, Surface

from lanarcade.engine.words import t
from lanarcade.protocol.requests import Leave, Watch

from ..gfx import look, scenery
from ..gfx.art import sprite
from ..gfx.qr import qr_code
from ..ui.app import STILL
from ..ui.buttons import Button, back_button
from ..ui.language_picker import CORNER, globe_button
from ..ui.widget import Widget
from .base import ServerScreen
from .invitation import draw_champions, draw_crowd, draw_large_address, draw_no_address
from .regulars import nod_button

WHO_IS_BACK = Rect(16, 66, 140, 20)
BOARD = Rect(16, 92, 608, 156)
CODE = Rect(22, 96, 148, 148)
WORDS = Rect(178, 100, 440, 140)
OTHER_ADDRESS = Rect(508, 4, 100, 20)
CHAMPIONS = Rect(472, 66, 152, 18)
BACK_ROW, FRONT_ROW = Rect(8, 252, 624, 48), Rect(8, 304, 624, 48)
IN_A_ROW = 10
DWELL_SECONDS = 4  # Between matches, long enough to read the address.
ARRIVAL_SECONDS = 30  # While the room is still coming in, the code matters more than any match.


class ProjectorScreen(ServerScreen):
    _shown_at: float | None = None
    _online = 0
    _arrivals_until = 0.0

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = [back_button(self.back, t("EXIT")), globe_button(self.app, CORNER)]
        if len(self.visit.addresses) > 1:
            widgets.append(Button(OTHER_ADDRESS, t("NEXT ADDRESS"), self.visit.next_address))
        return widgets + nod_button(self.visit, WHO_IS_BACK)

    def back(self) -> None:
        self.visit.router.set_projecting(False)

    def update(self) -> None:
        if self._shown_at is None:
            self._shown_at = self.app.now
        elif self.mirror.lobby.online > self._online > 0:
            self._arrivals_until = self.app.now + ARRIVAL_SECONDS
        self._online = self.mirror.lobby.online
        running = [table for table in self.mirror.lobby.tables if table.running]
        onlookers = self._online - 1 > sum(table.players for table in running)
        arriving = onlookers and self.app.now < self._arrivals_until
        if self.mirror.table and self.app.now - self._shown_at > 1:  # The match it came for is over.
            self._shown_at = self.app.now
            self.visit.session.send(Leave())
        elif running and not arriving and self.app.now - self._shown_at > DWELL_SECONDS:
            self._shown_at = self.app.now
            self.visit.session.send(Watch(max(running, key=lambda table: table.players).table), lambda _: None)

    def music(self) -> str:
        return "lobby"

    def frame_interval(self) -> float:
        return 0.5 if self.mirror.table or any(table.running for table in self.mirror.lobby.tables) else STILL

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.podium())
        look.place(canvas, sprite("logo"), midtop=(320, 12))
        draw_champions(canvas, CHAMPIONS, self.mirror.champions)
        look.panel(canvas, BOARD, "ink", "teal")
        if self.visit.address:
            self._draw_invitation(canvas)
        else:
            draw_no_address(canvas, BOARD.inflate(-80, -20), self.mirror.welcome, scale=2)
        guests = [person for person in self.mirror.lobby.people if person.player != self.mirror.welcome.player]
        first, rest = guests[:IN_A_ROW], guests[IN_A_ROW:]
        draw_crowd(canvas, BACK_ROW, first, len(first))
        draw_crowd(canvas, FRONT_ROW, rest, max(self.mirror.lobby.online - 1 - IN_A_ROW, 0))

    def _draw_invitation(self, canvas: Surface) -> None:
        look.place(canvas, qr_code(self.visit.page, CODE.w), center=CODE.center)
        last, colour = t("In the window, press JOIN."), "mist"
        if self.mirror.house.locked:
            last, colour = t("Newcomers are locked out for now."), "yellow"
        elif self.mirror.house.password:
            last, colour = t("Ask the host for the password."), "yellow"
        draw_large_address(canvas, WORDS, self.visit.address, last, colour)
