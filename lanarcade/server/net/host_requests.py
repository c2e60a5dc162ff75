"""One request from the host's page: a POST of JSON to `/host/NAME`, with the host's secret in a header.

Its answer is in the language that `Accept-Language` asks for.
"""

import gzip
import time
from http import HTTPStatus

from ...engine.refusal import Refusal
from ...engine.words import t
from ...languages import language_for
from ...protocol.http import HttpRequest, HttpResponse, is_same_origin
from ..host_page.routes import SIGN_IN, Download, HostPage
from .http_connection import HttpConnection

HOST_PATH = "/host/"
GUEST_SECONDS, HOST_SECONDS = 10, 120  # For a body to arrive.
_STATUSES = {
    "not_host": HTTPStatus.UNAUTHORIZED,
    "wrong_host_secret": HTTPStatus.UNAUTHORIZED,
    "invitation": HTTPStatus.FORBIDDEN,
    "wrong_invitation": HTTPStatus.FORBIDDEN,
    "other_origin": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "oversized": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_many_guesses": HTTPStatus.TOO_MANY_REQUESTS,
}
_WORTH_ZIPPING = range(2048, 2**20)


def answer_host(request: HttpRequest, http: HttpConnection, page: HostPage) -> HttpResponse:
    name, caller = request.path.removeprefix(HOST_PATH), http.link.caller
    status, headers = HTTPStatus.OK, {"Content-Type": "application/json"}
    language = language_for(
        *(wish.partition(";")[0].strip() for wish in request.header("accept-language").split(",")[:8])
    )
    try:
        if not is_same_origin(request):
            raise Refusal("other_origin", t("Pages from other sites may not connect."))
        secret = request.header("authorization").removeprefix("Bearer").strip()
        most = page.admit(name, secret, caller)  # Before the body, so that no guest can send a large one.
        http.link.admitted = name != SIGN_IN
        deadline = time.monotonic() + (GUEST_SECONDS if name == SIGN_IN else HOST_SECONDS)
        answer = page.answer(name, http.body(request, most, deadline), caller, language)
    except Refusal as refusal:
        status, answer = (
            _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST),
            {"code": refusal.code, "reason": refusal.reason},
        )
    if isinstance(answer, Download):
        body, headers = answer.data, {"Content-Type": "application/octet-stream"}
    else:
        body = language.encode(answer)
    if request.accepts_gzip and len(body) in _WORTH_ZIPPING:
        body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
    return HttpResponse(status, headers | {"Cache-Control": "no-store"}, body)
