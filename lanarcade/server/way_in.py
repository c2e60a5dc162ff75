"""The way in from outside, through a proxy or a tunnel, and telling who has come by it.

Plain `ssh -R` adds no header, and an outsider can write any. So while there is a way in, no header can make a
connection local: all that comes from this computer or a trusted proxy is from outside. The host has a secret to show.
"""

import ipaddress
import logging
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from ..engine.refusal import Refusal
from ..engine.words import t
from .addresses import is_loopback, own_interfaces
from .config import Config

log = logging.getLogger(__name__)

State = Literal["off", "starting", "up", "down", "astray"]  # Astray, a tunnel may be open with nobody to close it.


class Caller(NamedTuple):
    address: str  # That of an outsider is marked, so that it can never be taken for one on the LAN.
    outside: bool = False


UNKNOWN = Caller("an unknown address outside", True)  # The proxy did not say, or is not believed.


class WayIn:
    """Any thread may ask. Only the lobby thread sets it."""

    def __init__(self, config: Config) -> None:
        self._proxies = [ipaddress.ip_network(one, strict=False) for one in config.trusted_proxies]
        self._hall = config.limits.per_hall
        self._lock = threading.Lock()  # Guards the next.
        self._open: Counter[Caller] = Counter()
        self._ever_open = self._astray = self._warned = False
        self.set("up" if config.public_url else "off", config.public_url)

    def set(self, state: State, url: str) -> None:
        self._astray |= state == "astray"
        if self._astray and state in ("off", "astray"):
            state, url = "starting", ""
        self._own = own_interfaces() if state != "off" else []
        self._ever_open |= state != "off"
        self.state, self.url = state, url if state != "off" else ""

    @property
    def host_name(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def site(self) -> str:
        """The host and port that the public page gives as its origin."""
        return urlsplit(self.url).netloc

    @property
    def prefix(self) -> str:
        return urlsplit(self.url).path.removesuffix("/")

    def connections_from(self, address: str, usual: int) -> float:
        """How many may be open at once."""
        if is_loopback(address) or (self.state != "off" and self._is_proxy(address)):
            return float("inf")
        return self._hall if self.state != "off" and self._is_far(address) else usual

    def counted(self, caller: Caller) -> AbstractContextManager[Refusal | None]:
        """For as long as a connection lasts. The proxy itself has no limit, so each address behind it has one."""
        return self._counted(caller) if caller.outside and caller != UNKNOWN else nullcontext()

    @contextmanager
    def _counted(self, caller: Caller) -> Iterator[Refusal | None]:
        with self._lock:
            self._open[caller] += 1
            crowded = self._open[caller] > self._hall
        try:
            yield Refusal("too_many", t("There are too many connections from your address.")) if crowded else None
        finally:
            with self._lock:
                self._open -= Counter([caller])

    def caller(self, address: str, forwarded_for: Sequence[str] = (), sites: Sequence[str] = ()) -> Caller:
        """`address` is the socket's. `sites` are a request's Host and Origin headers."""
        if self.state == "off":
            # A tunnel may outlast the word that it has ended.
            lingering = self._ever_open and forwarded_for and self._is_proxy(address)
            return UNKNOWN if lingering else Caller(address)
        if self._is_proxy(address):
            return self._forwarded(forwarded_for) if self.url else UNKNOWN
        if any(str(own.ip) == address for own in self._own):
            return UNKNOWN  # A tunnel can be pointed at any of this computer's addresses.
        if forwarded_for and not self._warned:
            self._warned = True
            log.warning("%s forwards requests. If it is your proxy, add --trusted-proxy %s.", address, address)
        if self._is_far(address):
            return _outsider(address)
        named = self.url and any(site.lower().rpartition("/")[2] == self.site for site in sites)
        return UNKNOWN if named else Caller(address)

    def _forwarded(self, headers: Sequence[str]) -> Caller:
        """Only the last entry is the proxy's own word."""
        try:
            last = ipaddress.ip_address(",".join(headers).rpartition(",")[2].strip().partition("%")[0])
        except ValueError:
            return UNKNOWN
        address = str(getattr(last, "ipv4_mapped", None) or last)
        return UNKNOWN if self._is_proxy(address) else _outsider(address)

    def _is_proxy(self, address: str) -> bool:
        return is_loopback(address) or any(ipaddress.ip_address(address) in proxy for proxy in self._proxies)

    def _is_far(self, address: str) -> bool:
        """Whether it comes straight from the internet, as through a forwarded port."""
        ip = ipaddress.ip_address(address)
        return ip.is_global and not any(ip in own.network for own in self._own)


def _outsider(address: str) -> Caller:
    return Caller(f"{address} outside", True)
