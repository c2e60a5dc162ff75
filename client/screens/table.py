"""A table between matches: who sits here, the options, and READY."""

from collections.abc import Hashable
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.options import Value
from lanarcade.engine.words import joined, listed, t, tc, tn
from lanarcade.protocol.messages import GameInfo, TableState
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import AddBot, Configure, Join, Ready, RemoveBot, Start

from ..gfx import look, scenery, text
from ..gfx.art import sprite
from ..session.visit import Visit
from ..ui.buttons import Button, Tile, back_button
from ..ui.dialogs import Action, Dialog, Gallery, GalleryItem, Menu
from ..ui.option_list import PACK_TIP, option_column
from ..ui.scroll import Scroll
from ..ui.widget import Touch, Widget
from .base import ServerScreen, draw_rules, rules_height

SEATS = Rect(8, 36, 400, 200)
STATUS = Rect(8, 241, 400, 18)
RULES = Rect(8, 264, 400, 92)
BESIDE_ART = Rect(72, 282, 330, 72)
OPTIONS = Rect(416, 36, 216, 223)
FIRST_OPTION = Rect(422, 57, 204, 18)
OTHER_GAME = Rect(422, 233, 204, 20)
TIP = Rect(432, 186, 184, 36)
PICK = Rect(416, 264, 216, 30)
READY = Rect(416, 300, 216, 56)
LAST_PODIUM = Rect(468, 4, 88, 20)
_LEVELS = {"easy": tc("level", "easy"), "normal": tc("level", "normal"), "hard": tc("level", "hard")}
# For a number of seats: columns, rows, and the size of the characters.
_LAYOUTS = ((2, (2, 1, 3)), (3, (3, 1, 3)), (4, (4, 1, 2)), (8, (4, 2, 2)), (15, (5, 3, 1)), (32, (8, 4, 1)))


def seat_slots(wanted: int) -> tuple[list[Rect], int]:
    columns, rows, scale = next((layout for most, layout in _LAYOUTS if wanted <= most), _LAYOUTS[-1][1])
    return look.grid(SEATS if rows > 1 else SEATS.inflate(0, -24 if scale > 2 else -60), columns, rows)[:wanted], scale


