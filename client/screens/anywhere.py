"""INVITE FROM ANYWHERE: choosing a tunnel, and the public link once there is one."""

import sys
from functools import partial

import pygame
from pygame import Rect, Surface

from lanarcade.engine.refusal import Refusal
from lanarcade.engine.words import sentences, t
from lanarcade.protocol.requests import ChangeInvitation
from lanarcade.tunnel.tunnel import Status
from lanarcade.tunnel.ways import Cloudflared, OwnCommand, find_program, how_to_install, not_installed

from ..gfx import look, motion, scenery, text
from ..gfx.qr import qr_code
from ..session.own_tunnel import OwnTunnel
from ..session.visit import Visit
from ..ui.app import STILL, TICKING, Screen
from ..ui.buttons import Button, back_button
from ..ui.dialogs import Action, Dialog, LastingDialog
from ..ui.field import Draft, Field
from ..ui.widget import Widget
from .invitation import draw_large_address

CLOUDFLARE, OWN = Rect(8, 36, 252, 216), Rect(268, 36, 364, 216)
COMMAND, ADDRESS = Rect(278, 142, 344, 22), Rect(278, 184, 344, 22)
START_CLOUDFLARE, START_OWN = Rect(18, 216, 232, 28), Rect(278, 216, 344, 28)
BOARD = Rect(8, 36, 624, 216)
CODE, WORDS = Rect(16, 44, 200, 200), Rect(224, 46, 400, 164)
BUTTONS = Rect(228, 218, 394, 26)
NEWS = Rect(8, 260, 624, 92)
_ABOUT = t(
    "For guests who are somewhere else, or on Wi-Fi that keeps devices apart. A tunnel gives this room a link on the "
    "internet, which lets in only those who have its invitation.\n"
    "Nothing leaves this network until you press START, and the tunnel ends with the room."
)
_CLOUDFLARE = (
    t(
        "Guests' traffic will cross Cloudflare's servers. Cloudflare can read all of it, such as names, chat "
        "and answers."
    ),
    t("It needs no account, and takes about 200 guests. Cloudflare offers it for testing, so it may stop at any time."),
)
_OWN = (
    t("Guests' traffic will cross the server that your command connects to. Whoever runs that can read all of it."),
    t(
        "Use ssh -R to your school's server, say, or tailscale funnel. Write {port} for the arcade's port.",
        port="{port}",
    ),
)


def anywhere_button(visit: Visit, rect: Rect) -> Button:
    colour = "red" if _is_down(visit) else "green" if visit.mirror.public.link else "teal"
    return Button(rect, t("INVITE FROM ANYWHERE"), lambda: visit.app.push(AnywhereScreen(visit)), colour)


def new_link_dialog(visit: Visit) -> Dialog:
    words = t(
        "The tunnel is back, but the old link no longer works. Give the new one to your guests from outside.\n\n"
        "A pupil who types their real name again has their place and their marks back."
    )
    show = Action(t("SHOW THE LINK"), lambda: visit.app.push(AnywhereScreen(visit)), "green")
    return LastingDialog(visit.app, t("THERE IS A NEW LINK"), words, show, Action(t("NOT NOW")))


def _is_down(visit: Visit) -> bool:
    """The server can only guess, from guests who go together. A window that runs the tunnel keeps checking it."""
    return visit.tunnel.status.phase == "down" if visit.tunnel else visit.mirror.public.down


