"""Where bot files are kept."""

from pathlib import Path

from ..home import home


def bots_folder() -> Path:
    return home() / "bots"
