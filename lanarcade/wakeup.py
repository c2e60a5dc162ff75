"""A way to wake a thread that is waiting on a selector, on any platform."""

import contextlib
import socket


class Wakeup:
    def __init__(self) -> None:
        self._inside, self._outside = socket.socketpair()
        self._inside.setblocking(False)
        self._outside.setblocking(False)

    def fileno(self) -> int:
        return self._inside.fileno()

    @property
    def sender(self) -> int:
        """The descriptor that wakes it when written to, as by `signal.set_wakeup_fd`."""
        return self._outside.fileno()

    def wake(self) -> None:
        with contextlib.suppress(OSError):  # It is being woken already, or has closed.
            self._outside.send(b"!")

    def clear(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._inside.recv(65536)

    def close(self) -> None:
        self._inside.close()
        self._outside.close()
