"""Exporting from the window."""

import threading
import webbrowser
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from lanarcade.archive.reading import list_events, wait_until_saved
from lanarcade.engine.phrase import Language
from lanarcade.engine.words import joined, listed, t, tc, tn
from lanarcade.records.database import RecordsError
from lanarcade.reports.files import default_export_path, save_all, save_report

from ..gfx import text
from ..ui.app import App
from ..ui.dialogs import Action, Dialog
from .background import in_background

_exporting = threading.Lock()  # Two at once would choose the same name.


def export(app: App, event: str | None = None, played: int = 0) -> None:
    """Writes every match, or the `played` matches of one event, and says where."""
    _run(app, partial(_write, event, played, text.language()))


def save_class_files(app: App, event: str, title: str, played: int) -> None:
    _run(app, partial(_write_folder, event, title, played, text.language()))


def open_folder(folder: Path) -> Action:
    """Some systems wait for the program that shows it, so that is done on a thread."""
    opener = threading.Thread(target=webbrowser.open, args=(folder.absolute().as_uri(),), name="folder", daemon=True)
    return Action(t("OPEN THE FOLDER"), opener.start, "blue")


def _run(app: App, work: Callable[[], tuple[str, Path]]) -> None:
    def tell(title: str, message: str, *choices: Action) -> None:
        app.toasts.dismiss("export")
        app.push(Dialog(app, title, message, *choices))

    def done(written: tuple[str, Path]) -> None:
        tell(t("EXPORTED"), written[0], Action(t("OK")), open_folder(written[1]))

    app.toasts.add(t("Exporting…"), "cyan", app.now, "export", "clock", pinned=True)
    in_background(app, work, done, lambda why: tell(t("CANNOT EXPORT"), why))


def _warning(event: str | None, played: int) -> str:
    missing = wait_until_saved(event, played) if event else 0
    words = t(
        "Not saved yet, so left out: {missing} of the {played} matches. Try again later.",
        missing=missing,
        played=played,
    )
    return words if missing else ""


def _write_folder(event: str, title: str, played: int, language: Language) -> tuple[str, Path]:
    warning = _warning(event, played)
    with _exporting:
        stem = next((one.file_stem for one in list_events() if one.event == event), title)
        folder = default_export_path(language.say(stem), "")
        names = save_all(folder, event, language)
    return joined(
        "\n\n", [warning, t("{files} are in\n\n{folder}", files=listed(names, len(names)), folder=str(folder))]
    ), folder


def _write(event: str | None, played: int, language: Language) -> tuple[str, Path]:
    warning = _warning(event, played)
    with _exporting:
        what = tc("in a file's name", "event") if event else tc("in a file's name", "records")
        path = default_export_path(f"lanarcade-{language.say(what)}-{date.today()}")
        if rows := save_report(path, "moves", event, language):
            words = tn(
                "{count} row, ready for a spreadsheet, in\n\n{path}",
                "{count} rows, ready for a spreadsheet, in\n\n{path}",
                rows,
                path=str(path),
            )
            return joined("\n\n", [warning, words]), path.parent
        path.unlink()
    elsewhere = t("There are no such matches on this computer. Records are kept by the one that hosts.")
    raise RecordsError(warning or elsewhere)