class AnywhereScreen(Screen):
    """The host of a server that runs elsewhere has no tunnel here, and sees only the link."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._visit, self._tunnel = visit, visit.tunnel
        self._command = Draft(self.app.settings.tunnel_command, 2000)
        self._address = Draft(self.app.settings.tunnel_address, 400)
        self._installed = bool(find_program(Cloudflared.name))
        self._mistake = ""
        if self._tunnel:
            self._tunnel.watched = True

    @property
    def _status(self) -> Status:
        return self._tunnel.status if self._tunnel else Status("up")

    @property
    def step(self) -> bool:
        """STOP and START MY COMMAND take each other's place."""
        return self._status.phase == "off"

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = []
        tunnel = self._tunnel
        if tunnel and self._status.phase == "off":
            label = t("START THROUGH CLOUDFLARE") if self._installed else t("I HAVE INSTALLED IT")
            own, example = partial(self._start_own, tunnel), "ssh -N -R 7373:127.0.0.1:{port} me@example.edu"
            widgets += [
                Button(START_CLOUDFLARE, label, partial(self._start_cloudflared, tunnel), "orange"),
                Field(COMMAND, example, self._command, own, key="command"),
                Field(ADDRESS, "https://arcade.example.edu/", self._address, own, key="address"),
                Button(START_OWN, t("START MY COMMAND"), own, "blue"),
            ]
        else:
            copy, change, stop = look.grid(BUTTONS, 3, 1, 6)
            if self._visit.mirror.public.link:
                widgets.append(Button(copy, t("COPY THE LINK"), self._copy, "green"))
                widgets.append(Button(change, t("NEW INVITATION"), self._ask_to_change))
            if tunnel:
                widgets.append(Button(stop, t("STOP"), partial(self._stop, tunnel), "red", enabled=not tunnel.stopping))
        return [*widgets, back_button(self.back)]

    def draw(self, canvas: Surface) -> None:
        canvas.blit(scenery.hall())
        look.header(canvas, t("THE PUBLIC LINK"))
        if self._status.phase == "off":
            self._draw_choice(canvas)
        else:
            self._draw_board(canvas)
        self._draw_news(canvas)

    def frame_interval(self) -> float:
        return TICKING if self._status.phase == "starting" else STILL

    def closed(self) -> None:
        self._remember()
        if self._tunnel:
            self._tunnel.watched = False

    def _draw_choice(self, canvas: Surface) -> None:
        missing = sentences(t("Its program, cloudflared, is not on this computer."), how_to_install(sys.platform))
        for panel, title, paragraphs in (
            (CLOUDFLARE, t("THROUGH CLOUDFLARE"), (*_CLOUDFLARE, "" if self._installed else missing)),
            (OWN, t("OR WITH A COMMAND OF YOUR OWN"), _OWN),
        ):
            look.panel(canvas, panel, title=title)
            room = Rect(panel.x + 10, panel.y + 24, panel.w - 20, 60)
            for words, colour in zip(paragraphs, ("yellow", "mist", "cyan"), strict=False):
                room.y = text.paragraph(canvas, words, room, colour).bottom + 8
        text.write(canvas, t("Command"), (COMMAND.x, COMMAND.y - 14), "white")
        text.fit(
            canvas,
            t("Public address, unless it is the first that the command prints"),
            Rect(ADDRESS.x, ADDRESS.y - 14, ADDRESS.w, text.LINE),
        )

    def _draw_board(self, canvas: Surface) -> None:
        public, down = self._visit.mirror.public, _is_down(self._visit)
        look.panel(canvas, BOARD, "ink", "red" if down else "teal")
        if public.link:
            look.place(canvas, qr_code(public.link, CODE.w), center=CODE.center)
            last = (t("The link is down."), "pink") if down else (t("The link is open."), "lime")
            draw_large_address(canvas, WORDS, public.link, *last)
        elif self._tunnel:
            words = (
                t("Checking that the address leads here…")
                if self._status.address
                else t("Starting {program}…", program=self._tunnel.name)
            )
            look.place(canvas, motion.coin(self.app.now / 2), center=(BOARD.centerx, 96))
            line = Rect(BOARD.x + 12, 122, BOARD.w - 24, 28)
            text.fit(canvas, t("Stopping…") if self._tunnel.stopping else words, line, scale=2, align="center")
            text.fit(canvas, self._status.address, line.move(0, 30), "cyan", align="center")

    def _draw_news(self, canvas: Surface) -> None:
        status, room = self._status, NEWS.inflate(-20, -28).move(0, 8)
        title, words, colour = t("WHAT IT IS FOR"), _ABOUT, "mist"
        if self._mistake or (status.phase == "off" and status.problem):
            title, words, colour = t("THERE IS NO TUNNEL"), self._mistake or status.problem, "pink"
        elif status.phase == "down":
            title, words, colour = t("WAITING FOR THE TUNNEL TO COME BACK"), status.problem, "pink"
        elif status.phase == "starting":
            title = t("THIS CAN TAKE A MINUTE")
            words = status.problem or t("You can go back meanwhile. The lobby will show the link.")
        elif status.phase == "up":
            title = t("WHO CAN COME IN")
            words = t(
                "Anyone who has this link, or the address and the invitation. Those on this network need neither.\n"
                "If the link has gone further than you meant, press NEW INVITATION."
            )
        look.panel(canvas, NEWS, edge="red" if colour == "pink" else "plum", title=title)
        top = text.paragraph(canvas, words, room, colour).bottom + 4
        if status.phase != "up" and not self._mistake:
            for line in status.last_words[::-1][: (room.bottom - top) // text.LINE][::-1]:
                top = text.fit(canvas, f"> {line}", Rect(room.x, top, room.w, text.LINE), "lilac").y + text.LINE

    def _start_cloudflared(self, tunnel: OwnTunnel) -> None:
        offered, self._installed = self._installed, bool(find_program(Cloudflared.name))
        self._mistake = "" if self._installed else not_installed()
        if offered and self._installed:
            tunnel.start(Cloudflared)

    def _start_own(self, tunnel: OwnTunnel) -> None:
        self._remember()
        self._mistake = ""
        try:
            tunnel.start(partial(OwnCommand, self._command.value, self._address.value))
        except Refusal as refusal:
            self._mistake = refusal.reason
            self.app.play("error")

    def _remember(self) -> None:
        settings, typed = self.app.settings, (self._command.value.strip(), self._address.value.strip())
        if typed != (settings.tunnel_command, settings.tunnel_address):
            settings.tunnel_command, settings.tunnel_address = typed
            self.app.settings_changed()

    def _copy(self) -> None:
        pygame.scrap.put_text(self._visit.mirror.public.link)
        self.app.toast(t("The link is copied, with its invitation."), "green")

    def _ask_to_change(self) -> None:
        words = t("The link and the invitation that you have given out will stop working. Guests who are in stay in.")
        change = Action(t("CHANGE IT"), partial(self._visit.session.send, ChangeInvitation()), "orange")
        self.app.push(Dialog(self.app, t("NEW INVITATION?"), words, Action(t("CANCEL")), change))

    def _stop(self, tunnel: OwnTunnel) -> None:
        if self._status.phase == "up" and self._visit.mirror.lobby.online > 1:
            words = t("Every guest who came by the link will be cut off. Those on this network stay.")
            stop = Action(t("STOP IT"), tunnel.stop, "red")
            self.app.push(Dialog(self.app, t("STOP THE TUNNEL?"), words, Action(t("CANCEL")), stop))
        else:
            tunnel.stop()
