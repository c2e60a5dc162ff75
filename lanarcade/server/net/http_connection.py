"""Reading requests from one connection and writing their responses, by way of h11."""

import time
from http import HTTPStatus

import h11

from ...engine.refusal import Refusal
from ...engine.words import t
from ...protocol.framing import LONGEST_REQUEST
from ...protocol.http import MALFORMED, HttpRequest, HttpResponse
from .buffered_socket import BufferedSocket

ANSWER_SECONDS = 120  # For a response to leave.
_BODY_READ_SIZE = 2**16


class HttpConnection:
    """For the socket's own thread."""

    def __init__(self, link: BufferedSocket, opening: bytes, read_size: int) -> None:
        self.link = link
        self._read_size = read_size
        self._method = b""
        self._h11 = h11.Connection(h11.SERVER, max_incomplete_event_size=LONGEST_REQUEST)
        self._h11.receive_data(opening)

    @property
    def unread(self) -> bytes:
        return self._h11.trailing_data[0]

    def request(self, deadline: float) -> HttpRequest | None:
        """None if no more will come. A request that is malformed, oversized or late has been refused by then."""
        self._method = b""
        try:
            head = self._next(self._read_size, deadline)
        except h11.RemoteProtocolError as error:
            self.respond(MALFORMED._replace(status=error.error_status_hint), last=True)
            return None
        finally:
            self.link.dispensable = False
        if not isinstance(head, h11.Request):
            return None
        self._method = head.method
        headers = [(name.decode(), value.decode("latin-1")) for name, value in head.headers]
        request = HttpRequest(head.method.decode(), head.target.decode().partition("?")[0], headers)
        if request.values("content-length") and request.values("transfer-encoding"):
            self.respond(MALFORMED, last=True)  # A proxy might believe the other one.
            return None
        return request

    def body(self, request: HttpRequest, most: int, deadline: float) -> bytes:
        """Raises Refusal."""
        oversized = Refusal(
            "oversized", t("That is too large. The limit here is {size} kB.", size=most * 3 // 4 // 1024)
        )
        if int(request.header("content-length") or 0) > most:
            raise oversized
        if self._h11.they_are_waiting_for_100_continue:
            self.link.write(self._h11.send(h11.InformationalResponse(status_code=100, headers=[])))
        body = bytearray()
        try:
            while isinstance(piece := self._next(_BODY_READ_SIZE, deadline), h11.Data):
                body += piece.data
                if len(body) > most:
                    raise oversized
        except h11.RemoteProtocolError:
            raise Refusal("malformed", t("The request was cut short.")) from None
        return bytes(body)

    def respond(self, response: HttpResponse, last: bool = False) -> bool:
        """Tells whether another request may follow. None does if a body was left unread."""
        last = last or not self._is_read()
        headers = response.headers | {"X-Content-Type-Options": "nosniff", "Content-Length": str(len(response.body))}
        fields = [*headers.items(), *([("Connection", "close")] if last else [])]
        status = HTTPStatus(response.status)
        data = self._h11.send(h11.Response(status_code=status.value, reason=status.phrase, headers=fields))
        if self._method != b"HEAD":
            data += self._h11.send(h11.Data(response.body))
        self.link.write_all(data + self._h11.send(h11.EndOfMessage()), time.monotonic() + ANSWER_SECONDS)
        if self._h11.our_state is not h11.DONE or self._h11.their_state is not h11.DONE or self.link.aborted:
            return False
        self._h11.start_next_cycle()
        self.link.dispensable = True
        return True

    def _is_read(self) -> bool:
        try:
            return self._h11.their_state is not h11.SEND_BODY or isinstance(self._h11.next_event(), h11.EndOfMessage)
        except h11.RemoteProtocolError:
            return False

    def _next(self, size: int, deadline: float) -> object:
        """To h11, time that has run out is a peer that has hung up."""
        while (event := self._h11.next_event()) is h11.NEED_DATA:
            data = self.link.read(size, left) if (left := deadline - time.monotonic()) > 0 else b""
            if data is not None:
                self._h11.receive_data(data)
        return event
