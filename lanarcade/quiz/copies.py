"""Keeping a copy of a dropped file, with its pictures."""

import os
from collections.abc import Collection
from pathlib import Path

from ..sheets.text import Unreadable
from . import pictures
from .source import contents


def own_pictures(file: Path) -> Path:
    """Where a dropped file's pictures are kept, apart from any others of the same names."""
    return file.with_name(f"{file.name} pictures")


def pictures_of(file: Path) -> Path:
    own = own_pictures(file)
    return own if os.path.isdir(own) else file.parent  # noqa: PTH112  # Path's raises if the name is too long.


def store_with_pictures(path: Path, data: bytes, names: Collection[str], origin: Path) -> bool:
    """The file is written last, so that it is never read without them. One that is there already is never changed."""
    own = ((name, contents(origin / name, pictures.MOST_BYTES)) for name in names)
    if os.path.lexists(path):
        return _holds(path, data) and all(_holds(pictures_of(path) / name, picture) for name, picture in own)
    for name, picture in own:
        (copy := own_pictures(path) / name).parent.mkdir(parents=True, exist_ok=True)
        if not _store(copy, picture):
            return False
    return _store(path, data)


def _holds(path: Path, data: bytes) -> bool:
    try:
        return contents(path, len(data)) == data
    except Unreadable:
        return False


def _store(path: Path, data: bytes) -> bool:
    """Whether the file now holds the data. One that holds anything else is left alone."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return _holds(path, data)
    try:
        with file:
            file.write(data)
    except OSError:
        path.unlink()
        raise
    return True
