"""INVITE FROM ANYWHERE, with a real server and a stand-in for the tunnel program."""

import json
import math
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image

from lanarcade import api
from lanarcade.client.screens.anywhere import AnywhereScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.ui.settings import load_settings, settings_file
from lanarcade.protocol.address import parse_address
from lanarcade.protocol.messages import PublicLink
from lanarcade.protocol.requests import ChangeInvitation
from lanarcade.tunnel import tunnel
from tests.support import Arcade, eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The stand-in needs a POSIX shell and signals.")


def host(window):
    window.host(0)
    window.click("INVITE FROM ANYWHERE")
    return window.reaches(AnywhereScreen)._tunnel


def start_own(window, command, address=""):
    for field, words in (("command", command), ("address", address)):
        window.click(field)
        window.key(pygame.K_a, mod=pygame.KMOD_CTRL)
        window.key(pygame.K_BACKSPACE)
        window.type(words)
    window.click("START MY COMMAND")


def scanned(window):
    picture = pygame.transform.scale_by(window.picture(), 2)
    [code] = zxingcpp.read_barcodes(Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB")))
    return code.text


def is_open(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", parse_address(link).port)) == 0


def test_cloudflared_is_installed_started_lost_regained_and_stopped(window, written, stand_in):
    own = host(window)
    assert any("Cloudflare can read" in words for words in written())
    window.click("I HAVE INSTALLED IT")
    assert any("cloudflared is not installed" in words for words in written())
    stand_in.install()
    window.click("I HAVE INSTALLED IT")
    assert own.status.phase == "off"
    window.click("START THROUGH CLOUDFLARE")
    first = window.until(lambda: window.mirror.public.link)
    window.until(lambda: own.status.phase == "up")
    assert scanned(window) == first
    window.click("NEW INVITATION", "CHANGE IT", "back")
    link = window.until(lambda: window.mirror.public.link != first and window.mirror.public.link)
    assert scanned(window) == link and link.partition("#")[2] in [one.replace("\n", "") for one in written()]

    stand_in.be("blocked")
    window.until(lambda: any("lost the link" in toast for toast in window.toasts))
    window.until(lambda: "7844" in own.status.problem)
    assert link not in window.top.visit.addresses
    stand_in.be("well")
    window.until(lambda: not window.mirror.public.down)
    window.click("INVITE FROM ANYWHERE", "STOP")
    window.widget("START THROUGH CLOUDFLARE")
    window.until(lambda: window.mirror.public == PublicLink())
    assert not own.status.problem and not is_open(link)


def test_a_command_is_remembered_and_one_that_dies_is_tried_again(window, written, stand_in):
    own = host(window)
    start_own(window, stand_in.command)
    window.until(lambda: window.mirror.public.link)
    assert load_settings(settings_file()).tunnel_command == stand_in.command
    window.click("back")
    stand_in.be("dying")
    message = window.dialog("THE TUNNEL HAS STOPPED").message
    assert "stopped with error 3" in message and "ERR the edge <b>hung up</b>\ufffd\n" in message
    window.until(lambda: not window.mirror.public.link)
    stand_in.be("well")
    window.click("TRY AGAIN")
    link = window.until(lambda: window.mirror.public.link)
    window.dialog("THERE IS A NEW LINK")
    window.until(lambda: own.status.phase == "up")  # The server tells of the link before the tunnel does.
    window.click("SHOW THE LINK")
    assert scanned(window) == link
    window.mirror.apply(replace(window.mirror.public, down=True), 0)  # As when two guests close their tabs.
    assert "The link is open." in written()
    window.click("back", "back")
    eventually(lambda: not is_open(link))


def test_each_failure_says_which_it_is_and_the_room_goes_on(window, written, stand_in, monkeypatch, tmp_path):
    own = host(window)

    def fails(reason, once=lambda: True):
        """Time runs out once the program has got that far."""
        window.until(lambda: own.status.phase == "off" or once())
        with monkeypatch.context() as patch:
            patch.setattr(tunnel, "PATIENCE", 0)
            window.until(lambda: own.status.phase == "off")
        assert reason in own.status.problem and own.status.problem in written()
        window.until(lambda: window.mirror.public == PublicLink())

    start_own(window, "no-such-tunnel")
    fails("No program called no-such-tunnel")
    (forbidden := tmp_path / "forbidden").touch()
    start_own(window, str(forbidden))
    fails("will not let forbidden run: Permission denied", lambda: False)
    stand_in.be("silent")
    start_own(window, stand_in.command)
    fails("has printed no https address")
    with Arcade() as other:
        other.server.set_way_in("up", address := f"http://127.0.0.1:{other.port}/")
        start_own(window, stand_in.command, address)
        fails("leads to another LAN Arcade", lambda: own.status.address)
    stand_in.install()
    window.click("I HAVE INSTALLED IT", "START THROUGH CLOUDFLARE")
    fails("has given no address")
    stand_in.be("blocked")
    window.click("START THROUGH CLOUDFLARE")
    fails("may block outgoing port 7844", lambda: "7844" in own.status.problem)
    window.click("back", "steal-share")
    window.until(lambda: window.mirror.table)


def test_a_double_click_on_start_does_not_land_on_stop(window, stand_in):
    own = host(window)
    window.click("command")
    window.type(stand_in.command)
    window.app.draw()
    window.app.guard.seconds, window.app.guard._since = 3600, -math.inf
    corner = window.widget("START MY COMMAND").rect.inflate(-20, 0).midright
    for _ in range(2):
        window.press(corner)
        window.release()
    assert window.widget("STOP").rect.collidepoint(corner) and not own.stopping


def test_the_room_stays_guarded_after_a_program_has_gone_into_the_background(window, stand_in):
    own = host(window)
    for command, problem in ((f'"{sys.executable}" -c pass', "background"), ("no-such-tunnel", "No program")):
        start_own(window, command)
        window.until(lambda: problem in own.status.problem)
        with pytest.raises(api.Disconnected, match="need an invitation"):
            api.connect(f"127.0.0.1:{own._server.port}")


HOST_WITH_A_TUNNEL = """
import sys
from lanarcade.tunnel import tunnel
from tests.tunnel.test_window import host, start_own
from tests.window.driver import Driver
tunnel.RETRY_SECONDS = 0.03
window = Driver()
own = host(window)
start_own(window, sys.argv[1])
link = window.until(lambda: window.mirror.public.link)
print(link, own._server._process.pid, own._tunnel._program._keeper.pid, flush=True)
window.app.run()
"""


@pytest.mark.parametrize("victims", ["window", "server", "keeper", "window server keeper"])
def test_the_tunnel_ends_whatever_is_killed(stand_in, victims):
    if " " in victims and sys.platform != "linux":
        pytest.skip("Only Linux ends a program whose parent is killed.")
    stand_in.be("well" if " " in victims else "stubborn")
    command = [sys.executable, "-c", HOST_WITH_A_TUNNEL, stand_in.command]
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], env=environment, stdout=subprocess.PIPE) as window:
        try:
            link, server, keeper = window.stdout.readline().decode().split()
            assert is_open(link)
            for victim in victims.split()[::-1]:
                os.kill({"window": window.pid, "server": int(server), "keeper": int(keeper)}[victim], signal.SIGKILL)
            eventually(lambda: not is_open(link))
        finally:
            window.kill()


