"""Where both programs of the download start, and the children that they start."""

import multiprocessing
import os
import sys
from importlib import import_module
from pathlib import Path

from lanarcade.children import CHILD_FLAG
from lanarcade.starting import load_program


def main() -> int:
    if sys.platform == "linux":  # A browser that is opened from here must not load the bundle's libraries.
        os.environ.pop("LD_LIBRARY_PATH", None)
        os.environ.update({"LD_LIBRARY_PATH": own} if (own := os.environ.pop("LD_LIBRARY_PATH_ORIG", "")) else {})
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()  # A tournament's workers start here too.
    if sys.argv[1:2] == [CHILD_FLAG]:
        load_program(sys.argv[2]).main(sys.argv[3])
        return 0
    program = "cli" if Path(sys.executable).stem.lower() == "lanarcade" else "client"
    return int(import_module(f"lanarcade.{program}.main").main())


if __name__ == "__main__":
    sys.exit(main())
