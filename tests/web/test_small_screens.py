"""Everything can be read and reached on a small screen, and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from lanarcade.engine.library import Question
from lanarcade.games.rps.model import Throw
from lanarcade.protocol.requests import (
    Create,
    Leave,
)
from lanarcade.quiz.stock import Stock
from tests.web.ann import JOIN, UNHURRIED, against_ann
from tests.web.phone import CUT_OFF, OVERFLOW, SMALL_PHONE, TOO_SMALL


def test_a_list_that_scrolls_shows_which_way(phone):
    arrow = phone.page.locator(".more")
    phone.tap("Steal or Share")
    expect(arrow).to_have_count(0)
    phone.tap(re.compile("^ADD BOT"))
    expect(arrow).to_have_attribute("data-way", "down")
    phone.page.locator("dialog .inside").evaluate("(list) => list.scrollTo(0, list.scrollHeight)")
    expect(phone.page.locator(".more[data-way=down]")).to_have_count(0)
    expect(arrow).to_have_attribute("data-way", "up")


def test_every_target_is_44_px_on_a_small_phone(server, open_tab):
    phone = open_tab()

    def check():
        assert phone.overflow(OVERFLOW, TOO_SMALL, sizes=SMALL_PHONE) == []

    phone.sees("Pick a face")
    check()
    phone.enter()
    for taps in (["Change your name or avatar"], ["Close", "Chat"], ["Close", "Steal or Share", "OPTIONS"]):
        phone.tap(*taps)
        check()
    phone.tap("Close", re.compile("^ADD BOT"))
    phone.answer("Pavlov")
    phone.button("Remove Pavlov").wait_for()
    check()
    phone.tap("LEAVE")
    for game in ("steal-share", "trivia", "rps", "three", "deny-conquer"):
        ann = against_ann(server, phone, game)
        phone.button("How to play").wait_for()
        check()
        phone.tap("LEAVE")
        phone.answer("LEAVE")
        phone.sees("QUICK PLAY")  # If Ann left first, the guest would be shown a win.
        ann.ask(Leave())
        phone.sees("No tables yet")


def test_a_keyboard_alone_plays_and_keeps_its_place(server, open_tab):
    phone, ann = open_tab(), server.player("Ann")
    press = phone.page.keyboard.press
    ann.do(Create("rps", {"wins": 2, **UNHURRIED}))
    for name in ("PLAY", JOIN, "How to play"):
        phone.tab_to(name)
        assert phone.nameless() == []
        press("Enter")
    expect(phone.button("Close")).to_be_focused()
    press("Escape")
    expect(phone.page.locator("dialog")).to_have_count(0)
    expect(phone.button("How to play")).to_be_focused()

    assert phone.faults() == []
    phone.tab_to("PAPER")
    press("Space")
    ann.sees(lambda view: view.thrown)
    ann.play(Throw(1, "rock"))
    phone.sees("1 won")
    expect(phone.button("PAPER")).to_be_enabled()
    expect(phone.button("PAPER")).to_be_focused()
    press("s")
    ann.play(Throw(2, "paper"))
    phone.sees("YOU WIN!")
    assert phone.nameless() == []
    press("Escape")
    phone.sees("QUICK PLAY")


@pytest.mark.parametrize(
    ("words", "length", "answer_length"),
    [
        ("Which of the following statements about networks is right and why ", 700, 160),
        ("次のうち正しいものはどれ", 125, 8),
    ],
    ids=["longest", "wide"],
)
def test_a_long_question_is_read_without_scrolling(server, phone, words, length, answer_length):
    words *= 12
    choices = tuple(f"{number} {words}"[:answer_length] for number in range(6))
    server.server.restock(Stock({"Long": [Question(words[:length], choices, (0,))]}))
    probe = server.player("Bob")
    probe.until(lambda mirror: any("Long" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    against_ann(server, phone, "trivia", questions=1, pack="Long")
    phone.sees("Question 1/1")
    assert phone.overflow(CUT_OFF) + phone.faults() == []
