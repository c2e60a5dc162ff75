"""The server as the window's child process.

It reads its Config and then orders from its input, and answers on its output.
It stops when its input ends, which happens however the window dies, or on a signal.
"""

import contextlib
import logging
import os
import signal
import sys
import threading
from pathlib import Path
from queue import Queue

from msgspec.structs import replace

from ..addons.loading import all_games
from ..engine import phrase_json
from ..engine.phrase import with_blanks_changed
from ..engine.refusal import Refusal
from ..engine.registry import Games
from ..engine.text import printable
from ..home import home
from ..logs import start_logging
from ..quiz.packs import Packs
from ..records.recorder import Recorder
from ..stop_signals import on_stop_signals
from .child_messages import Finish, FromServer, Loaded, LoadQuestions, SetWayIn, SharePack, Started, Warned, WayInSet
from .config import Config
from .identity import lasting_identity
from .net.ports import CannotServe
from .server import Server
from .tuning import fit_process


def main(flag: str) -> None:
    signal.signal(signal.SIGINT, _end_input)
    on_stop_signals(_end_input)
    start_logging(logging.DEBUG if flag == "verbose" else logging.INFO)
    if not (line := sys.stdin.buffer.readline()):
        return
    config = phrase_json.decode(line, type=Config)
    with Recorder(_warn) as recorder, all_games(_warn) as games:
        _serve(config, recorder, games)


def _end_input(*_: object) -> None:
    """The read that the signal broke into is tried again, and finds the end. Nothing else is cut short."""
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())


def _serve(config: Config, recorder: Recorder, games: Games) -> None:
    packs = Packs(home() / "packs", guests=config.guests)
    try:
        server = Server(replace(fit_process(config), identity=lasting_identity()), packs, recorder, games)
    except CannotServe as error:
        _report(Started(error=str(error)))
        return
    finish, paths = False, Queue[bytes]()
    threading.Thread(target=_load_questions, args=(packs, paths), name="questions", daemon=True).start()
    try:
        _report(Started(server.port, server.config.host_secret, warnings=tuple(server.warnings)))
        for line in sys.stdin.buffer:
            order = phrase_json.decode(line, type=LoadQuestions | SharePack | SetWayIn | Finish)
            if finish := isinstance(order, Finish):
                return
            if isinstance(order, SharePack):
                _share(packs, order)
            elif isinstance(order, SetWayIn):
                server.set_way_in(order.state, order.url)
                with contextlib.suppress(OSError):  # The window may have gone.
                    _report(WayInSet(order))
            elif isinstance(order, LoadQuestions):
                paths.put(order.path)
    finally:
        server.close(for_good=finish)


def _load_questions(packs: Packs, paths: Queue[bytes]) -> None:
    """On a thread of its own, so that an order to stop never waits for a large file."""
    while True:
        path = paths.get()
        if reports := [packs.add(Path(os.fsdecode(path)), keep=True)] if path else packs.scan():
            with contextlib.suppress(OSError):  # The window may have gone.
                _report(Loaded(tuple(reports)))


def _share(packs: Packs, order: SharePack) -> None:
    try:
        packs.share(order.name, order.shared)
    except Refusal as refusal:
        _warn(refusal.reason)


def _warn(warning: str) -> None:
    logging.warning(warning)
    with contextlib.suppress(OSError):  # The window may have gone, and the last matches must still be saved.
        _report(Warned(with_blanks_changed(warning, printable)))


def _report(news: FromServer) -> None:
    sys.stdout.buffer.write(phrase_json.encode(news) + b"\n")
    sys.stdout.buffer.flush()
