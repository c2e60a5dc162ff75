"""What Windows and macOS do differently, imitated."""

import errno
import selectors
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from lanarcade.protocol.address import Address
from lanarcade.remote import dialling
from lanarcade.remote.profile import Profile
from lanarcade.server import addresses
from lanarcade.server.net import buffered_socket
from lanarcade.server.net.buffered_socket import BufferedSocket, Flusher
from lanarcade.server.net.ports import CannotServe
from tests.support import PATIENCE, Arcade, Client


def test_the_server_closes_though_a_shutdown_wakes_no_reader(monkeypatch):
    monkeypatch.setattr(buffered_socket, "_LONGEST_WAIT", 0.05)
    monkeypatch.setattr(BufferedSocket, "_shutdown", lambda *_: None)
    with Arcade() as arcade:
        silent = Client(arcade.port).hello("Ann")
    assert silent.last_word().code == "closing"
    silent.drop()


def test_more_sockets_are_flushed_than_select_can_take(monkeypatch):
    class Narrow(selectors.SelectSelector):
        def select(self, timeout=None):
            assert len(self.get_map()) <= 3
            return super().select(timeout)

    monkeypatch.setattr(selectors, "DefaultSelector", Narrow)
    monkeypatch.setattr(buffered_socket, "_MOST_SELECTED", 2)
    flusher, size = Flusher(), 8 << 20
    with socket.create_server(("127.0.0.1", 0)) as listener:
        peers = [socket.create_connection(listener.getsockname(), PATIENCE) for _ in range(5)]
        links = [BufferedSocket(listener.accept()[0], "", flusher, 2 * size) for _ in peers]
    for link in links:
        link.write(bytes(size))
    for peer in reversed(peers):
        with peer, peer.makefile("rb") as file:
            assert len(file.read(size)) == size
    for link in links:
        link.close()
    flusher.stop()


@pytest.mark.parametrize(
    ("adapters", "routed"),
    [
        ({"en0": "10.4.7.20", "bridge100": "192.168.64.1"}, "10.4.7.20"),
        ({"wlan0": "192.168.1.9", "eth0": "10.0.0.2"}, "192.168.1.9"),
        ({"Intel(R) Wi-Fi 6": "192.168.1.9", "TAP-Windows Adapter V9": "10.8.0.2"}, "10.8.0.2"),
        ({"Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1", "Realtek PCIe GbE": "169.254.3.3"}, ""),
        (
            {"Hyper-V Virtual Ethernet Adapter #2": "192.168.1.9", "Hyper-V Virtual Ethernet Adapter": "172.20.0.1"},
            "192.168.1.9",
        ),
    ],
)
def test_the_address_that_the_room_can_reach_comes_first(monkeypatch, adapters, routed):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found[::-1])
    monkeypatch.setattr(addresses, "_on_default_route", lambda: routed)
    assert addresses.own_addresses("") == [*adapters.values()]


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_reserved_port_is_called_that(monkeypatch):
    monkeypatch.setattr(socket, "create_server", failing(OSError(errno.EACCES, "Forbidden")))
    with pytest.raises(CannotServe, match="reserved port 7373"):
        Arcade(port=7373)


def test_a_mac_that_may_not_use_the_network_is_told_where_to_allow_it(monkeypatch):
    monkeypatch.setattr(socket, "create_connection", failing(OSError(errno.EHOSTUNREACH, "No route")))
    monkeypatch.setattr(dialling, "sys", SimpleNamespace(platform="darwin"))
    with pytest.raises(dialling.Ended) as ended:
        dialling.dial(Address("127.0.0.1", 1), Profile(lasting=False), 1)
    assert "Local Network" in ended.value.closed.reason


def test_a_console_that_takes_nothing_holds_up_no_thread_and_loses_no_line():
    script = "import logging; from lanarcade.logs import start_logging; start_logging(logging.INFO)\n"
    script += "for _ in range(5000): logging.info('x' * 99)\nprint('went on', flush=True)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"went on"
        assert len(process.stderr.readlines()) == 5000
