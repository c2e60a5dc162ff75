"""Passwords, and guests who are removed."""

from playwright.sync_api import expect

from lanarcade.protocol.requests import Eject, Pardon, SetPassword
from tests.web.ann import guest_in_lobby
from tests.web.wording import in_made_up


@in_made_up
def test_a_password_is_asked_for_until_it_is_right(server, open_tab):
    server.host().do(SetPassword("sesame"))
    phone = open_tab()
    field = phone.page.get_by_label(phone.reads("Password"))
    phone.tap("PLAY")
    expect(field).to_be_focused()
    for guess, answer in (("barley", "That is not the password."), ("sesame", "QUICK PLAY")):
        expect(field).to_have_value("")
        field.fill(guess)
        phone.tap("PLAY")
        phone.sees(answer)
    phone.page.reload()
    phone.sees("QUICK PLAY")


def test_a_guest_who_is_removed_does_not_dial_again(server, phone):
    host = server.host()
    host.do(Eject(guest_in_lobby(host).player))
    phone.sees("removed")
    dialled = phone.page.evaluate("""async () => {
        dispatchEvent(new Event("online"));
        document.dispatchEvent(new Event("visibilitychange"));
        return (await pageModule("/visit.js")).visit.link.socket !== null;
    }""")
    assert not dialled


def test_a_new_tab_takes_a_tap_after_a_removal_and_offers_no_face_after_a_ban(server, phone, open_tab):
    host = server.host()
    host.do(Eject(guest_in_lobby(host).player))
    phone.sees("removed")
    second = open_tab()
    second.sees("removed")
    assert second.module("/visit.js", "({ visit }) => visit.link") is None
    second.tap("PLAY")
    second.sees("QUICK PLAY")
    host.do(Eject(second.module("/mirror.js", "({ mirror }) => mirror.welcome.player"), "id"))
    second.sees("banned")
    third = open_tab()
    third.sees("banned")
    for tab in second, third:
        expect(tab.page.get_by_role("button")).to_have_text(["TRY AGAIN", ""])  # The other is the globe.
    host.do(Pardon())
    third.tap("TRY AGAIN")
    third.sees("QUICK PLAY")
