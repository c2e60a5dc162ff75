"""Keeps the right screen above a visit: the lobby, a table, a match, an event or the projector."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lanarcade.games.rules import Outcome
from lanarcade.protocol.messages import LiveEvent, Update
from lanarcade.protocol.requests import Leave, SitOut, Watch

from ..events.screen import EventScreen
from ..games.registry import SCENES
from ..screen import Screen
from .chat import ChatDrawer
from .lobby import LobbyScreen
from .match import MatchScreen
from .practice import PracticeScreen
from .projector import ProjectorScreen
from .table import TableScreen

if TYPE_CHECKING:
    from .visit import Visit


class Usher:
    def __init__(self, visit: "Visit") -> None:
        self.projecting = False
        self.screen: Screen | None = None
        self._visit = visit
        self._where: object = None
        self._seen: tuple[int, Outcome] | None = None  # The match whose result has been dismissed.
        self._featured: int | None = None  # The last table that an event sent this window to watch.
        self._following: tuple[str, bool] = ("", False)  # An event, and whether the player chose to follow it.

    def set_projecting(self, on: bool) -> None:
        self.projecting = on
        self._visit.session.send(SitOut(on))
        if self._visit.mirror.table:
            self._visit.session.send(Leave())
        self.route()

    def follow_event(self, on: bool) -> None:
        event = self._visit.mirror.event
        self._following = (event.event if event else "", on)
        if not on and event and event.phase != "over":
            self.projecting = False
        self.route()

    def dismiss_result(self) -> None:
        if (match := self._visit.mirror.match) and match.outcome:
            self._seen = (match.info.match, match.outcome)
        self.route()

    def pass_on(self, update: Update) -> None:
        if isinstance(self.screen, MatchScreen):
            self.screen.scene.happen(update)

    def renew_match(self) -> None:
        """Its scene has missed events, so it begins again from the view, under whatever is open above it."""
        match, screens = self._visit.mirror.match, self._visit.app.screens
        if match and (stale := self.screen) and self._where == ("match", match.info.match):
            stale.closed()
            screens[screens.index(stale)] = self.screen = MatchScreen(self._visit, match)

    def route(self) -> None:
        visit, mirror = self._visit, self._visit.mirror
        table, match = mirror.table, mirror.match
        event = mirror.event if mirror.event and self._follows(mirror.event) else None
        if event and self.projecting and table and not table.event:  # It was watching when the event began.
            visit.session.send(Leave())
            table = match = None
        elif event and not table:
            self._watch_featured(event)
        unnamed = mirror.standing and mirror.standing.unnamed
        called = event and (event.phase in ("names", "countdown") or unnamed) and table and not table.event
        if match and match.outcome and table and (called or table.game != match.info.game):  # No rematch is coming.
            self._seen = (match.info.match, match.outcome)
        if match and (match.info.match, match.outcome) != self._seen and match.info.game in SCENES:
            self._show(("match", match.info.match), lambda: MatchScreen(visit, match))
        elif event and (table is None or table.event or called):
            self._show(("event", event.event), lambda: EventScreen(visit))
        elif self.projecting:
            self._show("projector", lambda: ProjectorScreen(visit))
        elif table:
            self._show(("table", table.table), lambda: TableScreen(visit))
        else:
            self._show("lobby", lambda: PracticeScreen(visit) if visit.practice else LobbyScreen(visit))

    def _watch_featured(self, event: LiveEvent) -> None:
        """On a big screen, the questions or the board are the show. Each table is tried once, so it can be left."""
        mirror = self._visit.mirror
        big_screen = self.projecting or (mirror.house.host and mirror.standing is None)
        if big_screen and event.featured is not None and event.featured != self._featured:
            self._featured = event.featured
            self._visit.session.send(Watch(event.featured), lambda _: None)

    def _follows(self, event: LiveEvent) -> bool:
        """Unless they choose otherwise, those who have a part in an event follow it to its podium."""
        involved = self._visit.mirror.standing or self._visit.mirror.house.host
        if event.phase != "over" and (self.projecting or (involved and self._following[0] != event.event)):
            self._following = (event.event, True)
        return self._following == (event.event, True)

    def _show(self, where: object, make: Callable[[], Screen]) -> None:
        if where != self._where:
            top = self._visit.app.screens[-1]
            if self.screen:
                self._visit.app.remove(self.screen)
            self._where, self.screen = where, make()
            self._visit.app.push(self.screen)
            if isinstance(top, ChatDrawer) and top.typing:  # Or the rest of the sentence would be played as moves.
                self._visit.app.push(top)
