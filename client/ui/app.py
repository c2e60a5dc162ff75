"""The frame loop and the stack of screens.

Its clock is `perf_counter`. On Windows before Python 3.13, `monotonic` ticks once a frame, and `Queue` waits by it.
"""

import math
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from queue import Empty, Queue

import pygame

from lanarcade import languages
from lanarcade.remote.profile import Profile

from ..gfx import look, text
from ..gfx.display import Display, Point
from ..gfx.sound import Speaker
from .focus import Focus
from .guard import Guard
from .keys import key_meant
from .settings import load_settings, settings_file, system_languages
from .toasts import TOP, Toasts
from .widget import Widget

FRAME = 1 / 60
# SDL cannot sleep until input comes, so it is asked: often while someone is there, seldom when not.
BUSY_POLL, IDLE_POLL, IDLE_AFTER = 0.004, 0.04, 2.0
NOWHERE: Point = (-1, -1)
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


# How long a screen can go without a new frame, if nothing happens to it.
LIVELY, TICKING, STILL = 0.0, 0.1, math.inf


class Screen:
    """Life cycle: it is made and pushed. Each turn of the loop, the top screen is offered input: first to its
    widgets, then to `handle`, and Esc last of all to `back`. Every screen then gets `update`. When a frame
    is due, `draw` paints it and its widgets go on top; drawing changes no state. `closed` comes last.
    """

    overlay = False  # An overlay lets the screen below show through.
    hosting = False  # While such a screen is on the stack, this window runs a server.
    dims = False  # It darkens the screen below, so a toast need not keep clear of that.

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus(app.play, app.guard)

    @property
    def stays_on_top(self) -> bool:
        """While it does, it stays on top when the screen below it is replaced."""
        return False

    @property
    def step(self) -> Hashable:
        """The round or question on show, if any. A new one holds presses back for a moment, as a new screen does."""
        return None

    def widgets(self) -> list[Widget]:
        """Made afresh from the screen's state whenever they are needed."""
        return []

    def handle(self, event: pygame.Event) -> bool:
        """Tells whether it used the event. Mouse positions are on the canvas."""
        return False

    def overhear(self, event: pygame.Event) -> None:
        """Sees the events that no screen used, wherever this one is on the stack."""

    def take_file(self, path: Path) -> bool:
        """Tells whether it dealt with a dropped file. Screens are asked from the top of the stack down."""
        return False

    def take_over(self, stale: "Screen") -> None:
        """Keeps what it needs of the screen whose place it has taken."""

    def back(self) -> None:
        self.app.remove(self)

    def update(self) -> None:
        pass

    def draw(self, canvas: pygame.Surface) -> None:
        pass

    def draw_front(self, canvas: pygame.Surface) -> None:
        """What goes over the widgets."""

    def frame_interval(self) -> float:
        return STILL

    def music(self) -> str:
        """The loop that should be playing. A screen that names none leaves it to those below."""
        return ""

    def toast_area(self) -> pygame.Rect:
        return TOP

    def clear_of_itself(self, area: pygame.Rect) -> pygame.Rect:
        """Where toasts go that were meant for this area, while this screen is on top."""
        return area

    def toast_scale(self) -> int:
        return 1

    def hides_cursor(self) -> bool:
        return False

    def closed(self) -> None:
        pass


