"""The script with which any Python runs a module of arcade_runner, and nothing else of ours: MODULE ARGUMENT."""

import os
import sys
from importlib import import_module

if __name__ == "__main__":
    here = os.path.dirname(__file__)  # noqa: PTH120 - pathlib is slow to load.
    sys.path.append(here)
    main = import_module(f"arcade_runner.{sys.argv.pop(1)}").main
    sys.path[:] = [folder for folder in sys.path if folder != here]  # Or a bot's `import process` would find ours.
    main(sys.argv[1])
