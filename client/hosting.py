"""The server as a child process, where the frame loop cannot slow it."""

import contextlib
import logging
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

import msgspec

from lanarcade.home import home
from lanarcade.server.config import Config, Started


class HostedServer:
    """Calls `started` from another thread. The child ends when its input does, however this process dies."""

    def __init__(self, config: Config, started: Callable[[Started], object]) -> None:
        self._log = home() / "server.log"
        self._process: subprocess.Popen[bytes] | None = None
        verbose = logging.getLogger("lanarcade").isEnabledFor(logging.DEBUG)
        try:
            with contextlib.nullcontext() if verbose else self._open_log() as errors:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "lanarcade.server.hosted", *(["--verbose"] if verbose else [])],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    bufsize=0,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError as error:
            started(Started(error=f"The server could not be started: {error.strerror}."))
            return
        threading.Thread(target=self._attend, args=(self._process, config, started), daemon=True).start()

    def stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()

    def _open_log(self) -> contextlib.AbstractContextManager[IO[bytes] | None]:
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(OSError):
                if self._log.stat().st_size > 1_000_000:
                    self._log.replace(self._log.with_suffix(".old"))
            return self._log.open("ab")
        except OSError:
            return contextlib.nullcontext()

    def _attend(self, process: subprocess.Popen[bytes], config: Config, started: Callable[[Started], object]) -> None:
        assert process.stdin and process.stdout
        with process.stdout:
            try:
                process.stdin.write(msgspec.json.encode(config) + b"\n")
                report = msgspec.json.decode(process.stdout.readline(), type=Started)
            except (OSError, ValueError):
                report = Started(error=f"The server stopped as it was starting. {self._log} says why.")
            started(report)
            process.wait()
