"""The host's controls: the players, the tables and the door."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.text import LONGEST_NAME, checked_name
from lanarcade.engine.words import joined, listed, t, tc, tn
from lanarcade.protocol.messages import Listing
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import Eject, LockDoor, Mute, Nudge, Pardon, RenamePlayer, Request, SetPassword

from ..gfx import look, scenery, text
from ..gfx.art import sprite
from ..session.visit import Visit
from ..ui.app import Screen
from ..ui.buttons import Button, Stepper, back_button
from ..ui.dialogs import Action, Dialog, Menu, TextDialog
from ..ui.field import Draft, Field
from ..ui.scroll import Scroll
from ..ui.widget import Widget
from .anywhere import anywhere_button
from .event_controls import event_controls
from .invitation import sitters
from .regulars import nod_button

PLAYERS = Rect(8, 36, 352, 286)
FIRST_PLAYER = Rect(12, 55, 344, 22)
SEARCH = Rect(176, 35, 134, 17)
DOOR = Rect(368, 36, 264, 118)
FIRST_RULE = Rect(376, 57, 248, 20)
TABLES = Rect(368, 162, 264, 160)
FIRST_TABLE = Rect(372, 181, 256, 26)
ANYWHERE = Rect(384, 4, 148, 20)
PAGE = Rect(536, 4, 100, 20)
WHO_IS_BACK = Rect(496, 35, 136, 17)
EVENT = Rect(8, 328, 624, 26)
TOASTS = Rect(372, 252, 256, 68)  # One stays up through a pause, when the tables matter least.


class HostScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._visit = visit
        self._session = session = visit.session
        self._send = session.send
        self._mirror = session.mirror
        self._players, self._tables = Scroll(11), Scroll(5)
        self._search = Draft(longest=LONGEST_NAME)

    def widgets(self) -> list[Widget]:
        house, lobby = self._mirror.house, self._mirror.lobby
        widgets = [button for row, person in self._player_rows() for button in self._player_buttons(row, person)]
        rules: list[tuple[str, str, Callable[[int], object]]] = [
            (
                t("Newcomers"),
                tc("newcomers", "Locked out") if house.locked else tc("newcomers", "Welcome"),
                lambda _: self._send(LockDoor(not house.locked)),
            ),
            (
                t("Chat"),
                tc("chat", "Muted") if house.muted else tc("chat", "Open"),
                lambda _: self._send(Mute(not house.muted)),
            ),
        ]
        widgets += [Stepper(FIRST_RULE.move(0, 23 * index), *rule, toggles=True) for index, rule in enumerate(rules)]
        password = t("CHANGE THE PASSWORD") if house.password else t("SET A PASSWORD")
        pardon = tn("LIFT {count} BAN", "LIFT {count} BANS", house.bans) if house.bans else t("NOBODY IS BANNED")
        widgets.append(Button(FIRST_RULE.move(0, 46), password, self._ask_password, icon="lock", key="password"))
        widgets.append(Button(FIRST_RULE.move(0, 69), pardon, self._sending(Pardon()), enabled=bool(house.bans)))
        for row, table in self._table_rows():
            slot, label = Rect(row.right - 92, row.y + 3, 90, 20), t("CLOSE ROUND") if table.running else t("START NOW")
            nudge, possible = partial(self._nudge, table), table.running or not table.event
            widgets.append(Button(slot, label, nudge, "orange", key=f"nudge {table.table}", enabled=possible))
        widgets += self._players.buttons(PLAYERS.right - 2, PLAYERS.y + 1, len(self._found()))
        if len(lobby.people) > self._players.room or self._search.value:
            widgets.append(Field(SEARCH, t("Find a name"), self._search, lambda: None, key="search"))
        for button in self._tables.buttons(TABLES.right - 2, TABLES.y + 1, len(lobby.tables)):
            button.key = f"tables {button.label}"
            widgets.append(button)
        if (event := self._mirror.event) and event.phase != "over":
            widgets += event_controls(self.app, self._session, event, EVENT)
        widgets += nod_button(self._visit, WHO_IS_BACK)
        if self._visit.tunnel or self._mirror.public.link:
            widgets.append(anywhere_button(self._visit, ANYWHERE))
        return [*widgets, Button(PAGE, t("HOST'S PAGE"), self._visit.open_host_page, "teal"), back_button(self.back)]

    def toast_area(self) -> Rect:
        return TOASTS

    def handle(self, event: pygame.Event) -> bool:
        if TABLES.collidepoint(self.app.pointer):
            return self._tables.handle(event, len(self._mirror.lobby.tables))
        return self._players.handle(event, len(self._found()))

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("HOST CONTROLS"), self._mirror.pause_reason, ANYWHERE.x)
        look.panel(canvas, PLAYERS, title=t("PLAYERS ({count})", count=self._mirror.lobby.online))
        for row, person in self._player_rows():
            look.rounded(canvas, "dusk", row)
            sign = "crown" if person.host else "plug" if person.away else "terminal" if person.classic else "person"
            look.place(canvas, sprite(sign), midleft=(row.x + 4, row.centery))
            text.fit(canvas, person.name, Rect(row.x + 20, row.y, 138, row.h), "yellow" if person.host else "white")
        if not (found := self._found()):
            text.fit(canvas, t("Nobody has that name."), PLAYERS, "lilac", align="center")
        self._players.draw(canvas, PLAYERS, len(found))
        look.panel(canvas, DOOR, title=t("HOUSE RULES"))
        look.panel(canvas, TABLES, title=t("TABLES"))
        self._tables.draw(canvas, TABLES, len(self._mirror.lobby.tables))
        for row, table in self._table_rows():
            look.rounded(canvas, "dusk", row)
            look.place(canvas, look.game_art("badge", table.game), midleft=(row.x + 4, row.centery))
            text.fit(canvas, sitters(table), Rect(row.x + 24, row.y + 1, 136, 13))
            ready = t("{ready} of {players} ready", ready=table.ready, players=table.players)
            state = tc("table", "Playing") if table.running else tc("table", "Finished") if table.event else ready
            text.fit(canvas, state, Rect(row.x + 24, row.y + 13, 136, 12), "lilac")
        if not self._mirror.lobby.tables:
            text.fit(canvas, t("No tables yet."), TABLES, "lilac", align="center")

    def _found(self) -> list[Person]:
        wanted = self._search.value.strip().casefold()
        return [person for person in self._mirror.lobby.people if wanted in person.name.casefold()]

    def _is_here(self, who: str) -> bool:
        return any(person.player == who for person in self._mirror.lobby.people)

    def _is_unchanged(self, table: Listing) -> bool:
        """Whether it is still there, and still playing or still waiting."""
        return any((one.table, one.running) == (table.table, table.running) for one in self._mirror.lobby.tables)

    def _player_rows(self) -> list[tuple[Rect, Person]]:
        by_name = sorted(self._found(), key=lambda person: (not person.host, person.name.casefold()))
        people = self._players.shown(by_name)
        return [(FIRST_PLAYER.move(0, 24 * index), person) for index, person in enumerate(people)]

    def _table_rows(self) -> list[tuple[Rect, Listing]]:
        tables = self._tables.shown(sorted(self._mirror.lobby.tables, key=lambda table: not table.running))
        return [(FIRST_TABLE.move(0, 28 * index), table) for index, table in enumerate(tables)]

    def _player_buttons(self, row: Rect, person: Person) -> list[Widget]:
        if person.host:
            return []
        who = person.player
        rename, mute, remove = look.grid(Rect(row.right - 184, row.y + 2, 182, 18), 3, 1, 2)
        silence = self._sending(Mute(not person.muted, who))
        return [
            Button(rename, t("RENAME"), partial(self._ask_name, person), key=f"rename {who}"),
            Button(mute, t("UNMUTE") if person.muted else t("MUTE"), silence, key=f"mute {who}", toggles=True),
            Button(remove, t("REMOVE"), partial(self._ask_how, remove, who), "red", key=f"remove {who}"),
        ]

    def _sending(self, request: Request) -> Callable[[], None]:
        return partial(self._send, request)

    def _nudge(self, table: Listing) -> None:
        def nudge() -> None:
            if self._is_unchanged(table):  # Or it would start a match in place of closing a round, or the reverse.
                self._send(Nudge(table.table))

        game = self._mirror.games.get(table.game)
        who = tn("{count} player", "{count} players", table.players)
        who = listed(list(table.names), 4) if table.players == len(table.names) else who
        if table.running:
            title, cost, go = (
                t("CLOSE THE ROUND?"),
                game.closing if game else "",
                Action(tc("the round", "CLOSE IT"), nudge, "red"),
            )
        elif table.ready < table.players:
            cost = t(
                "{ready} of {players} are ready. Whoever is not, apart from the owner, will only watch.",
                ready=table.ready,
                players=table.players,
            )
            title, go = t("START WITHOUT THEM?"), Action(t("START"), nudge, "orange")
        else:
            nudge()
            return
        words = joined("\n\n", [t("{game}: {players}.", game=game.title if game else table.game, players=who), cost])
        self.app.push(
            Dialog(self.app, title, words, Action(t("WAIT")), go).only_while(partial(self._is_unchanged, table))
        )

    def _ask_name(self, person: Person) -> None:
        def rename(name: str) -> None:
            self._send(RenamePlayer(person.player, checked_name(name)))

        draft = Draft(person.name, LONGEST_NAME)
        self.app.push(
            TextDialog(self.app, t("RENAME"), t("They will not be able to change it back."), draft, rename).only_while(
                partial(self._is_here, person.player)
            )
        )

    def _ask_how(self, anchor: Rect, who: str) -> None:
        choices = (
            Action(t("Remove; they may come back"), self._sending(Eject(who))),
            Action(t("Ban this player"), self._sending(Eject(who, "id")), "red"),
            Action(t("Ban them and their address"), self._sending(Eject(who, "address")), "red"),
        )
        self.app.push(Menu(self.app, anchor, choices).only_while(partial(self._is_here, who)))

    def _ask_password(self) -> None:
        words = t("Newcomers will have to type it. Leave it empty for no password.")
        self.app.push(TextDialog(self.app, t("PASSWORD"), words, Draft(), lambda typed: self._send(SetPassword(typed))))
