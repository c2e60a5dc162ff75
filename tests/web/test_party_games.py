"""The party's games at ordinary tables, on a phone held either way up."""

import pytest

from lanarcade.games.painting.model import FREE, Lock, Unlock
from lanarcade.protocol.requests import BeginParty, Create, Join, Play, Ready
from tests.web.ann import JOIN, UNHURRIED
from tests.web.partygoer import Partygoer

PAINT_CELL = """({ mirror: { match: { scene } } }, cell) => {
    scene.lock(cell);
    scene.drawing.unsent = [1, 4, 7, 10, 13, 16].flatMap((y) => [[0, y], [19, y]]);
    scene.letGo();
}"""


@pytest.fixture
def guest(browser, server):
    guest = Partygoer(browser, server.port, "Guest")
    yield guest
    guest.page.context.close()
    assert guest.errors == []


def seated(server, guest, game, rivals=1, **options):
    """The rivals, in a running match in which the guest has the last seat."""
    others = [server.player(f"Rival {number}") for number in range(rivals)]
    others[0].do(Create(game, options))
    for other in others[1:]:
        other.do(Join(others[0].table.table))
    guest.tap(JOIN, "READY")
    for other in others:
        other.do(Ready())
    return others


def test_heist_fits_and_has_no_third_trap(server, guest):
    [rival] = seated(server, guest, "heist", talk_time=3600, **UNHURRIED)
    for round_ in (1, 2, 3):
        guest.sees(f"Round {round_}/6")
        assert guest.faults() == []
        assert guest.page.locator(".wealth").all_inner_texts() == [str(coins * (round_ - 1)) for coins in (2, -4)]
        guest.tap("I'll share")
        rival.sees(lambda view, round_=round_: view.round == round_)
        rival.reply(0)
        guest.button("TRAP").wait_for()
        assert guest.faults() == []
        if round_ < 3:
            guest.tap("TRAP")
            rival.sees(lambda view: view.beat == "choose")
            rival.reply(1)
    assert guest.button("TRAP").is_disabled()
    assert rival.view.scores == (-8, 4)


def test_a_tap_on_an_enemy_at_work_denies_them(server, guest):
    [rival] = seated(server, guest, "turf", seconds=600)
    rival.sees(lambda view: view.open)
    rival.play(Lock(9))
    box = guest.page.locator(".cell.held").bounding_box()
    guest.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    rival.sees(lambda view: view.denials == (0, 1) and not view.locks)
    assert guest.faults() == []


def test_a_cell_painted_in_the_fog_shows_to_its_own_team_alone(server, guest):
    [rival] = seated(server, guest, "turf", seconds=600, twist="fog")
    rival.sees(lambda view: view.open)
    guest.sees("Tap a cell to take it.")
    guest.module("/mirror.js", PAINT_CELL, 27)
    guest.page.locator(".cell.blue:not(.held) .fog").wait_for()
    guest.catch_up()
    rival.ask(Play(Unlock(-1)))  # Its refusal follows every earlier update.
    assert set(rival.view.owners) == {FREE}
    assert guest.faults() == []


def test_a_finalists_three_cards_fit(server, guest):
    server.player("Host", host_secret=server.server.config.host_secret).do(BeginParty(("vault",), {"vault": UNHURRIED}))
    guest.button("TRAP").wait_for()
    assert guest.faults() == []
