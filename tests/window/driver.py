"""A real App on the dummy video driver, worked through Pygame's event queue as a player would work it."""

import time

import pygame

from lanarcade.client.gfx import text
from lanarcade.client.gfx.display import SCREEN
from lanarcade.client.screens import join
from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.screens.title import Title
from lanarcade.client.ui.app import App
from lanarcade.client.ui.dialogs import Dialog
from lanarcade.engine.phrase import ENGLISH
from lanarcade.protocol.requests import Join, Ready
from lanarcade.server.config import Config
from tests.support import PATIENCE, tried
from tests.window import proofread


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


class _HeardApp(App):
    def __init__(self, name):
        self.sounds = []
        super().__init__(name)

    def play(self, sound):
        self.sounds.append(sound)
        super().play(sound)


class Driver:
    """Starts at the title. Widgets are found by name, and points are on the canvas. One can be open at a time.

    It presses faster than a person, so the guard against double clicks is off until a test gives it some seconds.
    """

    def __init__(self, name=None):
        join.Finder = ScriptedFinder
        self.app = _HeardApp(name)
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
        return [words for words, _ in self.app.toasts.showing(self.app.now)]

    def find(self, name):
        """The top screen's widget with this name or label, if it can be used."""
        usable = [widget for widget in self.top.widgets() if widget.enabled]
        matches = [w for w in usable if w.name == name] or [w for w in usable if w.label == name]
        return matches[0] if matches else None

    def picture(self):
        """The canvas as it is now."""
        self.app.draw()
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
        return value

    def widget(self, name):
        return self.until(lambda: self.find(name), repr(name))

    def reaches(self, kind):
        return self.until(lambda: isinstance(self.top, kind) and self.top, kind.__name__)

    def dialog(self, title):
        return self.until(lambda: isinstance(self.top, Dialog) and self.top.title == title and self.top, title)

    # Input.

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        self.app.turn()

    def move(self, point):
        self.post(pygame.MOUSEMOTION, pos=self.app.display.to_window(point), rel=(0, 0), buttons=(0, 0, 0))

    def press(self, point):
        self.move(point)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.app.display.to_window(point), button=pygame.BUTTON_LEFT)

    def release(self):
        self.post(pygame.MOUSEBUTTONUP, pos=self.app.display.to_window(self.app.pointer), button=pygame.BUTTON_LEFT)

    def click_at(self, point):
        self.press(point)
        self.release()

    def click(self, *names):
        for name in names:
            self.click_at(self.widget(name).rect.center)

    def click_if_there(self, name):
        if widget := self.find(name):
            self.click_at(widget.rect.center)

    def drag(self, points):
        """Leaves the button held."""
        self.press(points[0])
        for point in points[1:]:
            self.move(point)

    def key(self, *keys, mod=0):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key, mod=mod)
            self.post(pygame.KEYUP, key=key, mod=mod)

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

    def host(self, port):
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

    def _screen(self, kind):
        return next(screen for screen in self.app.screens if isinstance(screen, kind))

    def _whereabouts(self):
        names = [widget.name for widget in self.top.widgets() if widget.enabled]
        return f"{type(self.top).__name__} {getattr(self.top, 'message', '')} with {names} and toasts {self.toasts}"
