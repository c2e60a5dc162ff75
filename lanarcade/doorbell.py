"""A way to wake a thread that is waiting on a selector, on any platform."""

import contextlib
import socket


class Doorbell:
    def __init__(self) -> None:
        self._inside, self._outside = socket.socketpair()
        self._inside.setblocking(False)
        self._outside.setblocking(False)

    def fileno(self) -> int:
        return self._inside.fileno()

    @property
    def button(self) -> int:
        """The descriptor that rings when written to, as by `signal.set_wakeup_fd`."""
        return self._outside.fileno()

    def ring(self) -> None:
        with contextlib.suppress(OSError):  # Ringing already, or nobody is home.
            self._outside.send(b"!")

    def answer(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._inside.recv(65536)

    def close(self) -> None:
        self._inside.close()
        self._outside.close()
