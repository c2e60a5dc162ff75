"""One request from the host's page: a POST of JSON to `/host/NAME`, with the host's secret in a header."""

import gzip
import http.client
import io
import time
from http import HTTPStatus

import msgspec

from ...engine.refusal import Refusal
from ...protocol.websocket import is_same_origin
from ...web.site import http_response
from ..host_page.routes import Download, HostPage
from .buffered_socket import BufferedSocket

HOST_REQUEST = b"POST /host/"
GUEST_SECONDS, HOST_SECONDS = 10, 120  # For a body to arrive, and then for the answer to leave.
_STATUSES = {
    "not_host": HTTPStatus.UNAUTHORIZED,
    "wrong_host_secret": HTTPStatus.UNAUTHORIZED,
    "other_origin": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "oversized": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_many_guesses": HTTPStatus.TOO_MANY_REQUESTS,
}
_WORTH_ZIPPING = range(2048, 2**20)


def answer_host(link: BufferedSocket, head: bytes, early: bytes, page: HostPage) -> None:
    """`early` is as much of the body as came with the head."""
    line, _, rest = head.partition(b"\r\n")
    name = line.removeprefix(HOST_REQUEST).partition(b" ")[0].decode("latin-1")
    status, headers, zips = HTTPStatus.OK, {"Content-Type": "application/json"}, False
    try:
        asked = http.client.parse_headers(io.BytesIO(rest))
        zips = "gzip" in asked.get("Accept-Encoding", "")
        if not is_same_origin(asked.get_all("Origin", []), asked.get_all("Host", [])):
            raise Refusal("other_origin", "Pages from other sites may not connect.")
        secret = asked.get("Authorization", "").removeprefix("Bearer").strip()
        most = page.admit(name, secret, link.address)  # Before the body, so that no guest can send a large one.
        seconds = HOST_SECONDS if secret else GUEST_SECONDS
        answer = page.answer(name, _body(link, early, asked.get("Content-Length", "0"), most, seconds), link.address)
    except http.client.HTTPException:
        status, answer = HTTPStatus.BAD_REQUEST, {"code": "malformed", "reason": "That is not a well-formed request."}
    except Refusal as refusal:
        status, answer = (
            _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST),
            {"code": refusal.code, "reason": refusal.reason},
        )
    if isinstance(answer, Download):
        body, headers = answer.data, {"Content-Type": "application/octet-stream"}
    else:
        body = msgspec.json.encode(answer)
    if zips and len(body) in _WORTH_ZIPPING:
        body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
    headers |= {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    link.write_all(http_response(f"{status.value} {status.phrase}", headers, body), time.monotonic() + HOST_SECONDS)


def _body(link: BufferedSocket, early: bytes, length: str, most: int, seconds: float) -> bytes:
    if not (length.isascii() and length.isdigit() and len(length) < 12):
        raise Refusal("malformed", "The request does not say how long it is.")
    if int(length) > most:
        raise Refusal("oversized", f"That is too large. The limit here is {most * 3 // 4 // 1024} kB.")
    body, deadline = bytearray(early), time.monotonic() + seconds
    while len(body) < int(length):
        more = link.read(2**16, left) if (left := deadline - time.monotonic()) > 0 else b""
        if more == b"":
            raise Refusal("malformed", "The request was cut short.")
        body += more or b""
    return bytes(body[: int(length)])
