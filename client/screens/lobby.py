"""The games, the tables, who is here, and how friends get in."""

from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import joined, listed, t, tc
from lanarcade.protocol.messages import GameInfo, Listing, Refused
from lanarcade.protocol.requests import Create, Join, QuickPlay, SitOut, Watch

from ..gfx import look, scenery, text
from ..gfx.qr import qr_code
from ..session.visit import Visit
from ..ui.buttons import Button, back_button
from ..ui.dialogs import Action, Dialog
from ..ui.scroll import Scroll
from ..ui.widget import Widget
from .anywhere import anywhere_button
from .base import ServerScreen, draw_rules, rules_height
from .cabinets import Cabinets
from .events.party_setup import PartySetup
from .invitation import draw_address, draw_champions, draw_crowd, draw_link, draw_no_address, sitters
from .join_help import JoinHelp
from .lessons.quiz_setup import QuizSetup
from .lessons.setup import LessonSetup
from .pick_name import pick_name_button
from .regulars import nod_button

CARDS = Rect(8, 46, 416, 139)
CHAMPIONS = Rect(110, 30, 260, 15)
TABLES = Rect(8, 189, 416, 118)
FIRST_ROW = Rect(12, 206, 408, 24)
NEW_TABLE = Rect(324, 188, 100, 17)
WHO_IS_BACK = Rect(NEW_TABLE.x - 218, NEW_TABLE.y, 170, NEW_TABLE.h)
INVITE = Rect(432, 36, 200, 136)
ADDRESS = Rect(436, 53, 192, 24)
CODE = Rect(438, 78, 90, 90)
OTHER_ADDRESS = Rect(531, 148, 97, 19)
PUBLIC_PAGE, PUBLIC_CODE = Rect(436, 53, 192, 36), Rect(438, 88, 82, 82)
INVITATION = Rect(522, 99, 108, 48)
ANYWHERE = Rect(280, 4, 148, 20)
HELP = Rect(432, 4, 124, 20)
ROOM = Rect(432, 180, 200, 127)
LAST_PODIUM = Rect(544, 179, 88, 17)
PARTY = Rect(440, 202, 184, 42)
LESSON = Rect(440, 248, 184, 24)
CROWD = Rect(8, 310, 624, 48)
PROJECTOR = Rect(440, 276, 184, 24)


