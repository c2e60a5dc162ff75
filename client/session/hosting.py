"""The server as a child process, where the frame loop cannot slow it."""

import contextlib
import io
import logging
import os
import subprocess
import threading
from collections.abc import Callable
from queue import Empty, Queue
from typing import IO

from lanarcade.children import child_command
from lanarcade.engine import phrase_json
from lanarcade.engine.words import t
from lanarcade.home import home
from lanarcade.remote.dialling import why_not_here
from lanarcade.server.child_messages import Finish, FromServer, LoadQuestions, SetWayIn, SharePack, Started, WayInSet
from lanarcade.server.config import Config
from lanarcade.server.way_in import State

STOP_SECONDS = ANSWER_SECONDS = 20


class HostedServer:
    """Calls `heard` and `ended` from another thread. The child ends when its input does, however this process dies."""

    def __init__(self, config: Config, heard: Callable[[FromServer], object], ended: Callable[[], object]) -> None:
        self.port, self._host_secret = 0, ""
        self._ended = ended
        self._answers = Queue[SetWayIn]()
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
            heard(Started(error=t("The server could not be started: {cause}.", cause=error.strerror)))
            return
        self._order(config)
        self.load_questions()
        threading.Thread(target=self._attend, args=(self._process, heard), daemon=True).start()

    def load_questions(self, path: str = "") -> None:
        """Adds a file, or with none, looks through the packs folder."""
        self._order(LoadQuestions(os.fsencode(path)))

    def share_pack(self, name: str, shared: bool) -> None:
        self._order(SharePack(name, shared))

    def set_way_in(self, phase: State, address: str) -> bool:
        """Waits for the answer, and tells whether it came."""
        self._order(order := SetWayIn(phase, address))
        with contextlib.suppress(Empty):
            while self._answers.get(timeout=ANSWER_SECONDS) != order:
                pass
            return True
        return False

    def why_not_here(self, address: str) -> str:
        return why_not_here(address, self._host_secret)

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

    def _order(self, order: Config | LoadQuestions | SharePack | SetWayIn | Finish) -> None:
        if self._process and self._process.stdin:
            with contextlib.suppress(OSError, ValueError):  # A server that has died is reported by other means.
                self._process.stdin.write(phrase_json.encode(order) + b"\n")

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
        assert isinstance(process.stdout, io.RawIOBase)
        started = False
        with io.BufferedReader(process.stdout) as lines:  # The bare pipe would be read a byte at a time.
            for line in lines:
                if not line.endswith(b"\n"):  # The server ended as it wrote.
                    break
                news = phrase_json.decode(line, type=FromServer)
                if isinstance(news, Started):
                    started, self.port, self._host_secret = True, news.port, news.host_secret
                if isinstance(news, WayInSet):
                    self._answers.put(news.order)
                else:
                    heard(news)
        if not started:
            heard(Started(error=t("The server stopped as it was starting. {file} says why.", file=str(self._log))))
        process.wait()
        self._ended()
