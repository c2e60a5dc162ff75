"""Addresses, and what is said when joining or hosting fails."""

import pygame
import pytest

from lanarcade.client.gfx import text
from lanarcade.client.screens import lobby
from lanarcade.client.screens.events import screen as event_screen
from lanarcade.client.screens.invitation import draw_address, draw_short_invitation
from lanarcade.client.screens.join import JoinScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import INVITATION
from lanarcade.protocol.codec import encode
from lanarcade.protocol.messages import ServerId
from tests.support import Arcade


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


@pytest.mark.parametrize("area", [lobby.ADDRESS, pygame.Rect(0, 0, event_screen.SIDE.w - 8, 24)])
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
    draw_short_invitation(pygame.Surface((640, 360)), INVITATION, address, "10.0.0.2:7373")
    assert lines == ([address, f"Join: {address}"] if shown else ["Scan to join", "Join: 10.0.0.2:7373"])
