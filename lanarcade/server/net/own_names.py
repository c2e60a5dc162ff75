"""The names under which the server answers HTTP.

A web site can point its own name at this computer. A visitor's browser then takes the arcade for a part of that site,
and lets the site's scripts in. Only the request's Host header gives that away.
"""

import socket
import threading
from collections.abc import Iterable

from ...protocol.host_name import host_asked_for, is_address, plain_name
from ...protocol.http import MALFORMED, HttpRequest, HttpResponse
from ...web import site


class OwnNames:
    """Any thread may ask, and none waits for a name server."""

    def __init__(self, given: Iterable[str], on_network: bool) -> None:
        """A given name may begin with `*.`, which stands for one label, as in a certificate."""
        computer = socket.gethostname()
        short = computer.partition(".")[0]
        self._names = frozenset(map(plain_name, ("localhost", computer, short, f"{short}.local", *given)))
        if on_network:
            threading.Thread(target=self._learn_full_name, name="full-name", daemon=True).start()

    def refusal(self, request: HttpRequest, public_name: str = "") -> HttpResponse | None:
        """The response to a request that is not for this server."""
        host = host_asked_for(request.header("host"))
        if host is None:
            return MALFORMED
        if is_address(host) or host == public_name or self._names & {host, f"*.{host.partition('.')[2]}"}:
            return None
        return site.unknown_host(host, request)

    def _learn_full_name(self) -> None:
        self._names |= {plain_name(socket.getfqdn())}
