"""`lanarcade serve`."""

import argparse
import logging
import selectors
import signal
import socket

from ..doorbell import Doorbell
from ..games.catalogue import GAMES
from ..games.options import Value
from ..protocol.requests import PORT
from ..server.config import Config, Limits
from ..server.process import make_room
from ..server.server import CannotServe, Server
from .arguments import Mistake, between


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", metavar="ADDRESS", nargs="?", default="", help="where to listen (every interface)")
    add(
        "port",
        metavar="PORT",
        nargs="?",
        type=between(0, 65535),
        default=PORT,
        help="0 picks a free one (7373)",
    )
    add(
        "--move-timeout",
        metavar="SECONDS",
        type=between(0.01, 3600.0),
        default=30,
        help="the time for a move at a new table (30)",
    )
    add(
        "--pace",
        metavar="FACTOR",
        type=between(0.0, 100.0),
        default=1.0,
        help="scales every pause that is only for show; 0 removes them (1)",
    )
    add("--max-clients", metavar="N", type=between(1, 100_000), default=Limits().clients, help="(4096)")
    add("--verbose", action="store_true", help="log every message, with secrets and pending moves masked")


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    logging.getLogger("lanarcade").setLevel(logging.DEBUG if arguments.verbose else logging.INFO)
    config = make_room(_config(arguments))
    stop = Doorbell()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    signal.set_wakeup_fd(stop.button)
    try:
        server = Server(config)
    except CannotServe as error:
        raise Mistake(str(error)) from None
    with server, selectors.DefaultSelector() as selector:
        print("\n".join(_banner(server, arguments)), flush=True)
        selector.register(stop, selectors.EVENT_READ)
        selector.select()
    print("Stopped.")
    return 0


def _config(arguments: argparse.Namespace) -> Config:
    seconds = arguments.move_timeout
    defaults: dict[str, dict[str, Value]] = {
        name: {"move_time": int(seconds) if seconds % 1 == 0 else seconds}
        for name, game in GAMES.items()
        if "move_time" in game.options_type.__struct_fields__
    }
    return Config(
        address=arguments.address.strip("[] "),
        port=arguments.port,
        name=socket.gethostname().partition(".")[0],
        pace=arguments.pace,
        defaults=defaults,
        limits=Limits(clients=arguments.max_clients),
    )


def _banner(server: Server, arguments: argparse.Namespace) -> list[str]:
    lines = ["LAN Arcade is open. Join at:", *(f"  {address}" for address in server.addresses)]
    if (room := server.config.limits.clients) < arguments.max_clients:
        lines.append(f"The limit on open files leaves room for {room} clients. Raise it with ulimit -n.")
    return [*lines, "Press Ctrl-C to stop."]
