"""The tunnel of a hosting window. Everything here runs in the frame loop."""

from collections.abc import Callable
from functools import partial

from lanarcade.engine.words import joined, t
from lanarcade.tunnel.tunnel import Status, Tunnel
from lanarcade.tunnel.ways import Way

from ..ui.app import App
from ..ui.dialogs import Action, LastingDialog
from .hosting import HostedServer


class OwnTunnel:
    def __init__(self, app: App, server: HostedServer) -> None:
        self.status = Status()
        self.name = ""  # The program's.
        self.stopping = False
        self.watched = False  # A screen is showing the status.
        self._app, self._server = app, server
        self._tunnel: Tunnel | None = None

    def start(self, make_way: Callable[[], Way]) -> None:
        """Raises Refusal."""
        if not self._tunnel:
            way = make_way()
            self.status, self.name = Status("starting"), way.name
            self._tunnel = Tunnel(way, self._server, lambda news: self._app.post(partial(self._heard, make_way, news)))

    def stop(self) -> None:
        if self._tunnel:
            self.stopping = True
            self._tunnel.stop()

    def _heard(self, make_way: Callable[[], Way], status: Status) -> None:
        self.status = status
        if status.phase != "off":
            return
        unexpected, self._tunnel, self.stopping = status.problem and not self.stopping, None, False
        if unexpected:
            self._app.play("error")
        if unexpected and not self.watched:
            words = joined(
                "\n\n", (status.problem, *status.last_words[-1:], t("Guests on this network can still play."))
            )
            again = Action(t("TRY AGAIN"), partial(self.start, make_way), "green")
            self._app.push(LastingDialog(self._app, t("THE TUNNEL HAS STOPPED"), words, again, Action(t("NOT NOW"))))
