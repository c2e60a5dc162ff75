"""A visit to one server, from connecting to leaving."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.games.options import Value
from lanarcade.protocol.address import Address, page_url
from lanarcade.protocol.messages import (
    EMOTES,
    Catalogue,
    Closed,
    Message,
    Notice,
    Said,
    Unseated,
    Update,
    Welcome,
)
from lanarcade.protocol.requests import Leave
from lanarcade.remote.line import Untrusted
from lanarcade.remote.mirror import Mirror
from lanarcade.remote.remote import CaughtUp, Reconnecting
from lanarcade.server.config import Config
from lanarcade.server.orders import News, Started, Warned

from .. import look, motion
from ..app import App
from ..hosting import HostedServer
from ..scenery import backdrop
from ..screen import STILL, TICKING, Screen
from ..session import Session, Ticket
from ..widgets.buttons import Button
from ..widgets.field import Draft
from ..widgets.widget import Widget
from .chat import ChatDrawer
from .dialogs import Choice, Dialog, Prompt
from .question_files import QuestionFiles
from .usher import Usher

STATUS = Rect(120, 196, 400, 18)
CANCEL = Rect(270, 226, 100, 24)


class Visit(Screen):
    """Seen itself only while connecting."""

    def __init__(self, app: App, target: Ticket | Config, practice: bool = False) -> None:
        super().__init__(app)
        self.practice = practice
        self.hosting = isinstance(target, Config)
        self.pick: int | None = None  # The last one made with READY.
        self.class_options: dict[str, Value] = {}  # These two are kept from one event to the next.
        self.real_name = ""
        self.usher = Usher(self)
        self._target = target
        self._address = 0
        self._session: Session | None = None
        self._server: HostedServer | None = None
        self._questions: QuestionFiles | None = None
        app.on_quit = partial(self.confirm_exit, app.quit)
        if isinstance(target, Ticket):
            self._connect(target)
        else:
            self._server = HostedServer(target, lambda news: app.post(partial(self._server_said, target, news)))
            self._questions = QuestionFiles(app, self._server)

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

    def leave_table(self) -> None:
        self._confirm_forfeit(partial(self.session.send, Leave()))

    def confirm_exit(self, go: Callable[[], None]) -> None:
        guests = self.mirror.lobby.online - 1 if self._session else 0
        if self._session and self.mirror.table:
            guests = max(guests, sum(not member.bot for member in self.mirror.table.members) - 1)
        if self._server and guests > 0:
            others = look.plural(guests, "other player")
            self._ask("CLOSE THE SERVER?", f"You are hosting. This ends the game for {others}.", "CLOSE IT", go)
        else:
            self._confirm_forfeit(go)

    def overhear(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE and self._questions:
            self._questions.add(event.file)
        elif event.type == pygame.WINDOWFOCUSGAINED and self._questions:
            self._questions.rescan()  # The host may be back from putting a file in the packs folder.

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
        return STILL if self.usher.screen else TICKING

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
        elif self._questions:
            self._questions.hear(news.reports)
            self._show_reports()

    def _show_reports(self) -> None:
        if self._questions and self.usher.screen:
            self._questions.tell(self._is_playing())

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
                self.app.profile.set_visiting(self._target.addresses if isinstance(self._target, Ticket) else ())
            case CaughtUp():
                self.usher.renew_match()
            case Said() if not (self.usher.projecting or isinstance(self.app.screens[-1], ChatDrawer)):
                icon = f"emote.{message.emote}" if message.emote in EMOTES else "chat"
                words = f"{message.name}: {message.text}" if message.text else message.name
                self.app.toasts.add(words, "cyan", self.app.now, "chat" if message.text else "emote", icon)
                self.app.play("chat")
            case Notice(text=words) | Unseated(reason=words) if words:
                self.app.toast(words)
        if self.session.catching_up:
            return
        if self.usher.screen or isinstance(message, Catalogue):
            self.usher.route()
            self._show_reports()
        if isinstance(message, Update):
            self.usher.pass_on(message)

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
            self._fail("DISCONNECTED" if self.usher.screen else "CANNOT JOIN", closed.reason)

    def _is_playing(self) -> bool:
        match = self.mirror.match if self._session else None
        return match is not None and match.seat is not None and match.outcome is None

    def _confirm_forfeit(self, go: Callable[[], None]) -> None:
        if self._is_playing():
            self._ask("LEAVE THE MATCH?", "You will forfeit it.", "LEAVE", go)
        else:
            go()

    def _ask(self, title: str, message: str, verb: str, go: Callable[[], object]) -> None:
        top = self.app.screens[-1]
        if not (isinstance(top, Dialog) and top.title == title):  # The close button can be pressed again.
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
