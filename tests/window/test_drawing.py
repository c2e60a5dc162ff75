"""Every sprite loads, and every screen draws whoever is on it."""

import pygame
import pytest

from lanarcade.client.gfx.art import sprite, sprite_names
from lanarcade.client.gfx.display import SCREEN
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.engine.text import LONGEST_NAME
from lanarcade.games.built_in import GAMES
from lanarcade.games.deny_conquer.model import Lock, Paint
from lanarcade.games.folders import sprite_sheets
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Create, Leave, Rename
from tests.window.driver import Driver
from tests.window.steps import PRACTISED

NAMES = [
    (name * LONGEST_NAME)[:LONGEST_NAME] for name in ("W", "猫の王様", "Жанна", "مرحبا", "🎮", "Ñé", "{me}%s", "ก้")
]


def grids():
    for sheet in sprite_sheets():
        for entry in ("\n" + sheet).split("\n== ")[1:]:
            heading, *lines = entry.splitlines()
            yield heading.split()[0], [line for line in lines if line and not line.startswith("#")]


def test_every_sprite_has_its_own_name_and_equal_rows_and_loads():
    assert sorted(name for name, _ in grids()) == sprite_names()
    for name, rows in grids():
        assert sprite(name).get_bounding_rect(), f"{name} is blank."
        assert all((len(row), len(rows)) == sprite(name).size for row in rows), f"{name} is ragged."


def inspect(window):
    """Draws the top screen with each widget lit in turn. They must be on the canvas, apart, and named apart."""
    widgets = window.top.widgets()
    assert len({widget.name for widget in widgets}) == len(widgets)
    for index, widget in enumerate(widgets):
        assert SCREEN.contains(widget.rect), widget.name
        assert widget.rect.collidelist([other.rect for other in widgets[:index]]) == -1, widget.name
        window.app.pointer = widget.rect.center
        window.app.draw()
        assert window.app.display.canvas.get_clip() == SCREEN
    assert len(set(window.picture().get_buffer().raw[::97])) > 8, "The screen is blank."


@pytest.fixture
def window(home, lasting_locks):
    with Driver(NAMES[0]) as driver:
        yield driver


@pytest.mark.parametrize("name", NAMES[:5])
def test_the_screens_before_a_server(name):
    with Driver(name) as window:
        inspect(window)
        for button in ("SETTINGS", "JOIN", None):
            window.click(button) if button else window.key(pygame.K_ESCAPE)
            inspect(window)
            window.key(pygame.K_ESCAPE)


def test_practice_and_each_games_table(window):
    window.click("PRACTICE")
    for game in PRACTISED:
        window.widget(game)
        inspect(window)
        window.click(game)
        window.widget("ready")
        inspect(window)
        if GAMES[game].seating.most > 1:
            window.click("CHANGE BOT")
            inspect(window)
            window.key(pygame.K_ESCAPE)
        window.key(pygame.K_ESCAPE)


def test_a_crowded_lobby(window, server):
    window.join(server)
    for name in NAMES:
        server.player(name).do(Create("deny-conquer"))
        server.player(name)
    window.until(lambda: len(window.mirror.lobby.tables) == 8 and window.mirror.lobby.online == 17)
    inspect(window)
    last = f"join {window.mirror.lobby.tables[-1].table}"
    assert not window.find(last)
    window.post(pygame.MOUSEWHEEL, x=0, y=-8)
    assert isinstance(window.top, LobbyScreen) and window.find(last)


def test_eight_painters_from_table_to_podium(window, server):
    window.join(server)
    window.click("deny-conquer")
    window.tab_to("Seats")
    window.key(pygame.K_RETURN)
    window.click("8")
    window.until(lambda: window.mirror.table.seats == 8)
    rivals = [window.seat(server.player(name)) for name in NAMES[1:]]
    inspect(window)
    window.start(rivals)
    for cell, rival in enumerate(rivals):
        rival.sees(lambda view: view.open)
        rival.play(Lock(cell), Paint(cell, ((0, 0), (19, 19))))
    window.until(lambda: len(window.view.locks) == 7)
    inspect(window)
    for rival in rivals:
        rival.do(Leave())
    window.widget("REMATCH")
    inspect(window)


@pytest.mark.parametrize("name", [NAMES[1], NAMES[6]])
def test_steal_or_share_from_table_to_podium(window, server, name):
    [rival] = window.sit_with(server, "steal-share", rounds=1, coins=100_000, thief=1000)
    rival.do(Rename(name))
    window.start([rival])
    inspect(window)
    window.click("algorithm")
    inspect(window)
    window.click("CANCEL", "SHARE")
    rival.play(Choose(1, "STEAL"))
    window.widget("REMATCH")
    assert window.mirror.match.person(0).name == name
    inspect(window)
