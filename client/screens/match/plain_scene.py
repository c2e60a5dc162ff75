"""Any game on a show's stage, from its boards and prompts."""

from typing import Self

from pygame import Rect, Surface

from lanarcade.engine.board import Board, score_board
from lanarcade.engine.model import GameEvent, Reply, View
from lanarcade.engine.phased import PhaseOpened, Replied
from lanarcade.engine.words import joined
from lanarcade.remote.mirror import MatchState

from ...gfx import look, scenery, text
from ...gfx.display import Point
from ...ui.app import App
from ...ui.prompt_panel import PromptPanel
from ...ui.widget import Widget
from .board_table import draw_table
from .hanging import hang, hung_spots
from .pad_scene import PadScene
from .plain_pad import HAND_IN, SHEET, draw_pad, pad_tools
from .scene import Sender

TITLE = Rect(90, 26, 460, 32)
TIMER = Rect(250, 62, 140, 7)
STAGE = Rect(16, 76, 608, 246)
ASKING = Rect(16, 76, 372, 246)
SIDE = Rect(396, 76, 228, 246)
STATUS = Rect(60, 330, 520, 18)
STATUS_FOR_A_HOST = Rect(140, 5, 340, 18)  # The buttons for wiping take its usual place.


class PlainScene(PadScene[View]):
    sheet = SHEET
    toast_area = Rect(60, 324, 520, 36)

    def __init__(self, app: App, match: MatchState, send: Sender) -> None:
        super().__init__(app, match, send)
        self._opened = 0.0
        self._panel = PromptPanel(app, lambda prompt, value: self.play(Reply(prompt.id, value)))

    @property
    def board(self) -> Board:
        """The tape of a game that was built in, and has since been removed, has none."""
        return self.match.board or score_board(self.match.title, self.match.unit, self.view.scores).shortened(None)

    def take_over(self, stale: Self) -> None:
        self._panel.drafts = stale._panel.drafts

    def react(self, event: GameEvent) -> None:
        if isinstance(event, PhaseOpened):
            self._opened = self.begin(1.5)
            cheering = any(row.mood == "happy" and self.seat in (None, row.seat) for row in self.board.rows)
            self.app.play("go" if event.asks else "right" if cheering else "flip")
        elif isinstance(event, Replied):
            self.app.play("lock")

    def widgets(self) -> list[Widget]:
        if pad := self.pad:
            return [*pad_tools(pad), self.hand_in_button(HAND_IN, pad)]
        area = SIDE.inflate(-12, -12) if self.board.drawings else self._under_lines(ASKING)
        return self._panel.widgets(self.match.prompt, area)

    def focus_wanted(self) -> str | None:
        return None if self.pad else self._panel.focus_wanted(self.match.prompt)

    def draw(self, canvas: Surface) -> None:
        board = self.board
        canvas.blit(scenery.stage())
        look.headline(canvas, board.title.upper(), TITLE)
        if board.status:
            self.draw_timer(canvas, TIMER)
        if self.pad:
            draw_pad(canvas, self.pad, board, self.match)
        elif board.drawings:
            self._draw_wall(canvas)
        else:
            self._draw_board(canvas)
        look.caption(canvas, board.status, STATUS_FOR_A_HOST if self.match.exhibits else STATUS)

    def wipe_spots(self) -> dict[str, Point] | None:
        """On the drawings themselves, if there is nothing else to wipe."""
        spots = hung_spots(self._under_lines(self._wall), () if self.pad else self.board.drawings)
        return spots if spots.keys() >= {exhibit.key for exhibit in self.match.exhibits} else None

    @property
    def _wall(self) -> Rect:
        """Many drawings need the whole stage, so a table that has only the scores gives way to them."""
        scores = self.view.scores
        only_scores = all(row.cells == (str(scores[row.seat]),) for row in self.board.rows)
        return STAGE if len(self.board.drawings) > 2 and only_scores and not self.match.prompt else ASKING

    def _draw_wall(self, canvas: Surface) -> None:
        board, prompt, area = self.board, self.match.prompt, self._wall
        look.panel(canvas, area, "ink", "gold")
        self._draw_lines(canvas, area)
        hang(canvas, self._under_lines(area), board.drawings, self.match)
        if area is ASKING:
            look.panel(canvas, SIDE)
        if prompt:
            self._panel.draw(canvas, prompt, SIDE.inflate(-12, -12))
        elif area is ASKING:
            draw_table(canvas, SIDE.inflate(-8, -8), board, self.match, 10)

    def _draw_board(self, canvas: Surface) -> None:
        board, prompt = self.board, self.match.prompt
        area = ASKING if prompt else STAGE.inflate(-120, 0)
        look.panel(canvas, area, "ink", "gold")
        self._draw_lines(canvas, area)
        if prompt:
            self._panel.draw(canvas, prompt, self._under_lines(area))
            look.panel(canvas, SIDE)
        table = SIDE.inflate(-8, -8) if prompt else self._under_lines(area)
        draw_table(canvas, table, board, self.match, 10 if board.status else self.age(self._opened))

    def draw_recap(self, canvas: Surface, area: Rect, age: float) -> None:
        look.panel(canvas, area, title=self.board.title.upper())
        inside = _under_title(area)
        self._draw_lines(canvas, inside)
        if self.board.drawings:
            hang(canvas, self._under_lines(inside), self.board.drawings, self.match)
        else:
            draw_table(canvas, self._under_lines(inside), self.board, self.match, 10)

    def recap_wipe_spots(self, area: Rect) -> dict[str, Point]:
        return hung_spots(self._under_lines(_under_title(area)), self.board.drawings)

    @property
    def _words(self) -> str:
        question = self.board.question
        asked = (question.text, joined("  •  ", question.choices)) if question else ()
        return "\n".join(map(text.said, (*self.board.lines, *filter(None, asked))))

    def _lines_height(self, area: Rect) -> int:
        lines = text.wrap(self._words, area.w - 18) if self._words else []
        shares = self.board.drawings or ((self.board.rows or self.match.prompt) and not self.board.question)
        return min(len(lines) * text.LINE, area.h // 2 if shares else area.h - 12)

    def _draw_lines(self, canvas: Surface, area: Rect) -> None:
        room = Rect(area.x + 8, area.y + 7, area.w - 16, self._lines_height(area))
        if room.h:
            text.paragraph(canvas, self._words, room, "cyan", align="center")

    def _under_lines(self, area: Rect) -> Rect:
        top = area.y + 11 + self._lines_height(area)
        return Rect(area.x + 8, top, area.w - 16, max(area.bottom - 8 - top, 0))


def _under_title(panel: Rect) -> Rect:
    return Rect(panel.x, panel.y + 14, panel.w, panel.h - 14)
