"""Choosing a game to play against bots."""

from pygame import Rect, Surface

from lanarcade.engine.words import t
from lanarcade.protocol.messages import GameInfo
from lanarcade.protocol.requests import Create

from ..gfx import look, scenery, text
from ..session.visit import Visit
from ..ui.buttons import Button, back_button
from ..ui.widget import Widget
from .base import ServerScreen, draw_rules
from .cabinets import Cabinets

CARDS = Rect(16, 36, 608, 217)
EXPERIMENTS = Rect(520, 332, 104, 20)
RULES = Rect(16, 260, 496, 92)


class PracticeScreen(ServerScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._cabinets = Cabinets(CARDS, 142, 6, scale=2)

    def widgets(self) -> list[Widget]:
        more = Button(
            EXPERIMENTS, t("EXPERIMENTS ▼"), lambda: self.choose_experiment(EXPERIMENTS, _against_bots), "dusk"
        )
        return [*self._cabinets.tiles(self.offered_games(), self._play), more, back_button(self.back), *self.tools()]

    def back(self) -> None:
        self.visit.end()

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("PRACTICE"), t("Just you and the bots."))
        game = self.attended_game()
        look.panel(canvas, RULES, title=game.title.upper() if game else t("PICK A GAME"))
        inside = Rect(RULES.x + 78, RULES.y + 19, RULES.w - 82, RULES.h - 20)
        look.place(
            canvas,
            look.face("bot-normal", "happy" if game else "idle", 2, "blue"),
            bottomleft=(RULES.x + 6, RULES.bottom - 1),
        )
        if game:
            draw_rules(canvas, game, inside)
        else:
            text.paragraph(canvas, t("Point at a game to see how it is played."), inside, "mist", middle=True)

    def _play(self, game: GameInfo) -> None:
        self.visit.session.send(_against_bots(game))


def _against_bots(game: GameInfo) -> Create:
    return Create(game.name, bots=game.practice_bots or ("",) * (game.quorum - 1))
