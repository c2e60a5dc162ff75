"""The server as a child process, where the frame loop cannot slow it."""

import contextlib
import logging
import os
import subprocess
import threading
from collections.abc import Callable
from typing import IO

import msgspec

from lanarcade.children import child_command
from lanarcade.home import home
from lanarcade.server.child_messages import Finish, FromServer, LoadQuestions, SharePack, Started
from lanarcade.server.config import Config

STOP_SECONDS = 20


class HostedServer:
    """Calls `heard` and `ended` from another thread. The child ends when its input does, however this process dies."""

    def __init__(self, config: Config, heard: Callable[[FromServer], object], ended: Callable[[], object]) -> None:
        self._ended = ended
        self._log = home() / "server.log"
        self._process: subprocess.Popen[bytes] | None = None
        verbose = logging.getLogger("lanarcade").isEnabledFor(logging.DEBUG)
        try:
            with contextlib.nullcontext() if verbose else self._open_log() as errors:
                self._process = subprocess.Popen(
                    child_command("lanarcade.server.child_main", "verbose" if verbose else "quiet"),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    bufsize=0,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError as error:
            heard(Started(error=f"The server could not be started: {error.strerror}."))
            return
        self._order(config)
        self.load_questions()
        threading.Thread(target=self._attend, args=(self._process, heard), daemon=True).start()

    def load_questions(self, path: str = "") -> None:
        """Adds a file, or with none, looks through the packs folder."""
        self._order(LoadQuestions(os.fsencode(path)))

    def share_pack(self, name: str, shared: bool) -> None:
        self._order(SharePack(name, shared))

    def stop(self, finish: bool) -> None:
        """A running event is finished and saved, or else kept for the next start."""
        if finish:
            self._order(Finish())
        if self._process and self._process.stdin:
            self._process.stdin.close()

    def wait(self) -> None:
        if self._process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)

    def _order(self, order: Config | LoadQuestions | SharePack | Finish) -> None:
        if self._process and self._process.stdin:
            with contextlib.suppress(OSError, ValueError):  # A server that has died is reported by other means.
                self._process.stdin.write(msgspec.json.encode(order) + b"\n")

    def _open_log(self) -> contextlib.AbstractContextManager[IO[bytes] | None]:
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(OSError):
                if self._log.stat().st_size > 1_000_000:
                    self._log.replace(self._log.with_suffix(".old"))
            return self._log.open("ab")
        except OSError:
            return contextlib.nullcontext()

    def _attend(self, process: subprocess.Popen[bytes], heard: Callable[[FromServer], object]) -> None:
        assert process.stdout
        started = False
        with process.stdout:
            for line in process.stdout:
                news = msgspec.json.decode(line, type=FromServer)
                started |= isinstance(news, Started)
                heard(news)
        if not started:
            heard(Started(error=f"The server stopped as it was starting. {self._log} says why."))
        process.wait()
        self._ended()
