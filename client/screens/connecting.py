"""Getting onto a server. It stays under the visit's screens, to hear the server and to end with the visit."""

from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import t
from lanarcade.protocol.address import Address
from lanarcade.protocol.messages import (
    EMOTES,
    Catalogue,
    Closed,
    Message,
    Notice,
    PublicLink,
    Said,
    TableState,
    Unseated,
    Update,
    Welcome,
)
from lanarcade.protocol.public_link import plain_invitation
from lanarcade.remote.dialling import Untrusted
from lanarcade.remote.profile import Role
from lanarcade.remote.remote import CaughtUp, Reconnecting
from lanarcade.server.child_messages import FromServer, Loaded, Started, Warned
from lanarcade.server.config import Config

from ..gfx import look, motion, scenery
from ..session.connection import Login, Session
from ..session.hosting import HostedServer
from ..session.own_tunnel import OwnTunnel
from ..session.router import Place
from ..session.visit import Visit
from ..ui.app import STILL, TICKING, App, Screen
from ..ui.buttons import Button
from ..ui.dialogs import Action, Dialog, TextDialog
from ..ui.field import Draft
from ..ui.widget import Widget
from .anywhere import new_link_dialog
from .chat import ChatDrawer
from .events.screen import EventScreen
from .events.show import ShowScreen
from .lessons.screen import LessonScreen
from .lobby import LobbyScreen
from .match.scenes import SCENES
from .match.screen import MatchScreen
from .practice import PracticeScreen
from .projector import ProjectorScreen
from .question_files import QuestionFiles
from .real_name import ask_real_name, check_name
from .table import TableScreen

STATUS = Rect(120, 196, 400, 18)
CANCEL = Rect(270, 226, 100, 24)


