"""Ports for a server that is stopped and started again. Any other server should be given port 0."""

import contextlib
import os
import socket
from itertools import count

# The system hands out only higher ports unasked, and each worker has its own stretch of these.
_ports = count(20_000 + 100 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")))


def spare_port():
    """One that no other test will be given while it stands empty."""
    while True:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port
