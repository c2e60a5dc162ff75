"""The one thread that accepts, and starts a thread for each client."""

import contextlib
import errno
import logging
import selectors
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...engine.refusal import Refusal
from ...engine.words import t
from ...wakeup import Wakeup
from ..config import Limits
from ..way_in import WayIn
from .buffered_socket import LINGER_SECONDS, BufferedSocket, Flusher

log = logging.getLogger(__name__)

# Connections past a limit still get a thread, up to this many, so that each can be told why in its own protocol.
SPARE_CONNECTIONS = 32
FAREWELL_SECONDS = 0.5
_FULL = Refusal("server_full", t("The server has no room for another connection. Try again in a moment."))
_CROWDED = Refusal("too_many", t("There are too many connections from your address. Close some first."))


class Listener(NamedTuple):
    """A listening socket and the protocols behind it."""

    socket: socket.socket
    serve: Callable[[BufferedSocket, Refusal | None], None]  # Runs on the client's thread.
    excuse: Callable[[Refusal], bytes]  # What to say when there is no thread to say it properly.


class Acceptor:
    def __init__(self, listeners: list[Listener], limits: Limits, way_in: WayIn) -> None:
        self._way_in = way_in
        self._listeners = listeners
        self._limits = limits
        self._flusher = Flusher()
        self._selector = selectors.DefaultSelector()
        self._wakeup = Wakeup()
        self._selector.register(self._wakeup, selectors.EVENT_READ)
        for listener in listeners:
            listener.socket.setblocking(False)
            self._selector.register(listener.socket, selectors.EVENT_READ, listener)
        self._spare = socket.socket()  # Given up to turn a client away when descriptors run out.
        self._lock = threading.Lock()  # Guards the two fields below.
        self._clients: dict[BufferedSocket, threading.Thread] = {}
        self._per_address: Counter[str] = Counter()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="acceptor", daemon=True)
        self._thread.start()

    def stop_accepting(self) -> None:
        self._stopping.set()
        self._wakeup.wake()
        self._thread.join()
        self._selector.close()
        self._wakeup.close()
        self._spare.close()
        for listener in self._listeners:
            listener.socket.close()

    def drop_clients(self) -> None:
        with self._lock:
            clients = dict(self._clients)
        deadline = time.monotonic() + FAREWELL_SECONDS
        for link in clients:
            link.finish()
        for link, thread in clients.items():
            thread.join(max(deadline - time.monotonic(), 0))
            link.abort()
        deadline = time.monotonic() + LINGER_SECONDS  # Closing never hangs on a reader that would not wake.
        for thread in clients.values():
            thread.join(max(deadline - time.monotonic(), 0))
        self._flusher.stop()

    def _run(self) -> None:
        while not self._stopping.is_set():
            for key, _ in self._selector.select():
                if key.data:
                    self._accept(key.data)

    def _accept(self, listener: Listener) -> None:
        try:
            sock, (host, *_) = listener.socket.accept()
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM):
                self._shed(listener)
            return
        address = host.removeprefix("::ffff:")
        limit = self._way_in.connections_from(address, self._limits.per_address)
        with self._lock:
            if self._per_address[address] >= limit:
                self._make_room(address)
            if len(self._clients) >= self._limits.clients:
                self._make_room()
            excess = self._per_address[address] + 1 - limit
            full = len(self._clients) >= self._limits.clients + SPARE_CONNECTIONS
        if full or excess > SPARE_CONNECTIONS:
            _turn_away(sock, listener.excuse(_FULL if full else _CROWDED))
            return
        try:
            self._start_thread(listener, sock, address, _CROWDED if excess > 0 else None)
        except (OSError, RuntimeError) as error:
            log.warning("Turned a client away: %s", error)
            _turn_away(sock, listener.excuse(_FULL))

    def _make_room(self, peer: str | None = None) -> None:
        """Closes the oldest connection that is only being kept alive, or is a stranger's from outside, if there is one.

        A proxy has no limit of its own, so strangers behind it could otherwise take every place.
        """
        spare = (one for one in self._clients if one.dispensable or (one.caller.outside and not one.admitted))
        if link := next((one for one in spare if peer in (None, one.peer)), None):
            link.abort()
            self._forget(link)

    def _forget(self, link: BufferedSocket) -> None:
        if self._clients.pop(link, None):
            self._per_address -= Counter([link.peer])

    def _start_thread(self, listener: Listener, sock: socket.socket, address: str, why_not: Refusal | None) -> None:
        link = BufferedSocket(sock, address, self._flusher, self._limits.backlog_bytes)
        thread = threading.Thread(target=self._serve, args=(listener, link, why_not), name="client", daemon=True)
        with self._lock:
            thread.start()
            self._clients[link] = thread
            self._per_address[address] += 1

    def _serve(self, listener: Listener, link: BufferedSocket, why_not: Refusal | None) -> None:
        try:
            listener.serve(link, why_not)
        except Exception:
            log.exception("The thread of a client at %s crashed", link.peer)
        finally:
            link.finish()
            while link.read(65536, None) != b"":
                pass  # Until the peer hangs up, or the flusher tires of waiting.
            link.close()
            with self._lock:
                self._forget(link)

    def _shed(self, listener: Listener) -> None:
        """Left in the queue, the client would hang, and this thread would spin."""
        self._spare.close()
        try:
            _turn_away(listener.socket.accept()[0], listener.excuse(_FULL))
        except OSError:
            self._stopping.wait(0.1)
        with contextlib.suppress(OSError):
            self._spare = socket.socket()


def _turn_away(sock: socket.socket, excuse: bytes) -> None:
    with sock, contextlib.suppress(OSError):
        sock.setblocking(False)
        sock.send(excuse)
        sock.recv(65536)  # Unread input would turn the close into a reset.
