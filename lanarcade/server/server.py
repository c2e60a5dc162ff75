"""A whole server, put together."""

import secrets
from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from ..discovery.advert import Advert
from ..discovery.announcer import Announcer
from ..engine.registry import Games
from ..games.built_in import GAMES
from ..home import home
from ..protocol.address import Address
from ..quiz.packs import Packs
from ..quiz.stock import Stock
from ..records.record import Kept
from .addresses import is_loopback, own_addresses
from .config import Config
from .host_page.routes import HostPage
from .journal import Journal
from .lobby.admission import new_host_secret
from .lobby.thread import Lobby
from .net.acceptor import Acceptor, Listener
from .net.own_names import OwnNames
from .net.ports import Ports
from .net.protocol_detection import ProtocolDetector
from .net.tls import certified_names


class Server:
    """Serves from the moment it is made until it is closed. Making one can raise CannotServe."""

    def __init__(
        self,
        config: Config,
        packs: Packs | None = None,
        keep: Callable[[Kept], object] = lambda _: None,
        games: Games = GAMES,
        journal: Journal | None = None,
    ) -> None:
        """`keep` is handed each finished match on the lobby thread, so it must not wait."""
        earlier_secret = journal.recovered.began.host_secret if journal and journal.recovered else ""
        self.config = config = replace(
            config,
            identity=config.identity or secrets.token_hex(16),
            host_secret=config.host_secret or earlier_secret or new_host_secret(),
        )
        self._journal = journal
        ports = Ports(config)
        self.port = ports.main
        self.classic_ports = ports.classic
        self.warnings = ports.warnings
        self._announcer: Announcer | None = None
        if config.announce and not is_loopback(config.address):
            self._announcer = Announcer(lambda: self.addresses, self._advert(0, bool(config.password)))
        packs = packs or Packs(home() / "packs")
        self._lobby = Lobby(config, games, packs.stock, self.shareable, self._advertise, keep, journal)
        packs.on_change = self.restock
        page = HostPage(self._lobby, packs, config)
        names = self._own_names()
        listeners = [
            Listener(sock, ProtocolDetector(offer, self._lobby, page, names, config).serve, offer.excuse)
            for sock, offer in ports.offers.items()
        ]
        self._acceptor = Acceptor(listeners, config.limits)

    @property
    def addresses(self) -> list[Address]:
        """As they are now: the computer may have joined another network."""
        return [Address(host, self.port) for host in own_addresses(self.config.address)]

    def shareable(self) -> tuple[str, ...]:
        """The addresses that are of use to another computer."""
        return tuple(str(address) for address in self.addresses if not is_loopback(address.host))

    def restock(self, stock: Stock) -> None:
        self._lobby.restock(stock)

    def close(self, for_good: bool = False, saved: Callable[[], bool] = lambda: True) -> None:
        """A running event is kept for the next server, unless this is `for_good`, which finishes it.

        `saved` waits for all that `keep` was handed. The journal goes only if it says that nothing was lost.
        """
        self._acceptor.stop_accepting()
        kept = self._lobby.stop(for_good)
        if self._journal:
            self._journal.close(keep=kept or not saved())
        self._acceptor.drop_clients()
        if self._announcer:
            self._announcer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _own_names(self) -> OwnNames:
        config = self.config
        names = [config.address, *config.allowed_hosts]  # It may have been told to listen on a name.
        if config.tls:
            names += certified_names(config.tls[0])
        if self._announcer:
            names.append(self._announcer.host_name)
        return OwnNames(filter(None, names), on_network=not is_loopback(config.address))

    def _advertise(self, players: int, password: bool) -> None:
        if self._announcer:
            self._announcer.update(self._advert(players, password))

    def _advert(self, players: int, password: bool) -> Advert:
        return Advert(self.config.name, players, password, bool(self.config.tls))
