"""Keeps a list of the arcades open on the LAN."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..engine.words import t
from .advert import Found, Txt
from .host_list import HostList, Ip
from .mdns_thread import Interfaces, MdnsThread

if TYPE_CHECKING:
    from zeroconf import Zeroconf

_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_QUESTIONS = 3


class Finder:
    """Searches until closed. Calls `changed`, from any thread, when `hosts()` or `problem` has changed."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._closed = False
        self._search = _Search(self._tell)
        self._mdns = MdnsThread(self._search, t("This computer cannot search for arcades"), self._tell)
        self._mdns.start()

    @property
    def problem(self) -> str:
        """Why there is no search just now, as a sentence for the player, or nothing."""
        return self._mdns.problem

    def hosts(self) -> list[Found]:
        return [] if self.problem else list(self._search.hosts)

    def close(self) -> None:
        self._closed = True
        self._mdns.close()

    def _tell(self) -> None:
        try:
            if not self._closed:
                self._changed()
        except Exception:
            _log.exception("The list of arcades could not be shown")


class _Search:
    def __init__(self, changed: Callable[[], None]) -> None:
        # Replaced whole, never altered, so other threads read it without a lock.
        self.hosts: list[Found] = []
        self._changed = changed
        self._host_list = HostList()

    def choose(self, own: Interfaces) -> Interfaces:
        self._host_list.own = own
        return own

    def open(self, zeroconf: "Zeroconf") -> None:
        from .mdns_listener import MdnsListener

        zeroconf.async_add_listener(MdnsListener(self._heard, self._left), None)

    def tick(self, zeroconf: "Zeroconf", second: int) -> None:
        from .mdns_listener import ask

        if second == 1 or second % _SECONDS_BETWEEN_QUESTIONS == 0:
            ask(zeroconf, first=second == 0)
        self._host_list.forget_the_silent(time.monotonic())
        self._publish()

    def _heard(self, service: str, txt: Txt, ips: list[Ip], port: int) -> None:
        self._host_list.hear(service, txt, ips, port, time.monotonic())
        self._publish()

    def _left(self, service: str) -> None:
        self._host_list.hear_goodbye(service, time.monotonic())
        self._publish()

    def _publish(self) -> None:
        hosts = self._host_list.hosts()
        if hosts != self.hosts:
            self.hosts = hosts
            self._changed()
