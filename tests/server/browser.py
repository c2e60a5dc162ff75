"""The test client as a browser would connect it: over a WebSocket, from the server's own page."""

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from tests.support import Client


class Browser(Client):
    def __init__(self, port, tls=None):
        super().__init__(port, tls)
        self.socket = _Framed(self.socket, f"{'s' if tls else ''}://127.0.0.1:{port}")


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


class _Framed:
    """Makes a WebSocket look like a socket of lines. A line is a message, and part of a line is a fragment."""

    def __init__(self, wire, site):
        self.wire = wire
        self.settimeout, self.close = wire.settimeout, wire.close
        self._protocol = ClientProtocol(parse_uri(f"ws{site}/ws"), origin=f"http{site}", max_size=None)
        self._opcode = Opcode.TEXT
        self._protocol.send_request(self._protocol.connect())
        wire.sendall(b"".join(self._protocol.data_to_send()))
        while self._protocol.state is State.CONNECTING:
            data = wire.recv(65536)
            assert data, f"The handshake failed: {self._protocol.handshake_exc}"
            self._protocol.receive_data(data)

    def sendall(self, data):
        *lines, rest = data.split(b"\n")
        frames = []
        for line in lines:
            frames.append(frame(self._opcode, line))
            self._opcode = Opcode.TEXT
        if rest:
            frames.append(frame(self._opcode, rest, fin=False))
            self._opcode = Opcode.CONT
        self.wire.sendall(b"".join(frames))

    def recv(self, size):
        while True:
            events = self._protocol.events_received()
            if texts := [one.data for one in events if isinstance(one, Frame) and one.opcode is Opcode.TEXT]:
                return b"".join(bytes(text) + b"\n" for text in texts)
            if not (data := self.wire.recv(size)):
                return b""
            self._protocol.receive_data(data)
