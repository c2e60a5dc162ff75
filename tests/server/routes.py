"""The ways into a server, behind one interface, so that each guard is tried on all of them."""

import socket

from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import Closed, Refused
from lanarcade.protocol.requests import Goodbye
from lanarcade.server.classic_protocols import CLASSIC
from tests.classic.terminal import Terminal, WebTerminal
from tests.support import Arcade


class NativeRoute:
    def __init__(self, make_client, **config):
        self._make_client = make_client
        self._config = config

    def open(self, **overrides):
        return Arcade(self._make_client, **self._config, **overrides)

    def visit(self, arcade, *requests):
        """Sends all of these at once, stays until the server hangs up, and returns the codes it was refused with."""
        client = arcade.connect()
        client.send(b"".join(encode(request) + b"\n" for request in (*requests, Goodbye())))
        client.last_word()
        return [refusal.code for refusal in client.received(Refused | Closed)]

    def telling(self, *codes):
        """What `visit` returns for these refusals."""
        return list(codes)


class ClassicRoute:
    """It has no words for a password, a secret, a command or a refusal, so its visitor tries the native ones."""

    def __init__(self, game):
        self._game = game

    def open(self, **overrides):
        return Arcade(classic={self._game: 0}, **overrides)

    def visit(self, arcade, *requests):
        kind = WebTerminal if CLASSIC[self._game].path else Terminal
        terminal = kind(arcade.server.classic_ports[self._game], "plain")
        terminal.say(*(encode(request).decode() for request in requests))
        terminal.socket.shutdown(socket.SHUT_WR)
        terminal.file.read()
        terminal.drop()
        return []

    def telling(self, *codes):
        return []
