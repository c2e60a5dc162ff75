"""The window's side of one connection. Everything here runs in the frame loop."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lanarcade.engine.words import t
from lanarcade.protocol.address import Address
from lanarcade.protocol.messages import (
    Accepted,
    Catalogue,
    Closed,
    LiveEvent,
    LobbyState,
    Message,
    Recognised,
    Refused,
    Said,
    TableState,
    Update,
    Welcome,
)
from lanarcade.protocol.person import AVATARS, name_to_match
from lanarcade.protocol.requests import VERSION, ClaimHost, Hello, Ping, Rename, Request, SetLanguage, SitOut, Watch
from lanarcade.remote.device import device_secret
from lanarcade.remote.mirror import MatchState, Mirror
from lanarcade.remote.profile import Role
from lanarcade.remote.remote import CaughtUp, Reconnecting, Remote

from ..gfx import text
from ..ui.app import App

# A move that crossed with the end of its round, lock or match. The screen already shows what happened.
_OVERTAKEN = ("stale", "no_lock", "match_over", "not_playing", "already_moved")


class Login(NamedTuple):
    """What it takes to get in."""

    addresses: tuple[Address, ...]
    password: str = ""
    host_secret: str = ""
    invitation: str = ""  # In place of any that is in the address.


class _Backlog:
    """What comes after a reconnection, held until it is whole, so that no screen shows a half-restored state."""

    def __init__(self) -> None:
        self.messages: list[tuple[Message, float]] = []
        self._ahead = Mirror()
        self.awaited: int | None = None  # The ref of the last request that restores anything.

    def add(self, message: Message, now: float) -> None:
        self.messages.append((message, now))
        self._ahead.apply(message, now)
        if isinstance(message, Accepted) and message.ref == self.awaited:
            self.awaited = None

    @property
    def whole(self) -> bool:
        """A running match sends its view from a thread of its own, so that can trail behind any answer."""
        info = self._ahead.table.match if self._ahead.table else None
        return self.awaited is None and not (info and info.running and self._ahead.match is None)


class Session:
    def __init__(
        self, app: App, login: Login, heard: Callable[[Message], None], scenes: tuple[str, ...], role: Role
    ) -> None:
        self.mirror = Mirror()
        self.name = role.name or app.name  # On this server, where a host or an event may have asked for another.
        self.catching_up = False  # While true, the mirror is half restored. A CaughtUp is heard next.
        self._chats: defaultdict[int | None, deque[Said]] = defaultdict(lambda: deque(maxlen=100))  # By table.
        self._app = app
        self._heard = heard
        self._refs = count()
        self._backlog: _Backlog | None = None
        self._on_refusal: dict[int, Callable[[Refused], object]] = {}
        self.host_secret = ""  # The last one tried.
        self.sitting_out = False
        self._open = True
        self._last_match: MatchState | None = None  # A screen may show its result after its table has closed.
        self._new_language: Literal["", "asked", "coming"] = ""
        self._remote = Remote(
            login.addresses[0],
            Hello(
                VERSION,
                self.name,
                app.settings.avatar,
                password=login.password,
                host_secret=login.host_secret,
                invitation=login.invitation,
                scenes=scenes,
                any_face=app.settings.any_face,
                lean=True,
                pictures=True,
                sits_out=role.sitting_out,
                device=device_secret(),
                language=text.language().tag,
            ),
            lambda message: app.post(partial(self._receive, message)),
            app.profile,
            login.addresses[1:],
        )
        app.on_language = self._ask_for_language
        if role.sitting_out:
            self.send(SitOut())
        if role.host_secret:
            self.send(ClaimHost(role.host_secret))

    @property
    def address(self) -> Address:
        return self._remote.address

    @property
    def room(self) -> int | None:
        """The table whose chat is heard, or none for the lobby."""
        return self.mirror.table.table if self.mirror.table else None

    @property
    def chat(self) -> deque[Said]:
        return self._chats[self.room]

    def send(self, request: Request, refused: Callable[[Refused], object] | None = None) -> None:
        """Unless it is handled, a refusal is shown to the player."""
        if isinstance(request, ClaimHost):
            self.host_secret = request.secret
        elif isinstance(request, SitOut):
            self.sitting_out = request.out
        elif isinstance(request, Rename):
            self.name = request.name  # A watcher is sent no list that would show it.
        if refused:
            ref = next(self._refs)
            self._on_refusal[ref] = refused
            request = replace(request, ref=ref)
        self._remote.send(request)

    def complain(self, refusal: Refused) -> None:
        if refusal.code not in _OVERTAKEN:
            self._app.play("error")
            self._app.toast(refusal.reason, "red")

    def close(self, goodbye: bool = True) -> None:
        """A goodbye gives up any seat."""
        self._open = False
        if goodbye:
            self._remote.close(wait=0 if self._app.running else 1)  # Only a dying process must see the goodbye off.
        else:
            self._remote.stop_dialling()

    def _ask_for_language(self) -> None:
        if self._open:
            self._new_language = "asked"
            self.send(SetLanguage(text.language().tag))

    def _follow_language(self, message: Message) -> None:
        """The catalogue is the first to come in a new language. A scene may hold old words, so it begins again."""
        if isinstance(message, Catalogue) and self._new_language:
            self._new_language = "coming" if self.mirror.match else ""
        elif isinstance(message, Update) and message.view is not None and self._new_language == "coming":
            self._new_language = ""
            self._heard(CaughtUp())

    def _receive(self, message: Message) -> None:
        if not self._open:
            return
        if isinstance(message, Welcome) and self.mirror.welcome.player:
            self._backlog = self._backlog or _Backlog()
            self._resume()
            self._backlog.awaited = next(self._refs)
            self.send(Ping(ref=self._backlog.awaited))
        if isinstance(message, CaughtUp):
            return  # Too early: what `_resume` asked for is still to come.
        if self._backlog is None or isinstance(message, Reconnecting | Closed):
            self._take(message, self._app.now)
        else:
            self._backlog.add(message, self._app.now)
            if self._backlog.whole:
                self._catch_up(self._backlog)

    def _catch_up(self, backlog: _Backlog) -> None:
        self._backlog, self.catching_up = None, True
        for message, arrived in backlog.messages:
            self._take(message, arrived)
        self.catching_up = False
        self._heard(CaughtUp())

    def _take(self, message: Message, arrived: float) -> None:
        if isinstance(message, Said):
            self._chats[message.table].append(message)
        if isinstance(message, Accepted):
            self._on_refusal.pop(message.ref, None)
        elif isinstance(message, Refused):
            self._on_refusal.pop(-1 if message.ref is None else message.ref, self.complain)(message)
        elif self.mirror.apply(message, arrived):
            if isinstance(message, Welcome):
                self._wear(message.avatar)
            elif isinstance(message, Recognised):
                self._become(message)
            self._note_name(message)
            self._heard(message)
            self._follow_language(message)
            self._last_match = self.mirror.match or self._last_match
        elif isinstance(message, Update):
            self._retell(message, arrived)

    def _retell(self, update: Update, arrived: float) -> None:
        """A result that has outlasted its table comes again in a new language."""
        if (match := self._last_match) and match.outcome and update.outcome and update.match == match.info.match:
            match.apply(update, arrived)

    def _wear(self, given: str) -> None:
        """The server has looked for a face that nobody in the room has."""
        app, settings = self._app, self._app.settings
        if settings.any_face and given in AVATARS and given != settings.avatar:
            before, names = self.name, (self.name, app.name, settings.name)
            self.name, app.name, settings.name = (name_to_match(name, settings.avatar, given) for name in names)
            settings.avatar = given
            app.settings_changed()
            if self.name != before:
                app.toast(t("Someone here has that face already, so you are {name}.", name=self.name))

    def _become(self, regular: Recognised) -> None:
        app, settings = self._app, self._app.settings
        self.name = app.name = settings.name = regular.name
        settings.avatar, settings.any_face = regular.avatar, False
        app.settings_changed()
        app.toast(t("Welcome back, {name}!", name=regular.name))

    def _note_name(self, message: Message) -> None:
        if isinstance(message, LobbyState | TableState):
            people = message.people if isinstance(message, LobbyState) else message.members
            self.name = next((one.name for one in people if one.player == self.mirror.welcome.player), self.name)
        elif isinstance(message, LiveEvent) and (standing := self.mirror.standing):
            # During an event, no list may come.
            alias = self.mirror.lesson and self.mirror.lesson.step == "podium"
            self.name = self.name if alias else standing.person.name

    def _resume(self) -> None:
        """The server keeps a seat through a failed link. Anything less must be asked for again."""
        self.send(SitOut(self.sitting_out))
        if self.host_secret and self.mirror.house.host:
            self.send(ClaimHost(self.host_secret))
        if self.mirror.table and not self.mirror.me:
            self.send(Watch(self.mirror.table.table), lambda _: None)
