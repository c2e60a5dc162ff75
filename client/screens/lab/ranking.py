"""The ranking, as a race: everyone meets one rival after another, and the bars grow and overtake."""

from collections.abc import Mapping
from itertools import accumulate

from pygame import Rect, Surface
from pygame.math import lerp

from lanarcade.engine.words import decimal, listed, percent, sentences, t, tc, tn
from lanarcade.tournament import Results

from ...gfx import dither, look, motion, text
from ...gfx.art import sprite
from ...gfx.display import Point
from .page import MAIN, MOST_ROWS, SIDE, LabPage
from .styles import Character

ROWS = Rect(MAIN.x + 4, MAIN.y + 18, MAIN.w - 8, MAIN.h - 20)
LONGEST_BAR = 262
LAP_SECONDS, LONGEST_RACE = 0.45, 10


class Ranking(LabPage):
    title = t("RANKING")

    def __init__(self, results: Results, cast: Mapping[str, Character]) -> None:
        super().__init__(results, cast)
        count = len(self.ranked)
        self.chosen = 0
        self._rivals = [cast[name] for name in results.names]
        self._lap = min(LAP_SECONDS, LONGEST_RACE / count)
        self._finish = count * self._lap
        self._shown, self._first = min(count, MOST_ROWS), 0
        self.seconds = self._finish + motion.CONFETTI_SECONDS
        self._pitch = min(ROWS.h // self._shown, 68)
        self._top = ROWS.centery - self._pitch * self._shown // 2
        # Each runner's coins, and its row, after every lap.
        self._coins = [
            list(accumulate((results.coins(who.name, rival) / count for rival in results.names), initial=0.0))
            for who in self.ranked
        ]
        orders = [[self.ranked.index(rival) for rival in self._rivals]]
        for lap in range(1, count):
            orders.append([runner for _, runner in sorted((-coins[lap], n) for n, coins in enumerate(self._coins))])
        orders.append(list(range(count)))
        self._rows = [[order.index(runner) for order in orders] for runner in range(count)]

    def point(self, position: Point, age: float) -> None:
        row = (position[1] - self._top) // self._pitch
        if age >= self._finish and ROWS.collidepoint(position) and 0 <= row < self._shown:
            self.chosen = self._first + row

    def step(self, direction: Point, age: float) -> None:
        self.chosen = (self.chosen + sum(direction)) % len(self.ranked)
        self._first = min(max(self._first, self.chosen - self._shown + 1), self.chosen)

    def rewind(self) -> None:
        self.chosen = self._first = 0

    def sound(self, before: float, age: float) -> str:
        if before < self._finish <= age:
            return "win"
        return "coin" if age < self._finish and before // LAP_SECONDS < age // LAP_SECONDS else ""

    def caption(self, age: float) -> str:
        if age < self._finish:
            return t("Everyone meets everyone, and keeps the coins they earn.")
        winners = [who.title for who, at in zip(self.ranked, self.standings, strict=True) if at.place == 1]
        if len(winners) > 1:
            return t("{names} tie for the most coins.", names=listed(winners))
        best, fiercest = self.standings[0], max(self.standings, key=lambda standing: standing.wins)
        richest = t("{name} ends up richest, without beating anyone.", name=winners[0])
        if best.wins:
            richest = tn(
                "{name} ends up richest, beating {count} rival.",
                "{name} ends up richest, beating {count} rivals.",
                best.wins,
                name=winners[0],
            )
        if fiercest.wins == best.wins:
            return richest
        rival = self.ranked[self.standings.index(fiercest)].title
        # Translators: The number is of rivals that this strategy beats.
        return sentences(richest, t("{name} beats {number}, and is poorer.", name=rival, number=fiercest.wins))

    def draw(self, canvas: Surface, age: float) -> None:
        over = age >= self._finish
        lap = min(int(age / self._lap), len(self.ranked) - 1)
        along = motion.ease(motion.progress(age, lap * self._lap, (lap + 1) * self._lap))
        look.panel(canvas, MAIN, title=t("COINS A MATCH"))
        look.scrollbar(canvas, Rect(MAIN.right - 3, ROWS.y, 2, ROWS.h), self._first, self._shown, len(self.ranked))
        canvas.set_clip(Rect(ROWS.x, self._top, ROWS.w, self._pitch * self._shown))
        for row, standing in list(enumerate(self.standings))[self._first : self._first + self._shown]:
            rect = self._row(row)
            if over and row == self.chosen:
                look.rounded(canvas, "dusk", rect)
            place = standing.place if over else row + 1
            colour = "yellow" if place == 1 else "lilac"
            text.write(canvas, str(place), (rect.x + 17, rect.centery), colour, anchor="midright", bold=True)
        for runner in reversed(range(len(self.ranked))):
            coins = self.standings[runner].coins if over else lerp(*self._between(self._coins[runner], lap), along)
            rect = self._row(lerp(*self._between(self._rows[runner], lap), along))
            if rect.colliderect(ROWS):
                self._draw_runner(canvas, rect, runner, coins, over)
        canvas.set_clip(None)
        if over:
            self._draw_card(canvas, age - self._finish)
            if age < self.seconds:
                canvas.set_clip(SIDE)
                motion.confetti(canvas, age - self._finish)
                canvas.set_clip(None)
        else:
            # Translators: It goes above the face and the name of one strategy.
            self._draw_stage(canvas, t("EVERYONE MEETS"), self._rivals[lap], "thinking", motion.hop(along))
            text.paragraph(canvas, self._rivals[lap].about, Rect(SIDE.x + 8, 204, 154, 60), "mist", align="center")
            look.bar(canvas, Rect(SIDE.x + 10, SIDE.bottom - 20, 150, 10), age / self._finish, "gold")

    @staticmethod
    def _between(values: list[float] | list[int], lap: int) -> tuple[float, float]:
        return values[lap], values[lap + 1]

    def _row(self, row: float) -> Rect:
        return Rect(ROWS.x, self._top + round((row - self._first) * self._pitch), ROWS.w, self._pitch)

    def _draw_runner(self, canvas: Surface, row: Rect, runner: int, coins: float, over: bool) -> None:
        who = self.ranked[runner]
        text.fit(canvas, who.title, Rect(row.x + 22, row.y, 80, row.h), shadow="ink")
        length = max(round(LONGEST_BAR * coins / (self.standings[0].coins or 1)), 2)
        bar = Rect(row.x + 106, row.y + row.h // 5, length, row.h - row.h // 5 * 2)
        who.swatch(canvas, bar)
        face = look.place(canvas, who.face() if row.h >= 32 else who.token(), midleft=(bar.right + 3, row.centery))
        colour = "yellow" if over and self.standings[runner].place == 1 else "white"
        text.write(canvas, _figure(coins), (face.right + 4, row.centery), colour, anchor="midleft", bold=True)

    def _draw_stage(self, canvas: Surface, title: str, who: Character, mood: str, lift: float) -> None:
        look.panel(canvas, SIDE, title=title)
        x, floor = SIDE.centerx, SIDE.y + 132
        dither.beam(canvas, "plum", 5, [(x - 16, SIDE.y + 15), (x + 16, SIDE.y + 15), (x + 72, floor), (x - 72, floor)])
        look.place(canvas, who.face(mood, 3), midbottom=(x, floor + 1 - round(8 * lift)))
        plinth = look.block(canvas, Rect(SIDE.x + 6, floor, SIDE.w - 12, 30), "gold" if mood == "happy" else "plum")
        text.fit(canvas, who.title, plinth.inflate(-4, 0), scale=2, align="center", shadow="ink")

    def _draw_card(self, canvas: Surface, since: float) -> None:
        who, standing = self.ranked[self.chosen], self.standings[self.chosen]
        won, last = standing.place == 1, standing.place == self.standings[-1].place
        title = t("THE WINNER") if won else t("NUMBER {place}", place=standing.place)
        mood = "happy" if won else "robbed" if last else "idle"
        self._draw_stage(canvas, title, who, mood, motion.hop(since * 2 % 1) if won and since < 2 else 0)
        if won:
            look.place(canvas, sprite("trophy"), bottomright=(SIDE.right - 6, SIDE.y + 133))
        text.paragraph(canvas, who.about, Rect(SIDE.x + 8, 202, 154, 48), "mist", align="center", middle=True)
        facts = (
            (t("Coins a round"), decimal(standing.coins / self.results.rounds, 2)),
            (tc("how often it chose to share", "Shared"), percent(standing.shared)),
            (t("Won-drew-lost"), f"{standing.wins}-{standing.draws}-{standing.losses}"),
        )
        for slot, (label, value) in zip(look.grid(Rect(SIDE.x + 6, 256, 158, 64), 1, 3, 2), facts, strict=True):
            look.rounded(canvas, "dusk", slot)
            figure = text.fit(canvas, value, slot.inflate(-10, 0), "yellow", align="right", bold=True)
            text.fit(canvas, label, Rect(slot.x + 5, slot.y, figure.x - slot.x - 8, slot.h), "mist")


def _figure(coins: float) -> str:
    return decimal(coins, 1 if coins < 100 else 0)
