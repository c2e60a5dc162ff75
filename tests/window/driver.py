"""A real App on the dummy video driver, worked through Pygame's event queue as a player would work it."""

import math
import time
from queue import Empty

import pygame

from lanarcade.client.gfx import text
from lanarcade.client.gfx.display import SCREEN
from lanarcade.client.screens import join
from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.screens.title import Title
from lanarcade.client.ui.app import TICKING, App
from lanarcade.client.ui.dialogs import Dialog
from lanarcade.engine.phrase import ENGLISH
from lanarcade.protocol.requests import Join, Ready
from lanarcade.server.config import Config
from tests.support import PATIENCE, tried
from tests.window import proofread

POLL_SECONDS = 0.02  # How often a wait looks again, while nothing comes.


def zigzag(rect, sweeps=8):
    """Points that paint most of a cell with the normal brush, or with one sweep, too little of it."""
    rows = [rect.top + 2 + (rect.h - 5) * sweep // 7 for sweep in range(sweeps)]
    ends = rect.left + 2, rect.right - 3
    return [(x, y) for index, y in enumerate(rows) for x in (ends[::-1] if index % 2 else ends)]


class ScriptedFinder:
    """Stands in for the search, which must never reach a real network. The real one is tested in namespaces."""

    def __init__(self, changed):
        self.problem = ""
        self.found = []

    def hosts(self):
        return self.found

    def close(self):
        pass


class _DrivenApp(App):
    """It takes one message a turn, so what a test sees does not depend on how many happened to arrive together.

    It draws as soon as it has caught up, and seldom only to animate.
    """

    def __init__(self, name):
        self.sounds = []
        self.listening = True
        self.as_shipped = False  # For measuring, and for a wait that is too slow to take messages singly.
        super().__init__(name)
        self.turn_began = self.now

    def play(self, sound):
        self.sounds.append(sound)
        super().play(sound)

    def _frame_due(self):
        if self.as_shipped:
            return super()._frame_due()
        if self.listening and not self._jobs.empty():
            return math.inf
        return 0 if self._stale else max(super()._frame_due(), self._drawn + TICKING)

    def _run_jobs(self, wait):
        self.turn_began = self.now
        if not self.listening:
            return
        if self.as_shipped:
            super()._run_jobs(wait)
            return
        try:
            job = self._jobs.get(timeout=0 if self._stale else POLL_SECONDS)
        except Empty:
            return
        self.now, self._stale = time.perf_counter(), True
        job()


class Driver:
    """Starts at the title. Widgets are found by name, and points are on the canvas. One can be open at a time.

    It presses faster than a person, so the guard against double clicks is off until a test gives it some seconds.
    It hears the server and its own threads only while it waits, so nothing changes between a look and a press.
    """

    def __init__(self, name=None):
        join.Finder = ScriptedFinder
        self.app = _DrivenApp(name)
        self.app.guard.seconds = 0
        self.app.settings.any_face = False  # Or its name would depend on who else is in the room.
        self.app.display.window.size = SCREEN.size  # The quickest to draw.
        self.app.push(Title(self.app))
        self.app.turn()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.quit()
        self.app.close()
        text.speak(ENGLISH)

    # Looking.

    @property
    def top(self):
        return self.app.screens[-1]

    @property
    def mirror(self):
        return self._screen(Connecting).visit.mirror

    @property
    def scene(self):
        return self._screen(MatchScreen).scene

    @property
    def view(self):
        return self.mirror.match.view

    @property
    def toasts(self):
        """Those of the last turn, however long it took."""
        return [words for words, _ in self.app.toasts.showing(self.app.turn_began)]

    @property
    def port(self):
        """That of the server which it hosts."""
        return self.until(lambda: self._screen(Connecting)._listening.port, "its server")

    def find(self, name):
        """The top screen's widget with this name or label, if it can be used."""
        usable = [widget for widget in self.top.widgets() if widget.enabled]
        matches = [w for w in usable if w.name == name] or [w for w in usable if w.label == name]
        return matches[0] if matches else None

    def picture(self):
        """The canvas as it is now. Looking does not put off the next frame, or a wait that looks would get none."""
        due = self.app._drawn, self.app._stale
        self.app.draw()
        self.app._drawn, self.app._stale = due
        return self.app.display.canvas.copy()

    def faults(self, typed=()):
        """What is wrong with the text on the canvas. Its own name, and whatever else people `typed`, may be English."""
        return proofread.faults(self.app.draw, (self.app.name, *typed))

    def speak(self, tag):
        self.app.speak(tag)

    def resize(self, size):
        self.app.display.window.size = size
        self.app.turn()

    # Waiting.

    def until(self, condition, what="the condition", patience=PATIENCE):
        """Turns the frame loop until `condition()` holds, and returns its value."""
        deadline = time.monotonic() + patience
        while not (value := tried(condition)):
            assert time.monotonic() < deadline, f"Still waiting for {what}, at {self._whereabouts()}"
            self.app.turn()
        self._feed()  # For the frame that shows it.
        return value

    def widget(self, name):
        return self.until(lambda: self.find(name), repr(name))

    def reaches(self, kind):
        return self.until(lambda: isinstance(self.top, kind) and self.top, kind.__name__)

    def dialog(self, title):
        return self.until(lambda: isinstance(self.top, Dialog) and self.top.title == title and self.top, title)

    # Input.

    def post(self, kind, **fields):
        self._feed(pygame.Event(kind, fields))

    def move(self, point):
        self._feed(self._motion(point))

    def press(self, point):
        self.drag([point])

    def release(self):
        self._feed(self._button(pygame.MOUSEBUTTONUP, self.app.pointer))

    def click_at(self, point):
        buttons = (self._button(kind, point) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        self._feed(self._motion(point), *buttons)

    def click(self, *names):
        for name in names:
            self.click_at(self.widget(name).rect.center)

    def click_if_there(self, name):
        if widget := self.find(name):
            self.click_at(widget.rect.center)

    def drag(self, points):
        """Leaves the button held."""
        first, *rest = map(self._motion, points)
        self._feed(first, self._button(pygame.MOUSEBUTTONDOWN, points[0]), *rest)

    def key(self, *keys, mod=0):
        for key in keys:
            self._feed(*(pygame.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)))

    def type(self, words):
        self.post(pygame.TEXTINPUT, text=words)

    def enter(self, words):
        self.type(words)
        self.key(pygame.K_RETURN)

    def tab_to(self, name):
        target = self.widget(name).name
        for _ in self.top.widgets():
            if self.top.focus.name != target:
                self.key(pygame.K_TAB)
        assert self.top.focus.name == target, f"Tab never reaches {name!r}."

    # Getting somewhere.

    def dial(self, address):
        self.click("JOIN")
        self.enter(str(address))

    def join(self, arcade):
        self.dial(arcade.address)
        self.reaches(LobbyScreen)
        self.until(lambda: self.mirror.lobby.online, "the lobby's list, which comes last")

    def host(self, port=0):
        """As HOST does, but on loopback. The button itself is pressed only inside a network namespace."""
        self.app.push(Connecting(self.app, Config(address="127.0.0.1", port=port, pace=0)))

    def sit_with(self, arcade, game, rivals=1, /, **options):
        """Joins the table of some new clients, and returns them."""
        clients = arcade.table(game, rivals, **options)
        self.join(arcade)
        self.click(f"join {clients[0].table.table}")
        self.reaches(TableScreen)
        return clients

    def seat(self, client):
        """Seats a client at the window's table."""
        client.do(Join(self.until(lambda: self.mirror.table).table))
        self.until(lambda: client.id in [member.player for member in self.mirror.table.members])
        return client

    def start(self, clients):
        self.click("ready")
        self.until(lambda: self.mirror.me.ready or self.mirror.match)
        for client in clients:
            client.do(Ready())
        self.reaches(MatchScreen)
        for client in clients:
            client.until(lambda mirror: mirror.match)

    def play_with(self, arcade, game, rivals=1, /, **options):
        clients = self.sit_with(arcade, game, rivals, **options)
        self.start(clients)
        return clients

    def _motion(self, point):
        return pygame.Event(pygame.MOUSEMOTION, pos=self.app.display.to_window(point), rel=(0, 0), buttons=(0, 0, 0))

    def _button(self, kind, point):
        return pygame.Event(kind, pos=self.app.display.to_window(point), button=pygame.BUTTON_LEFT)

    def _feed(self, *events):
        for event in events:
            pygame.event.post(event)
        self.app.listening = False
        self.app.turn()
        self.app.listening = True

    def _screen(self, kind):
        return next(screen for screen in self.app.screens if isinstance(screen, kind))

    def _whereabouts(self):
        names = [widget.name for widget in self.top.widgets() if widget.enabled]
        return f"{type(self.top).__name__} {getattr(self.top, 'message', '')} with {names} and toasts {self.toasts}"
