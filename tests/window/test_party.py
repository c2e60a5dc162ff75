"""Finding a host, getting in, chatting, watching, and coming back."""

import pygame
import pytest
from msgspec.structs import replace

from lanarcade.client.screens.chat import ChatDrawer
from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.projector import ProjectorScreen
from lanarcade.client.session.connection import Login
from lanarcade.discovery.advert import Advert, Found
from lanarcade.games.deny_conquer.model import FREE, Claim, Lock, Paint
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.address import Address
from lanarcade.protocol.messages import Said
from lanarcade.protocol.requests import BeginParty, Chat, Join, Play, QuickPlay, Ready, SitOut, Watch
from lanarcade.server.net.tls import fingerprint
from tests.lan.certificates import secure_arcade
from tests.lan.proxy import Proxy
from tests.support import Arcade, Client
from tests.window.driver import zigzag
from tests.window.test_painting import painted
from tests.window.watched import Watched


def test_a_found_host_is_joined_by_whichever_address_answers(window, server, taken_port):
    window.click("JOIN")
    addresses = (Address(*taken_port.getsockname()), server.address)
    window.top._finder.found = [Found(Advert("The den", 3, True, False), addresses)]
    window.picture()
    window.click("The den")
    window.reaches(LobbyScreen)


def test_the_password_is_asked_for_until_it_is_right(window):
    with Arcade(password="sesame") as server:
        window.dial(server.address)
        for told, typed in (("needs a password", "barley"), ("not the password", "sesame")):
            assert told in window.dialog("PASSWORD").message
            window.enter(typed)
        window.reaches(LobbyScreen)


def test_a_certificate_is_asked_about_until_it_is_trusted(window, tmp_path):
    with secure_arcade(tmp_path) as server:
        window.dial(server.address)
        assert fingerprint(server.server.config.tls[0]) in window.dialog("IS THIS YOUR HOST?").message
        window.key(pygame.K_RETURN)  # The careless answer is no.
        window.click("JOIN", "TRUST IT")
        window.reaches(LobbyScreen)
        window.click("back", "JOIN")
        window.reaches(LobbyScreen)


@pytest.mark.parametrize("where", ["lobby", "match"])
def test_chat_and_emotes(window, server, where):
    if where == "match":
        [friend] = window.play_with(server, "steal-share")
    else:
        friend = server.player()
        window.join(server)
    friend.do(Chat("Hello"))
    window.until(lambda: f"{friend.mirror.welcome.name}: Hello" in window.toasts)
    window.type("t")
    window.reaches(ChatDrawer)
    window.key(pygame.K_1)
    window.enter("1 more?")
    window.click("heart")
    friend.until(lambda _: len(friend.received(Said)) == 3)
    assert [said.text or said.emote for said in friend.received(Said)] == ["Hello", "1 more?", "heart"]
    assert where == "lobby" or not any(friend.view.committed)


def test_a_watcher_follows_a_match_even_through_a_cut(window, server):
    ann, bob = server.match("steal-share", rounds=2)
    with Proxy(server.address) as proxy:
        window.join(proxy)
        window.click(f"watch {ann.table.table}")
        window.reaches(MatchScreen)
        assert window.scene.seat is None and not window.find("STEAL")
        proxy.cut()
        window.until(lambda: any("link is down" in toast for toast in window.toasts))
        ann.play(Choose(1, "STEAL"))
        bob.play(Choose(1, "SHARE"))
        proxy.restore()
        window.until(lambda: window.mirror.match and window.view.scores == (5, 0))
        assert isinstance(window.top, MatchScreen)
        assert not any("link is down" in toast for toast in window.toasts)


def test_the_projector_goes_to_each_match_and_comes_back(window, server, monkeypatch):
    monkeypatch.setattr("lanarcade.client.screens.projector.DWELL_SECONDS", 0)
    monkeypatch.setattr("lanarcade.client.screens.match.screen.LINGER_SECONDS", 0)
    window.app.settings.reduce_motion = True
    window.join(server)
    window.click("PROJECTOR VIEW")
    players = server.match("steal-share", rounds=1)
    window.reaches(MatchScreen)
    for player in players:
        player.play(Choose(1, "SHARE"))
    window.reaches(ProjectorScreen)
    window.click("back")
    window.reaches(LobbyScreen)


