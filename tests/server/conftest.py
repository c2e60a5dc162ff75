import logging
import socket
from contextlib import ExitStack
from functools import partial

import pytest

from lanarcade.server.classic_protocols import CLASSIC
from lanarcade.server.net.buffered_socket import BufferedSocket
from tests.server.browser import Browser
from tests.server.routes import ClassicRoute, NativeRoute
from tests.support import Client, make_certificate

# Every way in, each made from a certificate's files and a context that trusts it.
ROUTES = {
    "plain": lambda files, trust: NativeRoute(Client),
    "tls": lambda files, trust: NativeRoute(partial(Client, tls=trust), tls=files),
    "browser": lambda files, trust: NativeRoute(Browser),
    "browser-tls": lambda files, trust: NativeRoute(partial(Browser, tls=trust), tls=files),
    **{f"classic-{game}": lambda files, trust, game=game: ClassicRoute(game) for game in CLASSIC},
}


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture(params=ROUTES)
def route(request, certificate, caplog):
    caplog.set_level(logging.INFO, "lanarcade")
    return ROUTES[request.param](*certificate)


@pytest.fixture(params=[name for name in ROUTES if not name.startswith("classic")])
def open_arcade(request, certificate):
    """Opens a server on each route that speaks the native protocol. Keywords override its Config."""
    route = ROUTES[request.param](*certificate)
    with ExitStack() as stack:
        yield lambda **overrides: stack.enter_context(route.open(**overrides))


@pytest.fixture
def small_buffers(monkeypatch):
    """Keeps the kernel from hiding megabytes of backlog."""
    make = BufferedSocket.__init__

    def cramped(link, sock, *arguments):
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        make(link, sock, *arguments)

    monkeypatch.setattr(BufferedSocket, "__init__", cramped)


@pytest.fixture
def endless_chat(monkeypatch):
    """A newer state replaces one that waits, so only chat piles up for a client that does not read."""
    monkeypatch.setattr("lanarcade.server.people.rate_limiter.RateLimiter.allows", lambda *_: True)
