"""A double click counts once."""

import contextlib

import pygame

from lanarcade.client.ui.dialogs import Menu
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import Ready
from tests.window.steps import finish_a_match, join_in


@contextlib.contextmanager
def in_haste(window):
    """Whatever is pressed inside comes within the guard's time, however slow the machine."""
    window.picture()
    window.app.guard.seconds = 1000
    window.app.guard._since -= 1000
    yield
    window.app.guard.seconds = 0


def heard_out(window):
    """Returns once the window has heard the outcome of all that it has sent."""
    session = window.top.visit.session
    window.click("chat")
    window.enter("done")
    window.until(lambda: session.chat)
    window.key(pygame.K_ESCAPE)


def test_a_double_click_on_rematch_does_not_play_the_first_round(window, server):
    rival = finish_a_match(window, server)
    rival.outcome()
    rival.do(Ready())
    with in_haste(window):
        window.click("REMATCH")
        window.click("STEAL")
        window.key(pygame.K_2)
    heard_out(window)
    assert window.view.committed == (False, False)
    window.click("SHARE")
    window.until(lambda: window.view.choice == "SHARE")


def test_a_press_meant_for_one_question_does_not_answer_the_next(window, server):
    rival = join_in(window, server, "trivia", questions=2)
    rival.play(Answer(1, 0))
    with in_haste(window):
        window.click("A")
        window.until(lambda: window.view.question.number == 2)
        window.click("A")
    heard_out(window)
    assert window.view.choice is None


def test_a_second_click_on_ready_changes_nothing_however_late(window, server):
    window.sit_with(server, "steal-share")
    spot = window.widget("ready").rect.center
    window.click_at(spot)
    window.until(lambda: window.mirror.me.ready)
    window.click_at(spot)
    window.key(pygame.K_RETURN)
    heard_out(window)
    assert window.mirror.me.ready
    window.click("WAIT FOR ME")
    window.until(lambda: not window.mirror.me.ready)


def test_a_double_click_leaves_a_menu_open_and_typing_is_never_held_back(window, server):
    window.join(server)
    with in_haste(window):
        spot = window.widget("+ NEW TABLE").rect.center
        window.click_at(spot)
        window.click_at(spot)
        assert isinstance(window.top, Menu)
        window.key(pygame.K_ESCAPE)
        window.type("t")
        window.enter("quick")
        assert window.until(lambda: window.app.screens[-2].visit.session.chat)[0].text == "quick"


def test_painting_is_never_held_back(window, server):
    [rival] = window.play_with(server, "deny-conquer")
    window.until(lambda: window.view.open)
    with in_haste(window):
        window.app.guard.start()
        window.press(window.scene.board.cell_rect(9).center)
        assert rival.sees(lambda view: view.locks)[0].cell == 9


def test_a_double_click_on_a_switch_throws_it_once(window, server):
    join_in(window, server, "three")
    with in_haste(window):
        window.click("mode")
        window.until(lambda: window.view.automatic[1])
        window.click("mode")
    heard_out(window)
    assert window.view.automatic[1]