@pytest.mark.parametrize("addresses", [("192.0.2.7:7373",), ()])
def test_the_lobby_and_the_partys_screen_say_how_to_join(window, written, addresses):
    with Arcade() as server:
        window.app.push(Connecting(window.app, Login((server.address,), host_secret=server.server.config.host_secret)))
        window.reaches(LobbyScreen)
        window.mirror.welcome = replace(window.mirror.welcome, addresses=addresses, offline=not addresses)
        for step in ((), ("PARTY",)):
            window.click(*step)
            assert ("192.0.2.7:7373" in written()) == bool(addresses)


def test_a_partys_tv_shows_the_address_during_a_match_until_its_tools_are_wanted(window, written, monkeypatch):
    with Arcade() as server:
        window.app.push(Connecting(window.app, Login((server.address,), host_secret=server.server.config.host_secret)))
        window.reaches(LobbyScreen)
        window.mirror.welcome = replace(window.mirror.welcome, addresses=("192.0.2.7:7373",))
        server.player("Ann"), server.player("Bob")
        for request in SitOut(), BeginParty(("trivia", "heist"), {"trivia": {"move_time": 3600}}):
            window.top.visit.session.send(request)
        window.reaches(MatchScreen)
        for seconds, shown in (-1, True), (3600, False):
            monkeypatch.setattr("lanarcade.client.screens.match.screen.TOOLS_SECONDS", seconds)
            assert ("Join: 192.0.2.7:7373" in written()) == shown


def test_a_full_queue_offers_a_new_table(window):
    with Arcade(defaults={"rps": {"queue": 0}}) as server:
        for name in ("Ann", "Bob"):
            server.player(name).do(QuickPlay("rps"))
        window.join(server)
        window.click("rps")
        window.dialog("NO ROOM")
        window.click("NEW TABLE")
        assert window.until(lambda: window.mirror.table).game == "rps"
        assert window.mirror.owns_table


def test_a_second_window_is_a_second_player_and_resumes_after_a_kill(window, server):
    [rival] = server.table("steal-share", 1, rounds=2)
    rival.do(Ready())
    window.join(server)
    with Watched("--join", str(server.address), press=[f"join {rival.table.table}", "ready", "STEAL"]):
        rival.sees(lambda view: view.committed[1])
    assert rival.match.person(1).player != window.mirror.welcome.player
    rival.play(Choose(1, "SHARE"))
    with Watched(press=["SHARE"]):
        rival.sees(lambda view: view.round == 2 and view.committed[1])
    rival.play(Choose(2, "SHARE"))
    assert rival.outcome().scores == (3, 8)


def test_every_board_agrees_through_a_slow_and_jittery_link(window, server):
    [near] = server.table("deny-conquer", 1, size=4)
    with Proxy(server.address, delay=0.15) as proxy, (far := Client(proxy.address.port)).socket:
        far.hello("Far").do(Join(near.table.table))
        window.join(proxy)
        window.click(f"join {near.table.table}")
        window.start([near, far])
        window.until(lambda: window.view.open and not window.scene.busy)
        seat, board = window.scene.seat, window.scene.board
        stripes = tuple(point for y in range(0, 20, 2) for point in ((0, y), (19, y)))

        near.play(Lock(0))  # The others have not heard when they go for the same cell.
        for cell in (0, 1):
            for move in (Lock(cell), Paint(cell, stripes), Claim(cell)):
                far.send(Play(move))
        window.drag(zigzag(board.cell_rect(0)))
        window.release()
        near.play(Paint(0, stripes), Claim(0))
        for cell, sweeps in ((2, 8), (3, 1)):
            window.drag(zigzag(board.cell_rect(cell), sweeps))
            window.release()
            window.until(lambda: window.view.owners[2] == seat and not window.view.held_by(seat))
        window.until(lambda: "wipe" in window.app.sounds)
        far.play(Lock(5), Paint(5, ((0, 3), (19, 9))))
        window.drag(zigzag(board.cell_rect(4), 2))

        def settled(view):
            return sum(view.scores) == 3 and [lock.paint > 0 for lock in view.locks] == [True, True]

        window.until(lambda: settled(window.view))
        window.release()
        window.until(lambda: not window.view.held_by(seat) and not window.scene.busy)
        referee = server.player("Referee")
        referee.do(Watch(near.table.table))
        truth = referee.sees(lambda view: view)
        assert truth.owners[:5] == (near.match.seat, far.match.seat, seat, FREE, FREE)
        assert [lock.cell for lock in truth.locks] == [5]
        assert window.view == truth
        for client in (near, far):
            client.sees(lambda view: view == truth)
        assert [painted(window, seat, cell) > 0 for cell in range(6)] == [False, False, True, False, False, False]
