"""Classic clients at their plainest: a socket, and exactly the bytes that the protocols give."""

import json
import socket
import threading

from lanarcade.engine.library import Question
from lanarcade.quiz.stock import Stock
from lanarcade.server.classic_protocols import CLASSIC
from lanarcade.server.config import Limits
from tests.support import PATIENCE, Arcade, eventually

QUESTION = Question("Où est Zürich?", ("Here", "There", "Nowhere", "None of these"), (1,), 5)
HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{more}\r\n"
)


def handshake(path="/game", more=""):
    return HANDSHAKE.format(path=path, more=more).encode()


def frame(payload, opcode=1):
    """A client's WebSocket frame, masked with zeros."""
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
    return bytes([0x80 | opcode]) + size + bytes(4) + payload


class Terminal:
    """`style` is how it types: "plain", "bytes" one at a time, or "sloppy" in case, spaces and line ends."""

    def __init__(self, port, style):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")
        self.style = style

    def send(self, data):
        for piece in [bytes([byte]) for byte in data] if self.style == "bytes" else [data]:
            self.socket.sendall(piece)

    def say(self, *lines):
        """All in one packet, unless the style is "bytes"."""
        self.send(b"".join(map(self.spell, lines)))

    def spell(self, line):
        if self.style != "sloppy":
            return f"{line}\n".encode()
        keywords = line.replace('"type":"name"', '"TYPE":"Name"') if line.startswith("{") else line.swapcase()
        return f"\r\n  {keywords} \r\n".encode()

    def line(self):
        line = self.file.readline()
        assert line.endswith(b"\n"), f"The connection ended with {line!r}"
        return line[:-1].decode("ascii")

    def hears(self, *lines):
        """Exactly these come next."""
        assert [self.line() for _ in lines] == list(lines)

    def object(self):
        return json.loads(self.line())

    def ends(self):
        """Nothing more comes, and the close is no reset."""
        assert self.file.read() == b""

    def drop(self):
        self.file.close()
        self.socket.close()


class WebTerminal(Terminal):
    """Its lines are text frames. It passes over the INFO that says to wait."""

    def __init__(self, port, style):
        super().__init__(port, style)
        self.send(handshake())
        assert self.file.readline().startswith(b"HTTP/1.1 101")
        while self.file.readline().strip():
            pass

    def spell(self, line):
        return frame(b" ") + frame(f" {line.upper()}\r\n".encode()) if self.style == "sloppy" else frame(line.encode())

    def frame(self):
        first, size = self.file.read(2)
        return first & 15, self.file.read(int.from_bytes(self.file.read(2)) if size == 126 else size)

    def line(self):
        opcode, payload = self.frame()
        assert opcode == 1, payload
        return self.line() if payload == WAITING else payload.decode("ascii")

    def waits(self):
        assert self.frame() == (1, WAITING)
        return self

    def ends(self):
        assert self.frame() == (8, (1000).to_bytes(2))
        super().ends()


WAITING = b'{"messageType":"INFO","text":"Waiting for an opponent."}'


class ClassicArcade(Arcade):
    """With every classic port open and one question. Once its clients have gone, nothing of them may be left."""

    def __init__(self, style="plain", **overrides):
        usual = {"classic": dict.fromkeys(CLASSIC, 0), "limits": Limits(settle_seconds=0, seat_seconds=0)}
        self._earlier = set(threading.enumerate())
        super().__init__(**usual | overrides)
        self.server.restock(Stock({"Places": [QUESTION]}))
        self.style = style

    def dial(self, game, kind=None):
        kind = kind or (WebTerminal if game == "three" else Terminal)
        self._clients.append(terminal := kind(self.server.classic_ports[game], self.style))
        return terminal

    def is_left_empty(self):
        for client in self._clients:
            client.drop()
        caretaker = self.player("Caretaker")
        caretaker.until(lambda mirror: mirror.lobby.online == 1 and not mirror.lobby.tables)
        caretaker.drop()
        return eventually(
            lambda: (
                not any(one.name.startswith(("client", "match-")) for one in {*threading.enumerate()} - self._earlier)
            )
        )

    def __exit__(self, failure, *_):
        try:
            assert failure or self.is_left_empty()
        finally:
            self.close()