class TableScreen(ServerScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._heard = self._tally()
        self._options = Scroll(8)

    @property
    def table(self) -> TableState:
        assert self.mirror.table
        return self.mirror.table

    @property
    def game(self) -> GameInfo:
        return self.mirror.games[self.table.game]

    @property
    def step(self) -> Hashable:
        """Nobody says READY to options that they have had no time to see."""
        return None if self.mirror.owns_table else (self.table.game, *self.table.options.items())

    def widgets(self) -> list[Widget]:
        owner = self.mirror.owns_table
        widgets = self._ready_widgets()
        widgets += option_column(
            self.app, FIRST_OPTION, self._options.shown(self.game.dials), self.table.options, self._change, owner
        )
        widgets += self._options.buttons(OPTIONS.right - 2, OPTIONS.y + 1, len(self.game.dials))
        if owner:
            switch = partial(self.choose_game, OTHER_GAME, lambda name: Configure(game=name))
            widgets.append(Button(OTHER_GAME, t("PLAY ANOTHER GAME ▼"), switch))
            for slot, person in self._seats()[0]:
                if self.game.bots and (person is None or person.bot):
                    label = t("CHANGE BOT") if person else t("ADD BOT")
                    choose, paint = partial(self._choose_bot, person), partial(_paint_hint, person)
                    widgets.append(Tile(slot, label, choose, paint=paint, bare=True, key=f"seat {slot}"))
        if self.mirror.event and self.mirror.event.phase == "over":
            widgets.append(Button(LAST_PODIUM, t("LAST PODIUM"), partial(self.visit.router.follow_event, True), "teal"))
        return [*widgets, back_button(self.back, t("LEAVE")), *self.tools()]

    def handle(self, event: pygame.Event) -> bool:
        return self._options.handle(event, len(self.game.dials)) or super().handle(event)

    def back(self) -> None:
        self.visit.leave_table()

    def update(self) -> None:
        before, self._heard = self._heard, self._tally()
        if self._heard > before:
            self.app.play("join" if self._heard[0] > before[0] else "ready")

    def draw(self, canvas: Surface) -> None:
        address = self.visit.brief_address
        canvas.blit(scenery.hall())
        look.header(canvas, self.game.title.upper(), t("Friends join at {address}", address=address) if address else "")
        seats, scale = self._seats()
        for slot, person in seats:
            self._draw_seat(canvas, slot, person, scale)
        if self.table.unlisted:
            more = tn("+{count} more", "+{count} more", self.table.unlisted)
            text.paragraph(canvas, more, self._slots()[0][-1], "mist", align="center", middle=True)
        look.caption(canvas, self.table.status, STATUS, "yellow")
        look.panel(canvas, RULES, title=t("HOW TO PLAY"))
        if rules_height(self.game, BESIDE_ART.w, narrow=True) <= BESIDE_ART.h:
            look.place(canvas, look.game_art("game", self.game.name), midleft=(RULES.x + 8, RULES.centery + 7))
            draw_rules(canvas, self.game, BESIDE_ART)
        else:
            draw_rules(canvas, self.game, Rect(RULES.x + 6, BESIDE_ART.y, RULES.w - 10, BESIDE_ART.h))
        look.panel(canvas, OPTIONS, title=t("OPTIONS") if self.mirror.owns_table else t("THE OWNER'S OPTIONS"))
        self._options.draw(canvas, OPTIONS, len(self.game.dials))
        if self.visit.hosting and "pack" in self.table.options:
            text.paragraph(canvas, PACK_TIP, TIP, "lilac", align="center")

    def _ready_widgets(self) -> list[Widget]:
        me, table, game = self.mirror.me, self.table, self.game
        if me is None:
            free = len(table.members) + table.unlisted < table.seats
            return [Button(READY, t("SIT DOWN"), self.sending(Join(table.table)), "green", scale=2, enabled=free)]
        picking = game.picks and not table.options.get(game.pick_unit)
        picked = self.visit.pick
        pick = _pick_label(picked if picked in game.picks else game.picks[0], game).upper() if picking else ""
        ready = self.sending(Ready(True, self.visit.pick))
        if not me.ready:
            button = Button(READY, t("READY"), ready, "green", scale=3, key="ready", default=True)
            return [
                button,
                *(
                    [Button(PICK, joined(" ", [pick, "▼"]), self._drop_picks, "blue", scale=2, key="pick")]
                    if pick
                    else ()
                ),
            ]
        # What undoes READY stands apart from it, and from REMATCH, where a second click would land.
        wait, start = look.grid(PICK, 2, 1)
        widgets: list[Widget] = [
            Tile(READY, "is ready", ready, enabled=False, bare=True, paint=partial(_paint_ready, pick)),
            Button(wait if table.can_start else PICK, t("WAIT FOR ME"), self.sending(Ready(False, self.visit.pick))),
        ]
        if table.can_start:
            widgets.append(Button(start, t("START NOW"), self._start, "orange"))
        return widgets

    def _unready(self) -> list[str]:
        return [member.name for member in self.table.members if member.away or not member.ready]

    def _start(self) -> None:
        start = self.sending(Start())
        if not (self._unready() or self.table.unlisted):
            start()
            return
        words = t("Whoever is not ready will only watch this match.")
        if not self.table.unlisted:
            names = self._unready()
            words = tn(
                "{names} will only watch this match.",
                "{names} will only watch this match.",
                len(names),
                names=listed(names),
            )
        dialog = Dialog(
            self.app, t("START WITHOUT THEM?"), words, Action(t("WAIT")), Action(t("START"), start, "orange")
        )
        self.app.push(dialog.only_while(lambda: self.table.can_start and (self._unready() or self.table.unlisted)))

    def _seats(self) -> tuple[list[tuple[Rect, Person | None]], int]:
        """A large table shows those who are here and one free seat, not all of them."""
        members, (slots, scale) = self.table.members, self._slots()
        slots = slots[:-1] if self.table.unlisted else slots
        return [(slot, members[index] if index < len(members) else None) for index, slot in enumerate(slots)], scale

    def _slots(self) -> tuple[list[Rect], int]:
        """The last is for the count of those who are not listed, if there are any."""
        table = self.table
        free = len(table.members) + table.unlisted < table.seats
        return seat_slots(min(table.seats, max(len(table.members) + free + bool(table.unlisted), 8)))

    def _draw_seat(self, canvas: Surface, slot: Rect, person: Person | None, scale: int) -> None:
        if person is None:
            look.panel(canvas, slot, "ink", "dusk")
            if not self.mirror.owns_table:
                text.paragraph(canvas, t("Free seat"), slot, "plum", align="center", middle=True)
            return
        colour = look.colour_of(person)
        look.panel(canvas, slot, "dusk", colour)
        desk = Rect(slot.x + 1, 0, slot.w - 2, 28 if scale > 1 else 14)
        desk.h += 16 if slot.h > 120 else 0
        desk.bottom = slot.bottom - 1
        look.place(canvas, look.portrait(person, "happy" if person.ready else "idle", scale), midbottom=desk.midtop)
        look.fill(canvas, "ink", desk)
        look.fill(canvas, colour, (desk.x, desk.y, desk.w, 1))
        name, state = look.grid(desk.inflate(-4, -2), 1, 2, 0) if scale > 1 else (desk.inflate(-2, 0), None)
        look.name_tag(canvas, person, name, "yellow" if person is self.mirror.me else "white")
        if state:
            words = (
                t("Link lost") if person.away else joined(" ", ["✓", t("READY")]) if person.ready else t("Not ready")
            )
            text.fit(canvas, words, state, "lime" if person.ready else "lilac", align="center", bold=person.ready)
        elif person.ready:
            look.place(canvas, sprite("check"), topright=(slot.right - 2, slot.y + 2))
        if person.bot or person.player == self.table.owner:
            look.place(canvas, sprite("robot" if person.bot else "crown"), topleft=(slot.x + 3, slot.y + 3))

    def _tally(self) -> tuple[int, int]:
        return len(self.table.members) + self.table.unlisted, sum(member.ready for member in self.table.members)

    def _change(self, key: str, value: Value) -> None:
        self.visit.session.send(Configure({key: value}))

    def _drop_picks(self) -> None:
        unit = self.game.pick_unit
        choices = [
            Action(_pick_label(pick, self.game), partial(setattr, self.visit, "pick", pick)) for pick in self.game.picks
        ]
        self.app.push(Menu(self.app, PICK, choices).only_while(lambda: self.game.pick_unit == unit))

    def _choose_bot(self, sitting: Person | None) -> None:
        def seat(name: str) -> None:
            if sitting:
                self.visit.session.send(RemoveBot(sitting.player))
            self.visit.session.send(AddBot(name))

        bots = sorted(self.game.bots, key=lambda bot: list(_LEVELS).index(bot.name) if bot.name in _LEVELS else -1)
        exhibits = [
            GalleryItem(bot.avatar, bot.title, bot.about, partial(seat, bot.name), _LEVELS.get(bot.name, ""))
            for bot in bots
        ]
        extras = [Action(t("REMOVE THE BOT"), self.sending(RemoveBot(sitting.player)), "red")] if sitting else []
        self.app.push(
            Gallery(self.app, t("CHOOSE A BOT"), exhibits, *extras).only_while(lambda: self.mirror.owns_table)
        )


def _pick_label(pick: int, game: GameInfo) -> str:
    return tn("{count} round", "{count} rounds", pick) if game.pick_unit == "rounds" else f"{pick} {game.pick_unit}"


def _paint_ready(pick: str, canvas: Surface, slot: Rect, touch: Touch) -> None:
    look.panel(canvas, slot, "ink", "green")
    words = Rect(slot.x, slot.y + 4, slot.w, slot.h - (22 if pick else 8))
    text.fit(canvas, t("✓ YOU ARE READY"), words, "lime", scale=2, align="center", bold=True)
    text.fit(canvas, pick, Rect(slot.x, words.bottom, slot.w, 13), "mist", align="center")


def _paint_hint(bot: Person | None, canvas: Surface, slot: Rect, touch: Touch) -> None:
    colour = "yellow" if touch.hovered or touch.focused else "lilac"
    if bot is None:
        look.place(canvas, sprite("robot", 2 if slot.h > 60 else 1), midbottom=slot.center)
        text.fit(canvas, t("+ Add bot"), Rect(slot.x, slot.centery + 3, slot.w, 14), colour, align="center")
    elif slot.w > 80:
        text.write(
            canvas,
            tc("verb: swap this bot for another", "Change") if slot.h > 120 else "▼",
            (slot.right - 4, slot.y + 2),
            colour,
            anchor="topright",
        )
