"""The signals by which a process is asked to stop, besides Ctrl-C."""

import signal
from collections.abc import Callable


def on_stop_signals(handler: Callable[..., object]) -> None:
    """SIGBREAK is Windows' Ctrl-Break and closed console. One that is ignored, as under nohup, stays so."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
