"""Starting one of our own modules in a child process."""

import sys
from pathlib import Path

FROZEN = getattr(sys, "frozen", False)  # This is the download, which has no Python to call.
CHILD_FLAG = "--child-module"
_LAUNCH = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from lanarcade.starting import load_program; load_program({!r}).main(sys.argv[2])"
)


def child_command(module: str, argument: str) -> list[str]:
    """Runs the module's `main(argument)`."""
    if FROZEN:
        return [sys.executable, CHILD_FLAG, module, argument]
    # With -P, a file called random.py in the current folder cannot stand in for Python's own.
    return [sys.executable, "-P", "-c", _LAUNCH.format(module), str(Path(__file__).parents[1]), argument]
