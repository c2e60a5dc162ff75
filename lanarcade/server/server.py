"""A whole server, put together."""

import secrets
from typing import Self

from msgspec.structs import replace

from ..archive.open_events import OpenEvent
from ..archive.released_journal import take_in_journals
from ..decks.dealer import Dealer
from ..decks.history import History
from ..discovery.advert import Advert
from ..engine.registry import Games
from ..engine.words import t
from ..events.kinds import KINDS, Kinds
from ..games.built_in import GAMES
from ..home import home
from ..protocol.address import Address
from ..quiz.packs import Packs
from ..quiz.stock import Stock
from ..records.recorder import Recorder
from .addresses import is_loopback, own_addresses
from .awake import Awake
from .config import Config
from .host_page.routes import HostPage
from .lobby.thread import Lobby
from .net.acceptor import Acceptor, Listener
from .net.own_names import OwnNames
from .net.ports import Ports
from .net.protocol_detection import ProtocolDetector
from .net.tls import certified_names
from .people.admission import new_host_secret, new_invitation
from .tables.menu import Menu
from .way_in import State


class Server:
    """Serves from the moment it is made until it is closed. Making one can raise CannotServe."""

    def __init__(
        self,
        config: Config,
        packs: Packs | None = None,
        recorder: Recorder | None = None,
        games: Games = GAMES,
        kinds: Kinds = KINDS,
    ) -> None:
        """With no `recorder`, nothing is saved."""
        ports, picked = Ports(config), None
        self._open_event = OpenEvent() if recorder and config.guests else None
        if recorder and self._open_event:
            take_in_journals(recorder, games)
            picked = self._open_event.pick_up(kinds)
        self.config = config = replace(
            config,
            identity=config.identity or secrets.token_hex(16),
            host_secret=config.host_secret
            or (picked and picked.house and picked.house.host_secret)
            or new_host_secret(),
            invitation=config.invitation
            or (picked and picked.house and picked.house.door.invitation)
            or new_invitation(),
        )
        self.port = ports.main
        self.classic_ports = ports.classic
        self.warnings = ports.warnings
        self._awake = Awake()
        self._announcer = None
        if config.announce and not is_loopback(config.address):
            from ..discovery.announcer import Announcer  # It brings asyncio, which nothing else here needs.

            self._announcer = Announcer(lambda: self.addresses, self._advert(0, bool(config.password)))
        packs = packs or Packs(home() / "packs")
        self._dealer = dealer = Dealer(home() / "lists", History(home() / "dealt.json" if recorder else None))
        self.warnings += [
            t("The list {name} cannot be used: {fault}", name=one.name, fault=one.fault)
            for one in dealer.lists
            if one.fault
        ]
        menu, keep = Menu(games, packs.stock, config.defaults, dealer), recorder.keep if recorder else lambda *_: None
        flush = recorder.flush if recorder and config.guests else None
        self._lobby = Lobby(config, menu, kinds, self.shareable, self._advertise, keep, flush, self._open_event)
        if picked:
            self._lobby.pick_up(picked)
        packs.on_change = self.restock
        page = HostPage(self._lobby, packs, dealer, config, recorder, kinds)
        names = self._own_names()
        listeners = [
            Listener(sock, ProtocolDetector(offer, self._lobby, page, names, config).serve, offer.excuse)
            for sock, offer in ports.offers.items()
        ]
        self._acceptor = Acceptor(listeners, config.limits, self._lobby.way_in)

    @property
    def addresses(self) -> list[Address]:
        """As they are now: the computer may have joined another network."""
        return [Address(host, self.port) for host in own_addresses(self.config.address)]

    def shareable(self) -> tuple[str, ...]:
        """The addresses that are of use to another computer."""
        return tuple(str(address) for address in self.addresses if not is_loopback(address.host))

    @property
    def public_link(self) -> str:
        return self._lobby.public.link

    def set_way_in(self, state: State, url: str = "") -> None:
        """It holds by the time this returns."""
        self._lobby.set_way_in(state, url)

    def restock(self, stock: Stock) -> None:
        self._lobby.restock(stock)

    def close(self, for_good: bool = False) -> None:
        """A running event is kept for the next server, unless this is `for_good`, which finishes it."""
        self._acceptor.stop_accepting()
        kept = self._lobby.stop(for_good)
        if self._open_event:
            self._open_event.close(keep=kept)
        self._acceptor.drop_clients()
        self._dealer.history.close()
        self._awake.want(False)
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
        self._awake.want(self.config.guests and players > 0)
        if self._announcer:
            self._announcer.update(self._advert(players, password))

    def _advert(self, players: int, password: bool) -> Advert:
        return Advert(self.config.name, players, password, bool(self.config.tls))
