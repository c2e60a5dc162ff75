"""The question files of a window that hosts, and what it says about each."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from lanarcade.engine.phrase import ENGLISH
from lanarcade.engine.text import printable
from lanarcade.engine.words import sentences, t
from lanarcade.quiz.report import Report

from ..session.hosting import HostedServer
from ..ui.app import App
from .import_report import ImportReport

MOST_REMEMBERED = 500


class QuestionFiles:
    """A server reports on every kept file as it starts, so the window remembers which reports are old news."""

    def __init__(self, app: App, server: HostedServer, guests: bool) -> None:
        self._app, self._guests = app, guests
        self._server = server
        self._untold: list[Report] = []
        self._dropped: list[str] = []  # The names of those whose reports are still to come.
        self._rescanned = False

    def add(self, path: Path) -> None:
        self._dropped.append(printable(path.name))
        self._server.load_questions(str(path))

    def rescan(self) -> None:
        self._rescanned = True
        self._server.load_questions()

    def hear(self, reports: tuple[Report, ...]) -> None:
        self._untold += reports

    def tell(self, playing: bool) -> None:
        """A file that has just been dropped, or one with new faults, deserves more than a passing word."""
        while self._untold:
            report = self._untold.pop(0)
            if dropped := report.file in self._dropped:
                self._dropped.remove(report.file)
            new = _digest(report) not in self._app.settings.reported
            faulty = report.needs_a_look
            in_full = (dropped or (new and faulty)) and not playing
            asks = dropped and self._guests and report.loaded
            if in_full:
                share = partial(self._server.share_pack, report.pack) if asks else None
                self._app.push(ImportReport(self._app, report, share))
            elif asks and not report.error:
                self._app.toast(sentences(report.summary(), t("You can share it on the host's page.")), "green")
            elif dropped or new or report.error or self._rescanned:
                self._app.toast(report.summary(), "red" if report.error else "green")
            if new and (in_full or not faulty):  # A toast does not list the faults, so they are still owed.
                self._remember(report)

    def _remember(self, report: Report) -> None:
        settings = self._app.settings
        settings.reported = (*settings.reported, _digest(report))[-MOST_REMEMBERED:]
        self._app.settings_changed()


def _digest(report: Report) -> str:
    """By pack where there is one, since the kept copy of a dropped file may have been given another name."""
    gist = (report.pack or report.file, report.loaded, report.skipped, report.notes, report.error)
    return sha256(ENGLISH.encode(gist)).hexdigest()[:12]
