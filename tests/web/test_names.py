"""Real names, and names that the host gives."""

import re

import pytest
from playwright.sync_api import expect

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import (
    BeginClass,
    Eject,
    RenamePlayer,
    Steer,
)
from tests.web.ann import UNHURRIED, against_ann, guest_in_lobby
from tests.web.steps import REAL_NAMES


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


@pytest.mark.parametrize("how", ["renamed", "finished"])
def test_the_question_goes_once_no_name_is_needed(server, phone, how):
    host = server.host()
    host.do(BeginClass({"real_names": True}))
    phone.sees("YOUR REAL NAME")
    host.do(RenamePlayer(guest_in_lobby(host).player, "Grace") if how == "renamed" else Steer("finish"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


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
    phone.tap("OK")
    phone.page.locator(".toast.red").wait_for()
    phone.lose_link()
    phone.mend_link()
    expect(phone.page.locator(".crowd .name")).to_have_text(["Guest"])
