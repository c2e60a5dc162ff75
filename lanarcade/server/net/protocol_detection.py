"""Finding out which protocol a new connection speaks, where a port has more than one."""

import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus

from ...engine.refusal import Refusal
from ...protocol.codec import encode
from ...protocol.dialect import Dialect, Native
from ...protocol.framing import LONGEST_REQUEST, NO_ROOM_ALERT, Framing, Lines
from ...protocol.messages import Closed
from ...protocol.websocket import WebSocket, is_http, is_same_origin
from ...web import site
from ..config import Config
from ..host_page.routes import HostPage
from ..lobby.thread import Lobby
from .buffered_socket import BufferedSocket
from .client_thread import ClientThread
from .host_requests import HOST_REQUEST, answer_host
from .own_names import OwnNames
from .tls import HANDSHAKE, TlsBuffers

SILENCE_SECONDS = 1  # An HTTP client speaks at once. A classic one may wait minutes for its player.
_END_OF_HEAD = b"\r\n\r\n"


@dataclass
class PortProtocols:
    """The protocols behind one port."""

    native: bool = False
    tls: ssl.SSLContext | None = None
    lines: Callable[[], Dialect] | None = None  # A classic protocol.
    websockets: dict[str, Callable[[], Dialect]] = field(default_factory=dict)  # By path.

    def excuse(self, why: Refusal) -> bytes:
        """For a client that gets no thread. A classic client is told nothing that it would not understand."""
        if self.tls and why.code != "tls":
            # A client that knows of the TLS would take plain text for an impostor's. One that does not reads a line.
            return NO_ROOM_ALERT + b"\n"
        return encode(Closed(why.code, why.reason)) + b"\n" if self.native and not self.lines else b""


class ProtocolDetector:
    def __init__(
        self, protocols: PortProtocols, lobby: Lobby, host_page: HostPage, names: OwnNames, config: Config
    ) -> None:
        self._names = names
        self._host_page = host_page
        self._protocols = protocols
        self._lobby = lobby
        self._config = config

    def serve(self, link: BufferedSocket, why_not: Refusal | None) -> None:
        """Runs on the client's thread for as long as the client stays."""
        protocols = self._protocols
        deadline = time.monotonic() + self._config.limits.hello_seconds
        data = b""
        if protocols.tls:
            data = self._read(link, data, lambda data: is_http(data) is not None, deadline)
            if is_http(data):
                head = self._read(link, data, lambda data: _END_OF_HEAD in data, deadline).partition(_END_OF_HEAD)[0]
                link.write(self._names.refusal(head) or site.redirect_to_tls(head))
                return
            if not data.startswith(HANDSHAKE):
                link.write(protocols.excuse(Refusal("tls", "This server speaks only TLS.")))
                return
            # Not even a refusal can be sent until the handshake is over.
            data = self._read(link, link.secure(TlsBuffers(protocols.tls), data), bool, deadline)
        if protocols.websockets or (protocols.native and protocols.lines):
            first = min(time.monotonic() + SILENCE_SECONDS, deadline) if protocols.lines else deadline
            data = self._read(link, data, bool, first)
            if data:
                data = self._read(link, data, lambda data: is_http(data) is not None, deadline)
        framing: Framing = Lines()
        dialect: Dialect
        if is_http(data):
            head, found, data = self._read(link, data, lambda data: _END_OF_HEAD in data, deadline).partition(
                _END_OF_HEAD
            )
            if refusal := self._names.refusal(head):
                link.write(refusal)
                return
            if protocols.native and found and head.startswith(HOST_REQUEST):
                answer_host(link, head, data, self._host_page)
                return
            framing = WebSocket()
            translator = self._upgrade(link, framing, head + found)
            if translator is None:
                return
            dialect = translator()
        elif protocols.native and (protocols.lines is None or data.lstrip().startswith(b"{")):
            dialect = Native()
        elif protocols.lines:
            dialect = protocols.lines()
        else:
            return
        ClientThread(link, framing, dialect, self._lobby, self._config).run(data, deadline, why_not)

    def _read(self, link: BufferedSocket, data: bytes, enough: Callable[[bytes], bool], deadline: float) -> bytes:
        """Reads on until there is enough, or too much, or time is up, or the peer has gone."""
        while not enough(data) and len(data) <= LONGEST_REQUEST and (left := deadline - time.monotonic()) > 0:
            more = link.read(self._config.read_size, left)
            if more == b"":
                break
            data += more or b""
        return data

    def _upgrade(self, link: BufferedSocket, websocket: WebSocket, head: bytes) -> Callable[[], Dialect] | None:
        """Answers an HTTP request. If that opened a WebSocket, returns what to speak on it."""
        request = websocket.request(head)
        if request is None:
            link.write(websocket.reject(HTTPStatus.BAD_REQUEST, "Only a well-formed GET is served here."))
            return None
        path = request.path.partition("?")[0]
        translator = self._protocols.websockets.get(path)
        if translator is None:
            host, encodings = (" ".join(request.headers.get_all(name)) for name in ("Host", "Accept-Encoding"))
            page = site.response(path, host, "gzip" in encodings) if self._protocols.native else None
            link.write(page or websocket.reject(HTTPStatus.NOT_FOUND, "There is nothing at that path."))
            return None
        if not is_same_origin(request.headers.get_all("Origin"), request.headers.get_all("Host")):
            if translator is Native:  # A classic client that is not admitted is just closed.
                link.write(websocket.reject(HTTPStatus.FORBIDDEN, "Pages from other sites may not connect."))
            return None
        accepted, response = websocket.accept(request)
        link.write(response)
        return translator if accepted else None
