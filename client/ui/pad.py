"""Drawing with the mouse. The player's own line shows at once, and the server is sent each change as a Sketch."""

from collections.abc import Callable
from os.path import commonprefix

import pygame
from pygame import Rect, Surface, Vector2

from lanarcade.engine.drawing import HEIGHT, WIDTH, Stroke, points_in
from lanarcade.engine.model import Move, Sketch
from lanarcade.engine.prompt import Prompt
from lanarcade.engine.words import t
from lanarcade.protocol.messages import Refused

from ..gfx import look
from ..gfx.art import sprite
from ..gfx.display import Point
from ..gfx.drawing import colour_of
from .app import App

Sender = Callable[[Move, Callable[[Refused], object] | None], None]
RETRY_SECONDS = 0.5
FULL = t("That is all the ink there is. Undo some, or hand it in.")
_NEAREST = 2  # The pen must move this far to add a point.
_LONGEST_RUN = 64
# How far the line may stray from the pen, on an empty sheet and on a full one. So a long scribble uses fewer points.
_FINEST, _ROUGHEST = 0.7, 5


class Pad:
    """For one prompt. If that allows a single stroke, a new one takes the place of the last."""

    def __init__(self, app: App, prompt: Prompt) -> None:
        self.prompt = prompt
        self.strokes = prompt.drawn
        self.ink = prompt.inks[0]
        self._app = app
        self._sent = prompt.drawn  # What the server will have, once all that was sent has arrived.
        self._quiet_until = 0.0
        self._run: list[Point] = []  # While the pen is down, where it has been since the last point that is fixed.

    def handle(self, event: pygame.Event, sheet: Rect) -> bool:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left and sheet.collidepoint(event.pos):
            self._press(_on_sheet(event.pos, sheet))
        elif event.type == pygame.MOUSEMOTION and self._run:
            self._drag(_on_sheet(event.pos, sheet))
        elif (event.type == pygame.MOUSEBUTTONUP and left) or event.type == pygame.WINDOWFOCUSLOST:
            self._run = []
            return False
        else:
            return False
        return True

    def undo(self) -> None:
        self.strokes, self._run = self.strokes.rpartition(" ")[0], []

    def send_changes(self, send: Sender) -> None:
        if self.strokes != self._sent and self._app.now >= self._quiet_until:
            keep = len(commonprefix([self.strokes, self._sent]))  # noqa: RUF071
            self._sent = self.strokes
            send(Sketch(self.prompt.id, keep, self.strokes[keep:]), self._refused)

    def is_pointed_at(self, sheet: Rect) -> bool:
        return not self._app.screens[-1].overlay and sheet.collidepoint(self._app.pointer)

    def draw_brush(self, canvas: Surface) -> None:
        x, y = self._app.pointer
        look.place(canvas, sprite("brush", 1, colour_of(self.ink)), bottomleft=(x, y + 1))

    def _refused(self, refusal: Refused) -> None:
        """In a pause, say, or as the link fails. No drawing begins as this does, so the whole is sent again."""
        self._sent, self._quiet_until = "?", self._app.now + RETRY_SECONDS

    def _press(self, point: Point) -> None:
        kept = self.strokes.split() if self.prompt.strokes > 1 else []
        if len(kept) >= self.prompt.strokes or points_in(" ".join(kept)) >= self.prompt.points:
            self._say_full()
            return
        self.strokes, self._run = " ".join([*kept, str(Stroke(self.ink, [point]))]), [point]

    def _drag(self, point: Point) -> None:
        run, used = self._run, points_in(self.strokes) / self.prompt.points
        if Vector2(point).distance_to(run[-1]) < _NEAREST:
            return
        slack = _FINEST + (_ROUGHEST - _FINEST) * used**2
        if 1 < len(run) < _LONGEST_RUN and all(_gap(passed, run[0], point) <= slack for passed in run[1:]):
            self.strokes, self._run = self.strokes[:-4] + str(Stroke("", [point])), [*run, point]
        elif used < 1:
            self.strokes, self._run = self.strokes + str(Stroke("", [point])), [run[-1], point]
        else:
            self._say_full()

    def _say_full(self) -> None:
        self._run = []
        self._app.play("error")
        self._app.toast(FULL, "red")


def _on_sheet(position: Point, sheet: Rect) -> Point:
    x, y = (position[0] - sheet.x) * WIDTH // sheet.w, (position[1] - sheet.y) * HEIGHT // sheet.h
    return min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)


def _gap(point: Point, start: Point, end: Point) -> float:
    """From the point to the nearest part of that line."""
    line, to_point = Vector2(end) - start, Vector2(point) - start
    along = min(max(to_point.dot(line) / (line.length_squared() or 1), 0), 1)
    return to_point.distance_to(line * along)
