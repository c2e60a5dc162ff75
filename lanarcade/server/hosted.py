"""The server as the window's child process.

It reads its Config as one line of JSON, and answers with one line: its port, or why it cannot serve.
It stops when its input ends, which happens however the window dies.
"""

import logging
import signal
import sys

import msgspec

from .config import Config, Started
from .process import make_room
from .server import CannotServe, Server


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A Ctrl-C is for the window, which then closes us.
    level = logging.DEBUG if "--verbose" in sys.argv else logging.INFO
    logging.basicConfig(level=level, format="%(asctime)s %(message)s")
    config = msgspec.json.decode(sys.stdin.buffer.readline(), type=Config)
    try:
        server = Server(make_room(config))
    except CannotServe as error:
        _report(Started(error=str(error)))
        return
    with server:
        _report(Started(server.port))
        sys.stdin.buffer.read()


def _report(started: Started) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(started) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
