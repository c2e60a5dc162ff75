"""A whole server, put together."""

import errno
import socket
from typing import Self

from ..games.library import Library
from ..games.rules import Refusal
from ..protocol.address import Address
from ..protocol.codec import encode
from ..protocol.dialect import Native
from ..protocol.framing import Lines
from ..protocol.messages import Closed
from ..quiz.shelf import built_in
from .acceptor import Acceptor, Entrance, listen
from .addresses import is_loopback, own_addresses
from .client_thread import ClientThread
from .config import Config
from .link import Link
from .lobby import Lobby


class CannotServe(Exception):
    """Its text names the cause and the remedy."""


class Server:
    """Serves from the moment it is made until it is closed."""

    def __init__(self, config: Config, library: Library | None = None) -> None:
        self.config = config
        main = _listen(config.address, config.port)
        self.port: int = main.getsockname()[1]
        self.addresses = [Address(host, self.port) for host in own_addresses(config.address)]
        shareable = () if is_loopback(config.address) else tuple(map(str, self.addresses))
        self._lobby = Lobby(config, library or built_in(), shareable)
        self._acceptor = Acceptor([Entrance(main, self._serve, _excuse)], config.limits)

    def restock(self, library: Library) -> None:
        self._lobby.restock(library)

    def close(self) -> None:
        self._acceptor.stop_accepting()
        self._lobby.stop()
        self._acceptor.drop_clients()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _serve(self, link: Link, why_not: Refusal | None) -> None:
        if why_not:
            link.write(_excuse(why_not))
        else:
            ClientThread(link, Lines(), Native(), self._lobby, self.config).run()


def _excuse(why: Refusal) -> bytes:
    return encode(Closed(why.code, why.reason)) + b"\n"


def _listen(address: str, port: int) -> socket.socket:
    try:
        return listen(address, port)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise CannotServe(f"Port {port} is in use. Close the other server, or choose another port.") from None
        if code == errno.EACCES:
            raise CannotServe(f"You may not use port {port}. Choose one above 1023.") from None
        raise CannotServe(
            f"Cannot listen on {address!r}. Give one of this computer's addresses, or 0.0.0.0 for all of them."
        ) from None
