"""One browser is one player, through second scans, reloads and outages."""

import json
import re

from playwright.sync_api import expect

from lanarcade.games.steal_share.model import Choose
from lanarcade.protocol.requests import Eject, Goodbye, Mute
from tests.web.ann import UNHURRIED, against_ann, guest_in_lobby
from tests.web.conftest import patient_arcade
from tests.web.phone import Phone, new_handset


def player_of(phone):
    return phone.module("/mirror.js", "({ mirror }) => mirror.welcome.player")


def test_a_new_tab_takes_the_seat_over_and_the_old_one_can_take_it_back(server, phone, open_tab):
    ann = against_ann(server, phone, "steal-share", rounds=2)
    second = open_tab()
    second.tap("STEAL")
    ann.play(Choose(1, "SHARE"))
    phone.sees("Guest is playing in another tab.")
    assert phone.faults() == []
    phone.tap("PLAY HERE")
    phone.sees("Round 2/2")
    phone.tap("STEAL")
    ann.play(Choose(2, "SHARE"))
    assert ann.outcome().scores == (0, 10)
    expect(second.button("PLAY HERE")).to_be_visible()


def test_a_tab_that_slept_through_the_takeover_does_not_take_the_place_back(phone, open_tab):
    phone.lose_link()
    second = open_tab()
    second.sees("QUICK PLAY")
    phone.mend_link()
    expect(phone.button("PLAY HERE")).to_be_visible()
    second.tap("Steal or Share")
    second.sees("Press READY when you are.")


def test_a_browser_with_players_from_the_first_release_carries_on_as_the_last_used(server, open_tab):
    clients = [server.player(name) for name in ("One", "Two", "Three")]
    players = [
        {"player": client.id, "secret": client.mirror.welcome.secret, "until": until}
        for client, until in zip(clients, (0, 1_700_000_000_000, 0), strict=True)
    ]
    for client in clients:
        client.send(Goodbye())
        client.last_word()
    phone = open_tab()
    for key, value in {"players": players, "profile": {"name": "Old Hand", "avatar": "owl"}}.items():
        phone.page.evaluate("(pair) => localStorage.setItem(...pair)", [f"lanarcade.1.{key}", json.dumps(value)])
    phone.page.reload()
    phone.tap("PLAY")
    expect(phone.page.locator(".crowd .name")).to_have_text(["Old Hand"])
    assert player_of(phone) == clients[1].id
    phone.tap("Change your name or avatar", "I AM SOMEONE ELSE")
    expect(phone.button(re.compile("^Earlier player"))).to_have_count(2)
    phone.tap("Earlier player 2")
    phone.enter("Third")
    assert player_of(phone) == clients[2].id


def test_a_second_player_is_added_on_purpose_and_each_tab_keeps_its_own(server, phone, open_tab):
    second = open_tab()
    phone.tap("I AM SOMEONE ELSE", "ADD A NEW PLAYER")
    phone.enter("Sister")
    for tab, name in ((second, "Guest"), (phone, "Sister")):
        tab.page.reload()
        expect(tab.page.locator(".crowd .mine")).to_have_text(name)
    assert player_of(phone) != player_of(second)


def test_a_mute_is_said_and_a_new_player_on_the_device_escapes_neither_it_nor_a_ban(server, phone):
    host = server.host()
    host.do(Mute(player=guest_in_lobby(host).player))
    expect(phone.page.locator(".toast.yellow")).to_contain_text("muted")
    phone.tap("Change your name or avatar", "I AM SOMEONE ELSE", "ADD A NEW PLAYER")
    phone.enter("Disguise").tap("Chat")
    expect(phone.page.locator("dialog .caption")).to_have_text("The host has muted you.")
    host.do(Eject(player_of(phone), "id"))
    phone.sees("banned")
    phone.page.evaluate("""() => {
        sessionStorage.clear();
        for (const key of Object.keys(localStorage)) if (!key.endsWith("device")) localStorage.removeItem(key);
    }""")
    phone.page.reload()
    phone.sees("Pick a face")
    phone.tap("PLAY")
    phone.sees("banned")


def test_a_watcher_is_still_watching_after_a_reload(server, phone):
    server.match("steal-share", **UNHURRIED)
    phone.tap(re.compile("^Watch "))
    phone.sees("Waiting for Player 1")
    phone.page.reload()
    phone.sees("Waiting for Player 1")
    phone.tap("LEAVE")
    phone.sees("QUICK PLAY")
    phone.page.reload()
    phone.sees("QUICK PLAY")


def test_an_outage_costs_one_dial_at_a_time_of_its_own(phone):
    sockets = []
    phone.page.on("websocket", lambda socket: sockets.append(socket))
    phone.module(
        "/visit.js",
        """async ({ visit: { link } }) => {
            link.fail();
            while (!link.up) {
                dispatchEvent(new Event("online"));
                document.dispatchEvent(new Event("visibilitychange"));
                const dialling = link.socket;
                do await new Promise(requestAnimationFrame); while (!dialling && !link.socket);
            }
        }""",
    )
    phone.tap("Steal or Share")
    phone.sees("Press READY when you are.")
    assert len(sockets) == 1
    delays = phone.module("/link.js", "(it) => Array.from({ length: 200 }, () => it.redialDelay(0))")
    assert max(delays) - min(delays) > 1000


def test_the_page_comes_back_by_itself_when_the_server_does(browser):
    with new_handset(browser) as handset:
        with patient_arcade() as first:
            phone = Phone(handset, first.port).enter()
            player = player_of(phone)
        phone.sees("You will rejoin if it comes back.")
        with patient_arcade(port=first.port) as again:
            phone.sees("QUICK PLAY")
            assert guest_in_lobby(again.host()).player == player
            phone.page.close()
