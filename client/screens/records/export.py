"""Exporting from the window."""

import threading
import time
from datetime import date
from functools import partial

from lanarcade.engine.words import plural
from lanarcade.records.database import RecordsError, read_matches, records_file
from lanarcade.records.export import default_export_path, export_csv

from ...ui.app import App
from ...ui.dialogs import Dialog
from .background import in_background

SAVING_SECONDS = 10.0
_GLANCE_SECONDS = 0.1
_exporting = threading.Lock()  # Two at once would choose the same name.


def export(app: App, event: str | None = None, played: int = 0) -> None:
    """Writes every match, or the `played` matches of one event, and says where."""

    def tell(title: str, message: str) -> None:
        app.toasts.dismiss("export")
        app.push(Dialog(app, title, message))

    app.toasts.add("Exporting…", "cyan", app.now, "export", "clock", pinned=True)
    work = partial(_write, event, played)
    in_background(app, work, lambda news: tell("EXPORTED", news), lambda why: tell("CANNOT EXPORT", why))


def _wait_until_saved(event: str, played: int) -> int:
    """The server saves in the background, so the podium can come first. Returns how many are still missing."""
    deadline = time.monotonic() + SAVING_SECONDS
    while (missing := max(played - len(read_matches(records_file(), event)), 0)) and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
    return missing


def _write(event: str | None, played: int) -> str:
    missing = _wait_until_saved(event, played) if event else 0
    warning = f"Not saved yet, so left out: {missing} of the {played} matches. Try again later.\n\n" if missing else ""
    with _exporting:
        path = default_export_path(f"lanarcade-{'event' if event else 'records'}-{date.today()}")
        if rows := export_csv(path, event):
            return f"{warning}{plural(rows, 'row')}, ready for a spreadsheet, in\n\n{path}"
        path.unlink()
    elsewhere = "There are no such matches on this computer. Records are kept by the one that hosts."
    raise RecordsError(warning.strip() or elsewhere)
