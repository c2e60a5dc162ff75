"""Head to head: what each strategy earned against each other, and the story of any one pairing."""

from collections.abc import Mapping

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import decimal, percent, sentences, t, tn
from lanarcade.tournament import Results

from ...gfx import dither, look, motion, text
from ...gfx.art import PALETTE, sprite
from ...gfx.display import Point
from .page import MAIN, MOST_ROWS, SIDE, LabPage
from .styles import Character

# Each is lighter than the last, so the order survives without colour.
HEAT = ("ink", "dusk", "maroon", "red", "orange", "yellow", "white")


class HeatMap(LabPage):
    title = t("HEAD TO HEAD")
    seconds = 1.0

    def __init__(self, results: Results, cast: Mapping[str, Character]) -> None:
        super().__init__(results, cast)
        count = len(self.ranked)
        self.chosen = (count - 1, 0)  # A column and a row.
        self._big = count <= 6
        self._icon = 32 if self._big else 16
        self._named = count <= MOST_ROWS  # Otherwise only the chosen row and column are.
        left, top = MAIN.x + 90 + self._icon, MAIN.y + 21 + self._icon
        self._grid = Rect(left, top, min(MAIN.right - 5 - left, 100 * count), min(MAIN.bottom - 4 - top, 76 * count))
        self._crowd = None if self._named else self._paint_crowd()

    def cell(self, column: int, row: int) -> Rect:
        grid, count = self._grid, len(self.ranked)
        left, right = (grid.x + edge * grid.w // count for edge in (column, column + 1))
        top, bottom = (grid.y + edge * grid.h // count for edge in (row, row + 1))
        return Rect(left, top, right - left - self._named, bottom - top - self._named)

    @property
    def pair(self) -> tuple[Character, Character]:
        return self.ranked[self.chosen[1]], self.ranked[self.chosen[0]]

    def point(self, position: Point, age: float) -> None:
        if self._grid.collidepoint(position):
            grid, count = self._grid, len(self.ranked)
            self.chosen = (position[0] - grid.x) * count // grid.w, (position[1] - grid.y) * count // grid.h

    def step(self, direction: Point, age: float) -> None:
        count = len(self.ranked)
        self.chosen = (self.chosen[0] + direction[0]) % count, (self.chosen[1] + direction[1]) % count

    def caption(self, age: float) -> str:
        who, rival = self.pair
        coins = round(self.results.coins(who.name, rival.name), 2)
        earned = tn("{count} coin", "{count} coins", coins if coins % 1 else int(coins))
        if rival == who:
            news = t("{name} earns {coins} a match against its twin.", name=who.title, coins=earned)
        else:
            news = t("{name} earns {coins} a match against {rival}.", name=who.title, coins=earned, rival=rival.title)
        return sentences(news, t("Click a square to watch."))

    def draw(self, canvas: Surface, age: float) -> None:
        look.panel(canvas, MAIN, title=t("COINS A ROUND, FOR THE ROW"))
        key = Rect(MAIN.right - 12 * len(HEAT) - text.width(t("rich")) - 10, MAIN.y + 4, 12, 8)
        text.write(canvas, t("poor"), (key.x - 4, key.centery), anchor="midright")
        for index, colour in enumerate(HEAT):
            look.fill(canvas, colour, key.move(12 * index, 0))
        text.write(canvas, t("rich"), (key.x + 12 * len(HEAT) + 4, key.centery), anchor="midleft")
        if self._crowd:
            canvas.blit(self._crowd, self._grid)
            self._name_the_chosen(canvas)
        for index, who in enumerate(self.ranked if self._named else ()):
            self._draw_labels(canvas, index, who)
            for column, rival in enumerate(self.ranked):
                start = 0.7 * (index + column) / (2 * len(self.ranked))
                self._draw_cell(canvas, self.cell(column, index), who, rival, motion.progress(age, start, start + 0.3))
        for colour, reach in (("ink", 6), ("cyan", 4)):
            pygame.draw.rect(canvas, PALETTE[colour], self.cell(*self.chosen).inflate(reach, reach), reach // 2)
        self._draw_duel(canvas)

    def _paint_crowd(self) -> Surface:
        cells = Surface((len(self.ranked),) * 2)
        for row, who in enumerate(self.ranked):
            for column, rival in enumerate(self.ranked):
                cells.set_at((column, row), PALETTE[HEAT[self._heat(who, rival)]])
        return pygame.transform.scale(cells, self._grid.size)

    def _name_the_chosen(self, canvas: Surface) -> None:
        (who, rival), cell = self.pair, self.cell(*self.chosen)
        look.place(canvas, rival.token(), midbottom=(cell.centerx, self._grid.y - 2))
        face = look.place(canvas, who.token(), midright=(self._grid.x - 3, cell.centery))
        text.fit(canvas, who.title, Rect(MAIN.x + 6, face.y, face.x - MAIN.x - 9, face.h), align="right")

    def _heat(self, who: Character, rival: Character) -> int:
        return round(self._a_round(who, rival) / (max(self.results.terms.payoffs) or 1) * (len(HEAT) - 1))

    def _draw_labels(self, canvas: Surface, index: int, who: Character) -> None:
        cell, icon = self.cell(index, index), who.face() if self._big else who.token()
        head = Rect(cell.x, self._grid.y - self._icon - 4, cell.w, self._icon + 3)
        side = Rect(MAIN.x + 4, cell.y, self._grid.x - MAIN.x - 5, cell.h)
        for rect, chosen in zip((head, side), self.chosen, strict=True):
            if chosen == index:
                look.rounded(canvas, "teal", rect)
        look.place(canvas, icon, center=head.center)
        face = look.place(canvas, icon, midright=(side.right - 2, side.centery))
        text.fit(canvas, who.title, Rect(side.x + 2, side.y, face.x - side.x - 5, side.h), align="right")

    def _draw_cell(self, canvas: Surface, cell: Rect, who: Character, rival: Character, grown: float) -> None:
        coins, heat = self._a_round(who, rival), self._heat(who, rival)
        left = 1 - motion.ease(grown)
        look.fill(canvas, HEAT[heat], cell.inflate(-cell.w * left, -cell.h * left))
        if grown > 0.5:
            ink = "ink" if heat > 3 else "white"
            text.write(canvas, decimal(coins, 1), cell.center, ink, scale=2 if self._big else 1, anchor="center")

    def _draw_duel(self, canvas: Surface) -> None:
        who, rival = self.pair
        look.panel(canvas, SIDE, title=t("FACE TO FACE"))
        floor = SIDE.y + 92
        dither.fade(canvas, "plum", (SIDE.x + 1, SIDE.y + 15, SIDE.w - 2, floor - SIDE.y - 15), (0, 1, 2, 4, 6))
        look.fill(canvas, "tan", (SIDE.x + 1, floor, SIDE.w - 2, 2))
        look.fill(canvas, "brown", (SIDE.x + 1, floor + 2, SIDE.w - 2, 16))
        for x, me, other in ((SIDE.x + 43, who, rival), (SIDE.right - 43, rival, who)):
            look.place(canvas, me.face(self._mood(me, other), 2, x > SIDE.centerx), midbottom=(x, floor))
            text.fit(canvas, me.title, Rect(x - 40, floor + 3, 80, 14), align="center", shadow="ink")
            self._draw_winnings(canvas, x, me, other)
        text.write(canvas, t("VS"), (SIDE.centerx, floor - 30), "yellow", anchor="center", bold=True, outline="ink")
        verdict = Rect(SIDE.x + 6, SIDE.bottom - 44, SIDE.w - 12, 38)
        look.rounded(canvas, "dusk", verdict)
        text.paragraph(canvas, self._verdict(who, rival), verdict.inflate(-8, 0), align="center", middle=True)

    def _draw_winnings(self, canvas: Surface, x: int, me: Character, other: Character) -> None:
        floor = SIDE.y + 182
        for coin in range(round(self._a_round(me, other) / (max(self.results.terms.payoffs) or 1) * 60)):
            layer, stack = divmod(coin, 3)
            spot = x + (0, -15, 15)[stack] + layer * 7 % 3 - 1, floor - layer * 3
            look.place(canvas, sprite("coin-flat"), midbottom=spot)
        coins, shared = self.results.coins(me.name, other.name), self.results.shared(me.name, other.name)
        figure = decimal(coins, 1 if coins < 100 and coins % 1 else 0)
        text.fit(canvas, figure, Rect(x - 40, floor + 2, 80, 26), "yellow", scale=2, align="center", bold=True)
        look.bar(canvas, Rect(x - 34, floor + 34, 68, 8), shared, "green")
        # Translators: How often it chose to share.
        text.fit(
            canvas,
            t("shared {percent}", percent=percent(shared)),
            Rect(x - 40, floor + 44, 80, 14),
            "mist",
            align="center",
        )

    def _a_round(self, who: Character, rival: Character) -> float:
        return self.results.coins(who.name, rival.name) / self.results.rounds

    def _mood(self, who: Character, rival: Character) -> str:
        lead = self._a_round(who, rival) - self._a_round(rival, who)
        if abs(lead) > 0.4:
            return "smug" if lead > 0 else "robbed"
        shared = (self.results.shared(who.name, rival.name) + self.results.shared(rival.name, who.name)) / 2
        return "happy" if shared > 0.75 else "robbed" if shared < 0.25 else "thinking"

    def _verdict(self, who: Character, rival: Character) -> str:
        moods = self._mood(who, rival), self._mood(rival, who)
        if "smug" in moods:
            thief, victim = (who, rival) if moods[0] == "smug" else (rival, who)
            return t("{thief} gets rich at the expense of {victim}.", thief=thief.title, victim=victim.title)
        return {
            "happy": t("They trust each other, and both do well."),
            "robbed": t("Neither trusts the other, and both stay poor."),
            "thinking": t("Trust comes and goes. Both could have done better."),
        }[moods[0]]
