"""Exporting from the window."""

import threading
from datetime import date

from lanarcade.records.database import RecordsError
from lanarcade.records.export import default_export_path, export_csv

from .. import look
from ..app import App
from ..screens.dialogs import Dialog
from .errand import run_errand

_exporting = threading.Lock()  # Two at once would choose the same name.


def export(app: App, event: str | None = None) -> None:
    """Writes every match, or one event's, and says where."""

    def tell(title: str, message: str) -> None:
        app.toasts.dismiss("export")
        app.push(Dialog(app, title, message))

    app.toasts.add("Exporting…", "cyan", app.now, "export", "clock", pinned=True)
    run_errand(app, lambda: _write(event), lambda news: tell("EXPORTED", news), lambda why: tell("CANNOT EXPORT", why))


def _write(event: str | None) -> str:
    with _exporting:
        path = default_export_path(f"lanarcade-{'event' if event else 'records'}-{date.today()}")
        if rows := export_csv(path, event):
            return f"{look.plural(rows, 'row')}, ready for a spreadsheet, in\n\n{path}"
        path.unlink()
    raise RecordsError("There are no such matches on this computer. Records are kept by the one that hosts.")
