"""What the screens share while the window is on one server."""

import secrets
import threading
import webbrowser
from collections.abc import Callable
from functools import partial

from lanarcade.engine.options import Value
from lanarcade.engine.words import t, tc, tn
from lanarcade.protocol.address import page_url
from lanarcade.protocol.requests import AllowPage, SitOut
from lanarcade.remote.name_check import NameCheck

from ..ui.app import App, Screen
from ..ui.dialogs import Action, Dialog, LastingDialog, TextDialog
from ..ui.field import Draft
from .connection import Session
from .own_tunnel import OwnTunnel
from .router import Place, Router

_BRIEF = 48


class Visit:
    def __init__(
        self,
        app: App,
        session: Session,
        make: Callable[["Visit", Place], Screen],
        end: Callable[[], None],
        hosting: bool,
        practice: bool,
        tunnel: OwnTunnel | None = None,
    ) -> None:
        self.tunnel = tunnel
        self.app, self.session, self.mirror = app, session, session.mirror
        self.end, self.hosting, self.practice = end, hosting, practice
        self.pick: int | None = None  # The last one made with READY.
        self.class_options: dict[str, Value] = {}  # These three are kept from one event to the next.
        self.quiz_options: dict[str, Value] = {}
        self.party_packs: dict[str, dict[str, Value]] = {}
        self.name_check = NameCheck(self.mirror)
        self.finishing = False  # The host has chosen to finish the running event as the server stops.
        self.router = Router(app, session, partial(make, self))
        self._address = 0

    @property
    def addresses(self) -> tuple[str, ...]:
        """Any public link comes first, since it works from the LAN too, unless it is known to lead nowhere."""
        link = "" if self.tunnel and self.tunnel.status.phase == "down" else self.mirror.public.link
        return tuple(filter(None, (link, *self.mirror.welcome.addresses)))

    @property
    def address(self) -> str:
        """The one that friends are being shown. A public link ends in its invitation."""
        addresses = self.addresses
        return addresses[self._address % len(addresses)] if addresses else ""

    @property
    def brief_address(self) -> str:
        """For the middle of a sentence, where a long link would be cut short. Half of one is no use."""
        return self.address if len(self.address) <= _BRIEF else ""

    @property
    def page(self) -> str:
        return self.address if "://" in self.address else page_url(self.address, self.mirror.welcome.tls)

    @property
    def playing(self) -> bool:
        match = self.mirror.match
        return match is not None and match.seat is not None and match.outcome is None

    @property
    def hosted_event(self) -> str:
        """The title of the event that is running on this window's server, if it could be kept."""
        event = self.mirror.event
        return event.title if self.hosting and not self.practice and event and event.phase != "over" else ""

    def next_address(self) -> None:
        self._address += 1

    def first_address(self) -> None:
        self._address = 0

    def open_host_page(self, tab: str = "room") -> None:
        """The link holds a secret that works once, so the browser's address bar gives a projector nothing."""
        secret = secrets.token_urlsafe(24)
        self.session.send(AllowPage(secret))
        if self.mirror.event is None or self.mirror.event.phase == "over":
            self.session.send(SitOut())  # The window shows an event that is begun there, and takes no seat in it.
        page = f"{page_url(self.session.address, self.mirror.welcome.tls)}host"

        def open_it() -> None:
            if not webbrowser.open(f"{page}#{tab}/{secret}"):
                words = t(
                    "No browser could be opened. In one, go to\n\n{address}\n\nand type the number that it shows here.",
                    address=page,
                )
                let_in = TextDialog(
                    self.app,
                    t("THE HOST'S PAGE"),
                    words,
                    Draft(),
                    lambda typed: self.session.send(AllowPage(number=typed)),
                )
                self.app.post(partial(self.app.push, let_in))

        threading.Thread(target=open_it, name="browser", daemon=True).start()  # Some browsers return only once closed.
        self.app.toast(t("Opening the host's page in your browser."))

    def leave_table(self) -> None:
        self._confirm_forfeit(self.router.leave_table)

    def confirm_exit(self, go: Callable[[], None]) -> None:
        guests = self.mirror.lobby.online - 1
        if self.mirror.table:
            guests = max(
                guests, sum(not member.bot for member in self.mirror.table.members) + self.mirror.table.unlisted - 1
            )
        if self.hosted_event:
            self._ask_about_event(go)
        elif self.hosting and guests > 0:
            words = tn(
                "You are hosting. This ends the game for {count} other player.",
                "You are hosting. This ends the game for {count} other players.",
                guests,
            )
            self._ask(t("CLOSE THE SERVER?"), words, tc("the server", "CLOSE IT"), go, lambda: True)
        else:
            self._confirm_forfeit(go)

    def _confirm_forfeit(self, go: Callable[[], None]) -> None:
        if self.playing:
            self._ask(t("LEAVE THE MATCH?"), t("You will forfeit it."), t("LEAVE"), go, lambda: self.playing)
        else:
            go()

    def _ask_about_event(self, go: Callable[[], None]) -> None:
        def finish() -> None:
            self.finishing = True
            go()

        message = t(
            "{title} is still running.\n\n"
            "Keep it, and it goes on from here when you next host.\nFinish it, and the results so far are saved.",
            title=self.hosted_event,
        )
        choices = Action(t("CANCEL")), Action(t("KEEP IT"), go, "green"), Action(t("FINISH & SAVE"), finish, "orange")
        self._show(LastingDialog(self.app, t("STOP HOSTING?"), message, *choices).only_while(lambda: self.hosted_event))

    def _ask(self, title: str, message: str, verb: str, go: Callable[[], object], apt: Callable[[], bool]) -> None:
        self._show(Dialog(self.app, title, message, Action(t("STAY")), Action(verb, go, "red")).only_while(apt))

    def _show(self, dialog: Dialog) -> None:
        top = self.app.screens[-1]
        if not (isinstance(top, Dialog) and top.title == dialog.title):  # The close button can be pressed again.
            self.app.push(dialog)
