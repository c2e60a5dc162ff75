"""The page's files as HTTP responses. A path is looked up in a fixed table, and never touches the disk."""

import gzip
import html
import re
import threading
from functools import cache
from http import HTTPStatus

from ..engine.words import t
from ..languages import language_for
from ..protocol.http import HttpRequest, HttpResponse
from .release import this_release
from .words import words_for

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "map": "application/json",
    "wav": "audio/wav",
    "woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self' '{loader}'; style-src 'self'; font-src 'self' data:; img-src 'self' data:; "
    "media-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "connect-src 'self'"
)
_PAGES = {"/": "page", "/host": "host", "/host/": "host"}
_MAKING = threading.Lock()  # A whole class may ask at once for a file that has not been joined or zipped yet.
_UNKNOWN_HOST = """<!doctype html>
<html lang="{{language}}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>LAN Arcade</title>
<h1>{{join}}</h1>
<p>{{not this name}}
<p>{{scan}}
<h2>{{host}}</h2>
<p>{{allow}}
<p><code>--allow-host {{name}}</code>
<p>{{proxy}}
"""
_SLOT = re.compile(r"\{\{([\w ]+)}}")
_MOST_WISHES = 20
_BEFORE_THE_SCRIPT = {
    # Translators: Shown while the page loads. The cabinets are an arcade's machines.
    "starting": t("Switching on the cabinets… If this stays, reload, or try a newer browser."),
    "needs a script": t("The arcade needs JavaScript."),
}


def response(request: HttpRequest) -> HttpResponse | None:
    """None if the page has no such file. The request's Host has been found to be well-formed."""
    with _MAKING:
        release = this_release()
    if request.path in _PAGES:
        host = request.header("host")
        # Before version 15.4, Safari does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
        sockets = "" if "[" in host else f" ws://{host} wss://{host}"
        body = _filled(release.pages[_PAGES[request.path]].decode(), _BEFORE_THE_SCRIPT, request)
        headers = {
            "Content-Type": _TYPES["html"],
            "Content-Security-Policy": _POLICY.format(loader=release.loader_hash) + sockets,
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }
    elif request.path in release.files or request.path in release.words:
        body = release.files[request.path] if request.path in release.files else _words(*release.words[request.path])
        kind = _TYPES[request.path.rpartition(".")[2]]
        headers = {"Content-Type": kind, "Cache-Control": "max-age=31536000, immutable"}
    else:
        return None
    if request.accepts_gzip:
        with _MAKING:
            body, headers["Content-Encoding"] = _zipped(body), "gzip"
    return HttpResponse(HTTPStatus.OK, headers | {"Vary": "Accept-Encoding"}, body)


def unknown_host(name: str, request: HttpRequest) -> HttpResponse:
    words = {
        "name": name,
        "join": t("Join by the address"),
        "not this name": t("This arcade does not answer to the name {name}.", name=name),
        "scan": t("Scan the code on the host's screen, or type the address that is shown there."),
        "host": t("If you are the host"),
        "allow": t("If that name is yours, allow it by starting the server or the window with:"),
        "proxy": t(
            "If it is a proxy's or a tunnel's, use {flag} or INVITE FROM ANYWHERE instead. "
            "Guests from outside then need an invitation.",
            flag="--public-url",
        ),
    }
    headers = {
        "Content-Type": _TYPES["html"],
        "Content-Security-Policy": "default-src 'none'",
        "Cache-Control": "no-store",
    }
    return HttpResponse(HTTPStatus.FORBIDDEN, headers, _filled(_UNKNOWN_HOST, words, request))


def _filled(page: str, words: dict[str, str], request: HttpRequest) -> bytes:
    """Each {{slot}} gets its words, in the browser's language. A browser lists those that it likes best first."""
    wishes = request.header("accept-language").split(",")[:_MOST_WISHES]
    language = language_for(*(wish.partition(";")[0].strip() for wish in wishes))
    said = {slot: html.escape(language.say(text), quote=False) for slot, text in words.items()}
    return _SLOT.sub(lambda slot: (said | {"language": language.tag})[slot[1]], page).encode()


@cache
def _words(scripts: tuple[bytes, ...], tag: str) -> bytes:
    return words_for(b"".join(scripts).decode(), language_for(tag))


@cache
def _zipped(body: bytes) -> bytes:
    return gzip.compress(body)
