"""A phone that loses its link, or its server."""

import contextlib
import re
import socket

from playwright.sync_api import expect

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import (
    BeginParty,
    Ready,
)
from lanarcade.server.net.buffered_socket import BufferedSocket
from tests.web.ann import UNHURRIED, against_ann
from tests.web.conftest import patient_arcade
from tests.web.phone import UNDER_TOASTS


def test_a_move_that_waits_for_the_link_says_so(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    phone.sees("Share, or steal?")
    phone.lose_link()
    phone.tap("STEAL")
    phone.sees("Your move is waiting for the link…")
    phone.mend_link()
    expect(phone.page.locator(".unsent")).to_have_count(0)
    ann.play(Choose(1, "SHARE"))
    assert ann.outcome().scores == (0, 5)


def test_a_locked_phone_loses_its_socket_and_wakes_in_its_seat(server, open_tab, monkeypatch):
    sockets, make = [], BufferedSocket.__init__
    with monkeypatch.context() as patch:
        patch.setattr(
            BufferedSocket, "__init__", lambda link, sock, *rest: sockets.append(sock) or make(link, sock, *rest)
        )
        phone = open_tab().enter()
    ann = against_ann(server, phone, "steal-share", rounds=1)
    phone.sees("Share, or steal?")
    phone.set_lifecycle("frozen")
    for sock in sockets:
        with contextlib.suppress(OSError):  # One that served a file has closed already.
            sock.shutdown(socket.SHUT_RDWR)
    ann.until(lambda mirror: mirror.table.members[1].away)
    ann.play(Choose(1, "SHARE"))
    phone.set_lifecycle("active")
    phone.sees("They have chosen. Your move!")
    phone.tap("STEAL")
    assert ann.outcome().scores == (0, 5)


def test_a_server_that_restarts_leaves_nothing_of_its_event_behind(server, phone):
    server.host().do(BeginParty(("rps",), {"rps": UNHURRIED}))
    phone.sees("YOUR THROW!")
    phone.lose_link()
    phone.tap("Chat", "heart")
    phone.sees("Wait for the link to come back.")
    assert phone.overflow(UNDER_TOASTS) + phone.faults() == []
    server.close()
    with patient_arcade(port=server.port) as again:
        phone.mend_link()
        phone.sees("QUICK PLAY")
        phone.sees("your place at the table was not kept")
        expect(phone.button(re.compile("PARTY"))).to_have_count(0)
        against_ann(again, phone, "rps")
        phone.sees("YOUR THROW!")
        phone.page.close()  # Before its server does.


def test_steal_or_share_goes_on_through_a_reload_and_a_lost_link(server, phone):
    assert phone.page.evaluate("isSecureContext") is False
    ann = against_ann(server, phone, "steal-share", rounds=3)
    phone.tap("STEAL")
    ann.play(Choose(1, "SHARE"))
    phone.sees("Round 2/3")
    assert phone.faults() == []

    phone.page.reload()
    phone.button("SHARE").focus()
    phone.page.keyboard.press("Enter")
    ann.play(Choose(2, "SHARE"))
    phone.sees("Round 3/3")
    expect(phone.button("SHARE")).to_be_focused()

    phone.page.evaluate("pageModule('/visit.js').then(({ visit }) => visit.link.socket.close())")
    phone.tap("STEAL")
    ann.play(Choose(3, "STEAL"))
    assert ann.outcome().scores == (4, 9)
    phone.sees("YOU WIN!")
    expect(phone.page.get_by_role("row", name="Hits").get_by_role("cell")).to_have_text(["1 · 33.3%", "0 · 0.0%"])
    assert phone.faults() == []

    phone.tap("REMATCH")
    ann.do(Ready())
    phone.tap("PLAY WITH ALGORITHM")
    phone.answer(re.compile("^Always Steal"))
    for number in (1, 2, 3):
        ann.sees(lambda view, number=number: view.round == number and view.open)
        ann.play(Choose(number, "SHARE"))
    assert ann.outcome().scores == (0, 15)
