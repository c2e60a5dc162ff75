"""A match that begins, goes on or ends while the player's attention is elsewhere."""

import pygame
import pytest

from lanarcade.client.gfx import look
from lanarcade.client.screens.chat import ChatDrawer
from lanarcade.client.screens.match.results import HEADLINE
from lanarcade.client.screens.match.screen import YOUR_MOVE, MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.ui.toasts import TOP
from lanarcade.games.deny_conquer import window as deny_conquer
from lanarcade.games.rps import window as rps
from lanarcade.games.steal_share import window as steal_share
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three import window as three
from lanarcade.games.trivia import window as trivia
from lanarcade.protocol.messages import Said
from lanarcade.protocol.requests import Chat, Create, Emote, Join, Ready
from tests.support import Client

NEEDED = {
    "steal-share": (steal_share.ROUND, steal_share.TIMER, steal_share.STATUS),
    "deny-conquer": (deny_conquer.BOARD, deny_conquer.CLOCK),
    "trivia": (trivia.NUMBER, trivia.USUAL.question, trivia.USUAL.choices),
    "rps": (rps.GOAL, rps.CALL, rps.TIMER),
    "three": (three.SUM, three.NUMBER, three.TIMER),
}


def play(window, server, game, **options):
    [rival] = server.table(game, 1, **options)
    rival.do(Ready())
    window.join(server)
    window.click(f"join {rival.table.table}")
    if game in ("steal-share", "deny-conquer"):
        window.click("ready")
    window.reaches(MatchScreen)
    return rival


@pytest.mark.parametrize("game", NEEDED)
def test_toasts_hide_nothing_that_a_move_depends_on(window, server, game):
    play(window, server, game)
    bare = window.picture()
    for letter in "abc":
        window.app.toast(f"{letter} long line " * 20)
    changed = pygame.mask.from_threshold(window.picture(), "black", (1, 1, 1, 255), bare)
    changed.invert()
    covered = changed.get_bounding_rects()
    needed = [*NEEDED[game], *(widget.rect for widget in window.top.widgets())]
    assert covered and not [rect for rect in needed if rect.collidelistall(covered)]


def test_a_toast_stands_clear_of_the_results_headline(window):
    headline, toast = (pygame.Surface((640, 360), pygame.SRCALPHA) for _ in range(2))
    look.headline(headline, "YOU WIN!", HEADLINE, scale=4)
    window.app.toast("Bob has left.")
    window.app.toasts.draw(toast, window.app.now, TOP)
    assert toast.get_bounding_rect().bottom < headline.get_bounding_rect().top


def test_a_pinned_toast_outlasts_any_number_of_others(window):
    window.app.toasts.add("The link is down.", "red", window.app.now, pinned=True)
    for letter in "abcd":
        window.app.toast(letter)
    assert window.toasts == ["The link is down.", "c", "d"]


def test_the_wheel_does_not_close_the_chat(window, server):
    window.join(server)
    window.click("chat")
    window.post(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=pygame.BUTTON_WHEELDOWN)
    assert isinstance(window.top, ChatDrawer)
    window.click_at((100, 200))
    assert not isinstance(window.top, ChatDrawer)


def test_the_rules_are_shown_before_and_during_a_match_that_starts_at_once(window, server):
    [rival] = server.table("trivia", 1)
    window.join(server)
    window.move(window.widget(f"join {rival.table.table}").rect.center)
    game = window.top.attended_game()
    assert game.name == "trivia"
    window.click(f"join {rival.table.table}")
    window.reaches(MatchScreen)
    window.key(pygame.K_F1)
    assert window.dialog("TRIVIA").message.splitlines() == list(game.card)


def test_a_sentence_begun_at_the_table_is_not_finished_as_an_answer(window, server):
    rival = server.player()
    window.join(server)
    window.click("trivia")
    window.reaches(TableScreen)
    window.type("t")
    window.type("Anyone for ")
    rival.do(Join(window.mirror.table.table))
    window.until(lambda: window.mirror.match)
    assert isinstance(window.top, ChatDrawer)
    window.key(pygame.K_a)
    window.enter("a quiz?")
    rival.until(lambda _: rival.received(Said))
    assert rival.received(Said)[0].text == "Anyone for a quiz?"
    assert not rival.sees(lambda view: view).answered


@pytest.mark.parametrize("cover", ["chat", "settings", "back", "rules"])
def test_a_player_is_told_of_a_move_that_waits_behind_another_screen(window, server, cover):
    play(window, server, "steal-share")
    window.click(cover)
    window.until(lambda: YOUR_MOVE in window.toasts)
    window.key(pygame.K_ESCAPE)
    window.until(lambda: YOUR_MOVE not in window.toasts)
    assert window.find("STEAL")


def test_a_painter_is_told_that_the_race_goes_on_behind_the_chat(window, server):
    play(window, server, "deny-conquer")
    window.until(lambda: window.view.open)
    window.click("chat")
    window.until(lambda: YOUR_MOVE in window.toasts)


def test_a_toast_keeps_clear_of_an_open_menu(window, server, monkeypatch):
    play(window, server, "deny-conquer")
    window.key(pygame.K_F2)
    areas = []
    monkeypatch.setattr(window.app.toasts, "draw", lambda canvas, now, area, largest: areas.append(area))
    window.picture()
    assert areas[0].size == window.scene.toast_area.size
    assert areas[0].collidelist([row.rect for row in window.top.widgets()]) == -1


def test_a_press_meant_for_the_last_round_does_not_dismiss_the_result(window, server, monkeypatch):
    monkeypatch.setattr("lanarcade.client.screens.match.screen.SETTLE_SECONDS", 1000)
    rival = play(window, server, "steal-share", rounds=1)
    window.click("SHARE")
    rival.play(Choose(1, "STEAL"))
    window.until(lambda: "defeat" in window.app.sounds)
    window.key(pygame.K_RETURN, pygame.K_SPACE)
    for choice in steal_share.CHOICES.values():
        window.click_at(choice.move(0, 20).center)
    assert isinstance(window.top, MatchScreen)
    monkeypatch.setattr("lanarcade.client.screens.match.screen.SETTLE_SECONDS", 0)
    window.key(pygame.K_RETURN)
    window.until(lambda: window.mirror.me.ready)


def test_an_emote_does_not_wipe_out_what_was_just_said(window, server):
    friend = server.player("Ann")
    window.join(server)
    friend.do(Chat("Pizza is here"))
    friend.do(Emote("heart"))
    window.until(lambda: "Ann" in window.toasts)
    assert "Ann: Pizza is here" in window.toasts


def test_a_host_at_a_table_is_asked_about_a_guest_who_came_later(window):
    window.host()
    window.click("steal-share")
    window.reaches(TableScreen)
    with (guest := Client(window.port)).socket:
        guest.hello("Late").do(Create("three"))
        window.until(lambda: window.mirror.lobby.online == 2)
        window.post(pygame.QUIT)
        window.dialog("CLOSE THE SERVER?")
