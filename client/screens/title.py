"""The first screen."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.engine.options import Value
from lanarcade.engine.words import t, tc
from lanarcade.protocol.address import Address
from lanarcade.remote.profile import Role
from lanarcade.server.config import Config

from ..gfx import look, scenery, text
from ..gfx.art import sprite
from ..ui.app import STILL, TICKING, App, Screen
from ..ui.buttons import Button, Tile
from ..ui.dialogs import Action, Dialog
from ..ui.language_picker import KEY, LanguagePicker, globe_button
from ..ui.widget import Touch, Widget
from .settings import SettingsScreen

if TYPE_CHECKING:
    from ..session.connection import Login

HOST = Rect(240, 120, 160, 36)
JOIN = HOST.move(0, 40)
PRACTICE = JOIN.move(0, 40)
MORE = Rect(240, 240, 160, 45)
HINT = Rect(80, 290, 480, 16)
ME = Rect(236, 310, 168, 44)
LANGUAGE = Rect(544, 332, 90, 22)
ATTRACT_SECONDS = 12  # Then it holds still, and costs nothing.
_GLINTS = ((196, 46), (300, 84), (420, 50), (258, 44), (372, 80), (446, 78))
_HINTS = {
    "HOST": t("Open a room for everyone on your network."),
    "JOIN": t("Join a friend who is hosting."),
    "PRACTICE": t("Play against bots, on your own."),
    "LAB": t("Pit Steal or Share strategies against each other."),
    "RECORDS": t("Leaderboards and replays of what you have hosted."),
    "me": t("Change your name and your look."),
}


class Title(Screen):
    def __init__(self, app: App, allowed_hosts: tuple[str, ...] = ()) -> None:
        super().__init__(app)
        self._allowed_hosts = allowed_hosts

    def widgets(self) -> list[Widget]:
        lab, records, settings, leave = look.grid(MORE, 2, 2, 3)
        return [
            Button(HOST, tc("verb on a button", "HOST"), self._host, "green", scale=2, default=True),
            Button(JOIN, t("JOIN"), self._ask_where, "blue", scale=2),
            Button(PRACTICE, t("PRACTICE"), self._practise, "orange", scale=2),
            Button(lab, t("LAB"), self._open_lab, "teal"),
            Button(records, t("RECORDS"), self._open_records, "teal"),
            Button(settings, t("SETTINGS"), self._open_settings),
            Button(leave, t("QUIT"), self.app.quit),
            Tile(ME, "me", self._open_settings, "dusk", paint=self._paint_me),
            globe_button(self.app, LANGUAGE, t("Language")),
        ]

    def overhear(self, event: pygame.Event) -> None:
        """This screen is under all the others."""
        if event.type == pygame.KEYDOWN and event.key == KEY and not isinstance(self.app.screens[-1], LanguagePicker):
            self.app.push(LanguagePicker(self.app))

    def back(self) -> None:
        stay, leave = Action(t("STAY")), Action(t("QUIT"), self.app.quit, "red")
        self.app.push(Dialog(self.app, t("QUIT?"), t("The bots will miss you."), stay, leave))

    def take_file(self, path: Path) -> bool:
        self.app.toast(t("To add questions, press HOST or PRACTICE, then drop the file again."))
        return True

    def join(self, addresses: tuple[Address, ...], name: str | None = None) -> None:
        from ..session.connection import Login

        self._visit(Login(addresses), role=self._last_role(name) if addresses == self.app.profile.visiting else None)

    def resume(self, name: str | None = None) -> None:
        """Goes back to the server that the window was on or ran, if it last ended without a goodbye."""
        role = self._last_role(name)
        if where := role.hosting:
            config = replace(self._config(role.name), address=where.host, port=where.port, announce=not where.host)
            self._visit(config, role=role)
        elif self.app.profile.visiting:
            self.join(self.app.profile.visiting, name)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.title())
        look.place(canvas, sprite("logo"), midtop=(320, 30))
        if self._attracting():
            beat = int(self.app.now * 8)
            if beat % 5 < 3:
                look.place(canvas, sprite(f"sparkle.{beat % 5}"), center=_GLINTS[beat // 5 % len(_GLINTS)])
        if attended := self.focus.attended(self.widgets(), self.app.pointer):
            look.caption(canvas, _HINTS.get(attended.name, ""), HINT, "mist")

    def frame_interval(self) -> float:
        return TICKING if self._attracting() else STILL

    def _attracting(self) -> bool:
        fresh = self.app.now - self.app.last_input < ATTRACT_SECONDS
        return fresh and not self.app.calm and self.app.screens[-1] is self

    def _paint_me(self, canvas: Surface, face: Rect, touch: Touch) -> None:
        mood = "happy" if touch.hovered or touch.focused else "idle"
        look.place(canvas, look.face(self.app.settings.avatar, mood, 1, "red"), midleft=(face.x + 7, face.centery))
        # Translators: The player's name is on the line below.
        text.fit(canvas, t("Playing as"), Rect(face.x + 46, face.y + 7, face.w - 50, text.LINE), "lilac")
        text.fit(canvas, self.app.name, Rect(face.x + 46, face.y + 20, face.w - 50, 14), bold=True)

    def _last_role(self, name: str | None) -> Role:
        role = self.app.profile.role
        return replace(role, name=name or role.name)

    def _host(self) -> None:
        if self.app.profile.role.hosting:  # An event was kept, and its guests are dialling the same port.
            self.resume()
        else:
            self._visit(self._config(self.app.name))

    def _config(self, host: str) -> Config:
        from lanarcade.games.built_in import GAMES
        from lanarcade.server.classic_protocols import CLASSIC

        classic = {game: protocol.port for game, protocol in CLASSIC.items() if self.app.settings.classic_ports}
        password = os.environ.get("LANARCADE_PASSWORD", "")
        # Classic clients cannot start a table that is not full.
        defaults: dict[str, dict[str, Value]] = (
            {} if classic else {name: dict(game.seating.among_friends) for name, game in GAMES.items()}
        )
        return Config(
            name=text.said(t("{name}'s arcade", name=host)),
            classic=classic,
            password=password,
            allowed_hosts=self._allowed_hosts,
            announce=True,
            defaults=defaults,
        )

    def _practise(self) -> None:
        self._visit(Config(address="127.0.0.1", port=0, guests=False), practice=True)

    def _ask_where(self) -> None:
        from .join import JoinScreen

        self.app.push(JoinScreen(self.app, self.join))

    def _visit(self, target: "Login | Config", practice: bool = False, role: Role | None = None) -> None:
        from .connecting import Connecting  # The rest of the arcade need not hold up the first frame.

        self.app.push(Connecting(self.app, target, practice, role))

    def _open_lab(self) -> None:
        from .lab.screen import LabScreen

        self.app.push(LabScreen(self.app))

    def _open_records(self) -> None:
        from .records.screen import RecordsScreen

        self.app.push(RecordsScreen(self.app))

    def _open_settings(self) -> None:
        self.app.push(SettingsScreen(self.app, self.app.name))
