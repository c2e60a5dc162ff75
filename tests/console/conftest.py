"""The real command in a process of its own, on pipes or on a terminal."""

import contextlib
import os
import subprocess
import sys
import threading

import pytest

from tests.support import PATIENCE, eventually


class Console:
    def __init__(self, arguments, lines, terminal, environment):
        self.raw = b""
        command = [sys.executable, "-m", "lanarcade", "console", *map(str, arguments)]
        options = {"stderr": subprocess.PIPE, "env": {**os.environ, "PYTHONUTF8": "1", **environment}, "bufsize": 0}
        options["start_new_session"] = True  # Or a password would be asked for on the terminal that runs the tests.
        self.terminal = None
        if terminal:
            self._keys, self.terminal = pytest.importorskip("pty", reason="needs a POSIX terminal").openpty()
            options["env"] |= {"TERM": "xterm", "NO_COLOR": "", "COLUMNS": "100"}
            self.process = subprocess.Popen(command, stdin=self.terminal, stdout=self.terminal, **options)
            self._output = self._keys
        else:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
            self._keys, self._output = self.process.stdin.fileno(), self.process.stdout.fileno()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if lines is not None:
            self.type(lines)
            self.process.stdin.close()

    @property
    def text(self):
        return self.raw.decode(errors="replace")

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def shows(self, text):
        eventually(lambda: text in self.text)

    def ending(self):
        """The exit status and what went to stderr."""
        status = self.process.wait(PATIENCE)
        if self.terminal is None:
            self._reader.join()
        return status, self.process.stderr.read().decode()

    def close(self):
        with self.process:
            self.process.kill()
            if self.terminal is not None:
                os.close(self.terminal)
            self._reader.join()
        if self.terminal is not None:
            os.close(self._keys)
        print(self.text)

    def _read(self):
        with contextlib.suppress(OSError):
            while data := os.read(self._output, 65536):
                self.raw += data


@pytest.fixture
def console():
    with contextlib.ExitStack() as stack:

        def start(server, *arguments, lines=None, terminal=False, **environment):
            started = Console([server.address, *arguments], lines, terminal, environment)
            stack.callback(started.close)
            return started

        yield start
