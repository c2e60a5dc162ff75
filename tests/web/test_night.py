"""A night on a phone."""

import msgspec
from msgspec.structs import replace
from playwright.sync_api import expect

from lanarcade.engine.phrase import ENGLISH
from lanarcade.games.built_in import GAMES
from lanarcade.protocol.requests import BeginParty
from tests.events.beats import beats, show, twisted_how_tos
from tests.events.crowd import Crowd
from tests.web.conftest import patient_arcade
from tests.web.host_page import HostTab, link_of
from tests.web.phone import Phone, new_handset
from tests.web.wording import in_made_up

FACES = "(all) => all.map((one) => getComputedStyle(one).getPropertyValue('--face'))"


@in_made_up
def test_each_beat_fits_a_phone_and_gives_nothing_away(phone, server):
    me = phone.module("/mirror.js", "({ mirror }) => mirror.welcome.player")
    night = beats(6)
    twisted = max(twisted_how_tos().values(), key=lambda live: sum(len(step.caption) for step in live.steps))
    offer = night["picking from 3"].offer
    for live, words in (
        (twisted, f"TWIST: {twisted.twist.upper()}"),
        (night["coins"], "New partners next!"),
        (night["standings"], "You pick the next game!"),
        (night["picking from 3"], "Pick the next game!"),
        (night["picked"], f"picks {GAMES[night['picked'].offer.picked].about.title}!"),
        (night["award 2"], night["award 2"].prizes[1].feat),
        (replace(night["podium 0"], unrevealed=3), "IN 3RD PLACE"),
    ):
        show(server, live, **{offer.picker.player: me})
        phone.sees(words)
        assert (words, phone.faults()) == (words, [])
    expect(phone.page.locator(".podium .emblem")).to_have_count(0)
    for picker, lit in (({offer.picker.player: me}, 3), ({}, 1)):
        show(server, night["picking from 3"], **picker)
        phone.sees("Pick the next game!" if picker else "is picking…")
        colours = phone.page.locator(".on-offer button").evaluate_all(FACES)
        assert len(set(colours)) == lit  # They are all dull for someone who cannot press them.
    end = night["podium 0"]
    show(
        server, replace(end, standings=(replace(end.standings[0], gained=-4),)), **{end.standings[0].person.player: me}
    )
    phone.tap("STANDINGS")
    expect(phone.page.locator(".standings .lost")).to_have_text("-4")


def test_partners_are_not_ranked_against_each_other_for_a_watcher(browser, monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.event.BETWEEN_PARTNERS_SECONDS", 1e9)
    with patient_arcade(pace=0.001) as arcade, new_handset(browser) as handset:
        crowd, phone = Crowd(arcade, 4), Phone(handset, arcade.port).enter()
        phone.module("/visit.js", "({ sitOut }) => sitOut(true)")
        crowd.until(lambda: sum(one.sits_out for one in crowd.host.mirror.lobby.people) == 2)
        crowd.host.do(BeginParty(("steal-share",), {"steal-share": {"rounds": 2, "ending": 0}}, mingle=True))
        crowd.seated()
        phone.module("/visit.js", "({ send }, table) => send({ type: 'watch', table })", crowd.players[0].table.table)
        phone.sees("Round 1")
        crowd.until(lambda: all(one.match.outcome for one in crowd.players))
        expect(phone.page.locator(".takings .portrait")).to_have_count(2)
        expect(phone.page.locator("table")).to_contain_text("Result6 coins6 coins")
        assert phone.errors == []


def test_the_hosts_page_names_no_winner_before_the_podium_does(browser, server):
    live = replace(beats(6)["podium 0"], unrevealed=2)
    script = "(event) => pageModule('/host/room.js').then((it) => JSON.stringify(it.standings(event)))"
    with HostTab(browser, link_of(server)) as host:
        host.sees("Start something")
        drawn = host.page.evaluate(script, msgspec.json.decode(ENGLISH.encode(live)))
    assert [one.person.name in drawn for one in live.standings] == [one.place > 2 for one in live.standings]


def test_whoever_is_last_picks_with_a_tap(browser, monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.night.HEART", ("rps", "three"))
    monkeypatch.setattr("lanarcade.events.party.programme.PICK_SECONDS", 1e9)
    with patient_arcade(pace=0.05) as arcade, new_handset(browser) as handset:
        crowd, phone = Crowd(arcade, 0), Phone(handset, arcade.port).enter()
        crowd.host.do(BeginParty(minutes=60))
        crowd.steer("skip")
        phone.tap("LEAVE")
        phone.answer("LEAVE")
        game = crowd.until(lambda: crowd.event.offer).games[2]
        phone.tap(GAMES[game].about.title)
        assert crowd.until(lambda: not crowd.event.offer and crowd.event).games[1] == game
        assert phone.errors == []
