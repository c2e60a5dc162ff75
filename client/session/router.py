"""Keeps the right screen above a visit: the lobby, a table, a match, an event or the projector."""

from collections.abc import Callable
from typing import Literal

from lanarcade.engine.outcome import Outcome
from lanarcade.protocol.messages import LiveEvent
from lanarcade.protocol.requests import Leave, SitOut, Watch
from lanarcade.remote.mirror import MatchState

from ..ui.app import App, Screen
from .connection import Session

Place = Literal["lobby", "table", "match", "event", "lesson", "projector"]


class Router:
    def __init__(self, app: App, session: Session, make: Callable[[Place], Screen]) -> None:
        self.projecting = False
        self.screen: Screen | None = None
        self._app, self._session, self._mirror, self._make = app, session, session.mirror, make
        self._where: object = None
        self._seen: tuple[int, Outcome] | None = None  # The match whose result has been dismissed.
        self._shown: MatchState | None = None  # The match on screen. Its result outlasts its table.
        self._podium = False  # The player has asked for the last podium, wherever they sit.
        self._featured: int | None = None  # The last table that an event sent this window to watch.
        self._following: tuple[str, bool] = ("", False)  # An event, and whether the player chose to follow it.

    @property
    def big_screen(self) -> bool:
        mirror = self._mirror
        return self.projecting or (mirror.house.host and mirror.standing is None)

    @property
    def is_tv(self) -> bool:
        """Whether it is the big screen of a party's show."""
        event = self._mirror.event
        return self.big_screen and event is not None and event.show and self._following == (event.event, True)

    def set_projecting(self, on: bool) -> None:
        self.projecting = on
        self._session.send(SitOut(on))
        if self._mirror.table:
            self._session.send(Leave())
        self.route()

    def follow_event(self, on: bool) -> None:
        event = self._mirror.event
        self._following = (event.event if event else "", on)
        self._podium = on and event is not None and event.phase == "over"
        if not on and event and event.phase != "over":
            self.projecting = False
        self.route()

    def leave_table(self) -> None:
        self._shown = None
        self._session.send(Leave())

    def dismiss_result(self) -> None:
        self._shown = None
        if (match := self._mirror.match) and match.outcome:
            self._seen = (match.info.match, match.outcome)
        self.route()

    def renew_match(self) -> None:
        """Its scene has missed events, so it begins again from the view, under whatever is open above it."""
        match, screens = self._mirror.match, self._app.screens
        if match and (stale := self.screen) and self._where == ("match", match.info.match):
            stale.closed()
            self._shown = match
            screens[screens.index(stale)] = self.screen = self._make("match")
            self.screen.take_over(stale)

    def route(self) -> None:
        mirror = self._mirror
        table, match = mirror.table, mirror.match
        event = mirror.event if mirror.event and self._follows(mirror.event) else None
        if event and self.projecting and table and not table.event:  # It was watching when the event began.
            self._session.send(Leave())
            table = match = None
        elif event and (not table or (table.event and not mirror.me)):
            self._watch_featured(event)
        unnamed = mirror.standing and mirror.standing.unnamed
        called = event and (event.phase in ("names", "countdown") or unnamed) and table and not table.event
        if match and match.outcome and called and unnamed:  # The event cannot begin without the name.
            self._seen = (match.info.match, match.outcome)
        if match is None and self._reading_result() and not (unnamed or (event and (event.show or event.lesson))):
            return
        if match and (match.info.match, match.outcome) != self._seen:
            self._show("match", match.info.match)
        elif event and (table is None or table.event or called or (self._podium and event.phase == "over")):
            self._show("lesson" if mirror.lesson else "event", event.event)
        elif self.projecting:
            self._show("projector")
        elif table:
            self._show("table", table.table)
        else:
            self._show("lobby")

    def _reading_result(self) -> bool:
        """A big screen moves on by itself, since nobody stands by to dismiss it."""
        return self._shown is not None and self._shown.outcome is not None and self._shown.seat is not None

    def _watch_featured(self, event: LiveEvent) -> None:
        """On a big screen, the questions or the board are the show. Each table is tried once, so it can be left."""
        if self.big_screen and event.featured is not None and event.featured != self._featured:
            self._featured = event.featured
            self._session.send(Watch(event.featured), lambda _: None)

    def _follows(self, event: LiveEvent) -> bool:
        """Unless they choose otherwise, those who have a part in an event follow it to its podium."""
        involved = self._mirror.standing or self._mirror.house.host
        if event.phase != "over" and (self.projecting or (involved and self._following[0] != event.event)):
            self._following = (event.event, True)
        return self._following == (event.event, True)

    def _show(self, place: Place, which: object = None) -> None:
        if (where := (place, which)) != self._where:
            top = self._app.screens[-1]
            if self.screen:
                self._app.remove(self.screen)
            self._shown = self._mirror.match if place == "match" else None
            self._where, self.screen = where, self._make(place)
            self._app.push(self.screen)
            if top.stays_on_top:  # Or the rest of a sentence, or the answer to a question, would be played as moves.
                self._app.push(top)
