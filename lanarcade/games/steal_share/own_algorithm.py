"""PLAY WITH ALGORITHM: the gallery, and a player's own file at work beside the window."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from ...botfile import BotFile, bots_folder
from ...engine.model import Move
from ...engine.text import printable
from ...engine.words import t
from ...home import python_files
from ...remote.mirror import MatchState, Mirror
from ...worker.parent import Fault
from ..window_kit import STILL, TICKING, Action, App, Dialog, Gallery, GalleryItem, Screen, Sender, look, text
from .model import OWN, Choose, StealShareView, UseOwnAlgorithm
from .strategies import STRATEGIES, about_of, title_of

FOLDER = Rect(24, 318, 592, 40)
REJOIN_SECONDS = 10  # From a new welcome to the first view of a seat that was kept.
_ABOUT = t("Your own file. It runs on this computer, with your rights, and is never sent.")


class AlgorithmGallery(Gallery):
    def __init__(self, app: App, built_in: Callable[[str], object], own: Callable[[Path], object]) -> None:
        folder = bots_folder()
        with suppress(OSError):  # It is easier to find if it is there.
            folder.mkdir(parents=True, exist_ok=True)
        self.note = t("Write your own, and put it in {folder}", folder=printable(str(folder)))
        files = [
            GalleryItem("bot-custom", printable(path.name), _ABOUT, partial(own, path)) for path in python_files(folder)
        ]
        strategies = [
            GalleryItem(f"bot-{name}", title_of(name), about_of(name), partial(built_in, name)) for name in STRATEGIES
        ]
        super().__init__(app, t("PLAY WITH ALGORITHM: IT PLAYS THE WHOLE MATCH FOR YOU"), files + strategies)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        look.panel(canvas, FOLDER, "ink", "cyan")
        text.paragraph(canvas, self.note, FOLDER.inflate(-12, -4), "cyan", align="center", middle=True)


class OwnAlgorithm(Screen):
    """Plays one match from a file. The server holds each move until the thinking time is up.

    It is never seen. It lies under the match's screen, which a reconnect replaces, and closes with the visit.
    """

    overlay = True

    def __init__(self, app: App, path: Path, mirror: Mirror, match: MatchState, send: Sender) -> None:
        super().__init__(app)
        assert isinstance(match.view, StealShareView)
        self._bot = BotFile(path)
        self.name = self._bot.name
        self._mirror, self._number, self._send = mirror, match.info.match, send
        self._welcome = mirror.welcome  # Of the connection on which the match was last seen.
        self._missed_since: float | None = None
        self._worker = ThreadPoolExecutor(1, "own algorithm")
        self._round = 0  # The latest that the file has been asked about.
        self._sent: Move | None = None
        self._thought = self._think(partial(self._load, match.view))
        app.screens.insert(max(index for index, screen in enumerate(app.screens) if not screen.overlay), self)

    @staticmethod
    def at_work(app: App) -> "OwnAlgorithm | None":
        return next((screen for screen in app.screens if isinstance(screen, OwnAlgorithm)), None)

    def update(self) -> None:
        match = self._mirror.match
        if match is None:
            self._missed_since = self._missed_since or self.app.now
            if self._mirror.welcome is self._welcome or self.app.now - self._missed_since > REJOIN_SECONDS:
                self._stop()
            return
        self._welcome, self._missed_since = self._mirror.welcome, None
        view = match.view
        over = match.info.match != self._number or match.outcome or match.seat is None
        if over or not isinstance(view, StealShareView) or not (view.may_automate or view.algorithm == OWN):
            self._stop()
        elif self._thought.done():
            self._act(match, view)

    def frame_interval(self) -> float:
        return TICKING if self._missed_since else STILL

    def closed(self) -> None:
        self._bot.close()  # Cuts short a thought that is under way.
        self._worker.submit(self._bot.close)  # In case the process had yet to start.
        self._worker.shutdown(wait=False)

    def _act(self, match: MatchState, view: StealShareView) -> None:
        try:
            move = self._thought.result()
        except Fault as fault:
            self._stop()
            self.app.play("error")
            self.app.push(Dialog(self.app, t("YOUR ALGORITHM STOPPED"), str(fault), Action(t("PLAY BY HAND"))))
            return
        assert match.seat is not None
        wanted = view.open and not view.choice
        if view.algorithm and wanted and self._round != view.round:
            self._round = view.round
            self._thought = self._think(partial(self._choose, view, match.seat))
        elif (view.may_automate or wanted) and match.frozen is None and move != self._sent:
            self._sent = move
            self._send(move, lambda _: self._refused(move))

    def _refused(self, move: Move) -> None:
        """By a pause or a failed link. The view will say whether it is still wanted."""
        if self._sent == move:
            self._sent = None

    def _think(self, thought: Callable[[], Move]) -> Future[Move]:
        future = self._worker.submit(thought)
        future.add_done_callback(lambda _: self.app.post(lambda: None))  # Any job brings an update.
        return future

    def _load(self, view: StealShareView) -> Move:
        """The server hears nothing until the file has loaded, so a slip in it does not use up the choice."""
        self._bot.start_match(secrets.randbits(64), view.payoffs)
        return UseOwnAlgorithm()

    def _choose(self, view: StealShareView, seat: int) -> Move:
        return Choose(view.round, self._bot.choose(view.choices(seat), view.choices(1 - seat)))

    def _stop(self) -> None:
        if self in self.app.screens:
            self.app.screens.remove(self)
            self.closed()
