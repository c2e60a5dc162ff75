"""A process that runs no bot file, but forks a runner for each. Requests come on a socket, which is standard input.

A path, with three pipes, asks for a fork. A number asks for that fork to be killed, and is answered once it has.
"""

import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

from . import runner


def main(module: str) -> NoReturn:
    """The forks find `module` already loaded."""
    with suppress(Exception):  # Each file that needs it then finds the fault for itself.
        __import__(module)
    gc.freeze()  # Or a fork's collector would write to every page that it shares.
    runner.main(_fork_on_request())


def _fork_on_request() -> str:
    """Returns only in a fork, with the path of its file."""
    if sys.platform == "win32":
        raise OSError("Windows cannot fork.")
    line, forks = socket.socket(fileno=os.dup(0)), list[int]()
    while True:
        request, pipes, _, _ = socket.recv_fds(line, 65536, 3)
        if not request:
            os._exit(0)
        if not pipes:
            pid, forks[int(request)] = forks[int(request)], 0
            if pid:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            line.send(b"=")
            continue
        try:
            forks.append(os.fork())
        except OSError as error:
            forks.append(0)
            runner.report(os.fdopen(pipes[1], "wb", 0, closefd=False), f"could not be started: {error.strerror}", None)
        else:
            if not forks[-1]:
                os.setsid()
                line.close()
                for standard, pipe in enumerate(pipes):
                    os.dup2(pipe, standard)
                    os.close(pipe)
                return os.fsdecode(request)
        for pipe in pipes:
            os.close(pipe)
