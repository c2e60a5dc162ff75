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

from ..home import home
from ..protocol.text import printable
from ..quiz.shelf import Shelf
from ..records.recorder import Recorder
from .config import Config
from .identity import lasting_identity
from .orders import Loaded, LoadQuestions, News, Started, Warned
from .ports import CannotServe
from .process import make_room
from .server import Server


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A Ctrl-C is for the window, which then closes us.
    level = logging.DEBUG if "--verbose" in sys.argv else logging.INFO
    logging.basicConfig(level=level, format="%(asctime)s %(message)s")
    config = msgspec.json.decode(sys.stdin.buffer.readline(), type=Config)
    with Recorder(_warn) as recorder:
        _serve(config, recorder)


def _serve(config: Config, recorder: Recorder) -> None:
    try:
        server = Server(replace(make_room(config), identity=lasting_identity()), keep=recorder.keep)
    except CannotServe as error:
        _report(Started(error=str(error)))
        return
    with server:
        _report(Started(server.port, server.config.host_secret, warnings=tuple(server.warnings)))
        shelf = Shelf(home() / "packs")
        for line in sys.stdin.buffer:
            path, before = msgspec.json.decode(line, type=LoadQuestions).path, shelf.library
            reports = [shelf.add(Path(os.fsdecode(path)), keep=True)] if path else shelf.scan()
            if shelf.library is not before:
                server.restock(shelf.library)
            if reports:
                _report(Loaded(tuple(reports)))


def _warn(warning: str) -> None:
    logging.warning(warning)
    with contextlib.suppress(OSError):  # The window may have gone, and the last matches must still be saved.
        _report(Warned(printable(warning)))


def _report(news: News) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
