"""Asks who is hosting, and picks the answers out of all that zeroconf hears. Slow to import.

zeroconf's own browser will not do: it keeps a service that vanished without a goodbye for 1125 seconds or more.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable
from ipaddress import ip_address

from zeroconf import (  # type: ignore[attr-defined]  # The record classes are missing from its __all__.
    DNSAddress,
    DNSOutgoing,
    DNSQuestion,
    DNSService,
    DNSText,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)

from .advert import SERVICE, Txt
from .host_list import Ip

_QUERY, _POINTER, _INTERNET = 0, 12, 1


def ask(zeroconf: Zeroconf, first: bool) -> None:
    """Asks for answers by multicast: a direct one reaches only one of the programs sharing the mDNS port.

    Hosts ignore a packet equal to one just heard. That spares them in a room full of finders,
    but a newcomer missed the answer, so its question carries a number.
    """
    question = DNSOutgoing(_QUERY, multicast=not first, id_=secrets.randbits(16))
    question.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    zeroconf.async_send(question)


class MdnsListener(RecordUpdateListener):
    def __init__(self, heard: Callable[[str, Txt, list[Ip], int], None], left: Callable[[str], None]) -> None:
        super().__init__()
        self._heard = heard
        self._left = left

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        """Called with the records of one packet, which holds all that a host has to say."""
        services: list[DNSService] = []
        texts: dict[str, bytes] = {}
        ips: defaultdict[str, list[Ip]] = defaultdict(list)
        for record in (update.new for update in records):
            if isinstance(record, DNSService) and record.key.endswith(f".{SERVICE}"):
                if record.ttl == 0:
                    self._left(record.key)
                elif not record.is_expired(now):
                    services.append(record)
            elif record.is_expired(now):
                continue
            elif isinstance(record, DNSText):
                texts[record.key] = record.text
            elif isinstance(record, DNSAddress) and len(record.address) in (4, 16):
                ips[record.key].append(ip_address(record.address))
        for service in services:
            if service.key in texts:
                txt = ServiceInfo(SERVICE, f"any.{SERVICE}", properties=texts[service.key]).properties
                self._heard(service.key, txt, ips[service.server_key], service.port)
