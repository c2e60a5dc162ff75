"""The title, the lobby, tables and the host's screens, in the made-up language."""

import pygame
from msgspec.structs import replace

from lanarcade.client.screens import anywhere, join_help
from lanarcade.client.screens.host import HostScreen
from lanarcade.client.screens.import_report import ImportReport
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.pick_name import WhichIsYou
from lanarcade.client.screens.practice import PracticeScreen
from lanarcade.client.screens.real_name import ask_real_name
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.session import diagnosis
from lanarcade.discovery.advert import Advert, Found
from lanarcade.engine.words import t
from lanarcade.protocol.address import Address
from lanarcade.protocol.messages import PublicLink, Regular, Remembered, Returning
from lanarcade.protocol.requests import BeginClass, ClaimHost, Create, Ready, SitOut
from lanarcade.quiz.report import Report
from lanarcade.tunnel.tunnel import Status
from tests.languages.made_up import label

# People's names, and commands and addresses, which stay as they are.
TYPED = (
    *("Ann", "Bob", "Cy", label("Tit for Tat"), "quiz.csv", "quiz", "pkg.cloudflare.com", "me@example.edu"),
    *("winget install Cloudflare.cloudflared", "brew install cloudflared", "sudo ufw allow", "sudo firewall-cmd"),
    *("add-port", "cloudflared", "port", "Jan", "example", "edu", "arcade"),
)


class Tour:
    """Notes the faults of each frame that it is asked to look at."""

    def __init__(self, window):
        self.window, self.faults = window, []

    def look(self, *presses, leave=False):
        self.window.click(*presses)
        self.faults += [f"{type(self.window.top).__name__}: {fault}" for fault in self.window.faults(TYPED)]
        if leave:
            self.window.key(pygame.K_ESCAPE)

    def point_at_each(self):
        for widget in self.window.top.widgets():
            self.window.move(widget.rect.center)
            self.faults += self.window.faults(TYPED)


def test_the_screens_before_a_visit(made_up, taken_port):
    window, tour = made_up, Tour(made_up)
    tour.look()
    tour.point_at_each()
    window.key(pygame.K_ESCAPE)
    tour.look(leave=True)
    tour.look("SETTINGS")
    window.key(pygame.K_ESCAPE)
    tour.look("JOIN")
    window.top._opened -= 60
    tour.look()
    window.top._finder.found = [Found(Advert("Ann", 12, True, False), (Address("127.0.0.1", 7373),))]
    tour.look()
    window.enter(f"127.0.0.1:{taken_port.getsockname()[1]}")
    window.dialog("CANNOT JOIN")
    tour.look(leave=True)
    window.key(pygame.K_ESCAPE)
    report = Report("quiz.csv", "quiz", 3, (t("Nobody has that name."),), "", skips=1)
    window.app.push(ImportReport(window.app, report, lambda _: None))
    tour.look(leave=True)
    window.click("PRACTICE")
    window.reaches(PracticeScreen)
    tour.look()
    tour.point_at_each()
    tour.look("EXPERIMENTS ▼")
    assert not tour.faults, "\n".join(dict.fromkeys(tour.faults))


