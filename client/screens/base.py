"""What the screens of a visit have in common."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import t
from lanarcade.protocol.messages import GameInfo
from lanarcade.protocol.requests import ClaimHost, Rename, Request

from ..gfx import text
from ..session.visit import Visit
from ..ui.app import Screen
from ..ui.buttons import Button
from ..ui.dialogs import Action, Menu, TextDialog
from ..ui.field import Draft
from ..ui.widget import Widget
from .chat import ChatDrawer
from .host import HostScreen
from .settings import SettingsScreen

FIRST_TOOL = Rect(612, 4, 24, 20)
_INDENT = 12


class ServerScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self.visit = visit
        self.mirror = visit.mirror

    def sending(self, request: Request) -> Callable[[], None]:
        return partial(self.visit.session.send, request)

    def tools(self) -> list[Widget]:
        """The small buttons in the top right corner."""
        tools: list[Widget] = [Button(FIRST_TOOL, "", self._open_settings, icon="gear", key="settings")]
        if not self.visit.practice:
            host = self.mirror.house.host
            key = Button(FIRST_TOOL.move(-52, 0), "", self._open_controls, "gold" if host else "plum", key="controls")
            key.icon = "crown" if host else "key"
            tools += [Button(FIRST_TOOL.move(-26, 0), "", self._open_chat, "teal", "chat", key="chat"), key]
        return tools

    def handle(self, event: pygame.Event) -> bool:
        # On the typed letter and not its key, so that the letter does not end up in the chat.
        wants_chat = event.type == pygame.TEXTINPUT and event.text in ("t", "T") and not self.visit.practice
        if wants_chat:
            self._open_chat()
        return wants_chat

    def offered_games(self) -> list[GameInfo]:
        """Practice has the games that are played alone, and lacks those that no bot can play."""
        games = self.mirror.games.values()
        if self.visit.practice:
            return [game for game in games if game.offered in ("cabinet", "alone") and not game.needs]
        return [game for game in games if game.offered == "cabinet"]

    def attended_game(self) -> GameInfo | None:
        attended = self.focus.attended(self.widgets(), self.app.pointer)
        return self.mirror.games.get(attended.name) if attended else None

    def choose_game(self, anchor: Rect, request: Callable[[str], Request]) -> None:
        choices = [Action(game.title, self.sending(request(game.name))) for game in self.offered_games()]
        if self.experiments():
            choices.append(
                Action(
                    t("Experiments…"), partial(self.choose_experiment, anchor, lambda game: request(game.name)), "dusk"
                )
            )
        self.app.push(Menu(self.app, anchor, choices))

    def experiments(self) -> list[GameInfo]:
        return [game for game in self.mirror.games.values() if game.offered == "lesson"]

    def choose_experiment(self, anchor: Rect, request: Callable[[GameInfo], Request]) -> None:
        self.app.push(
            Menu(self.app, anchor, [Action(game.title, self.sending(request(game))) for game in self.experiments()])
        )

    def _open_chat(self) -> None:
        self.app.push(ChatDrawer(self.app, self.visit.session))

    def _open_controls(self) -> None:
        app, session = self.app, self.visit.session
        if self.mirror.house.host:
            app.push(HostScreen(self.visit))
        else:
            words = t("Is this your server? Type the host secret that it printed, to get the host's controls.")
            app.push(
                TextDialog(app, t("HOST SECRET"), words, Draft(secret=True), lambda it: session.send(ClaimHost(it)))
            )

    def _open_settings(self) -> None:
        session = self.visit.session
        self.app.push(SettingsScreen(self.app, session.name, lambda name, avatar: session.send(Rename(name, avatar))))


def rules_height(game: GameInfo, width: int, narrow: bool = False) -> int:
    """With no gaps between the sentences."""
    return text.LINE * sum(len(text.wrap(sentence, width - _INDENT, narrow=narrow)) for sentence in game.card)


def draw_rules(canvas: Surface, game: GameInfo, area: Rect) -> None:
    """The game's card, a numbered sentence at a time."""
    top, narrow = area.y, rules_height(game, area.w) > area.h
    gap = min(max(area.h - rules_height(game, area.w, narrow), 0) // max(len(game.card) - 1, 1), 3)
    for number, sentence in enumerate(game.card, 1):
        text.write(canvas, str(number), (area.x, top), "yellow", bold=True)
        room = Rect(area.x + _INDENT, top, area.w - _INDENT, area.bottom - top)
        top = text.paragraph(canvas, sentence, room, narrow=narrow).bottom + gap
