"""Loading the code of a process that has just started."""

import gc
from importlib import import_module
from types import ModuleType


def load_program(module: str) -> ModuleType:
    """What is imported is never garbage, and looking for some in it would take a sixth of the time."""
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()
