"""A visit to one server, from connecting to leaving. It keeps the right screen above it."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.games.rules import Outcome
from lanarcade.protocol.address import Address, page_url
from lanarcade.protocol.messages import (
    EMOTES,
    Catalogue,
    Closed,
    LiveEvent,
    Message,
    Notice,
    Said,
    Unseated,
    Update,
    Welcome,
)
from lanarcade.protocol.requests import Leave, SitOut
from lanarcade.quiz.report import Report
from lanarcade.remote.line import Untrusted
from lanarcade.remote.mirror import Mirror
from lanarcade.remote.remote import CaughtUp, Reconnecting
from lanarcade.server.config import Config
from lanarcade.server.orders import News, Started, Warned

from .. import look, motion
from ..app import App
from ..events.screen import EventScreen
from ..games.registry import SCENES
from ..hosting import HostedServer
from ..scenery import backdrop
from ..screen import STILL, TICKING, Screen
from ..session import Session, Ticket
from ..widgets.buttons import Button
from ..widgets.field import Draft
from ..widgets.widget import Widget
from .chat import ChatDrawer
from .dialogs import Choice, Dialog, Prompt
from .import_report import ImportReport
from .lobby import LobbyScreen
from .match import MatchScreen
from .practice import PracticeScreen
from .projector import ProjectorScreen
from .table import TableScreen

STATUS = Rect(120, 196, 400, 18)
CANCEL = Rect(270, 226, 100, 24)


class Visit(Screen):
    """Seen itself only while connecting."""

    def __init__(self, app: App, target: Ticket | Config, practice: bool = False) -> None:
        super().__init__(app)
        self.practice = practice
        self.takes_files = isinstance(target, Config)
        self.pick: int | None = None  # The last one made with READY.
        self.projecting = False
        self._target = target
        self._address = 0
        self._session: Session | None = None
        self._server: HostedServer | None = None
        self._place: tuple[object, Screen] | None = None
        self._seen: tuple[int, Outcome] | None = None  # The match whose result has been dismissed.
        self._following: tuple[str, bool] = ("", False)  # An event, and whether the player chose to follow it.
        self._reports: list[Report] = []
        self._dropped = False
        app.on_quit = partial(self.confirm_exit, app.quit)
        if isinstance(target, Ticket):
            self._connect(target)
        else:
            self._server = HostedServer(target, lambda news: app.post(partial(self._server_said, target, news)))

    @property
    def session(self) -> Session:
        assert self._session, "The screens that use it are shown only once connected."
        return self._session

    @property
    def mirror(self) -> Mirror:
        return self.session.mirror

    @property
    def address(self) -> str:
        """The one that friends are being shown."""
        addresses = self.mirror.welcome.addresses
        return addresses[self._address % len(addresses)] if addresses else ""

    @property
    def page(self) -> str:
        return page_url(self.address, self.mirror.welcome.tls)

    def next_address(self) -> None:
        self._address += 1

    def set_projecting(self, on: bool) -> None:
        self.projecting = on
        self.session.send(SitOut(on))
        if self.mirror.table:
            self.session.send(Leave())
        self._route()

    @property
    def hosting(self) -> bool:
        return self._server is not None

    def follow_event(self, on: bool) -> None:
        self._following = (self.mirror.event.event if self.mirror.event else "", on)
        if self.projecting and not on and self.mirror.event and self.mirror.event.phase != "over":
            self.projecting = False
        self._route()

    def dismiss_result(self) -> None:
        if (match := self.mirror.match) and match.outcome:
            self._seen = (match.info.match, match.outcome)
        self._route()

    def leave_table(self) -> None:
        leave = partial(self.session.send, Leave())
        if self._is_playing():
            self._ask("LEAVE THE MATCH?", "You will forfeit it.", "LEAVE", leave)
        else:
            leave()

    def confirm_exit(self, go: Callable[[], None]) -> None:
        guests = self.mirror.lobby.online - 1 if self._session else 0
        if self._session and self.mirror.table:
            guests = max(guests, sum(not member.bot for member in self.mirror.table.members) - 1)
        if self._server and guests > 0:
            others = look.plural(guests, "other player")
            self._ask("CLOSE THE SERVER?", f"You are hosting. This ends the game for {others}.", "CLOSE IT", go)
        elif self._is_playing():
            self._ask("LEAVE THE MATCH?", "You will forfeit it.", "LEAVE", go)
        else:
            go()

    def overhear(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE and self._server:
            self._dropped = True
            self._server.load_questions(event.file)
        elif event.type == pygame.WINDOWFOCUSGAINED and self._server:
            self._server.load_questions()  # The host may be back from putting a file in the packs folder.

    def widgets(self) -> list[Widget]:
        return [Button(CANCEL, "CANCEL", self.back)]

    def draw(self, canvas: Surface) -> None:
        canvas.blit(backdrop("title"))
        look.place(canvas, look.face(self.app.settings.avatar, "thinking", 2, "red"), midbottom=(320, 190))
        look.place(canvas, motion.coin(self.app.now / 2), center=(320, 112))
        words = "Switching on the cabinets…"
        if isinstance(self._target, Ticket):
            words = f"Connecting to {self._target.addresses[0]}…"
        look.caption(canvas, words, STATUS)

    def frame_interval(self) -> float:
        return STILL if self._place else TICKING

    def closed(self) -> None:
        self.app.on_quit = self.app.quit
        self.app.toasts.dismiss("link")
        self.app.profile.set_visiting(())
        if self._session:
            self._session.close()
        if self._server:
            self._server.stop()

    def _server_said(self, config: Config, news: News) -> None:
        if self not in self.app.screens:
            return
        if isinstance(news, Started):
            self._started(config, news)
        elif isinstance(news, Warned):
            self.app.toast(news.text, "red")
        else:
            self._reports += news.reports
            self._show_reports()

    def _show_reports(self) -> None:
        """A file that the host has just dropped, or one with faults, deserves more than a passing word."""
        while self._reports and self._place:
            report = self._reports.pop(0)
            if (self._dropped or report.error or report.skipped) and not self._is_playing():
                self.app.push(ImportReport(self.app, report))
            else:
                self.app.toast(report.summary(), "red" if report.error else "green")
            self._dropped = False

    def _started(self, config: Config, started: Started) -> None:
        for warning in started.warnings:
            self.app.toast(warning)
        if not started.error:
            self._connect(Ticket((Address("127.0.0.1", started.port),), host_secret=started.host_secret))
            return
        retry = Choice("USE ANOTHER PORT", lambda: self.app.push(Visit(self.app, replace(config, port=0))), "green")
        self._fail("CANNOT HOST", started.error, *([retry, Choice("CANCEL")] if config.port else []))

    def _connect(self, ticket: Ticket) -> None:
        self._session = Session(self.app, ticket, self._heard)

    def _heard(self, message: Message) -> None:
        match message:
            case Closed():
                self._turned_away(message)
                return
            case Reconnecting():
                self.app.toasts.add(message.text, "red", self.app.now, "link", "plug", pinned=True)
            case Welcome():
                self.app.toasts.dismiss("link")
                if any(one.player == message.player and one.sits_out for one in self.mirror.lobby.people):
                    self.session.send(SitOut())  # The server forgets that when a link drops.
                self.app.profile.set_visiting(self._target.addresses if isinstance(self._target, Ticket) else ())
            case CaughtUp():
                self._renew_match_screen()
            case Said() if not isinstance(self.app.screens[-1], ChatDrawer):
                icon = f"emote.{message.emote}" if message.emote in EMOTES else "chat"
                words = f"{message.name}: {message.text}" if message.text else message.name
                self.app.toasts.add(words, "cyan", self.app.now, "chat", icon)
                self.app.play("chat")
            case Notice(text=words) | Unseated(reason=words) if words:
                self.app.toast(words)
        if self.session.catching_up:
            return
        if self._place or isinstance(message, Catalogue):
            self._route()
            self._show_reports()
        if isinstance(message, Update) and self._place and isinstance(self._place[1], MatchScreen):
            self._place[1].scene.happen(message)

    def _renew_match_screen(self) -> None:
        """Its scene has missed events, so it begins again from the view, under whatever is open above it."""
        match = self.mirror.match
        if match and self._place and self._place[0] == ("match", match.info.match):
            where, stale = self._place
            stale.closed()
            self._place = (where, MatchScreen(self, match))
            self.app.screens[self.app.screens.index(stale)] = self._place[1]

    def _turned_away(self, closed: Closed) -> None:
        app, ticket = self.app, self._target
        if isinstance(ticket, Ticket) and closed.code in ("password", "wrong_password", "too_many_guesses"):
            app.remove(self)
            draft = Draft(secret=True)
            app.push(Prompt(app, "PASSWORD", closed.reason, draft, lambda typed: _retry(app, ticket, typed)))
        elif isinstance(ticket, Ticket) and isinstance(closed, Untrusted):
            trust = Choice("TRUST IT", partial(_trust, app, ticket, closed.fingerprint), "green")
            self._fail("IS THIS YOUR HOST?", closed.reason, Choice("CANCEL"), trust)
        else:
            self._fail("DISCONNECTED" if self._place else "CANNOT JOIN", closed.reason)

    def _route(self) -> None:
        table, match = self.mirror.table, self.mirror.match
        event = self.mirror.event if self.mirror.event and self._follows(self.mirror.event) else None
        if event and self.projecting and table:  # It was watching a table when the event began.
            self.session.send(Leave())
            table = match = None
        if match and (match.info.match, match.outcome) != self._seen and match.info.game in SCENES:
            self._show(("match", match.info.match), lambda: MatchScreen(self, match))
        elif event and (table is None or table.event):
            self._show(("event", event.event), lambda: EventScreen(self))
        elif self.projecting:
            self._show("projector", lambda: ProjectorScreen(self))
        elif table:
            self._show(("table", table.table), lambda: TableScreen(self))
        else:
            self._show("lobby", lambda: PracticeScreen(self) if self.practice else LobbyScreen(self))

    def _follows(self, event: LiveEvent) -> bool:
        """Unless they choose otherwise, those who have a part in an event follow it to its podium."""
        involved = self.mirror.standing or self.mirror.house.host
        if event.phase != "over" and (self.projecting or (involved and self._following[0] != event.event)):
            self._following = (event.event, True)
        return self._following == (event.event, True)

    def _show(self, where: object, make: Callable[[], Screen]) -> None:
        if self._place is None or self._place[0] != where:
            if self._place:
                self.app.remove(self._place[1])
            self._place = (where, make())
            self.app.push(self._place[1])

    def _is_playing(self) -> bool:
        match = self.mirror.match if self._session else None
        return match is not None and match.seat is not None and match.outcome is None

    def _ask(self, title: str, message: str, verb: str, go: Callable[[], object]) -> None:
        if getattr(self.app.screens[-1], "title", None) != title:
            self.app.push(Dialog(self.app, title, message, Choice("STAY"), Choice(verb, go, "red")))

    def _fail(self, title: str, reason: str, *choices: Choice) -> None:
        self.app.remove(self)
        self.app.play("error")
        self.app.push(Dialog(self.app, title, reason, *choices))


def _retry(app: App, ticket: Ticket, password: str) -> None:
    app.push(Visit(app, ticket._replace(password=password)))


def _trust(app: App, ticket: Ticket, fingerprint: str) -> None:
    app.profile.trust(ticket.addresses, fingerprint)
    app.push(Visit(app, ticket))
