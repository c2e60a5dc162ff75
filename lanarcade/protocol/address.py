"""Server addresses, as people write them."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit

from ..engine.words import t
from .host_name import is_address
from .public_link import USUAL_PORTS, checked_public_url, plain_invitation
from .requests import PORT

_SPELLING = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://)?(?:\[(?P<v6>[^\]\s]+)\]|(?P<host>[\w.-]+))(?:\s*[:\s]\s*(?P<port>\d+))?(?:[/?#].*)?",
    re.IGNORECASE,
)
_NO_ADDRESS = t("That is not an address. It should look like 192.168.1.20 or 192.168.1.20:7373.")


class Address(NamedTuple):
    host: str  # Or a whole public link, which is dialled as a WebSocket.
    port: int = PORT

    @property
    def public_url(self) -> str:
        """If it is a public link, that without its invitation."""
        return self.host.partition("#")[0] if "://" in self.host else ""

    @property
    def invitation(self) -> str:
        return self.host.partition("#")[2]

    def __str__(self) -> str:
        if self.public_url:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Reads `host`, `host:port`, `[v6]:port`, a bare IPv6 address, a URL or a public link. Raises ValueError."""
    text = text.strip()
    if text.count(":") > 1 and re.fullmatch(r"[0-9a-fA-F:.]+(%\w+)?", text):
        return Address(_numeric(text))
    found = _SPELLING.fullmatch(text)
    if not found:
        raise ValueError(_NO_ADDRESS)
    port = int(found["port"].lstrip("0")[:6] or 0) if found["port"] else PORT
    if not 0 < port < 65536:
        raise ValueError(t("A port is a number from 1 to 65535."))
    host = found["v6"] or found["host"]
    host = _numeric(host) if found["v6"] or re.fullmatch(r"[\d.]+", host) else host
    return _public_link(text, has_port=bool(found["port"])) or Address(host, port)


def _public_link(text: str, has_port: bool) -> Address | None:
    """The address of a page that the server itself offers, such as http://192.168.1.20:7373/, is not one."""
    url = urlsplit(text if "://" in text else f"//{text}")
    own_page = url.path in ("", "/", "/index.html")
    if url.path == "/host" or url.scheme not in ("", *USUAL_PORTS):
        return None
    in_folder = not own_page and url.path.endswith("/")
    name = url.hostname or ""
    on_the_web = "." in name and not (is_address(name) or name.endswith(".local"))
    if not (url.fragment or in_folder or (url.scheme == "https" and on_the_web and not has_port)):
        return None
    page = urlsplit(checked_public_url(f"{url.scheme or 'https'}://{url.netloc}{'' if own_page else url.path}"))
    invitation = url.fragment
    if not (invitation.isascii() and invitation.replace("-", "").isalnum()):
        invitation = plain_invitation(invitation)
    return Address(page.geturl() + (invitation and f"#{invitation}"), page.port or USUAL_PORTS[page.scheme])


def _numeric(host: str) -> str:
    """The resolver would take a slip such as 192.168.120 for some other computer's address."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        raise ValueError(_NO_ADDRESS) from None
    return host


def page_url(address: Address | str, tls: bool) -> str:
    """Where a browser finds the server's page."""
    if isinstance(address, Address) and address.public_url:
        return address.public_url
    return f"{'https' if tls else 'http'}://{address}/"


def spaced_fingerprint(digest: bytes) -> str:
    """In groups that two people can read to each other."""
    return digest.hex(" ", -2).upper()
