"""Choosing a server: one that has been found, or one whose address is typed."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.discovery.advert import Found
from lanarcade.discovery.finder import Finder
from lanarcade.engine.words import t, tn
from lanarcade.protocol.address import Address, parse_address

from ..gfx import look, motion, scenery, text
from ..gfx.art import sprite
from ..ui.app import STILL, TICKING, App, Screen
from ..ui.buttons import Button, Tile, back_button
from ..ui.field import Draft, Field
from ..ui.scroll import Scroll
from ..ui.widget import Touch, Widget

HOSTS = Rect(120, 38, 400, 194)
FIRST_HOST = Rect(126, 58, 388, 40)
TYPED = Rect(120, 240, 400, 88)
FIELD = Rect(128, 262, 292, 32)
GO = Rect(428, 261, 84, 34)
PROBLEM = Rect(128, 299, 384, 26)
SEARCH_SECONDS = 3  # After this long with nothing found, say why that may be.
_ADVICE = (
    t("Has the host pressed HOST, and are you on the same network?"),
    t("A firewall on either computer may block the search (UDP 5353)."),
    t("School and guest Wi-Fi often keeps computers apart (client isolation). The host can invite you from anywhere."),
    t("Or read the address off the host's screen, and type it below."),
)


class JoinScreen(Screen):
    def __init__(self, app: App, join: Callable[[tuple[Address, ...]], None]) -> None:
        super().__init__(app)
        self._join = join
        self._draft = Draft(app.settings.address, 400)
        self._problem = ""
        self._scroll = Scroll(4)
        self._opened = app.now
        self._finder = Finder(lambda: app.post(lambda: None))  # Any job brings a new frame.
        self.focus.name = "address"

    def widgets(self) -> list[Widget]:
        hosts = self._finder.hosts()
        rows: list[Widget] = [
            Tile(
                FIRST_HOST.move(0, 43 * index),
                host.advert.name,
                partial(self._join, host.addresses),
                "blue",
                paint=partial(_paint_host, host),
                key=f"host {host.addresses[0]}",
            )
            for index, host in enumerate(self._scroll.shown(hosts))
        ]
        return [
            *rows,
            *self._scroll.buttons(HOSTS.right - 2, HOSTS.y + 1, len(hosts)),
            Field(FIELD, "192.168.1.20", self._draft, self._submit, 2, key="address"),
            Button(GO, t("JOIN"), self._submit, "green", scale=2),
            back_button(self.back),
        ]

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self._finder.hosts()))

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.title())
        look.header(canvas, t("JOIN"))
        look.panel(canvas, HOSTS, title=t("ON THIS NETWORK"))
        if not self._finder.hosts():
            self._draw_nothing_found(canvas)
        look.panel(canvas, TYPED, title=t("OR TYPE THE ADDRESS"))
        hint = t("It is on the host's screen. Pasting works too.")
        text.paragraph(canvas, self._problem or hint, PROBLEM, "pink" if self._problem else "lilac", middle=True)

    def frame_interval(self) -> float:
        return TICKING if self._searching(margin=2 * TICKING) else STILL

    def closed(self) -> None:
        self._finder.close()

    def _searching(self, margin: float = 0) -> bool:
        return self.app.now - self._opened < SEARCH_SECONDS + margin

    def _draw_nothing_found(self, canvas: Surface) -> None:
        me = look.face(self.app.settings.avatar, "thinking", 2, "red")
        look.place(canvas, me, bottomleft=(HOSTS.x + 10, HOSTS.bottom - 1))
        top = Rect(HOSTS.x + 12, HOSTS.y + 24, HOSTS.w - 24, 24)
        if self._searching():
            text.fit(canvas, t("Looking for hosts…"), top, scale=2, align="center")
            look.place(canvas, motion.coin(self.app.now / 2), center=HOSTS.center)
            return
        title = t("The search is not working here.") if self._finder.problem else t("No hosts yet. Still looking…")
        text.fit(canvas, title, top, "yellow", scale=2, align="center")
        y = top.bottom + 12
        for advice in (self._finder.problem, _ADVICE[-1]) if self._finder.problem else _ADVICE:
            text.write(canvas, "•", (HOSTS.x + 84, y), "yellow")
            y = text.paragraph(canvas, advice, Rect(HOSTS.x + 94, y, HOSTS.w - 102, 48), "mist").bottom + 6

    def _submit(self) -> None:
        try:
            address = parse_address(self._draft.value)
        except ValueError as error:
            self._problem = str(error)
            self.app.play("error")
            return
        self._problem = ""
        self.app.settings.address = self._draft.value.strip()
        self.app.settings_changed()
        self._join((address,))


def _paint_host(host: Found, canvas: Surface, face: Rect, touch: Touch) -> None:
    advert = host.advert
    look.place(canvas, sprite("icon"), midleft=(face.x + 4, face.centery))
    text.fit(canvas, advert.name, Rect(face.x + 42, face.y + 1, 250, 22), scale=2, shadow="navy")
    text.fit(canvas, str(host.addresses[0]), Rect(face.x + 42, face.y + 22, 250, 12), "white")
    text.write(
        canvas,
        tn("{count} player", "{count} players", advert.players),
        (face.right - 6, face.y + 4),
        anchor="topright",
        bold=True,
    )
    if advert.password:
        word = text.write(
            canvas, t("Password"), (face.right - 6, face.y + 20), "yellow", anchor="topright", shadow="navy"
        )
        look.place(canvas, sprite("lock"), midright=(word.x - 3, word.centery))
