"""A guest who is somewhere else when called, is renamed, loses the server, or is one of many."""

import re

import pytest
from playwright.sync_api import expect

from lanarcade.engine.library import Question
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import BeginClass, BeginParty, Chat, Create, Eject, Join, Ready, RenamePlayer
from lanarcade.quiz.stock import Stock
from tests.web.ann import JOIN, UNHURRIED, against_ann, guest_in_lobby
from tests.web.conftest import patient_arcade
from tests.web.phone import UNDER_TOASTS

REAL_NAMES = BeginClass({"rounds": 1, "pairings": 1, "real_names": True, **UNHURRIED})
# Whether the guest's own row is outside the list that scrolls.
OWN_ROW_HIDDEN = """async (width) => {
    do await new Promise(requestAnimationFrame); while (innerWidth !== width);
    const row = document.querySelector(".own");
    const [inner, outer] = [row, row.closest(".inside, .others")].map((one) => one.getBoundingClientRect());
    return inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1 ? [width] : [];
}"""


def wait_at_a_table(server, phone):
    phone.tap("Steal or Share")
    phone.sees("Press READY when you are.")


def linger_on_a_result(server, phone):
    ann = against_ann(server, phone, "steal-share", rounds=1)
    ann.play(Choose(1, "SHARE"))
    phone.tap("STEAL")
    ann.outcome()
    phone.sees("YOU WIN!")


def watch_a_match(server, phone):
    server.match("steal-share", **UNHURRIED)
    phone.tap(re.compile("^Watch "))
    phone.sees("Waiting for Player 1")


@pytest.mark.parametrize("idle", [wait_at_a_table, linger_on_a_result, watch_a_match])
def test_an_event_asks_for_a_real_name_wherever_the_guest_is(server, phone, idle):
    idle(server, phone)
    host = server.host()
    host.do(REAL_NAMES)
    phone.type("Your real name", "Grace")
    phone.tap("OK")
    host.until(lambda mirror: any(one.person.name == "Grace" and not one.unnamed for one in mirror.event.standings))
    if idle is linger_on_a_result:
        phone.sees("still to type a name")
        phone.tap("TABLE")
    if idle is not watch_a_match:
        phone.sees("REAL NAMES, PLEASE")


def test_a_guest_who_sits_out_still_does_after_a_reload(server, phone):
    host = server.host()
    host.do(REAL_NAMES)
    phone.tap("Close", "SIT OUT")
    phone.answer("SIT OUT")
    phone.sees("REJOIN CLASS EVENT")
    phone.page.reload()
    phone.tap("REJOIN CLASS EVENT")
    phone.sees("TYPE MY NAME")
    phone.page.reload()
    phone.sees("TYPE MY NAME")


def test_a_name_from_the_host_outlasts_a_change_of_avatar_but_not_the_visit(server, phone):
    host = server.host()
    guest = guest_in_lobby(host).player
    phone.tap("Change your name or avatar")
    phone.type("Your name", "Rude")
    phone.tap("frog", "OK")
    host.until(lambda mirror: any(one.name == "Rude" for one in mirror.lobby.people))
    host.do(RenamePlayer(guest, "Polite"))
    expect(phone.page.locator(".crowd .name")).to_have_text(["Polite", "Host"])
    phone.tap("Change your name or avatar", "owl", "OK")
    host.until(lambda mirror: ("Polite", "owl") in [(one.name, one.avatar) for one in mirror.lobby.people])
    host.do(Eject(guest))
    expect(phone.page.get_by_label("Your name", exact=True)).to_have_value("Rude")


def test_a_refused_name_is_not_used_to_rejoin(phone):
    phone.tap("Change your name or avatar")
    phone.type("Your name", " ")
    phone.hold_toasts()
    phone.tap("OK")
    phone.page.locator(".toast.red").wait_for()
    phone.lose_link()
    phone.mend_link()
    expect(phone.page.locator(".crowd .name")).to_have_text(["Guest"])


def test_a_server_that_restarts_leaves_nothing_of_its_event_behind(server, phone):
    server.host().do(BeginParty(("rps",), {"rps": UNHURRIED}))
    phone.sees("YOUR THROW!")
    phone.hold_toasts()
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


def test_a_toast_leaves_the_header_clear(server, phone):
    phone.hold_toasts()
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


def test_last_of_many_a_guest_answers_by_letter_and_sees_their_place(server, phone):
    server.server.restock(Stock({"One": [Question("Which?", ("Right", "Wrong"), (0,))]}))
    crowd = [server.player(f"Player {number}") for number in range(15)]
    crowd[0].until(lambda mirror: any("One" in dict(dial.stops) for dial in mirror.games["trivia"].dials))
    crowd[0].do(Create("trivia", {"questions": 1, "seats": 16, "pack": "One", "scoring": "speed", **UNHURRIED}))
    crowd[0].do(Ready(False))
    for one in crowd[1:]:
        one.do(Join(crowd[0].table.table))
    phone.tap(JOIN, "WAIT FOR ME", "READY")
    crowd[0].until(lambda mirror: len(mirror.table.members) == 16)
    crowd[0].do(Ready())
    phone.sees("Question 1/1")
    for one in crowd:
        one.sees(bool)
        one.play(Answer(1, one.view.question.choices.index("Right")))
    phone.page.keyboard.press("ab"[crowd[0].view.question.choices.index("Wrong")])
    phone.button("REMATCH").wait_for()
    assert phone.overflow(OWN_ROW_HIDDEN) == []


def test_a_guest_far_down_the_standings_sees_their_own_row(server, open_tab):
    host = server.host()
    for number in range(20):
        server.player(f"Player {number}")
    phone = open_tab().enter()
    host.do(REAL_NAMES)
    phone.tap("Close")
    assert phone.overflow(OWN_ROW_HIDDEN) == []
