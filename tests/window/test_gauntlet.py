"""The Gauntlet in the window, and in the records."""

import pygame
from pygame import Rect, Surface

from lanarcade.client.screens.records.rows import paint_match
from lanarcade.client.ui.widget import Touch
from lanarcade.protocol.requests import Create
from tests.records.support import ANN, record
from tests.window import sofa


def test_presses_that_were_meant_for_the_cards_do_not_spend_the_guess(window, server):
    window.join(server)
    window.top.visit.session.send(Create("gauntlet"))
    window.click("ready")
    spot = window.widget("SHARE").rect.center
    window.until(lambda: window.view.beat == "naming" or window.key(pygame.K_1))
    window.key(pygame.K_1, pygame.K_2)
    window.click_at(spot)
    window.key(pygame.K_3)
    window.key(pygame.K_RETURN)
    window.until(lambda: window.view.bouts[0].suspect is not None)
    assert window.view.bouts[0].guess == 2


def test_a_run_is_listed_with_its_score(window):
    def row(**ending):
        run = record((ANN,), (112,), game="gauntlet", **ending)
        touch = Touch(False, False, False)
        lines = sofa.lines_drawn(lambda: paint_match(run, Surface((640, 40)), Rect(0, 0, 440, 34), touch))
        return [line.words for line in lines[:2]]

    assert row() == ["Ann scored 112 coins", "Played alone"]
    assert row(forfeits=(0,)) == ["Ann stopped at 112 coins", "Played alone, and not finished"]
