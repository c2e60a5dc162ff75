"""The seasons' tables, and each night's picture."""

import time
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.archive.nights import FEWEST_GAMES, FEWEST_PEOPLE, Nights, read_nights
from lanarcade.engine.wiping import Exhibit, exhibits_of
from lanarcade.engine.words import date, listed, sentences, t, tn
from lanarcade.records.database import append_now, records_file
from lanarcade.records.record import Night, SeasonBegan, Wiped
from lanarcade.records.season import RULE, Season
from lanarcade.reports.night_picture import Poster, poster_of, stamp_of, wipe_for_good

from ...gfx import look, text
from ...gfx.art import sprite
from ...poster import as_png, draw_poster
from ...ui.app import App, Screen
from ...ui.buttons import Button, Tile, back_button
from ...ui.dialogs import Action, Dialog
from ...ui.scroll import Scroll
from ...ui.widget import Touch, Widget
from ..background import in_background
from ..night_picture import TallPicture, save_and_tell, wipe_menu
from .rows import NOTICE, draw_hall, draw_headings, draw_notice, draw_standing

SHELF = Rect(4, 36, 144, 302)
PAGE = Rect(152, 36, 480, 318)
FIRST_ROW = Rect(156, 55, 472, 35)
FOOTNOTE = Rect(160, 318, 464, 32)
ACTION = Rect(512, 4, 124, 20)
WIPE = Rect(PAGE.right - 72, PAGE.bottom - 24, 68, 20)
HEADINGS = t("POINTS"), t("NIGHTS"), t("WON")
ROWS, PITCH = 7, 37


class NightsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.seasons: list[Season] = []
        self.shown: Season | Night | None = None
        self.picture: TallPicture | None = None
        self._known = Nights([], [], {})
        self._problem = ""
        self._exhibits: tuple[Exhibit, ...] = ()
        self._shelf, self._rows = Scroll(7), Scroll(ROWS)
        self._load()

    def widgets(self) -> list[Widget]:
        shown, items, widgets = self.shown, self._items(), list[Widget]()
        if self._problem or not self._known.nights:
            return [back_button(self.back)]
        for slot, item in zip(look.grid(SHELF, 1, self._shelf.room, 3), self._shelf.shown(items), strict=False):
            colour = "blue" if item is shown else "plum" if isinstance(item, Season) else "dusk"
            name = f"season {item.number}" if isinstance(item, Season) else f"night {item.event}"
            widgets.append(Tile(slot, name, partial(self._show, item), colour, paint=partial(_paint_item, item)))
        widgets += self._shelf.buttons(SHELF.right, SHELF.bottom + 2, len(items), "◀▶")
        if isinstance(shown, Season):
            widgets += self._rows.buttons(PAGE.x + 280, PAGE.y + 1, len(shown.table))
            widgets.append(Button(ACTION, t("NEW SEASON"), self._ask, "orange", enabled=bool(self.seasons[0].nights)))
        elif shown and self.picture:
            widgets += self.picture.buttons(ACTION.x - 8, ACTION.y + 3)
            save = partial(save_and_tell, self.app, stamp_of(shown), partial(as_png, self.picture.image))
            widgets.append(Button(ACTION, t("SAVE THE PICTURE"), save, "green"))
            widgets += wipe_menu(self.app, WIPE, self._exhibits, partial(self._wipe, shown))
        return [*widgets, back_button(self.back)]

    def handle(self, event: pygame.Event) -> bool:
        if SHELF.collidepoint(self.app.pointer):
            return self._shelf.handle(event, len(self._items()))
        if isinstance(self.shown, Season):
            return self._rows.handle(event, len(self.shown.table))
        return bool(self.picture and self.picture.handle(event))

    def draw(self, canvas: Surface) -> None:
        if not draw_hall(canvas, t("NIGHTS"), self._problem, bool(self.seasons)):
            return
        if not self._known.nights:
            needs = t(
                "Host a party! It takes {people} or more people, and {games} games.",
                people=FEWEST_PEOPLE,
                games=FEWEST_GAMES,
            )
            words = sentences(needs, t("Then it is kept here with its picture, and counts for the season."))
            draw_notice(canvas, NOTICE.inflate(0, -40), "thinking", t("NO NIGHTS YET"), words)
        elif isinstance(self.shown, Season):
            self._draw_table(canvas, self.shown)
        elif self.picture:
            self.picture.draw(canvas)

    def _draw_table(self, canvas: Surface, season: Season) -> None:
        look.panel(canvas, PAGE, title=t("SEASON {number}", number=season.number))
        self._rows.draw(canvas, PAGE, len(season.table))
        draw_headings(canvas, FIRST_ROW, HEADINGS)
        for index, row in enumerate(self._rows.shown(season.table)):
            figures = row.points, row.nights, row.wins
            draw_standing(canvas, FIRST_ROW.move(0, PITCH * index), row.place, row.person, figures)
        if not season.table:
            draw_notice(
                canvas, PAGE.inflate(-100, -150), "happy", t("ALL TO PLAY FOR"), t("The next night is its first.")
            )
        text.paragraph(canvas, RULE, FOOTNOTE, "lilac", align="center", middle=True)

    def _items(self) -> list[Season | Night]:
        items: list[Season | Night] = []
        for season in self.seasons:
            items += [season, *season.nights]
        return items

    def _load(self) -> None:
        def read() -> tuple[Nights, list[Season]]:
            return (known := read_nights()), known.seasons

        def take(found: tuple[Nights, list[Season]]) -> None:
            self._known, self.seasons = found
            self._shelf.show(0)
            self._show(self.seasons[0])

        in_background(self.app, read, take, partial(setattr, self, "_problem"))

    def _show(self, item: Season | Night) -> None:
        def hang(poster: Poster) -> None:
            if self.shown is item:
                self.picture, self._exhibits = TallPicture(draw_poster(poster), PAGE), exhibits_of(poster.drawings)

        self.shown, self.picture, self._rows = item, None, Scroll(ROWS)
        if isinstance(item, Night):
            in_background(self.app, partial(poster_of, self._known, item.event), hang, self._complain)

    def _wipe(self, night: Night, key: str) -> None:
        work = partial(wipe_for_good, Wiped(key, night.event))
        in_background(self.app, work, lambda _: self._show(night), self._complain)

    def _ask(self) -> None:
        def begin() -> None:
            work = partial(append_now, records_file(), [SeasonBegan(time.time())])
            in_background(self.app, work, lambda _: self._load(), self._complain)

        words = t("Everyone goes back to 0 points. This season's table and nights are kept, and so is the crown.")
        self.app.push(
            Dialog(self.app, t("START A NEW SEASON?"), words, Action(t("CANCEL")), Action(t("START"), begin, "red"))
        )

    def _complain(self, why: str) -> None:
        self.app.push(Dialog(self.app, t("CANNOT DO THAT"), why))


def _paint_item(item: Season | Night, canvas: Surface, face: Rect, touch: Touch) -> None:
    if isinstance(item, Season):
        art, title = sprite("trophy"), t("SEASON {number}", number=item.number)
        note = tn("{count} night", "{count} nights", len(item.nights))
    else:
        winners = [one.person.name for one in item.winners]
        art, title = look.portrait(item.places[0].person, "happy"), date(item.at)
        won = tn("{names} won", "{names} won", len(winners), names=listed(winners, 2))
        note = won if winners else t("A dead heat")
    look.place(canvas, art, bottomleft=(face.x + 3, face.bottom - 1))
    line = Rect(face.x + 39, face.y + 3, face.w - 41, 15)
    text.fit(canvas, title, line, "yellow" if isinstance(item, Season) else "white", bold=True, shadow="ink")
    text.fit(canvas, note, line.move(0, 14), "mist", shadow="ink")
