"""A recorded match in its game's own scene. The controls keep to the corners and the edge that scenes leave free."""

from functools import partial
from typing import Any

import pygame
from pygame import Rect, Surface

from lanarcade.engine.words import decimal, joined, t
from lanarcade.reports.night_picture import wipe_for_good

from ...gfx import look, motion, text
from ...ui.app import LIVELY, STILL, TICKING, App, Screen
from ...ui.buttons import Button, Tile, back_button
from ...ui.dialogs import Dialog
from ...ui.focus import Focus
from ...ui.widget import Touch, Widget
from ..background import in_background
from ..match.results import RECAP, draw_results
from ..match.scene import Scene
from ..match.scenes import scene_for
from ..match.wiping import wipe_cross
from ..night_picture import wipe_menu
from .playback import Playback
from .rows import clock

PLAY = Rect(502, 2, 24, 20)
SPEED = Rect(528, 2, 36, 20)
TIME = Rect(566, 2, 70, 20)
SEEK = Rect(0, 346, 640, 14)
TRACK = Rect(0, 357, 640, 3)
KEYS = Rect(110, 330, 420, 16)
AGAIN = Rect(448, 317, 180, 29)
WIPE = Rect(372, 322, 68, 20)
SPEEDS = (1, 2, 4, 8, 0.5)
SKIP_SECONDS = 5
_ARROWS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)
# Translators: The keys that steer a replay. SPACE, HOME and END are as your keyboards name them.
_HELP = t("SPACE pause   ← → skip   ▲ ▼ speed   HOME start   END result")


class _TabFocus(Focus):
    """Leaves the arrow keys to the seek bar and the speed."""

    def handle(self, event: pygame.Event, widgets: list[Widget]) -> bool:
        return not (event.type == pygame.KEYDOWN and event.key in _ARROWS) and super().handle(event, widgets)


class ReplayScreen(Screen):
    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.focus = _TabFocus(app.play, app.guard)
        self.playback = playback
        self.scene = self._fresh_scene()
        self.paused = False
        self.speed: float = 1
        self._dragging = False
        self._turned = app.now
        self._results_since: float | None = None

    @property
    def at_results(self) -> bool:
        return self._results_since is not None

    def widgets(self) -> list[Widget]:
        if self.at_results:
            again = Button(AGAIN, t("WATCH AGAIN"), self._toggle, "green", scale=2, key="play", default=True)
            spots = self.scene.recap_wipe_spots(RECAP).items()
            crosses = (wipe_cross(spot, key, self._wipe) for key, spot in spots)
            menu = wipe_menu(self.app, WIPE, self.playback.answers, self._wipe)
            return [again, *crosses, *menu, back_button(self.back)]
        return [
            *self.scene.widgets(),
            Tile(PLAY, "play", self._toggle, "green" if self.paused else "plum", paint=self._paint_play, default=True),
            Button(SPEED, joined("", [decimal(self.speed, int(self.speed < 1)), "×"]), self._next_speed, key="speed"),
            back_button(self.back),
        ]

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = SEEK.collidepoint(event.pos)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = False
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._seek(self._time_at(event.pos[0]))
            return True
        return event.type == pygame.KEYDOWN and self._key(event.key)

    def update(self) -> None:
        elapsed, self._turned = self.app.now - self._turned, self.app.now
        if not self.paused and not self._dragging:
            goal = self.playback.position + elapsed * self.speed
            while update := self.playback.step(goal):
                self.scene.happen(update)
        self.scene.update()
        if self.playback.match.outcome and not self.at_results and not self.scene.busy:
            self._results_since = self.app.now
            if not self._dragging:
                self.app.play("win")

    def draw(self, canvas: Surface) -> None:
        if self._results_since is not None:
            draw_results(canvas, self.scene, self.scene.age(self._results_since))
            return
        self.scene.draw(canvas)
        self.scene.draw_front(canvas)
        look.rounded(canvas, "ink", TIME)
        reading = f"{clock(self.playback.position)}/{clock(self.playback.length)}"
        text.fit(canvas, reading, TIME, "yellow" if self.paused else "mist", align="center")

    def draw_front(self, canvas: Surface) -> None:
        near = self._dragging or SEEK.collidepoint(self.app.pointer)
        track = Rect(TRACK.x, TRACK.y - 3 * near, TRACK.w, TRACK.h + 3 * near)
        reach = round(track.w * self.playback.position / self.playback.length)
        look.fill(canvas, "ink", track.move(0, -1))
        look.fill(canvas, "slate", track)
        look.fill(canvas, "yellow", (track.x, track.y, reach, track.h))
        look.block(canvas, Rect(reach - 4, track.y - 5, 9, track.h + 5).clamp(SEEK), "yellow", 1)
        if near:
            x = self.app.pointer[0]
            look.caption(canvas, clock(self._time_at(x)), Rect(x - 22, KEYS.y, 44, KEYS.h).clamp(canvas.get_rect()))
        elif not self.at_results and any(button.collidepoint(self.app.pointer) for button in (PLAY, SPEED, TIME)):
            look.caption(canvas, _HELP, KEYS, "mist")

    def frame_interval(self) -> float:
        if self._results_since is not None:
            return LIVELY if self.scene.age(self._results_since) < motion.CONFETTI_SECONDS + 0.1 else STILL
        return TICKING if self.paused and not self.scene.busy else LIVELY

    def _key(self, key: int) -> bool:
        playback = self.playback
        skip = min(SKIP_SECONDS, playback.length / 5)
        goals = {
            pygame.K_LEFT: playback.position - skip,
            pygame.K_RIGHT: playback.position + skip,
            pygame.K_HOME: 0,
            pygame.K_END: playback.length,
        }
        if key in goals:
            self._seek(goals[key])
        elif key == pygame.K_UP:
            self.speed = min(self.speed * 2, max(SPEEDS))
        elif key == pygame.K_DOWN:
            self.speed = max(self.speed / 2, min(SPEEDS))
        return key in (*goals, *_ARROWS)

    def _time_at(self, x: int) -> float:
        return self.playback.length * min(max(x / (SEEK.w - 1), 0), 1)

    def _seek(self, position: float) -> None:
        self.playback.seek(position)
        self.scene = self._fresh_scene()  # The old one's animations belong to another moment.
        self._turned = self.app.now
        if not self.playback.match.outcome:
            self._results_since = None

    def _wipe(self, key: str) -> None:
        in_background(
            self.app,
            partial(wipe_for_good, self.playback.wipe(key)),
            lambda _: self.app.toast(t("That is out of the records."), "lime"),
            lambda why: self.app.push(Dialog(self.app, t("CANNOT WIPE IT"), why)),
        )
        self._seek(self.playback.length)

    def _toggle(self) -> None:
        self.paused = not self.paused and not self.at_results
        self._turned = self.app.now
        if self.at_results:
            self._seek(0)

    def _next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _fresh_scene(self) -> Scene[Any]:
        return scene_for(self.app, self.playback.match, lambda *_: None)

    def _paint_play(self, canvas: Surface, face: Rect, touch: Touch) -> None:
        if self.paused:
            text.fit(canvas, "▶", face, align="center")
        else:
            for x in (face.centerx - 4, face.centerx + 1):
                look.fill(canvas, "white", (x, face.centery - 4, 3, 9))