def test_the_screens_of_a_room(made_up, server, monkeypatch):
    window, tour = made_up, Tour(made_up)
    window.join(server)
    visit, mirror = window.top.visit, window.mirror
    mirror.welcome = replace(mirror.welcome, server="Ann")
    tour.look()
    tour.look("chat", leave=True)
    tour.look("controls", leave=True)
    mirror.welcome = replace(mirror.welcome, addresses=("192.168.100.200:7373", "10.0.0.2:7373"))
    visit.session.send(ClaimHost(server.server.config.host_secret))
    window.widget("PARTY")
    tour.look()
    ann, bob = server.player("Ann"), server.player("Bob")
    ann.do(Create("heist"))
    window.until(lambda: mirror.lobby.tables and mirror.lobby.online == 3)
    guest = next(one for one in mirror.lobby.people if one.player == bob.id)
    regular = Regular(replace(guest, name="Cy"), 12, 1_800_000_000)
    mirror.remembered = Remembered((guest,), returning=(Returning(guest, regular),))
    tour.look()
    tour.point_at_each()
    tour.look("nod", leave=True)
    mirror.remembered = Remembered(may_pick=True, asked="Cy")
    tour.look("WAITING FOR THE HOST", leave=True)
    monkeypatch.setattr(WhichIsYou, "_regulars", [regular])
    monkeypatch.setattr(WhichIsYou, "_refused", lambda *_: None)
    mirror.remembered = Remembered(may_pick=True)
    tour.look("PLAYED HERE BEFORE?", leave=True)
    mirror.remembered = Remembered()
    tour.look("controls")
    for button in (f"rename {ann.id}", f"remove {ann.id}", "password", f"nudge {ann.table.table}"):
        tour.look(button, leave=True)
    window.key(pygame.K_ESCAPE)
    tour.look("PROJECTOR VIEW", leave=True)
    window.reaches(LobbyScreen)
    mirror.house = replace(mirror.house, asks_name=True)
    ask_real_name(visit)
    tour.look()
    mirror.house = replace(mirror.house, asks_name=False, student="Ann")  # First, or any message would ask again.
    visit.name_check.doubt()
    window.key(pygame.K_ESCAPE)
    window.widget("THAT'S ME")
    tour.look()
    window.click("THAT'S ME")
    for game in mirror.games.values():
        if game.offered == "cabinet":
            visit.session.send(Create(game.name))
            window.until(lambda: isinstance(window.top, TableScreen) and mirror.table.game == game.name)
            tour.look()
            if game.name == "steal-share":
                tour.look("ADD BOT")
                tour.point_at_each()
                window.key(pygame.K_ESCAPE)
                visit.session.send(Ready())
                window.widget("WAIT FOR ME")
                tour.look()
            window.click("back")
            window.reaches(LobbyScreen)
    for player in (ann, bob):
        player.do(SitOut())  # Or the draw would decide whether the window meets the bot.
    visit.session.send(BeginClass({"rounds": 3, "pairings": 2}))
    window.until(lambda: mirror.event and mirror.match)
    visit.leave_table()
    tour.look(leave=True)
    window.app.push(HostScreen(visit))
    tour.look()
    tour.look("FINISH EARLY")
    assert not tour.faults, "\n".join(dict.fromkeys(tour.faults))


def test_the_screens_that_help_guests_in(made_up, monkeypatch):
    window, tour = made_up, Tour(made_up)
    window.host(0)
    visit = window.reaches(LobbyScreen).visit
    window.app.toasts = type(window.app.toasts)()
    visit.mirror.welcome = replace(visit.mirror.welcome, server="Ann", addresses=("192.168.1.2:7373", "10.0.0.2:7373"))
    monkeypatch.setattr(diagnosis, "ranked", list)
    tour.look()
    window.click("NOBODY CAN JOIN?")
    window.until(lambda: window.top.findings)
    for platform in ("win32", "darwin", "linux"):
        monkeypatch.setattr(join_help, "remedies", lambda _, port: diagnosis.remedies(platform, port))
        tour.look()
    monkeypatch.setattr(anywhere, "find_program", lambda _: None)
    tour.look("INVITE FROM ANYWHERE")
    tour.look("START MY COMMAND")
    window.top._mistake = ""
    visit.tunnel.status = Status("starting")
    tour.look()
    visit.tunnel.status, visit.mirror.public = Status("up"), PublicLink("https://arcade.example.edu/#BCD-FGH")
    tour.look()
    tour.look("NEW INVITATION", leave=True)
    window.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    window.reaches(LobbyScreen)
    tour.look()
    window.app.push(anywhere.new_link_dialog(visit))
    tour.look()
    assert not tour.faults, "\n".join(dict.fromkeys(tour.faults))
