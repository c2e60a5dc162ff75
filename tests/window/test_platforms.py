"""The window on other screens, keyboards and systems."""

import pygame
import pytest

from lanarcade.client.gfx import glyphs
from lanarcade.client.gfx.display import viewport
from lanarcade.client.screens.join_help import JoinHelp
from lanarcade.client.session import diagnosis
from lanarcade.client.ui.keys import key_meant
from lanarcade.protocol.messages import Relocated
from lanarcade.server.addresses import OwnAddress


@pytest.mark.parametrize("size", [(1366, 700), (1440, 900), (1920, 1009), (3840, 2160), (700, 900)])
def test_the_picture_fills_the_window_one_way_or_the_other(size):
    view = viewport(size)
    assert (view.w == size[0] or view.h == size[1]) and pygame.Rect((0, 0), size).contains(view)


@pytest.mark.parametrize(
    ("key", "typed", "place", "meant"),
    [
        (ord("к"), "к", pygame.KSCAN_R, pygame.K_r),  # Russian.
        (ord("м"), "", pygame.KSCAN_V, pygame.K_v),  # With Ctrl.
        (pygame.K_6, "-", pygame.KSCAN_6, pygame.K_MINUS),  # French.
        (ord("é"), "é", pygame.KSCAN_2, pygame.K_2),
        (pygame.K_a, "a", pygame.KSCAN_Q, pygame.K_a),
        (pygame.K_RETURN, "\r", pygame.KSCAN_RETURN, pygame.K_RETURN),
    ],
)
def test_a_hotkey_works_on_any_layout(key, typed, place, meant):
    assert key_meant(pygame.Event(pygame.KEYDOWN, key=key, unicode=typed, scancode=place)) == meant


def test_a_russian_keyboard_throws_rock(window, server):
    [rival] = server.table("rps", 1)
    window.join(server)
    window.click(f"join {rival.table.table}")
    window.until(lambda: window.mirror.match and window.find("rock"))
    window.post(pygame.KEYDOWN, key=ord("к"), unicode="к", scancode=pygame.KSCAN_R, mod=0)
    window.until(lambda: window.view.hand == "rock")


def test_an_emoji_with_no_font_is_no_box():
    assert glyphs.glyph("🦊", False) == glyphs.glyph("★", False) != glyphs.glyph("山", False)


@pytest.mark.parametrize(
    ("system", "answer", "warning"),
    [("win32", "Public", "Public"), ("darwin", "(State = 1)", "Mac"), ("linux", "active", "firewall")],
)
def test_the_help_says_what_it_found_and_what_to_try(window, server, monkeypatch, system, answer, warning):
    own = [OwnAddress(False, 4, False, True, False, "127.0.0.1"), OwnAddress(False, 4, True, False, False, "10.8.0.2")]
    monkeypatch.setattr(diagnosis, "ranked", lambda: own)
    monkeypatch.setattr(diagnosis, "_output", lambda *_: answer)
    monkeypatch.setattr("lanarcade.client.screens.join_help.sys", type("System", (), {"platform": system}))
    window.join(server)
    window.top.visit.hosting = True
    window.mirror.apply(Relocated(("127.0.0.1:7373",)), 0)
    window.click("NOBODY CAN JOIN?")
    found = window.until(lambda: window.reaches(JoinHelp).findings)
    assert [one.good for one in found] == [True, True, False, False]
    assert "VPN" in found[2].text and warning in found[3].text
    assert "hotspot" in diagnosis.remedies(system, 7373)[-1]
