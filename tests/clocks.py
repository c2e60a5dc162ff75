"""Clocks that a test moves by hand, so that no real timer has to be beaten."""

import select
import threading
import time

from lanarcade.server.match import thread as game_thread
from lanarcade.server.net import client_thread, host_requests, http_connection, http_routes, protocol_detection
from lanarcade.server.net.buffered_socket import BufferedSocket
from tests.support import eventually

GLANCE_SECONDS = 0.01


class GameClock:
    """The matches' time, which runs as usual and can also jump."""

    def __init__(self, monkeypatch):
        self._ahead = 0
        monkeypatch.setattr(game_thread, "time", self)

    def monotonic(self):
        return time.monotonic() + self._ahead

    def jump(self, arcade, seconds):
        """Every match has acted on the new time when this returns."""
        self._ahead += seconds
        arcade.settle()


class LinkClock:
    """The time of the connections' deadlines, which stands still until `now` is changed.

    A connection notices the change only once it has read whatever was sent before it.
    """

    sleep = staticmethod(time.sleep)

    def __init__(self, monkeypatch):
        self.now = time.monotonic()
        self._noticed = threading.local()
        read = BufferedSocket.read

        def glance(link, size, timeout):
            before = self.now
            data = read(link, size, None if timeout is None else GLANCE_SECONDS)
            self._noticed.now = self.now if data else before
            return data

        monkeypatch.setattr(BufferedSocket, "read", glance)
        for module in (client_thread, host_requests, http_connection, http_routes, protocol_detection):
            monkeypatch.setattr(module, "time", self)

    def monotonic(self):
        return vars(self._noticed).setdefault("now", self.now)

    def run_until_heard(self, *sockets):
        """Time passes until each has something to read, or has been closed."""

        def tick():
            self.now += 60
            return len(select.select(sockets, [], [], GLANCE_SECONDS)[0]) == len(sockets)

        eventually(tick)
