"""From the title to a match and back, by mouse and by keyboard."""

import pygame

from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.practice import PracticeScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.screens.title import Title
from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Goodbye, Ready, Rename
from tests.support import Client
from tests.window.steps import PRACTISED


def guest_of(window):
    window.host()
    window.reaches(LobbyScreen)
    return Client(window.port).hello("Guest")


def test_three_clicks_lead_from_the_title_to_a_match_against_a_bot(window):
    window.click("PRACTICE")
    for game in PRACTISED:
        window.click(game, "ready")
        screen = window.reaches(MatchScreen)
        info = window.mirror.match.info
        assert info.game == game
        assert [person.name for person in info.roster if not person.bot] == [window.app.name]
        assert any(person.bot for person in info.roster) or game == "gauntlet"
        screen.visit.router.leave_table()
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
    guest = guest_of(window)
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
    guest = guest_of(window)
    with guest.socket:
        window.until(lambda: window.mirror.lobby.online == 2)
        guest.send(Goodbye())
        window.until(lambda: window.mirror.lobby.online == 1)
    window.key(pygame.K_ESCAPE)
    assert isinstance(window.top, Title)
