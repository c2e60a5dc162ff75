"""The per-user folder that holds settings, logs and records."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """By its real path, since the Microsoft Store's Python is given a folder other than the one that it asks for."""
    usual = platformdirs.user_data_dir("lanarcade", appauthor=False)
    return Path(os.environ.get("LANARCADE_HOME") or os.path.realpath(usual))


def python_files(folder: Path) -> list[Path]:
    """The Python files in a folder, by name, less those that start with `.` or `_`. A missing folder has none."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() == ".py" and path.is_file()]
    except OSError:
        return []
    return sorted((path for path in found if path.name[0] not in "._"), key=lambda path: (path.name.lower(), path))
