"""A connection to a server, run by its own thread so that no caller ever waits on the network."""

import errno
import logging
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Callable

from ..doorbell import Doorbell
from ..protocol.address import Address
from ..protocol.codec import decode_message, encode
from ..protocol.framing import Lines
from ..protocol.messages import Closed, Message, Welcome
from ..protocol.requests import Goodbye, Hello, Request

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
LONGEST_MESSAGE = 4 * 1024 * 1024


class _Ended(Exception):
    def __init__(self, closed: Closed) -> None:
        self.closed = closed


class Remote:
    """Hands each message to `deliver`, on its own thread. The last is always a Closed."""

    def __init__(self, address: Address, hello: Hello, deliver: Callable[[Message], object]) -> None:
        self.address = address
        self._deliver = deliver
        self._outbox: deque[Request] = deque([hello])
        self._bell = Doorbell()
        self._welcomed = False
        self._thread = threading.Thread(target=self._run, name="remote", daemon=True)
        self._thread.start()

    def send(self, request: Request) -> None:
        self._outbox.append(request)
        self._bell.ring()

    def close(self, wait: float = 1.0) -> None:
        """Says goodbye, which gives up any seat."""
        self.send(Goodbye())
        self._thread.join(wait)

    def _run(self) -> None:
        try:
            with self._dial() as sock:
                self._converse(sock)
        except _Ended as ended:
            self._deliver(ended.closed)
        finally:
            self._bell.close()

    def _dial(self) -> socket.socket:
        try:
            sock = socket.create_connection(self.address, CONNECT_SECONDS)
        except (OSError, UnicodeError) as error:
            raise _Ended(Closed("unreachable", _explain(error, self.address))) from None
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return sock

    def _converse(self, sock: socket.socket) -> None:
        lines = Lines(LONGEST_MESSAGE)
        deadline = time.monotonic() + CONNECT_SECONDS
        stranger = Closed("stranger", f"What answers at {self.address} is not LAN Arcade. Check the port.")
        lost = Closed("lost", "The connection to the server was lost. Ask the host whether it is still running.")
        with selectors.DefaultSelector() as selector:
            selector.register(sock, selectors.EVENT_READ)
            selector.register(self._bell, selectors.EVENT_READ)
            try:
                while True:
                    self._flush(sock)
                    ready = selector.select(None if self._welcomed else deadline - time.monotonic())
                    self._bell.answer()
                    if any(key.fileobj is sock for key, _ in ready):
                        data = sock.recv(65536)
                        for frame in lines.unpack(data):
                            self._receive(frame)
                        if not data or lines.broken:
                            break
                    if not self._welcomed and time.monotonic() >= deadline:
                        break
            except (OSError, ValueError):
                pass
        raise _Ended(lost if self._welcomed else stranger)

    def _flush(self, sock: socket.socket) -> None:
        while self._outbox:
            request = self._outbox.popleft()
            log.debug("-> %s", type(request).__name__)
            sock.sendall(encode(request) + b"\n")
            if isinstance(request, Goodbye):
                sock.shutdown(socket.SHUT_WR)
                while sock.recv(65536):
                    pass  # Closing with input unread would reset the link, and could lose the goodbye.
                raise _Ended(Closed("goodbye", "You have left."))

    def _receive(self, frame: bytes) -> None:
        message = decode_message(frame)
        log.debug("<- %s", type(message).__name__)
        if isinstance(message, Closed):
            raise _Ended(message)
        self._welcomed |= isinstance(message, Welcome)
        if message:
            self._deliver(message)


def _explain(error: Exception, address: Address) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return f"No computer is called {address.host}. Check the spelling, or use the numbers on the host's screen."
    if isinstance(error, ConnectionRefusedError):
        return f"Nobody is hosting at {address}. Check the address, and that the host has pressed Host."
    if getattr(error, "errno", None) == errno.ENETUNREACH:
        return f"There is no route to {address.host}. Check that you are on the same network as the host."
    return f"{address} does not answer. Check the address, and that the host's firewall allows port {address.port}."
