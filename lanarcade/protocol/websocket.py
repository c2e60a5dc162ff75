"""HTTP requests and WebSocket frames, by way of the websockets library's sans-I/O layer."""

import logging
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..engine.refusal import Refusal
from .framing import LONGEST_REQUEST, Framing, oversized

_SILENT = logging.Logger("websockets", logging.CRITICAL)  # The library would log whole frames, secrets and all.
_METHODS = (b"GET ", b"HEAD ", b"POST ", b"PUT ", b"DELETE ", b"OPTIONS ", b"PATCH ", b"CONNECT ", b"TRACE ")


def is_http(opening: bytes) -> bool | None:
    """Whether a connection's first bytes begin an HTTP request, or None if it is too early to say."""
    if opening.startswith(_METHODS):
        return True
    return None if any(method.startswith(opening) for method in _METHODS) else False


def is_same_origin(origins: Sequence[str], hosts: Sequence[str]) -> bool:
    """From a request's headers of those names. A browser always names the page's origin, and other clients need not."""
    if not origins:
        return True
    try:
        site = urlsplit(origins[0] if "//" in origins[0] else f"//{origins[0]}").netloc
    except ValueError:
        return False
    return len(origins) == len(hosts) == 1 and _bare(site) == _bare(hosts[0])


def _bare(site: str) -> str:
    return site.lower().removesuffix(":80").removesuffix(":443")


class WebSocket(Framing):
    """Begins with `request`, then `accept` or `reject`. It never pings: a thinking player's client may not answer."""

    def __init__(self) -> None:
        self._protocol = ServerProtocol(max_size=LONGEST_REQUEST, logger=_SILENT)
        self._fragments = b""

    def request(self, head: bytes) -> Request | None:
        """Reads a whole request head. None if it is not a well-formed GET."""
        if not head.startswith(b"GET "):  # Newer versions of the library parse any method.
            return None
        self._protocol.receive_data(head)
        if self._protocol.eof_sent:  # The library has given up on it, perhaps over what followed a sound request.
            return None
        return next((event for event in self._protocol.events_received() if isinstance(event, Request)), None)

    def accept(self, request: Request) -> tuple[bool, bytes]:
        """Whether the request was a sound handshake, and the response either way."""
        response = self._protocol.accept(request)
        self._protocol.send_response(response)
        return response.status_code == HTTPStatus.SWITCHING_PROTOCOLS, self.pack([])

    def reject(self, status: HTTPStatus, text: str) -> bytes:
        return self._protocol.reject(status, text + "\n").serialize()

    def unpack(self, data: bytes) -> list[bytes]:
        self._protocol.receive_data(data)
        frames = []
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._fragments += frame.data
                if frame.fin:
                    frames.append(self._fragments)
                    self._fragments = b""
        if self._protocol.state is not State.OPEN:
            sent = self._protocol.close_sent
            too_big = sent is not None and sent.code == CloseCode.MESSAGE_TOO_BIG
            self.broken = oversized(LONGEST_REQUEST) if too_big else Refusal("gone", "The connection has ended.")
        return frames

    def pack(self, frames: list[bytes], last: bool = False) -> bytes:
        if self._protocol.state is State.OPEN:
            for frame in frames:
                self._protocol.send_text(frame)
            if last:
                self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
        return b"".join(self._protocol.data_to_send())
