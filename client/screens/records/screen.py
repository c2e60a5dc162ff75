"""The history and the leaderboards of the matches that this computer has hosted."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from lanarcade.archive.nights import read_moved
from lanarcade.archive.reading import list_events, read_event
from lanarcade.engine.words import date, joined, t, tn
from lanarcade.records.database import RecordsError, read_matches, read_whole, records_file
from lanarcade.records.leaderboard import Rank, is_rated, leaderboard, titles
from lanarcade.records.record import EventHead, Record

from ...gfx import look, text
from ...gfx.art import sprite
from ...ui.app import App, Screen
from ...ui.buttons import Button, Tile, back_button
from ...ui.dialogs import Action, Dialog, Menu
from ...ui.scroll import Scroll
from ...ui.widget import Touch, Widget
from ..background import in_background
from ..exporting import export
from ..lessons.saved import SavedResults
from .nights import NightsScreen
from .playback import Playback
from .replay import ReplayScreen
from .rows import NOTICE, draw_hall, draw_headings, draw_notice, draw_rank, paint_champion, paint_match

ALL = ""  # In place of a game's name.
TABS = Rect(258, 4, 88, 20), Rect(348, 4, 112, 20)
NIGHTS = Rect(466, 4, 70, 20)
LESSONS = Rect(170, 4, 84, 20)
EXPORT = Rect(540, 4, 96, 20)
FILTERS = Rect(8, 36, 140, 302)
LIST = Rect(156, 36, 476, 318)
FIRST_ROW = Rect(160, 55, 468, 35)
CHAMPIONS = Rect(160, 55, 468, 295)
# Translators: The headings of a leaderboard: skill, matches played and matches won. Keep them short.
HEADINGS = t("RATING"), t("PLAYED"), t("WON")
ROWS, PITCH, BOARDS = 8, 37, 5


class Archive(NamedTuple):
    matches: dict[str, list[tuple[int, Record]]]  # By game, newest first, each with its number.
    ranks: dict[str, list[Rank]]
    titles: dict[str, str]
    lessons: list[EventHead]


class RecordsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.archive: Archive | None = None
        self.problem = ""
        self._game = ALL
        self._ranking = False
        self._scroll = Scroll(ROWS)
        self._filters = Scroll(6)
        self._load()

    def widgets(self) -> list[Widget]:
        if self.problem:
            retry = Rect(NOTICE.centerx - 55, NOTICE.bottom - 34, 110, 24)
            return [Button(retry, t("TRY AGAIN"), self._load, "green", default=True), back_button(self.back)]
        if not self.archive or not self.archive.matches[ALL]:
            return [back_button(self.back)]
        widgets: list[Widget] = []
        games = {ALL: t("All games")} | self.archive.titles
        widgets += self._filters.buttons(FILTERS.right, FILTERS.bottom + 2, len(games), "◀▶")
        for slot, game in zip(
            look.grid(FILTERS, 1, self._filters.room), self._filters.shown(list(games)), strict=False
        ):
            paint = partial(_paint_filter, game, games[game], len(self.archive.matches[game]))
            colour = "blue" if game == self._game else "dusk"
            widgets.append(Tile(slot, game or "all", partial(self._show, game, self._ranking), colour, paint=paint))
        for slot, label, ranking in zip(TABS, (t("HISTORY"), t("LEADERBOARD")), (False, True), strict=True):
            colour, icon = "yellow" if ranking == self._ranking else "plum", "crown" if ranking else "clock"
            widgets.append(Button(slot, label, partial(self._show, self._game, ranking), colour, icon))
        widgets += self._rows(self.archive)
        widgets += self._scroll.buttons(LIST.x + 280 if self._ranking else LIST.right - 2, LIST.y + 1, self._length())
        widgets.append(Button(NIGHTS, t("NIGHTS"), lambda: self._open(NightsScreen(self.app)), "orange"))
        if self.archive.lessons:
            widgets.append(Button(LESSONS, t("CLASSES ▼"), partial(self._offer, self.archive.lessons), "teal"))
        return [*widgets, Button(EXPORT, t("EXPORT CSV"), partial(export, self.app), "green"), back_button(self.back)]

    def handle(self, event: pygame.Event) -> bool:
        if self.archive and FILTERS.collidepoint(self.app.pointer):
            return self._filters.handle(event, len(self.archive.matches))
        return self._scroll.handle(event, self._length())

    def draw(self, canvas: Surface) -> None:
        right = LESSONS.x if self.archive and self.archive.lessons else TABS[0].x
        if not (draw_hall(canvas, t("RECORDS"), self.problem, bool(self.archive), right) and self.archive):
            return
        if not self.archive.matches[ALL]:
            words = t("Every match you host or practise is kept here, to be ranked and watched again. Go and win one!")
            draw_notice(canvas, NOTICE.inflate(0, -40), "thinking", t("NO MATCHES YET"), words)
        elif self._ranking:
            self._draw_ranks(canvas, self.archive)
        else:
            look.panel(canvas, LIST, title=t("PICK A MATCH TO WATCH IT AGAIN"))
            if not self._length():
                words = t("Nobody has finished a match of {game} here.", game=self.archive.titles[self._game])
                draw_notice(canvas, LIST.inflate(-100, -140), "thinking", t("NO MATCHES YET"), words)

    def _draw_ranks(self, canvas: Surface, archive: Archive) -> None:
        if self._game == ALL:
            look.panel(canvas, LIST, title=t("CHAMPIONS"))
            return
        title, ranks = archive.titles[self._game], archive.ranks[self._game]
        look.panel(canvas, LIST, title=title.upper())
        if not ranks:
            words = t("Finish a match to get on the board.") if is_rated(self._game) else t("This game is never rated.")
            draw_notice(canvas, LIST.inflate(-100, -140), "thinking", t("NOBODY IS RATED"), words)
            return
        draw_headings(canvas, FIRST_ROW, HEADINGS)
        for index, rank in enumerate(self._scroll.shown(ranks)):
            draw_rank(canvas, FIRST_ROW.move(0, PITCH * index), rank)

    def _rows(self, archive: Archive) -> list[Widget]:
        rows: list[Widget] = []
        if not self._ranking:
            for index, (number, record) in enumerate(self._scroll.shown(archive.matches[self._game])):
                slot, watch = FIRST_ROW.move(0, PITCH * index), partial(self._watch, number, record)
                rows.append(Tile(slot, f"match {number}", watch, paint=partial(paint_match, record), bare=True))
        elif self._game == ALL:
            for slot, game in zip(
                look.grid(CHAMPIONS, 1, BOARDS, 2), self._scroll.shown(list(archive.titles)), strict=False
            ):
                paint = partial(paint_champion, game, archive.titles[game], archive.ranks[game])
                rows.append(Tile(slot, f"board {game}", partial(self._show, game, True), paint=paint, bare=True))
        return rows

    def _length(self) -> int:
        if not self.archive:
            return 0
        return len(
            self.archive.ranks.get(self._game, self.archive.titles)
            if self._ranking
            else self.archive.matches[self._game]
        )

    def _show(self, game: str, ranking: bool) -> None:
        self._game, self._ranking, self._scroll = game, ranking, Scroll(BOARDS if ranking and game == ALL else ROWS)

    def _load(self) -> None:
        self.problem = ""
        in_background(self.app, _read_archive, partial(setattr, self, "archive"), partial(setattr, self, "problem"))

    def _watch(self, number: int, record: Record) -> None:
        in_background(
            self.app,
            partial(_cue, number, record),
            lambda playback: self._open(ReplayScreen(self.app, playback)),
            lambda why: self._open(Dialog(self.app, t("CANNOT REPLAY"), why)),
        )

    def _offer(self, lessons: list[EventHead]) -> None:
        def reopen(event: str) -> None:
            in_background(
                self.app,
                lambda: read_event(event).event.final_results(),
                lambda results: self._open(SavedResults(self.app, results)),
                lambda why: self._open(Dialog(self.app, t("CANNOT OPEN IT"), why)),
            )

        labels = (joined(" ", [date(one.at, "yMd"), date(one.at, "Hm"), one.class_name, one.title]) for one in lessons)
        choices = [Action(label, partial(reopen, one.event)) for label, one in zip(labels, lessons, strict=True)]
        self.app.push(Menu(self.app, LESSONS, choices))

    def _open(self, screen: Screen) -> None:
        if self.app.screens[-1] is self:  # The player may have left, or clicked twice.
            self.app.push(screen)


def _read_archive() -> Archive:
    matches, moved = read_matches(records_file()), read_moved()
    newest, games = list(reversed(matches.items())), titles(matches.values())
    by_game = {game: [match for match in newest if match[1].game == game] for game in games}
    return Archive(
        {ALL: newest, **by_game},
        {game: leaderboard(matches.values(), game, moved) for game in games},
        games,
        [one for one in list_events() if one.kind in ("lesson", "quiz")],
    )


def _cue(number: int, record: Record) -> Playback:
    try:
        return Playback(read_whole(records_file(), number, record))
    except ValueError:
        raise RecordsError(t("The recording of this match is damaged. Its result still counts.")) from None


def _paint_filter(game: str, title: str, matches: int, canvas: Surface, face: Rect, touch: Touch) -> None:
    look.place(canvas, look.game_art("badge", game) if game else sprite("crown", 2), center=(face.x + 16, face.centery))
    line = Rect(face.x + 31, face.y + 8, face.w - 32, 15)
    text.fit(canvas, title, line, shadow="ink")
    # Translators: How many matches of a game.
    text.fit(canvas, tn("{count} played", "{count} played", matches), line.move(0, 15), "mist", shadow="ink")
