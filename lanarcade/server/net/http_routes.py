"""What each HTTP request on a port leads to: a file of the page, an answer for the host, or a WebSocket."""

import time
from collections.abc import Callable
from http import HTTPStatus

from ...protocol.dialect import Dialect, Native
from ...protocol.http import HttpRequest, HttpResponse, in_plain_text, is_same_origin
from ...protocol.websocket import handshake
from ...web import site
from ..config import Limits
from ..host_page.routes import HostPage
from ..way_in import WayIn
from .buffered_socket import BufferedSocket
from .client_thread import Allowance
from .host_requests import HOST_PATH, answer_host
from .http_connection import HttpConnection
from .own_names import OwnNames

_NOT_FOUND = in_plain_text(HTTPStatus.NOT_FOUND, "There is nothing at that path.")
_NOT_GET = in_plain_text(HTTPStatus.BAD_REQUEST, "Only GET is served here.")
_OTHER_SITE = in_plain_text(HTTPStatus.FORBIDDEN, "Pages from other sites may not connect.")


class HttpRoutes:
    def __init__(
        self,
        websockets: dict[str, Callable[[], Dialect]],
        host_page: HostPage | None,
        names: OwnNames,
        way_in: WayIn,
        limits: Limits,
    ) -> None:
        """A classic port has no `host_page`, and serves no files."""
        self._websockets, self._host_page, self._names, self._limits = websockets, host_page, names, limits
        self._way_in = way_in

    def serve(self, http: HttpConnection, deadline: float, keep_alive: bool) -> Dialect | None:
        """Answers requests until the connection ends, or becomes a WebSocket. Then it returns what to speak."""
        allowance = Allowance(self._limits)
        while request := http.request(deadline):
            admitted = self._admit(request, http.link)
            answer = self._answer_at_either_path(admitted, http) if isinstance(admitted, HttpRequest) else admitted
            if not isinstance(answer, HttpResponse):
                return answer
            if not http.respond(answer, last=not keep_alive):
                break
            if pause := allowance.spend(more_waiting=False):
                time.sleep(pause)
            deadline = time.monotonic() + self._limits.hello_seconds
        return None

    def redirect_to_tls(self, http: HttpConnection, deadline: float) -> None:
        """For someone who typed the address without https."""
        if request := http.request(deadline):
            moved = HttpResponse(HTTPStatus.TEMPORARY_REDIRECT, {"Location": f"https://{request.header('host')}/"})
            http.respond(self._names.refusal(request) or moved, last=True)

    def _admit(self, request: HttpRequest, link: BufferedSocket) -> HttpRequest | HttpResponse:
        """Every request passes here first. Returns it as the routes are to see it, or else its refusal."""
        way_in, origin = self._way_in, request.header("origin")
        link.caller = way_in.caller(link.peer, request.values("x-forwarded-for"), (request.header("host"), origin))
        if refusal := self._names.refusal(request, way_in.host_name):
            return refusal
        if origin and way_in.url.startswith(f"{origin}/") and origin.endswith(way_in.site):
            # A proxy may have put the server's own address in place of the name that the browser asked for.
            others = [header for header in request.headers if header[0] != "host"]
            return request._replace(headers=[("host", way_in.site), *others])
        return request

    def _answer_at_either_path(self, request: HttpRequest, http: HttpConnection) -> HttpResponse | Dialect | None:
        """Some proxies take the public address's path off a request, and others leave it on."""
        answer, prefix = self._answer(request, http), self._way_in.prefix
        if answer in (_NOT_FOUND, _NOT_GET) and prefix and f"{request.path}/".startswith(f"{prefix}/"):
            return self._answer(request._replace(path=request.path.removeprefix(prefix) or "/"), http)
        return answer

    def _answer(self, request: HttpRequest, http: HttpConnection) -> HttpResponse | Dialect | None:
        if self._host_page and request.method == "POST" and request.path.startswith(HOST_PATH):
            return answer_host(request, http, self._host_page)
        translator = self._websockets.get(request.path)
        if request.method not in (("GET",) if translator else ("GET", "HEAD")):
            return _NOT_GET
        if translator is None:
            return (self._host_page and site.response(request)) or _NOT_FOUND
        if not is_same_origin(request):
            return _OTHER_SITE if translator is Native else None  # A classic client is just closed.
        accepted, response = handshake(request)
        http.link.write(response)
        return translator() if accepted else None