def test_join_takes_the_link_and_asks_for_an_invitation_that_is_missing_or_old(window, server):
    owner = server.host()
    server.server.set_way_in("up", page := f"http://127.0.0.1:{server.port}/arcade/")
    old = owner.until(lambda mirror: mirror.public.link)
    window.dial(old)
    window.reaches(LobbyScreen)
    window.click("back", "back")
    owner.do(ChangeInvitation())
    new = owner.until(lambda mirror: mirror.public.link != old and mirror.public.invitation)
    window.dial(page)
    assert "need an invitation" in window.dialog("INVITATION").message
    window.enter(old)
    window.until(lambda: "out of date" in getattr(window.top, "message", ""))
    window.enter(f" {new.upper()} ")
    window.reaches(LobbyScreen)


@pytest.mark.parametrize(
    "name", ["example.edu/arcade", "championships-recommendations-telecommunications-ok.trycloudflare.com"]
)
def test_a_long_link_is_shown_whole_and_can_be_scanned(window, written, server, name):
    window.join(server)
    window.mirror.apply(PublicLink(link := f"https://{name}/#abc-def-ghi", "abc-def-ghi"), 0)
    for press in ((), ("PROJECTOR VIEW",)):
        window.click(*press)
        words = [one.replace("\n", "") for one in written()]
        assert f"https://{name}/" in words and any("abc-def-ghi" in one for one in words)
        assert scanned(window) == link


def test_settings_from_before_tunnels_still_open(home):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "name": "Ann", "avatar": "fox", "volume": 2}))
    settings = load_settings(settings_file())
    assert (settings.name, settings.volume, settings.tunnel_command) == ("Ann", 2, "")
