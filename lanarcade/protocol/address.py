"""Server addresses, as people write them."""

import ipaddress
import re
from typing import NamedTuple

from .requests import PORT

_SPELLING = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://)?(?:\[(?P<v6>[^\]\s]+)\]|(?P<host>[\w.-]+))(?:\s*[:\s]\s*(?P<port>\d+))?(?:[/?#].*)?",
    re.IGNORECASE,
)
_NO_ADDRESS = "That is not an address. It should look like 192.168.1.20 or 192.168.1.20:7373."


class Address(NamedTuple):
    host: str
    port: int = PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Reads `host`, `host:port`, `[v6]:port`, a bare IPv6 address or a URL. Raises ValueError."""
    text = text.strip()
    if text.count(":") > 1 and re.fullmatch(r"[0-9a-fA-F:.]+(%\w+)?", text):
        return Address(_numeric(text))
    found = _SPELLING.fullmatch(text)
    if not found:
        raise ValueError(_NO_ADDRESS)
    port = int(found["port"].lstrip("0")[:6] or 0) if found["port"] else PORT
    if not 0 < port < 65536:
        raise ValueError("A port is a number from 1 to 65535.")
    host = found["v6"] or found["host"]
    return Address(_numeric(host) if found["v6"] or re.fullmatch(r"[\d.]+", host) else host, port)


def _numeric(host: str) -> str:
    """The resolver would take a slip such as 192.168.120 for some other computer's address."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        raise ValueError(_NO_ADDRESS) from None
    return host


def page_url(address: Address | str, tls: bool) -> str:
    """Where a browser finds the server's page."""
    return f"{'https' if tls else 'http'}://{address}/"


def spaced_fingerprint(digest: bytes) -> str:
    """In groups that two people can read to each other."""
    return digest.hex(" ", -2).upper()
