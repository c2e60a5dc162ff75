"""Toasts, questions and chat: what a player is told, and for how long."""

from lanarcade.client.screens.match.screen import WAITING
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.ui.dialogs import Dialog
from lanarcade.protocol.requests import Chat, Leave
from tests.lan.proxy import Proxy
from tests.window.steps import join_in


def test_a_move_says_that_it_waits_for_the_link_and_then_counts(window, server):
    [rival] = server.table("steal-share", 1, rounds=1)
    with Proxy(server.address) as proxy:
        window.join(proxy)
        window.click(f"join {rival.table.table}")
        window.start([rival])
        proxy.black_hole()
        window.click("STEAL")
        window.until(lambda: WAITING in window.toasts)
        proxy.cut()
        proxy.restore()
        window.until(lambda: window.mirror.match and window.view.choice == "STEAL" and WAITING not in window.toasts)


def test_a_notice_is_not_pushed_out_or_hidden_by_chat(window, written):
    window.app.toasts.notify("The host has muted you.", window.app.now)
    for number in range(9):
        window.app.toast(f"Line {number}")
    words = written()
    assert words.index("The host has muted you.") < words.index("Line 8")


def test_the_question_of_leaving_goes_when_the_match_ends(window, server):
    rival = join_in(window, server, "three")
    window.click("back")
    window.dialog("LEAVE THE MATCH?")
    rival.do(Leave())
    window.until(lambda: not isinstance(window.top, Dialog))
    assert window.mirror.match.outcome


def test_chat_stays_under_its_room(window, server):
    [ann], bob = server.table("steal-share", 1), server.player("Bob")
    window.join(server)
    session = window.top.visit.session
    bob.do(Chat("in the lobby"))
    window.until(lambda: session.chat)
    window.click(f"join {ann.table.table}")
    window.reaches(TableScreen)
    assert not session.chat and "Bob: in the lobby" not in window.toasts
    ann.do(Chat("at the table"))
    window.until(lambda: session.chat)
    window.click("back")
    window.until(lambda: window.mirror.table is None)
    assert [said.text for said in session.chat] == ["in the lobby"]