class Connecting(Screen):
    def __init__(self, app: App, target: Login | Config, practice: bool = False, role: Role | None = None) -> None:
        """`role` is the one to take up again, after the window was killed."""
        super().__init__(app)
        self.practice = practice
        self.hosting = isinstance(target, Config)
        self.visit: Visit | None = None
        self._target = target
        self._role = role or Role()
        self._listening: Address | None = None
        self._room: int | None = None
        self._asked_name = False
        self._server: HostedServer | None = None
        self._questions: QuestionFiles | None = None
        self._tunnel: OwnTunnel | None = None
        self._public_page = ""  # The latest that there has been.
        if isinstance(target, Login):
            self._connect(target)
        else:
            self._server = HostedServer(
                target,
                lambda news: app.post(partial(self._server_said, target, news)),
                lambda: app.post(partial(self._server_ended, target)),
            )
            self._questions = QuestionFiles(app, self._server, target.guests)
            self._tunnel = None if practice else OwnTunnel(app, self._server)

    def overhear(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSGAINED and self._questions:
            self._questions.rescan()  # The host may be back from putting a file in the packs folder.

    def take_file(self, path: Path) -> bool:
        if self._questions:
            self._questions.add(path)
        else:
            self.app.toast(t("Only the computer that runs the server can add questions. Give the file to its host."))
        return True

    def widgets(self) -> list[Widget]:
        return [Button(CANCEL, t("CANCEL"), self.back)]

    def update(self) -> None:
        """Keeps the profile ready for a window that is killed."""
        if self.visit and self._inside and not self.practice:
            session = self.visit.session
            secret = session.host_secret if session.mirror.house.host else ""
            role = Role(session.name, self.visit.router.projecting, session.sitting_out, secret, self._listening)
            self.app.profile.set_visiting(self._target.addresses if isinstance(self._target, Login) else (), role)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.title())
        look.place(canvas, look.face(self.app.settings.avatar, "thinking", 2, "red"), midbottom=(320, 190))
        look.place(canvas, motion.coin(self.app.now / 2), center=(320, 112))
        words = t("Switching on the cabinets…")
        if isinstance(self._target, Login):
            words = t("Connecting to {address}…", address=str(self._target.addresses[0]))
        look.caption(canvas, words, STATUS)

    def frame_interval(self) -> float:
        return STILL if self._inside else TICKING

    def closed(self) -> None:
        self.app.on_quit = self.app.quit
        self.app.toasts.dismiss("link")
        self.app.toasts.dismiss("way in")
        if self._tunnel:
            self._tunnel.stop()
        in_event = bool(self.visit and self.visit.hosted_event)
        finish = bool(self.visit and self.visit.finishing)
        if not self.practice and (finish or not in_event):  # Otherwise the next start hosts again, as after a crash.
            self.app.profile.set_visiting(())
        if self.visit:
            self.visit.session.close(goodbye=not in_event)
        if self._server:
            self._server.stop(finish)
            if in_event:
                self._server.wait()  # The next server needs its port and its journal, and the records its results.

    def _server_ended(self, config: Config) -> None:
        if self._tunnel:
            self._tunnel.stop()  # It would lead to whatever took the port next.
        if self in self.app.screens and self.visit and (title := self.visit.hosted_event):
            role = self.app.profile.role
            again = Action(t("HOST AGAIN"), lambda: self.app.push(Connecting(self.app, config, role=role)), "green")
            self._fail(
                t("THE SERVER HAS STOPPED"),
                t("{title} is kept. Host again to go on.", title=title),
                again,
                Action(t("LATER")),
            )

    def _server_said(self, config: Config, news: FromServer) -> None:
        if self not in self.app.screens:
            return
        if isinstance(news, Started):
            self._started(config, news)
        elif isinstance(news, Warned):
            self.app.toast(news.text, "red")
        elif isinstance(news, Loaded) and self._questions:
            self._questions.hear(news.reports)
            self._show_reports()

    def _show_reports(self) -> None:
        if self._questions and self.visit and self._inside:
            self._questions.tell(self.visit.playing)

    def _started(self, config: Config, started: Started) -> None:
        for warning in started.warnings:
            self.app.toast(warning)
        if not started.error:
            self._listening = Address(config.address, started.port)
            self._connect(Login((Address("127.0.0.1", started.port),), host_secret=started.host_secret))
            return
        retry = Action(
            t("USE ANOTHER PORT"),
            lambda: self.app.push(Connecting(self.app, replace(config, port=0), role=self._role)),
            "green",
        )
        self._fail(t("CANNOT HOST"), started.error, *([retry, Action(t("CANCEL"))] if config.port else []))

    def _connect(self, login: Login) -> None:
        session = Session(self.app, login, self._heard, tuple(SCENES), self._role)
        self.visit = Visit(self.app, session, _screen_for, self.back, self.hosting, self.practice, self._tunnel)
        self.visit.router.projecting = self._role.projecting
        self.app.on_quit = partial(self.visit.confirm_exit, self.app.quit)

    @property
    def _inside(self) -> bool:
        return bool(self.visit and self.visit.router.screen)

    def _heard(self, message: Message) -> None:
        assert self.visit
        router = self.visit.router
        match message:
            case Closed():
                self._turned_away(message)
                return
            case Reconnecting():
                self.app.toasts.add(message.text, "red", self.app.now, "link", "plug", pinned=True)
            case Welcome():
                self.app.toasts.dismiss("link")
            case PublicLink():
                self._link_changed(self.visit, message)
            case TableState(pick=int(pick)) if self.visit.pick is None:
                self.visit.pick = pick
            case CaughtUp():
                router.renew_match()
            case Said(table=int(table)) if table != self.visit.session.room:
                pass
            case Said() if (router.is_tv or not router.projecting) and not isinstance(self.app.screens[-1], ChatDrawer):
                icon = f"emote.{message.emote}" if message.emote in EMOTES else "chat"
                words = f"{message.name}: {message.text}" if message.text else message.name
                self.app.toasts.add(words, "cyan", self.app.now, "chat" if message.text else "emote", icon)
                self.app.play("chat")
            case Notice(text=words) | Unseated(reason=words) if words:
                self.app.toasts.notify(words, self.app.now)
        if self.visit.session.catching_up:
            return
        if self._room != self.visit.session.room:  # What was said there does not follow the player here.
            self._room = self.visit.session.room
            self.app.toasts.dismiss("chat")
            self.app.toasts.dismiss("emote")
        if router.screen or isinstance(message, Catalogue):
            router.route()
            self._show_reports()
            seated_at = self.visit.mirror.table
            busy = self.visit.playing and not (seated_at and seated_at.event)
            asks = self.visit.mirror.house.asks_name and not (router.projecting or busy)
            if asks and not self._asked_name:
                ask_real_name(self.visit)
            self._asked_name = asks or (self._asked_name and self.visit.mirror.house.asks_name)
            check_name(self.visit)
        if isinstance(message, Update) and isinstance(router.screen, MatchScreen):
            router.screen.scene.happen(message)

    def _link_changed(self, visit: Visit, public: PublicLink) -> None:
        visit.first_address()
        self.app.toasts.dismiss("way in")
        if public.down and (self.hosting or visit.mirror.house.host):
            words = t("Guests from outside have lost the link. Those on this network can still play.")
            self.app.toasts.add(words, "red", self.app.now, "way in", "plug")
        if not (page := public.link.partition("#")[0]):
            return
        before, self._public_page = self._public_page, page
        if self._tunnel and not self._tunnel.watched and before not in ("", page):
            self.app.push(new_link_dialog(visit))

    def _turned_away(self, closed: Closed) -> None:
        app, login = self.app, self._target
        if isinstance(login, Login) and closed.code in ("password", "wrong_password", "too_many_guesses"):
            app.remove(self)
            draft = Draft(secret=True)
            app.push(TextDialog(app, t("PASSWORD"), closed.reason, draft, partial(self._retry, login)))
        elif isinstance(login, Login) and closed.code in ("invitation", "wrong_invitation"):
            app.remove(self)
            app.push(TextDialog(app, t("INVITATION"), closed.reason, Draft(), partial(self._retry_invited, login)))
        elif isinstance(login, Login) and isinstance(closed, Untrusted):
            trust = Action(t("TRUST IT"), partial(self._trust, login, closed.fingerprint), "green")
            self._fail(t("IS THIS YOUR HOST?"), closed.reason, Action(t("CANCEL")), trust)
        else:
            self._fail(t("DISCONNECTED") if self._inside else t("CANNOT JOIN"), closed.reason)

    def _retry(self, login: Login, password: str) -> None:
        self.app.push(Connecting(self.app, login._replace(password=password), role=self._role))

    def _retry_invited(self, login: Login, typed: str) -> None:
        if not (invitation := plain_invitation(typed)):
            raise Refusal("invitation", t("It is on the host's screen, beside the code."))
        self.app.push(Connecting(self.app, login._replace(invitation=invitation), role=self._role))

    def _trust(self, login: Login, fingerprint: str) -> None:
        self.app.profile.trust(login.addresses, fingerprint)
        self.app.push(Connecting(self.app, login, role=self._role))

    def _fail(self, title: str, reason: str, *choices: Action) -> None:
        self.app.remove(self)
        self.app.play("error")
        self.app.push(Dialog(self.app, title, reason, *choices))


def _screen_for(visit: Visit, place: Place) -> Screen:
    lobby = PracticeScreen if visit.practice else LobbyScreen
    screens = {
        "table": TableScreen,
        "match": MatchScreen,
        "event": ShowScreen if visit.mirror.event and visit.mirror.event.show else EventScreen,
        "lesson": LessonScreen,
        "projector": ProjectorScreen,
    }
    return screens.get(place, lobby)(visit)
