"""Toasts, dialogs and chat: what a guest is told, and for how long."""

import re

from playwright.sync_api import expect

from lanarcade.protocol.requests import (
    Chat,
    Create,
    Join,
    Leave,
)
from tests.web.ann import JOIN, UNHURRIED, against_ann
from tests.web.phone import UNDER_TOASTS


def test_notices_wait_their_turn_and_outlast_a_change_of_screen(phone):
    notices = [{"type": "notice", "text": text} for text in ("First.", "Second.", "Third.")]
    phone.module("/visit.js", "({ visit }, notices) => notices.forEach((one) => visit.link.receive(one))", notices)
    phone.tap("Steal or Share")
    phone.sees("Press READY")  # The lobby has a chat too, which would close on the way to the table.
    phone.tap("Chat")
    expect(phone.page.locator("dialog .toast")).to_have_text(["First.", "Second."])
    phone.module("/toasts.js", "({ toasts }) => { toasts.lines.shift(); }")
    phone.tap("Close")
    expect(phone.page.locator(".toast")).to_have_text(["Second.", "Third."])


def test_a_dialog_goes_when_its_reason_does(server, phone):
    dialog = phone.page.get_by_role("dialog")
    ann, bob = server.player("Ann"), server.player("Bob")
    phone.tap("Steal or Share", re.compile("^ADD BOT"))
    expect(dialog).to_have_count(1)
    ann.do(Join(ann.until(lambda mirror: mirror.lobby.tables)[0].table))
    expect(dialog).to_have_count(0)
    phone.tap("LEAVE")
    ann.do(Leave())

    bob.do(Create("rps", UNHURRIED))
    phone.tap("Join Rock Paper Scissors with Bob")
    phone.sees("YOUR THROW!")
    phone.tap("LEAVE")
    expect(dialog).to_have_count(1)
    bob.do(Leave())
    phone.sees("YOU WIN")
    expect(dialog).to_have_count(0)


def test_chat_lines_stay_under_the_room_they_were_said_in(server, phone):
    ann, log = server.player("Ann"), phone.page.get_by_role("log")
    ann.do(Chat("In the lobby"))
    expect(phone.page.locator(".count")).to_have_text("1")
    ann.do(Create("steal-share"))
    phone.tap(JOIN)
    phone.sees("Press READY")
    expect(phone.page.locator(".count")).to_have_count(0)
    ann.do(Chat("At the table"))
    phone.tap("Chat")
    expect(log).to_have_text("Ann At the table")
    phone.tap("Close", "LEAVE")
    phone.sees("QUICK PLAY")
    phone.tap("Chat")
    expect(log).to_have_text("Ann In the lobby")


def test_a_toast_leaves_the_header_clear(server, phone):
    server.player("Ann").do(Chat("Is anybody there? " * 10))
    phone.sees("Is anybody there?")
    assert phone.overflow(UNDER_TOASTS) == []


def test_back_asks_before_it_leaves_a_match_and_then_leaves_the_page(server, phone):
    against_ann(server, phone, "rps")
    phone.sees("YOUR THROW!")
    for dialogs in (1, 0, 1):
        phone.back()
        expect(phone.page.get_by_role("dialog")).to_have_count(dialogs)
    phone.answer("LEAVE")
    phone.sees("QUICK PLAY")
    phone.tap("Chat")
    for dialogs in (1, 0):
        expect(phone.page.get_by_role("dialog")).to_have_count(dialogs)
        phone.back()
    phone.page.wait_for_url("about:blank")
