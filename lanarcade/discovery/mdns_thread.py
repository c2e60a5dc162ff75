"""Runs zeroconf on a thread of its own, and starts it afresh after a failure or a change of network."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Callable
from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from typing import TYPE_CHECKING, Protocol

import ifaddr

from ..engine.words import t

if TYPE_CHECKING:
    from zeroconf import Zeroconf

_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_CHECKS = 3

Interfaces = frozenset[IPv4Interface | IPv6Interface]


class MdnsJob(Protocol):
    """The announcing or the finding. Every method is called on the radio's thread."""

    def choose(self, own: Interfaces) -> Interfaces:
        """Which of this computer's interfaces to use."""

    def open(self, zeroconf: "Zeroconf") -> None: ...

    def tick(self, zeroconf: "Zeroconf", second: int) -> None:
        """Called once a second, counting from 0 after each `open`."""


class MdnsThread:
    def __init__(self, job: MdnsJob, failure: str, problem_changed: Callable[[], object] = lambda: None) -> None:
        self.problem = ""
        self._job = job
        self._failure = failure
        self._problem_changed = problem_changed
        self._logged = False
        self._closed = threading.Event()
        self._wake: Callable[[], object] = lambda: None
        self._thread = threading.Thread(target=self._run, name="discovery", daemon=True)

    def start(self) -> None:
        try:
            self._thread.start()
        except RuntimeError as error:
            self._fail(error)

    def close(self, wait: float = 0) -> None:
        self._closed.set()
        with contextlib.suppress(RuntimeError):  # The loop has ended already.
            self._wake()
        if wait and self._thread.is_alive():
            self._thread.join(wait)

    def _run(self) -> None:
        # zeroconf logs a traceback for as little as an unplugged cable. What matters reaches `_fail`.
        logging.getLogger("zeroconf").propagate = False
        while not self._closed.is_set():
            try:
                with asyncio.Runner() as runner:
                    runner.run(self._work_until_network_changes())
            except Exception as error:
                self._fail(error)
                self._closed.wait(_SECONDS_BETWEEN_CHECKS)

    async def _work_until_network_changes(self) -> None:
        from zeroconf.asyncio import AsyncZeroconf

        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(woken.set)
        own = _own_interfaces()
        chosen = [str(interface.ip) for interface in self._job.choose(own) if interface.version == 4]
        if not chosen:
            raise OSError(t("no network is connected"))
        # Leaving this block says goodbye for whatever was announced.
        async with AsyncZeroconf(interfaces=chosen) as mdns:
            await mdns.zeroconf.async_wait_for_start()
            if not mdns.zeroconf.engine.senders:
                raise OSError(t("no network allows multicast"))
            self._job.open(mdns.zeroconf)
            self._report("")
            second = 0
            while not self._closed.is_set():
                self._job.tick(mdns.zeroconf, second)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), 1)
                second += 1
                if second % _SECONDS_BETWEEN_CHECKS == 0 and _own_interfaces() != own:
                    # No goodbye this time: the arcade is still open.
                    mdns.zeroconf.registry.async_remove(mdns.zeroconf.registry.async_get_service_infos())
                    return

    def _fail(self, error: Exception) -> None:
        # Translators: A sentence that has no full stop of its own, and its cause in brackets.
        problem = t("{failure} ({cause}).", failure=self._failure, cause=getattr(error, "strerror", None) or str(error))
        if not self._logged:
            self._logged = True
            _log.warning("%s", problem)
        self._report(problem)

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self._problem_changed()


def _own_interfaces() -> Interfaces:
    return frozenset(
        ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    )