class App:
    def __init__(self, name: str | None = None) -> None:
        self._settings_file = settings_file()
        self.settings = load_settings(self._settings_file)
        self.name = name or self.settings.name
        self.display = Display(self.settings.fullscreen)
        self.profile = Profile(resumes=True)
        self.now = self.last_input = time.perf_counter()
        self.pointer = NOWHERE
        self.screens: list[Screen] = []
        self.toasts = Toasts()
        self.guard = Guard()
        self.running = True
        self.on_quit: Callable[[], None] = self.quit  # A visit replaces this, to ask first.
        self.on_language: Callable[[], None] = lambda: None  # A session replaces this, to tell its server.
        self._speaker = Speaker(self.settings.volume / 10, self.settings.muted)
        self._jobs: Queue[Callable[[], object]] = Queue()
        self._stale = True
        self._drawn = 0.0
        self._use_language()
        if self._settings_file.problem:
            self.toast(self._settings_file.problem)

    @property
    def calm(self) -> bool:
        return self.settings.reduce_motion

    def post(self, job: Callable[[], object]) -> None:
        """How other threads get work done in the frame loop."""
        self._jobs.put(job)

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].handle(pygame.Event(pygame.WINDOWFOCUSLOST))
        if not screen.overlay:
            self.pointer = NOWHERE  # Whatever turns up under a resting mouse has not been pointed at.
        self.screens.append(screen)

    def remove(self, screen: Screen) -> None:
        """Closes a screen and all those above it."""
        while screen in self.screens:
            self.screens.pop().closed()

    def play(self, sound: str) -> None:
        self._speaker.play(sound)

    def toast(self, words: str, colour: str = "yellow") -> None:
        self.toasts.add(words, colour, self.now)

    def speak(self, tag: str) -> None:
        """The player has picked a language."""
        self.settings.language = tag
        self.settings_changed()
        self._use_language()
        self.on_language()
        self._stale = True

    def settings_changed(self) -> None:
        self._speaker.volume, self._speaker.muted = self.settings.volume / 10, self.settings.muted
        self._settings_file.save(self.settings)

    def toggle_fullscreen(self) -> None:
        self.settings.fullscreen = not self.settings.fullscreen
        self.display.set_fullscreen(self.settings.fullscreen)
        self.settings_changed()

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        while self.running:
            self.turn()

    def turn(self) -> None:
        """Waits a moment for work, does it, and draws if a frame is due."""
        poll = BUSY_POLL if self.now - self.last_input < IDLE_AFTER else IDLE_POLL
        self._run_jobs(min(self._frame_due() - time.perf_counter(), poll))
        self.now = time.perf_counter()
        for event in pygame.event.get():
            self._dispatch(event)
        if self.running and self.now >= self._frame_due():
            for screen in list(self.screens):
                screen.update()
            music = next(filter(None, (screen.music() for screen in reversed(self.screens))), "")
            self._speaker.loop(music, self.settings.music / 10)
            self.draw()
            self.display.flip()

    def draw(self) -> None:
        canvas, top = self.display.canvas, self.screens[-1]
        floor = max(index for index, screen in enumerate(self.screens) if not screen.overlay)
        for screen in self.screens[floor:]:
            if screen.dims:
                look.dim(canvas)
            screen.draw(canvas)
            screen.focus.draw(canvas, screen.widgets(), self.pointer if screen is top else None)
            screen.draw_front(canvas)
        under = top if top.dims else self.screens[floor]
        self.toasts.draw(canvas, self.now, top.clear_of_itself(under.toast_area()), under.toast_scale())
        self.display.enlarge()
        if pygame.mouse.get_visible() == top.hides_cursor():
            pygame.mouse.set_visible(not top.hides_cursor())
        # Keeping to the beat, when only a little late, makes sixty frames a second and not fifty-five.
        self._drawn = self._drawn + FRAME if 0 <= self.now - self._drawn - FRAME < FRAME / 2 else self.now
        self._stale = False
        self.guard.watch(top, top.step)
        self.guard.drawn()

    def close(self) -> None:
        if self.screens:
            self.remove(self.screens[0])
        self.profile.close()
        self._speaker.close()
        self.display.close()

    def _use_language(self) -> None:
        tag = languages.nearest_tag(self.settings.language, *system_languages())
        text.speak(languages.language_for(tag))
        if problem := languages.problem_with(tag):
            self.toast(problem, "red")

    def _frame_due(self) -> float:
        wait = 0 if self._stale else min(screen.frame_interval() for screen in self.screens)
        return max(min(self._drawn + wait, self.toasts.next_change(self._drawn)), self._drawn + FRAME)

    def _run_jobs(self, wait: float) -> None:
        try:
            job = self._jobs.get(timeout=max(wait, 0))
        except Empty:
            return
        self.now = time.perf_counter()
        self._stale = True
        job()
        for _ in range(self._jobs.qsize()):
            self._jobs.get()()

    def _dispatch(self, event: pygame.Event) -> None:
        self._stale = True
        self.last_input = self.now
        if event.type in _MOUSE:
            event.pos = self.pointer = self.display.to_canvas(event.pos)
        elif event.type == pygame.KEYDOWN:
            event.key = key_meant(event)
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = NOWHERE
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self.display.forget()
        top = self.screens[-1]
        self.guard.watch(top, top.step)
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT:
            self.on_quit()
        elif key == pygame.K_F11:
            self.toggle_fullscreen()
        elif top.focus.handle(event, top.widgets()) or top.handle(event):
            pass
        elif key == pygame.K_ESCAPE:
            top.back()
        elif event.type == pygame.DROPFILE:
            any(screen.take_file(Path(event.file)) for screen in self.screens[::-1])
        else:
            for screen in list(self.screens):
                screen.overhear(event)
