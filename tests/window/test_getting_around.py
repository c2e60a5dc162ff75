"""From the title to a match and back, and what is said when that fails."""

import socket

import pygame
import pytest

from lanarcade.client.gfx import text
from lanarcade.client.screens import lobby
from lanarcade.client.screens.events import screen as event_screen
from lanarcade.client.screens.invitation import draw_address, draw_short_invitation
from lanarcade.client.screens.join import JoinScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import INVITATION, MatchScreen
from lanarcade.client.screens.practice import PracticeScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.screens.title import Title
from lanarcade.games.built_in import GAMES
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import ServerId
from lanarcade.protocol.requests import Goodbye, Ready, Rename
from tests.support import Arcade, Client


def host_on_a_free_port(window):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    window.host(port)
    window.reaches(LobbyScreen)
    return port


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.offered in ("cabinet", "alone")])
def test_three_clicks_lead_from_the_title_to_a_match_against_a_bot(window, game):
    window.click("PRACTICE", game, "ready")
    window.reaches(MatchScreen)
    info = window.mirror.match.info
    assert info.game == game
    assert [person.name for person in info.roster if not person.bot] == [window.app.name]
    assert any(person.bot for person in info.roster) or game == "gauntlet"
    assert window.mirror.welcome.addresses == ()


def test_escape_walks_back_to_the_title_and_asks_before_quitting(window):
    window.click("PRACTICE", "steal-share")
    window.reaches(TableScreen)
    for screen in (PracticeScreen, Title):
        window.key(pygame.K_ESCAPE)
        window.reaches(screen)
    window.key(pygame.K_ESCAPE)
    window.dialog("QUIT?")
    assert window.app.running
    window.click("QUIT")
    assert not window.app.running


