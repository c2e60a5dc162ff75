"""Classroom Wi-Fi, modelled as one shared 50 Mbit/s link in a network namespace of its own."""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_CLONE_NEWNET = 0x40000000
_DROP = "1,6 0 0 2"  # A BPF program of one instruction, which gives the verdict "drop".


class Link:
    """Only `shaped_link` makes one, so the computer's own loopback is never touched."""

    @contextmanager
    def blacked_out(self) -> Iterator[None]:
        """Packets are lost as they arrive, so that, as on a radio, their sender is told nothing."""
        _run("tc qdisc add dev lo ingress")
        _run("tc filter add dev lo ingress bpf direct-action bytecode", _DROP)
        try:
            yield
        finally:
            _run("tc qdisc del dev lo ingress")


@contextmanager
def shaped_link() -> Iterator[Link]:
    """Meanwhile this thread, and any process that it starts, has no other network. Raises PermissionError."""
    libc = ctypes.CDLL(None, use_errno=True)
    with Path("/proc/thread-self/ns/net").open("rb") as usual:
        _check(libc.unshare(_CLONE_NEWNET))
        try:
            _run("ip link set lo up mtu 1500")
            _run("tc qdisc add dev lo root tbf rate 50mbit burst 128kb latency 200ms")
            yield Link()
        finally:
            _check(libc.setns(usual.fileno(), _CLONE_NEWNET))


def _check(result: int) -> None:
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), "root")


def _run(command: str, *more: str) -> None:
    subprocess.run([*command.split(), *more], check=True)
