"""Run the window for a player with no terminal: if it fails, put what it said in a log and a dialog.

The window runs in this very process, so signals and the exit code need no forwarding.
"""

import io
import runpy
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path


class RememberedStderr(io.TextIOWrapper):
    """Standard error, keeping the last things written to it."""

    def __init__(self) -> None:
        super().__init__(sys.stderr.buffer, sys.stderr.encoding, "backslashreplace", line_buffering=True)
        self.recent: deque[str] = deque(maxlen=500)

    def write(self, text: str) -> int:
        self.recent.append(text)
        return super().write(text)


def report(said: str) -> None:
    # Imported late: a start that succeeds should not pay for it.
    import subprocess

    tools = Path(__file__).parent
    log = tools.parent / "launcher.log"
    said = said.strip() or "LAN Arcade stopped unexpectedly. Run run-client.sh in a terminal to see why."
    message = said.splitlines()[-1]
    with suppress(OSError):
        log.write_text(said + "\n", encoding="utf-8", errors="backslashreplace")
        message += f"\n\nDetails: {log}"
    subprocess.run(["/bin/sh", tools / "dialog.sh", "failure", message], check=False)


def main() -> None:
    sys.stderr = stderr = RememberedStderr()
    try:
        runpy.run_module("lanarcade.client", run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        if stop.code:
            report("".join(stderr.recent) + (stop.code if isinstance(stop.code, str) else ""))
        raise
    except Exception:
        sys.excepthook(*sys.exc_info())
        report("".join(stderr.recent))
        sys.exit(1)


if __name__ == "__main__":
    main()
