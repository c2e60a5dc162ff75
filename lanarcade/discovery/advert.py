"""What a host says about itself, and how that is spelled in a TXT record."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..engine.text import printable
from ..protocol.address import Address

SERVICE = "_lanarcade._tcp.local."
# Seconds that an answer stays true: long enough for a finder to lose three in a row on poor Wi-Fi.
LIFETIME = 13
MOST_ADDRESSES = 16
_LONGEST_NAME = 40
_MOST_PLAYERS = 9999

Txt = Mapping[bytes, bytes | None]


@dataclass(frozen=True)
class Advert:
    name: str
    players: int
    password: bool
    tls: bool


@dataclass(frozen=True)
class Found:
    advert: Advert
    addresses: tuple[Address, ...]


def to_txt(advert: Advert, edition: int) -> dict[bytes, bytes]:
    """The edition counts up, because an answer that zeroconf delayed can arrive after a newer one."""
    return {
        b"txtvers": b"1",
        b"edition": b"%d" % edition,
        b"name": _tidy(advert.name).encode(),
        b"players": b"%d" % advert.players,
        b"password": b"%d" % advert.password,
        b"tls": b"%d" % advert.tls,
    }


def from_txt(txt: Txt) -> tuple[Advert, int]:
    """The advert and its edition. A missing or senseless value becomes a harmless one."""
    advert = Advert(
        name=_tidy((txt.get(b"name") or b"").decode(errors="replace")) or "LAN Arcade",
        players=min(_number(txt.get(b"players")), _MOST_PLAYERS),
        password=txt.get(b"password") == b"1",
        tls=txt.get(b"tls") == b"1",
    )
    return advert, _number(txt.get(b"edition"))


def _tidy(name: str) -> str:
    return printable(name).strip()[:_LONGEST_NAME].rstrip()


def _number(digits: bytes | None) -> int:
    return int(digits) if digits and digits.isdigit() else 0
