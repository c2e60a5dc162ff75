"""The server as the window's child process.

It reads its Config and then orders from its input, and answers on its output.
It stops when its input ends, which happens however the window dies.
"""

import contextlib
import logging
import os
import signal
import sys
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ..addons.loading import all_games
from ..engine.registry import Games
from ..engine.text import printable
from ..home import home
from ..logs import start_logging
from ..quiz.packs import Packs
from ..records.recorder import Recorder
from .child_messages import FromServer, Loaded, LoadQuestions, Started, Stop, Warned
from .config import Config
from .identity import lasting_identity
from .journal import Journal
from .net.ports import CannotServe
from .server import Server
from .tuning import fit_process


def main(flag: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A Ctrl-C is for the window, which then closes us.
    start_logging(logging.DEBUG if flag == "verbose" else logging.INFO)
    config = msgspec.json.decode(sys.stdin.buffer.readline(), type=Config)
    practice = not (config.port or config.announce)  # Nobody could find their way back to it.
    journal = contextlib.nullcontext() if practice else Journal(home() / "journal", _warn)
    with Recorder(_warn) as recorder, all_games(_warn) as games, journal as opened:
        _serve(config, recorder, games, opened)


def _serve(config: Config, recorder: Recorder, games: Games, journal: Journal | None) -> None:
    packs = Packs(home() / "packs", apart=True)
    try:
        server = Server(replace(fit_process(config), identity=lasting_identity()), packs, recorder.keep, games, journal)
    except CannotServe as error:
        _report(Started(error=str(error)))
        return
    stopped = False
    try:
        _report(Started(server.port, server.config.host_secret, warnings=tuple(server.warnings)))
        for line in sys.stdin.buffer:
            order = msgspec.json.decode(line, type=LoadQuestions | Stop)
            if stopped := isinstance(order, Stop):
                return
            path, before = order.path, packs.library
            reports = [packs.add(Path(os.fsdecode(path)), keep=True)] if path else packs.scan()
            if packs.library is not before:
                server.restock(packs.library)
            if reports:
                _report(Loaded(tuple(reports)))
    finally:
        server.close(for_good=stopped)


def _warn(warning: str) -> None:
    logging.warning(warning)
    with contextlib.suppress(OSError):  # The window may have gone, and the last matches must still be saved.
        _report(Warned(printable(warning)))


def _report(news: FromServer) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.buffer.flush()
