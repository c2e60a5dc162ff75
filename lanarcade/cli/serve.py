"""`lanarcade serve`."""

import argparse
import io
import logging
import os
import selectors
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import segno

from ..addons.loading import all_games
from ..engine.options import Value
from ..engine.registry import Games
from ..games.built_in import GAMES
from ..home import home
from ..logs import start_logging
from ..protocol.address import page_url
from ..protocol.requests import PORT
from ..quiz.packs import Packs
from ..records.recorder import Recorder
from ..server.addresses import is_loopback
from ..server.classic_protocols import CLASSIC
from ..server.config import Config, Limits
from ..server.identity import lasting_identity
from ..server.net.ports import CannotServe
from ..server.net.tls import fingerprint
from ..server.server import Server
from ..server.tuning import tune_process
from ..stop_signals import on_stop_signals
from ..stored import replace_file
from ..wakeup import Wakeup
from .arguments import Mistake, add_allow_host, between, proxy_address, public_url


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
    add("queue", metavar="MAX_QUEUE", nargs="?", type=between(0, 98), help="places in the rps queue (6)")
    add("read_size", metavar="BUFFER_SIZE", nargs="?", type=between(1, 2**20), default=4096, help="bytes a read (4096)")
    add("--trivia-players", metavar="N", type=between(2, 1000), help="how many fill a Trivia table (2)")
    add("--questions", metavar="FILE", type=Path, help="a question file, shared with guests as Trivia's default pack")
    add(
        "--move-timeout",
        metavar="SECONDS",
        type=between(0.01, 3600.0),
        help="the time for a move at a new table (each game's own)",
    )
    add(
        "--pace",
        metavar="FACTOR",
        type=between(0.0, 100.0),
        default=1.0,
        help="scales every pause that is only for show; 0 removes them (1)",
    )
    add("--max-clients", metavar="N", type=between(1, 100_000), default=Limits().clients, help="(4096)")
    for game, protocol in CLASSIC.items():
        about = f"the classic port of {GAMES[game].about.title}, or off ({protocol.port})"
        add(f"--{game}-port", dest=game, metavar="PORT", type=_classic_port, default=protocol.port, help=about)
    add("--no-classic", action="store_true", help="shut all the classic ports")
    add("--no-announce", action="store_true", help="do not appear on other computers' Join screens")
    add_allow_host(parser)
    add("--public-url", metavar="URL", type=public_url, help="where a proxy or a tunnel offers it to guests outside")
    about = "that proxy's address or network, if it is on another computer; may be repeated"
    add("--trusted-proxy", metavar="ADDRESS", type=proxy_address, action="append", default=[], help=about)
    add("--password", default=os.environ.get("LANARCADE_PASSWORD", ""), help="or set LANARCADE_PASSWORD")
    add("--tls-cert", metavar="FILE", help="a certificate in PEM; the whole main port is then TLS")
    add("--tls-key", metavar="FILE", help="its private key")
    add("--verbose", action="store_true", help="log every message, with secrets and pending moves masked")


def _classic_port(text: str) -> int | None:
    return None if text.lower() == "off" else between(0, 65535)(text)


def run(arguments: argparse.Namespace) -> int:
    start_logging(logging.DEBUG if arguments.verbose else logging.INFO)
    packs = Packs(home() / "packs")
    pack = _stock(packs, arguments.questions)
    stop = Wakeup()
    signal.signal(signal.SIGINT, lambda *_: None)
    on_stop_signals(lambda *_: None)
    signal.set_wakeup_fd(stop.sender)
    warn = logging.getLogger(__name__).warning
    with ExitStack() as stack:
        games = stack.enter_context(all_games(warn))
        config = tune_process(_config(arguments, pack, games))
        recorder = stack.enter_context(Recorder(warn))
        try:
            server = Server(config, packs, recorder, games)
        except CannotServe as error:
            raise Mistake(str(error)) from None
        stack.callback(server.close)
        with selectors.DefaultSelector() as selector:
            print("\n".join(_banner(server, arguments)), flush=True)
            selector.register(stop, selectors.EVENT_READ)
            selector.select()
    with suppress(OSError):  # After a hang-up there is no terminal.
        print("Stopped.", flush=True)
    return 0


def _stock(packs: Packs, questions: Path | None) -> str:
    """Loads the packs folder and the named file. Returns the name of that file's pack."""
    reports = packs.scan()
    if questions:
        reports.append(packs.add(questions, keep=False, share=True))
        if not reports[-1].loaded:
            raise Mistake(reports[-1].summary())
    for report in reports:
        print(report.summary(), *(report.details() if report.needs_a_look else ()), sep="\n  ", file=sys.stderr)
    if private := len(packs.stock.private):
        print(f"Guests cannot play {private} of your packs until you share them on the host's page.", file=sys.stderr)
    return reports[-1].pack if questions else ""