def test_a_match_can_be_played_by_keyboard_with_the_focus_in_sight(window, server):
    def choose(name):
        window.tab_to(name)
        ring = window.widget(name).rect.inflate(4, 4).clip(window.app.display.canvas.get_rect())
        focused = window.picture().subsurface(ring)
        held, window.top.focus.name = window.top.focus.name, None
        plain = window.picture().subsurface(ring)
        window.top.focus.name = held
        assert focused.get_at((ring.w // 2, 0)) != plain.get_at((ring.w // 2, 0)), f"No ring around {name}."
        window.key(pygame.K_RETURN)

    [rival] = server.table("steal-share", 1, rounds=2)
    choose("JOIN")
    window.type(str(server.address))
    window.key(pygame.K_RETURN)
    choose(f"join {rival.table.table}")
    window.reaches(TableScreen)
    rival.do(Ready())
    choose("ready")
    choose("SHARE")
    rival.play(Choose(1, "SHARE"))
    window.until(lambda: window.view.round == 2 and window.find("STEAL"))
    window.key(pygame.K_2)
    rival.play(Choose(2, "SHARE"))
    choose("LEAVE TABLE")
    window.reaches(LobbyScreen)
    assert rival.outcome().scores == (3, 8)


def test_arrows_and_shift_tab_move_the_focus(window):
    window.key(pygame.K_DOWN)
    assert window.top.focus.name == "HOST"
    window.key(pygame.K_DOWN, pygame.K_DOWN)
    assert window.top.focus.name == "PRACTICE"
    window.key(pygame.K_TAB, mod=pygame.KMOD_SHIFT)
    assert window.top.focus.name == "JOIN"


def test_letting_go_off_a_button_does_not_press_it(window):
    window.drag([window.widget("SETTINGS").rect.center, window.widget("JOIN").rect.center])
    window.release()
    assert isinstance(window.top, Title)


def test_escape_asks_before_leaving_a_match(window, server):
    [rival] = window.play_with(server, "steal-share")
    for stay in (pygame.K_RETURN, pygame.K_ESCAPE):
        window.key(pygame.K_ESCAPE)
        window.dialog("LEAVE THE MATCH?")
        window.key(stay)
        assert isinstance(window.top, MatchScreen)
    seat = window.scene.seat
    window.key(pygame.K_ESCAPE)
    window.click("LEAVE")
    window.reaches(LobbyScreen)
    rival.sees(lambda view: seat in view.gone)


def test_the_close_button_asks_once_in_a_match(window, server):
    window.play_with(server, "steal-share")
    window.post(pygame.QUIT)
    window.post(pygame.QUIT)
    window.click("STAY")
    assert window.app.running and isinstance(window.top, MatchScreen)
    window.post(pygame.QUIT)
    window.click("LEAVE")
    assert not window.app.running


def test_escape_asks_before_closing_a_server_with_guests(window):
    guest = Client(host_on_a_free_port(window)).hello("Guest")
    with guest.socket:
        window.until(lambda: window.mirror.lobby.online == 2)
        window.key(pygame.K_ESCAPE)
        assert "1 other player" in window.dialog("CLOSE THE SERVER?").message
        window.click("STAY")
        guest.do(Rename("Still here"))
        window.key(pygame.K_ESCAPE)
        window.click("CLOSE IT")
        assert isinstance(window.top, Title)
        assert guest.last_word().reason


def test_a_server_whose_guests_have_gone_closes_without_asking(window):
    guest = Client(host_on_a_free_port(window)).hello("Guest")
    with guest.socket:
        window.until(lambda: window.mirror.lobby.online == 2)
        guest.send(Goodbye())
        window.until(lambda: window.mirror.lobby.online == 1)
    window.key(pygame.K_ESCAPE)
    assert isinstance(window.top, Title)


@pytest.mark.parametrize("typed", ["", "127.0.0.1:99999", "127.0.0.1:port"])
def test_a_malformed_address_is_explained_in_place(window, typed):
    window.click("JOIN")
    window.type(typed)
    before = window.picture()
    window.key(pygame.K_RETURN)
    assert isinstance(window.top, JoinScreen)
    assert window.app.sounds[-1] == "error"
    assert window.picture().get_buffer().raw != before.get_buffer().raw
    assert window.app.settings.address == ""


def test_an_address_where_nobody_hosts_is_explained_and_kept(window, taken_port):
    address = f"127.0.0.1:{taken_port.getsockname()[1]}"
    window.dial(address)
    assert f"Nobody is hosting at {address}" in window.dialog("CANNOT JOIN").message
    window.click("OK")
    assert window.widget("address").draft.value == address


def test_another_kind_of_server_is_named_as_such(window, taken_port):
    taken_port.listen()
    window.dial(f"127.0.0.1:{taken_port.getsockname()[1]}")
    with taken_port.accept()[0] as connection:
        connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
    assert "is not LAN Arcade" in window.dialog("CANNOT JOIN").message


def test_a_port_in_use_is_explained_and_another_offered(window, taken_port):
    taken_port.listen()
    port = taken_port.getsockname()[1]
    window.host(port)
    assert str(port) in window.dialog("CANNOT HOST").message
    window.click("USE ANOTHER PORT")
    window.reaches(LobbyScreen)


@pytest.mark.parametrize("game", ["steal-share", "deny-conquer"])
def test_a_server_that_closes_in_mid_match_is_explained(window, game):
    with Arcade() as arcade:
        window.play_with(arcade, game)
        window.key(pygame.K_ESCAPE)  # Whatever is open at the time goes too.
    assert "server" in window.dialog("DISCONNECTED").message
    window.click("OK")
    assert isinstance(window.top, JoinScreen)


def test_a_server_that_vanishes_without_a_word_is_explained(window, server, taken_port, monkeypatch):
    monkeypatch.setattr("lanarcade.remote.remote.ABSENCE_SECONDS", 0)
    taken_port.listen()
    window.dial(f"127.0.0.1:{taken_port.getsockname()[1]}")
    greeting = server.player().raw
    with taken_port.accept()[0] as connection:
        connection.sendall(encode(ServerId("den")) + b"\n" + greeting)
        window.reaches(LobbyScreen)
        taken_port.close()
    assert "connection to the server was lost" in window.dialog("DISCONNECTED").message


@pytest.mark.parametrize(("answer", "table"), [("JOIN IT", 1), ("NEW TABLE", 2)])
def test_a_games_card_offers_a_friends_table_that_has_options_of_its_own(window, server, answer, table):
    server.table("deny-conquer", 1, seats=8)
    window.join(server)
    window.widget("join 1")
    window.click("deny-conquer", answer)
    assert window.reaches(TableScreen).table.table == table


@pytest.mark.parametrize("area", [lobby.ADDRESS, event_screen.ADDRESS])
@pytest.mark.parametrize(
    "address", ["10.0.0.{}:7373", "192.168.100.12{}:7373", "[fd12:3456:789a:1abc:1234:5678:9abc:def{}]:7373"]
)
def test_an_address_is_shown_to_its_last_digit(area, address):
    pictures = set()
    for digit in "12":
        draw_address(canvas := pygame.Surface((640, 360)), area, address.format(digit))
        pictures.add(pygame.image.tobytes(canvas, "RGB"))
    assert len(pictures) == 2


@pytest.mark.parametrize(
    ("address", "shown"), [("192.168.100.120:7373", True), ("[fd12:3456:789a:1abc::1]:7373", False)]
)
def test_where_there_is_little_room_an_address_is_whole_or_left_out(monkeypatch, address, shown):
    lines = []
    monkeypatch.setattr(text, "write", lambda _, line, *rest, **options: lines.append(line) or pygame.Rect(0, 0, 1, 1))
    draw_address(pygame.Surface((640, 360)), pygame.Rect(0, 0, 106, 14), address)
    draw_short_invitation(pygame.Surface((640, 360)), INVITATION, address)
    assert lines == ([address, f"Join: {address}"] if shown else ["Scan to join"])
