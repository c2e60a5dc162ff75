"""Starting the process of a bot file, which runs arcade_runner."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from ..children import FROZEN, child_command
from ..worker.parent import GRACE_SECONDS

_START = Path(__file__).with_name("start_runner.py")
# Sets keep one order from run to run, and numpy starts no threads of its own.
_ENVIRONMENT = {"PYTHONHASHSEED": "0"} | dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Launched(NamedTuple):
    requests: IO[bytes]
    answers: IO[bytes]
    printed: IO[bytes] | None
    kill: Callable[[], object]  # Returns once it has ended. Any thread may call it, and more than once.


def launch(path: Path, python: str = "", logged: bool = False) -> Launched:
    """In a Python of its own. Unless it is `logged`, it prints to our standard error. Raises OSError."""
    printed = subprocess.PIPE if logged else None if sys.stderr else subprocess.DEVNULL
    process = _run("runner", str(path), python, subprocess.PIPE, subprocess.PIPE, printed)
    assert process.stdin and process.stdout
    return Launched(process.stdin, process.stdout, process.stderr, partial(_kill, process))


class Launcher:
    """Launches many files, all logged. A fork takes a tenth of the time of a new Python, and shares its memory."""

    def __init__(self, python: str) -> None:
        self._python = python
        self._forkers: dict[str, _Forker] = {}  # By the module that each has loaded for its files.

    def launch(self, path: Path) -> Launched:
        """Raises OSError."""
        if self._python or sys.platform != "linux":  # Windows cannot fork, and macOS's libraries do not survive it.
            return launch(path, self._python, logged=True)
        module = "random"
        with suppress(OSError), path.open("rb") as file:  # Its own process says if it cannot be read.
            module = "numpy.random" if b"numpy" in file.read(2**20) else module
        if module not in self._forkers:
            self._forkers[module] = _Forker(module)
        return self._forkers[module].launch(path)

    def close(self) -> None:
        """For when all that it launched have been killed."""
        for forker in self._forkers.values():
            forker.close()


class _Forker:
    """Speaks to forker.py."""

    def __init__(self, module: str) -> None:
        self._line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._line.settimeout(4 * GRACE_SECONDS)
        with far_end:
            self._process = _run("forker", module, "", far_end.fileno(), subprocess.DEVNULL, subprocess.DEVNULL)
        self._numbers = count()
        self._lock = threading.RLock()  # Keeps the line open, and to one thread, from a kill until its answer.

    def launch(self, path: Path) -> Launched:
        if sys.platform == "win32":
            raise OSError("Windows cannot fork.")
        with ExitStack() as far_ends, ExitStack() as near_ends:
            near, far = [], []
            for mode in ("wb", "rb", "rb"):
                ours, theirs = os.pipe()[:: -1 if mode == "wb" else 1]
                near.append(near_ends.enter_context(os.fdopen(ours, mode)))
                far.append(theirs)
                far_ends.callback(os.close, theirs)
            socket.send_fds(self._line, [bytes(path)], far)
            near_ends.pop_all()
        return Launched(near[0], near[1], near[2], partial(self._kill, next(self._numbers)))

    def close(self) -> None:
        _kill(self._process)
        with self._lock:
            self._line.close()

    def _kill(self, number: int) -> None:
        with self._lock:
            try:
                self._line.send(b"%d" % number)
                self._line.recv(1)
            except OSError:  # If it is stuck, ending it closes the pipes that it has yet to hand on.
                self.close()


def _run(
    module: str, argument: str, python: str, stdin: int, stdout: int, stderr: int | None
) -> subprocess.Popen[bytes]:
    program = [python, "-B"] if python else [sys.executable]  # Another Python leaves no bytecode among our files.
    command = [*program, str(_START), module, argument]
    return subprocess.Popen(
        child_command(f"{__package__}.arcade_runner.{module}", argument) if FROZEN and not python else command,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        env=os.environ | _ENVIRONMENT,
        start_new_session=True,
        creationflags=0 if sys.stderr else getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
