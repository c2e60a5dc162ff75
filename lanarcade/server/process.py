"""Sizing the process that a server has to itself."""

import sys
import threading

from msgspec.structs import replace

from .acceptor import SPARE_CONNECTIONS
from .config import Config

_OWN_DESCRIPTORS = 32 + SPARE_CONNECTIONS


def make_room(config: Config) -> Config:
    """Shrinks thread stacks and raises the descriptor limit. The result admits only as many as then fit."""
    threading.stack_size(256 * 1024)
    return replace(config, limits=replace(config.limits, clients=_clients_that_fit(config.limits.clients)))


def _clients_that_fit(clients: int) -> int:
    if sys.platform == "win32":
        return clients
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = clients + _OWN_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < wanted:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (OSError, ValueError):
            allowed = soft
        return max(allowed - _OWN_DESCRIPTORS, 2)
    return clients
