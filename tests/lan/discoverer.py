"""The programs that test_discovery.py runs on its hosts. Each stops at the end of its input."""

import json
import socket
import sys
import threading
from dataclasses import asdict, replace

from lanarcade.discovery.advert import SERVICE, Advert
from lanarcade.discovery.announcer import Announcer
from lanarcade.discovery.finder import Finder
from lanarcade.protocol.address import Address


def announce(name, *hosts):
    """Each line of input is a new number of players."""
    advert = Advert(name, 0, password=True, tls=False)
    announcer = Announcer(lambda: [Address(host, 7400) for host in hosts], advert)
    for line in sys.stdin:
        announcer.update(replace(advert, players=int(line)))
    announcer.close()


def find():
    """Prints all it knows at each change."""
    made = threading.Event()

    def show():
        made.wait()
        hosts = [asdict(found.advert) | {"at": [str(each) for each in found.addresses]} for found in finder.hosts()]
        print(json.dumps({"hosts": hosts, "problem": finder.problem}))

    finder = Finder(show)
    made.set()
    sys.stdin.read()
    finder.close()


def garble(host):
    """Another program's service, announced the ordinary way but with nonsense in it."""
    from zeroconf import ServiceInfo, Zeroconf

    txt = {b"name": b"\x1b[2J\xff" + b"x" * 200, b"players": b"-many", b"password": None}
    with Zeroconf() as zeroconf:
        service = ServiceInfo(SERVICE, f"odd.{SERVICE}", 7400, properties=txt, server="odd.local.", addresses=[host])
        zeroconf.register_service(service, cooperating_responders=True)
        sys.stdin.read()


def occupy():
    """Keeps the mDNS port to itself."""
    with socket.socket(type=socket.SOCK_DGRAM) as selfish:
        selfish.bind(("", 5353))
        print("occupied")
        sys.stdin.read()


if __name__ == "__main__":
    {"announce": announce, "find": find, "garble": garble, "occupy": occupy}[sys.argv[1]](*sys.argv[2:])
