"""openpyxl, without the numpy that it loads if it can. That is slow, and takes a thread and memory for each core."""

import sys

__all__ = ["openpyxl"]

_hidden = sys.modules.setdefault("numpy", None) is None  # type: ignore[arg-type]
try:
    import openpyxl
finally:
    if _hidden:
        del sys.modules["numpy"]