def _config(arguments: argparse.Namespace, pack: str, games: Games) -> Config:
    if bool(arguments.tls_cert) != bool(arguments.tls_key):
        raise Mistake("TLS needs both --tls-cert and --tls-key.")
    if arguments.trusted_proxy and not arguments.public_url:
        raise Mistake("--trusted-proxy needs --public-url, the address at which that proxy offers the arcade.")
    classic = {game: port for game in CLASSIC if (port := getattr(arguments, game)) is not None}
    return Config(
        address=arguments.address.strip("[] "),
        port=arguments.port,
        classic={} if arguments.no_classic else classic,
        name=socket.gethostname().partition(".")[0],
        identity=lasting_identity(),
        password=arguments.password,
        tls=(arguments.tls_cert, arguments.tls_key) if arguments.tls_cert else None,
        allowed_hosts=tuple(arguments.allow_host),
        public_url=arguments.public_url or "",
        trusted_proxies=tuple(arguments.trusted_proxy),
        announce=not arguments.no_announce,
        read_size=arguments.read_size,
        pace=arguments.pace,
        defaults=_chosen_options(arguments, pack, games),
        limits=Limits(clients=arguments.max_clients),
    )


def _chosen_options(arguments: argparse.Namespace, pack: str, games: Games) -> dict[str, dict[str, Value]]:
    """By game, the options that flags set. A flag that is not given leaves each game, and each party, its own."""
    seconds = arguments.move_timeout
    if seconds and seconds % 1 == 0:
        seconds = int(seconds)
    flags: dict[str, dict[str, Value | None]] = {
        name: {"move_time": seconds} if "move_time" in game.options_type.__struct_fields__ else {}
        for name, game in games.items()
    }
    flags["trivia"] |= {"seats": arguments.trivia_players, "pack": pack or None}
    flags["rps"] |= {"queue": arguments.queue}
    return {name: {key: value for key, value in given.items() if value is not None} for name, given in flags.items()}


def _invitation(server: Server) -> list[str]:
    """A code for each of the likeliest addresses, with the likeliest last, where it stays in sight."""
    if link := server.public_link:
        return [f"Public link, for guests anywhere: {link}", _qr_code(link)]
    if not server.shareable() and not is_loopback(server.config.address):
        return ["This computer is on no network, so friends cannot join yet."]
    lines = []
    for address in reversed([one for one in server.addresses if ":" not in one.host][:3] or server.addresses[:1]):
        url = page_url(address, bool(server.config.tls))
        lines += [f"In a browser, open {url} or scan:", _qr_code(url)]
    return lines


def _qr_code(url: str) -> str:
    code = io.StringIO()
    segno.make_qr(url, error="l").terminal(code, border=2, compact="utf" in (sys.stdout.encoding or "").lower())
    return code.getvalue().rstrip("\n")


def _for_the_host(server: Server) -> list[str]:
    """Others can read systemd's log, so they go to a private file if that is where the output goes."""
    page, secret = page_url(server.addresses[0], bool(server.config.tls)), server.config.host_secret
    lines = [f"The host's page, for you alone: {page}host#{secret}"]
    if public := server.config.public_url:
        lines.append(f"The same, through the proxy: {public}host#{secret}")
    lines.append(f"Host secret, for the key button in a window: {secret}")
    if not _prints_to_systemd():
        return lines
    file = home() / "host.txt"
    try:
        replace_file(file, "\n".join([*lines, ""]).encode())
    except OSError as error:
        return [f"The host secret cannot be saved in {file}: {error.strerror}."]
    return [f"The host's page and the host secret are in {file}"]


def _prints_to_systemd() -> bool:
    """A desktop's terminals inherit the variable, so it must name this very stream."""
    stream = os.environ.get("JOURNAL_STREAM")
    return bool(stream and stream == f"{(output := os.fstat(1)).st_dev}:{output.st_ino}")


def _banner(server: Server, arguments: argparse.Namespace) -> list[str]:
    lines = ["LAN Arcade is open. Join at:", *(f"  {address}" for address in server.addresses)]
    if server.classic_ports:
        lines.append("Classic ports: " + ", ".join(f"{game} {port}" for game, port in server.classic_ports.items()))
    lines += _invitation(server)
    lines += server.warnings
    if server.config.tls:
        lines.append(f"Certificate fingerprint: {fingerprint(server.config.tls[0])}")
    lines += _for_the_host(server)
    if (room := server.config.limits.clients) < arguments.max_clients:
        lines.append(f"The limit on open files leaves room for {room} clients. Raise it with ulimit -n.")
    return [*lines, "Press Ctrl-C to stop."]
