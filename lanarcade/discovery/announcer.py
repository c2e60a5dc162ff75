"""Tells the LAN that an arcade is open here."""

import secrets
import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TYPE_CHECKING

from ..engine.words import t
from ..protocol.address import Address
from .advert import LIFETIME, MOST_ADDRESSES, SERVICE, Advert, to_txt
from .mdns_thread import Interfaces, MdnsThread

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf


class Announcer:
    """Announces until closed. Never raises: see `problem`.

    `locate` gives the addresses, which share one port. It is asked again whenever the network changes.
    """

    def __init__(self, locate: Callable[[], Sequence[Address]], advert: Advert) -> None:
        self._announcement = _Announcement(locate, advert)
        self.host_name = self._announcement.host_name
        self._mdns = MdnsThread(
            self._announcement, t("This arcade cannot announce itself, so players must type its address")
        )
        self._mdns.start()

    @property
    def problem(self) -> str:
        return self._mdns.problem

    def update(self, advert: Advert) -> None:
        """Cheap, and safe from any thread. The latest advert goes out within a second."""
        self._announcement.advert = advert

    def close(self) -> None:
        """Says goodbye, which takes a second at most."""
        self._mdns.close(wait=1)


class _Announcement:
    def __init__(self, locate: Callable[[], Sequence[Address]], advert: Advert) -> None:
        self.advert = advert
        self._locate = locate
        self._addresses: Sequence[Address] = ()
        self._ips: list[IPv4Address | IPv6Address] = []
        self._announced = advert
        self._edition = 0
        # A random name cannot clash, so there is no need for the second and more of probing that mDNS asks for.
        self._label = f"lanarcade-{secrets.token_hex(8)}"
        self.host_name = f"{self._label}.local."

    def choose(self, own: Interfaces) -> Interfaces:
        """An arcade is announced only where it listens, so one on loopback stays unknown to the LAN."""
        self._addresses = self._locate()[:MOST_ADDRESSES]
        self._ips = [_resolve(address.host) for address in self._addresses]
        if not self._ips:
            raise OSError(t("it has no address"))
        # Announcements travel by IPv4 even when they name IPv6 addresses alone.
        anywhere = all(ip.version == 6 and not ip.is_loopback for ip in self._ips)
        return frozenset(each for each in own if anywhere or each.ip in self._ips or each.ip.is_loopback)

    def open(self, zeroconf: "Zeroconf") -> None:
        zeroconf.registry.async_add(self._next_edition())

    def tick(self, zeroconf: "Zeroconf", second: int) -> None:
        # mDNS makes the first announcement twice. After that, silence until there is news or a question.
        if second < 2 or self.advert != self._announced:
            service = self._next_edition()
            zeroconf.registry.async_update(service)
            zeroconf.async_send(zeroconf.generate_service_broadcast(service, None))

    def _next_edition(self) -> "ServiceInfo":
        from zeroconf import ServiceInfo

        self._announced = self.advert
        self._edition += 1
        return ServiceInfo(
            SERVICE,
            f"{self._label}.{SERVICE}",
            port=self._addresses[0].port,
            properties=to_txt(self._announced, self._edition),
            server=self.host_name,
            addresses=[ip.packed for ip in self._ips],
            host_ttl=LIFETIME,
            other_ttl=LIFETIME,
        )


def _resolve(host: str) -> IPv4Address | IPv6Address:
    try:
        return ip_address(host)
    except ValueError:
        return ip_address(socket.gethostbyname(host))
