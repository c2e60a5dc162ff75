"""The per-user folder that holds settings, logs and records."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("LANARCADE_HOME") or platformdirs.user_data_dir("lanarcade", appauthor=False))
