"""A whole server, put together."""

from typing import Self

from ..games.library import Library
from ..protocol.address import Address
from ..quiz.shelf import built_in
from .acceptor import Acceptor, Entrance
from .addresses import is_loopback, own_addresses
from .config import Config
from .lobby import Lobby
from .ports import Ports
from .reception import Reception


class Server:
    """Serves from the moment it is made until it is closed. Making one can raise CannotServe."""

    def __init__(self, config: Config, library: Library | None = None) -> None:
        self.config = config
        ports = Ports(config)
        self.port = ports.main
        self.classic_ports = ports.classic
        self.warnings = ports.warnings
        self.addresses = [Address(host, self.port) for host in own_addresses(config.address)]
        shareable = () if is_loopback(config.address) else tuple(map(str, self.addresses))
        self._lobby = Lobby(config, library or built_in(), shareable)
        entrances = [
            Entrance(sock, Reception(offer, self._lobby, config).serve, offer.excuse)
            for sock, offer in ports.offers.items()
        ]
        self._acceptor = Acceptor(entrances, config.limits)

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