class LobbyScreen(ServerScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._scroll = Scroll(4)
        self._cabinets = Cabinets(CARDS, 84, 5)

    def widgets(self) -> list[Widget]:
        widgets = self._cabinets.tiles(self.offered_games(), self._choose)
        widgets.append(
            Button(NEW_TABLE, joined(" ", ["+", t("NEW TABLE")]), lambda: self.choose_game(NEW_TABLE, Create), "green")
        )
        for row, listing in self._rows():
            table = listing.table
            watch, join = look.grid(Rect(row.right - 128, row.y + 2, 126, 20), 2, 1, 2)
            widgets.append(Button(watch, t("WATCH"), self.sending(Watch(table)), key=f"watch {table}"))
            if listing.open:
                widgets.append(Button(join, t("JOIN"), self.sending(Join(table)), "green", key=f"join {table}"))
        widgets += self._scroll.buttons(NEW_TABLE.x - 4, TABLES.y + 1, len(self.mirror.lobby.tables))
        if self.visit.hosting and self.visit.address:
            widgets.append(Button(HELP, t("NOBODY CAN JOIN?"), lambda: self.app.push(JoinHelp(self.visit)), "dusk"))
        if self.visit.tunnel:
            widgets.append(anywhere_button(self.visit, ANYWHERE))
        if len(self.visit.addresses) > 1:
            widgets.append(Button(OTHER_ADDRESS, t("NEXT ADDRESS"), self.visit.next_address))
        widgets += nod_button(self.visit, WHO_IS_BACK) + pick_name_button(self.visit, WHO_IS_BACK)
        return [*widgets, *self._room_buttons(), back_button(self.back, t("LEAVE")), *self.tools()]

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, len(self.mirror.lobby.tables)) or super().handle(event)

    def back(self) -> None:
        self.visit.confirm_exit(self.visit.end)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(
            canvas, t("LOBBY"), self.mirror.welcome.server, ANYWHERE.x if self.visit.tunnel else look.HEADER_RIGHT
        )
        text.fit(
            canvas, t("QUICK PLAY"), Rect(CARDS.x + 1, CARDS.y - 14, 100, text.LINE), "cyan", bold=True, shadow="ink"
        )
        draw_champions(canvas, CHAMPIONS, self.mirror.champions)
        look.panel(canvas, TABLES, title=t("TABLES"))
        self._scroll.draw(canvas, TABLES, len(self.mirror.lobby.tables))
        for row, listing in self._rows():
            self._draw_listing(canvas, row, listing)
        if not self.mirror.lobby.tables:
            self._draw_empty_tables(canvas)
        self._draw_invitation(canvas)
        look.panel(canvas, ROOM, title=t("THE WHOLE ROOM"))
        if not (self._event_is_on() or self.mirror.house.host):
            words = t("The host can start a party or a lesson. Until then, pick any game.")
            text.paragraph(canvas, words, PARTY.union(LESSON), "lilac", align="center", middle=True)
        draw_crowd(canvas, CROWD, self.mirror.lobby.people, self.mirror.lobby.online, self.mirror.welcome.player)

    def _rows(self) -> list[tuple[Rect, Listing]]:
        shown = self._scroll.shown(self.mirror.lobby.tables)
        return [(FIRST_ROW.move(0, 25 * index), listing) for index, listing in enumerate(shown)]

    def _draw_listing(self, canvas: Surface, row: Rect, listing: Listing) -> None:
        game = self.mirror.games.get(listing.game)
        look.rounded(canvas, "dusk", row)
        look.place(canvas, look.game_art("badge", listing.game), midleft=(row.x + 4, row.centery))
        text.fit(canvas, game.title if game else listing.game, Rect(row.x + 25, row.y, 162, 13), bold=True)
        text.fit(canvas, sitters(listing), Rect(row.x + 25, row.y + 11, 162, 13), "mist")
        text.write(canvas, f"{listing.players}/{listing.seats}", (row.x + 221, row.centery), anchor="midright")
        state, colour = tc("table", "Waiting"), "lime"
        if listing.running:
            state, colour = tc("table", "Playing"), "pink"
        elif listing.event:
            state, colour = tc("table", "Finished"), "lilac"
        text.fit(canvas, state, Rect(row.x + 226, row.y, row.w - 356, row.h), colour)

    def _draw_empty_tables(self, canvas: Surface) -> None:
        big, small = t("Pick a game above!"), t("No tables yet. Start one, and friends can sit down with you.")
        if self.mirror.house.host and self.visit.address and not self._event_is_on():
            big = t("Friends scan the code.\nThen press PARTY!")
            small = t("No tables yet. For a quick match, pick a game above.")
        look.place(canvas, look.face("owl", "happy", 3, "blue"), midleft=(TABLES.x + 20, TABLES.centery + 10))
        words = Rect(TABLES.x + 124, TABLES.y + 24, TABLES.w - 132, 60)
        text.paragraph(canvas, big, words, "yellow", scale=2, align="center", middle=True)
        text.paragraph(canvas, small, Rect(words.bottomleft, (words.w, 30)), "lilac", align="center")

    def _draw_invitation(self, canvas: Surface) -> None:
        look.panel(
            canvas, INVITE, edge="teal", title=t("FRIENDS JOIN AT") if self.visit.address else t("FRIENDS CANNOT JOIN")
        )
        if not self.visit.address:
            draw_no_address(canvas, INVITE.inflate(-24, -40).move(0, 6), self.mirror.welcome)
            return
        page, _, invitation = self.visit.address.partition("#")
        if invitation:
            draw_link(canvas, PUBLIC_PAGE, page)
            look.place(canvas, qr_code(self.visit.page, PUBLIC_CODE.w), center=PUBLIC_CODE.center)
            text.write(canvas, t("Invitation"), INVITATION.midtop, "mist", anchor="midbottom")
            draw_link(canvas, INVITATION, invitation, colour="white")
            return
        draw_address(canvas, ADDRESS, self.visit.address)
        look.place(canvas, qr_code(self.visit.page, CODE.w), center=CODE.center)
        words = t("Scan it with a phone, or type it in a browser.")
        text.paragraph(canvas, words, Rect(CODE.right + 4, CODE.y, 94, 68), "mist", align="center", middle=True)

    def attended_game(self) -> GameInfo | None:
        """A table's buttons show its game too, since joining may start the match at once."""
        attended = self.focus.attended(self.widgets(), self.app.pointer)
        for row, listing in self._rows():
            if attended and row.contains(attended.rect):
                return self.mirror.games.get(listing.game)
        return super().attended_game()

    def draw_front(self, canvas: Surface) -> None:
        if game := self.attended_game():
            card = ROOM.copy()
            card.h = min(max(rules_height(game, card.w - 14) + 28, card.h), CROWD.bottom - card.y)
            look.panel(canvas, card, title=game.title.upper())
            draw_rules(canvas, game, Rect(card.x + 8, card.y + 20, card.w - 14, card.h - 22))

    def _event_is_on(self) -> bool:
        return self.mirror.event is not None and self.mirror.event.phase != "over"

    def _room_buttons(self) -> list[Widget]:
        app = self.app
        widgets: list[Widget] = []
        if self._event_is_on():
            widgets.append(Button(PARTY, t("TO THE EVENT"), self._rejoin_event, "orange", scale=2))
        elif self.mirror.house.host:
            widgets.append(Button(PARTY, t("PARTY"), lambda: app.push(PartySetup(self.visit)), "orange", scale=2))
            offered = bool(self.mirror.lessons.lessons)
            lesson, quiz = look.grid(LESSON, 2, 1)
            widgets.append(
                Button(lesson, t("LESSON"), lambda: app.push(LessonSetup(self.visit)), "blue", enabled=offered)
            )
            widgets.append(
                Button(quiz, t("CLASS QUIZ"), lambda: app.push(QuizSetup(self.visit)), "blue", enabled=offered)
            )
        if self.mirror.event and not self._event_is_on():
            widgets.append(
                Button(
                    LAST_PODIUM,
                    t("LAST RESULTS") if self.mirror.lesson else t("LAST PODIUM"),
                    partial(self.visit.router.follow_event, True),
                    "teal",
                )
            )
        return [
            *widgets,
            Button(PROJECTOR, t("PROJECTOR VIEW"), lambda: self.visit.router.set_projecting(True), icon="eye"),
        ]

    def _rejoin_event(self) -> None:
        if not self.mirror.house.host or self.mirror.standing:
            self.visit.session.send(SitOut(False))
        self.visit.router.follow_event(True)

    def _choose(self, game: GameInfo) -> None:
        """Quick play passes over a table with options of its own, where a friend may well be waiting."""
        tables = [table for table in self.mirror.lobby.tables if table.game == game.name and table.open]
        if not tables or any(table.standard for table in tables):
            self._quick_play(game)
            return
        words = t("A table with options of its own has a free seat: {names}.", names=listed(list(tables[0].names)))
        join = Action(t("JOIN IT"), self.sending(Join(tables[0].table)), "green")
        apart = Action(t("NEW TABLE"), lambda: self._quick_play(game))
        dialog = Dialog(self.app, game.title.upper(), words, join, apart)
        self.app.push(dialog.only_while(partial(self._is_open, tables[0].table)))

    def _is_open(self, table: int) -> bool:
        return any(listing.table == table and listing.open for listing in self.mirror.lobby.tables)

    def _quick_play(self, game: GameInfo) -> None:
        def refused(refusal: Refused) -> None:
            if refusal.code == "queue_full":
                offer = Action(t("NEW TABLE"), self.sending(Create(game.name)), "green")
                self.app.push(Dialog(self.app, t("NO ROOM"), refusal.reason, offer, Action(t("NOT NOW"))))
            else:
                self.visit.session.complain(refusal)

        self.visit.session.send(QuickPlay(game.name), refused)
