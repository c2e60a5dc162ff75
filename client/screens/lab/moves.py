"""One pair's first match, move by move."""

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import plural, t, tc
from lanarcade.games.steal_share.scoring import SHARE
from lanarcade.tournament import Results

from ...gfx import look, scenery, text
from ...gfx.art import PALETTE
from ...ui.app import App, Screen
from ...ui.buttons import Button, back_button
from ...ui.widget import Widget
from .styles import Character

STAGE = Rect(8, 34, 624, 124)
ROUNDS = Rect(8, 162, 624, 164)
COLUMNS, LINES = 50, 4
EARLIER, LATER = look.grid(Rect(462, 331, 170, 24), 2, 1)
MOODS = {(True, True): "happy", (True, False): "robbed", (False, True): "smug", (False, False): "thinking"}


class MovesScreen(Screen):
    def __init__(self, app: App, results: Results, who: Character, rival: Character) -> None:
        super().__init__(app)
        self._pair, self._payoffs = (who, rival), results.terms.payoffs
        self.moves, self.round = results.moves(who.name, rival.name), 0

    def widgets(self) -> list[Widget]:
        return [
            Button(EARLIER, t("◀ EARLIER"), lambda: self._go(-1), hotkeys=(pygame.K_PAGEUP,)),
            Button(LATER, t("LATER ▶"), lambda: self._go(1), "green", default=True, hotkeys=(pygame.K_PAGEDOWN,)),
            back_button(self.back),
        ]

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._go(-event.y * COLUMNS)
        elif event.type == pygame.MOUSEMOTION:
            self.round = next((at for at in self._page() if _slot(at).collidepoint(event.pos)), self.round)
        return False

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("MOVE BY MOVE"), t("Their first match, with any slips that noise caused"))
        look.panel(canvas, STAGE)
        text.write(
            canvas,
            t("Round {round}", round=self.round + 1).upper(),
            STAGE.center,
            "yellow",
            scale=2,
            anchor="midbottom",
            bold=True,
        )
        # Translators: It goes under "ROUND 3".
        text.write(canvas, t("of {total}", total=len(self.moves)), STAGE.center, "lilac", anchor="midtop")
        for side, who in enumerate(self._pair):
            x, way = (STAGE.x + 70, 1) if side == 0 else (STAGE.right - 70, -1)
            mine, theirs = self.moves[self.round][::way]
            coins = sum(self._payoffs.coins(*both[::way]) for both in self.moves[: self.round + 1])
            look.place(canvas, who.face(MOODS[mine == SHARE, theirs == SHARE], 3, bool(side)), midtop=(x, STAGE.y + 6))
            text.fit(canvas, who.title, Rect(x - 64, STAGE.bottom - 20, 128, 14), align="center")
            card = look.block(
                canvas, Rect(x + way * 116 - 46, STAGE.y + 26, 92, 36), "green" if mine == SHARE else "red"
            )
            text.fit(
                canvas,
                tc("card", "SHARE") if mine == SHARE else tc("card", "STEAL"),
                card,
                scale=2,
                align="center",
                bold=True,
                shadow="ink",
            )
            text.write(canvas, plural(coins, "coin"), (card.centerx, card.bottom + 14), "yellow", anchor="midtop")
        look.panel(canvas, ROUNDS)
        for at in self._page():
            slot = _slot(at)
            if at % COLUMNS == 0:
                for side, who in enumerate(self._pair):
                    look.place(canvas, who.token(), topright=(slot.x - 3, slot.y + 16 * side))
                text.write(canvas, str(at + 1), (slot.x - 22, slot.centery), "lilac", anchor="midright")
            for side, choice in enumerate(self.moves[at]):
                mark = Rect(slot.x, slot.y + 16 * side, 10, 15)
                look.fill(canvas, "green" if choice == SHARE else "red", mark)
                text.fit(canvas, "" if choice == SHARE else "×", mark, "ink", align="center")
        pygame.draw.rect(canvas, PALETTE["white"], _slot(self.round).move(-1, -1).inflate(1, 1), 2)
        look.caption(canvas, t("Green shares, and red steals. Point at any round."), Rect(8, 336, 448, 14), "mist")

    def _page(self) -> range:
        first = self.round - self.round % (COLUMNS * LINES)
        return range(first, min(first + COLUMNS * LINES, len(self.moves)))

    def _go(self, by: int) -> None:
        self.round = min(max(self.round + by, 0), len(self.moves) - 1)


def _slot(at: int) -> Rect:
    line, column = divmod(at % (COLUMNS * LINES), COLUMNS)
    return Rect(ROUNDS.x + 64 + 11 * column, ROUNDS.y + 8 + 39 * line, 11, 32)
