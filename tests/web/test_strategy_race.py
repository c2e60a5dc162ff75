"""Thirty students build, enter and revise a strategy. Some are browsers, and the rest speak as the page does."""

from contextlib import ExitStack

from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.lab.findings import FindingsScreen
from lanarcade.client.session.connection import Login
from lanarcade.protocol.requests import EnterRace, Goodbye, SteerRace
from tests.web.phone import PATIENCE, Phone, new_handset
from tests.window.driver import Driver

SLIDERS = ("We both shared", "They robbed me", "I robbed them", "We both stole")
SAINT, THIEF, GRUDGE = (100,) * 5, (0,) * 5, (100, 100, 0, 0, 0)


def build(phone, chances, button):
    phone.tap("SHARE" if chances[0] else "STEAL")
    for label, chance in zip(SLIDERS, chances[1:], strict=True):
        phone.page.get_by_role("slider", name=label).fill(str(chance))
    phone.tap(button)
    phone.button("ENTERED").wait_for()
    assert phone.module("/mirror.js", "({ mirror }) => mirror.race.chances") == list(chances)


def test_a_class_races_revises_and_races_again(browser, server):
    """`.ci/platforms` does the same with thirty browsers."""
    race_a_class(browser, server, browsers=3)


def race_a_class(browser, server, browsers):
    with Driver("Host") as window, ExitStack() as stack:
        window.app.settings.reduce_motion = True
        window.app.push(Connecting(window.app, Login((server.address,), host_secret=server.server.config.host_secret)))
        window.click("LESSON", "STRATEGY RACE")
        phones = []
        for number in range(browsers):
            phones.append(phone := Phone(stack.enter_context(new_handset(browser)), server.port))
            phone.type("Your name", f"Pupil {number}")
            phone.tap("PLAY")
            build(phone, SAINT if number else THIEF, "ENTER")
        others = [server.player(f"Pupil {number}", lean=True) for number in range(browsers, 30)]
        for other in others:
            other.do(EnterRace(SAINT))
        assert phones[0].faults() == []

        def race(button):
            window.click(button)
            results = window.until(
                lambda: isinstance(window.top, FindingsScreen) and window.top, patience=PATIENCE
            ).results
            window.click("back")
            return {one.name: one for one in results.standings()}

        first = race("RACE")
        assert len(first) == 32 and first["Pupil 0"].place <= 2 and first["Pupil 0"].shared < 0.03
        phones[1].page.reload()
        for number, phone in enumerate(phones):
            phone.sees(f"Race 1: {first[f'Pupil {number}'].place}")
            if number:
                build(phone, GRUDGE, "ENTER THIS ONE")
        for number, other in enumerate(others, browsers):
            assert other.until(lambda mirror: mirror.race.own).place == first[f"Pupil {number}"].place
            other.do(EnterRace(GRUDGE))
        second = race("RACE AGAIN")
        assert second["Pupil 0"].coins < 130 < 400 < first["Pupil 0"].coins
        phones[0].sees(f"Race 2: {second['Pupil 0'].place}")
        window.click("back")
        phones[0].sees("QUICK PLAY")
        assert [error for phone in phones for error in phone.errors] == []


def test_only_the_host_steers_and_only_chances_are_taken(server):
    host, ann = server.host(), server.player()
    assert [ann.refusal(EnterRace(SAINT)), ann.refusal(SteerRace("open"))] == ["no_event", "not_host"]
    host.do(SteerRace("open"))
    assert [host.refusal(SteerRace("run")), ann.refusal(EnterRace((101,) * 5))] == ["too_few", "malformed"]


def test_the_next_class_does_not_race_against_the_last(server):
    host = server.host()
    ann, bob = server.player("Ann"), server.player("Bob")
    host.do(SteerRace("open"))
    ann.do(EnterRace(SAINT))
    bob.do(EnterRace(THIEF))
    host.do(SteerRace("run"))
    assert {one.name for one in host.until(lambda mirror: mirror.race.leaders)} == {
        "Ann",
        "Bob",
        "Tit for Tat",
        "Always Steal",
    }
    host.do(SteerRace("close"))
    bob.send(Goodbye())
    host.until(lambda mirror: mirror.lobby.online == 2 and not mirror.race.open)
    host.do(SteerRace("open"))
    race = host.until(lambda mirror: mirror.race.open and mirror.race)
    assert (race.entered, race.leaders) == ((ann.mirror.welcome.player,), ())
