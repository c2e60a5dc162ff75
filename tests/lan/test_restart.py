"""A client's link comes back to a server that has started afresh, and counts its matches from 1 again."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from lanarcade.api import Choose, connect
from lanarcade.client.screens.events.screen import EventScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.protocol.requests import BeginClass, BeginParty, Ready, SitOut
from lanarcade.remote.mirror import Mirror
from tests.console.conftest import console  # noqa: F401 - a fixture
from tests.lan.proxy import Proxy
from tests.support import PATIENCE, Arcade, eventually
from tests.window.driver import Driver

ONE_ROUND = {"steal-share": {"rounds": 1}}


@pytest.fixture
def before():
    with Arcade(defaults=ONE_ROUND) as arcade:
        yield arcade


@pytest.fixture
def after(before):
    with Arcade(defaults=ONE_ROUND) as arcade:
        yield arcade
        before.server.close()  # Or its threads would be taken for some that this one had left behind.


@pytest.fixture
def proxy(before):
    with Proxy(before.address) as proxy:
        yield proxy


def switch(proxy, arcade):
    proxy.cut()
    proxy.target = arcade.address
    proxy.restore()


def begin_event(arcade, request):
    host = arcade.host()
    host.do(SitOut())
    host.do(request)
    return host


def test_a_welcome_leaves_nothing_of_what_was_known(before):
    host = before.host()
    host.do(BeginClass())
    host.until(lambda mirror: mirror.match and mirror.event and mirror.lobby.online and mirror.house.host)
    fresh = Mirror()
    for mirror in (host.mirror, fresh):
        mirror.apply(host.mirror.welcome, 0)
    assert vars(host.mirror) == vars(fresh)


def test_a_window_leaves_an_event_that_has_vanished(before, after, proxy):
    with Driver() as window:
        window.join(proxy)
        begin_event(before, BeginClass({"real_names": True}))
        window.until(lambda: any(isinstance(screen, EventScreen) for screen in window.app.screens))
        switch(proxy, after)
        window.reaches(LobbyScreen)
        window.picture()


def test_a_script_plays_a_match_that_has_the_number_of_its_last(after, proxy):
    def play(arcade):
        arcade.create("steal-share", rounds=2, bots=["always-share"])
        arcade.ready()
        for turn in arcade.turns():
            arcade.play(Choose(turn.view.round, "STEAL"))
        return arcade.outcome.scores

    with ThreadPoolExecutor() as pool, closing(connect(str(proxy.address))) as arcade:
        arcade.create("steal-share", rounds=2, bots=["always-share"])
        arcade.ready()
        turns = arcade.turns()
        next(turns)
        arcade.play(Choose(1, "SHARE"))
        switch(proxy, after)
        list(turns)
        assert arcade.outcome is None
        assert pool.submit(play, arcade).result(PATIENCE) == (10, 0)


def test_a_console_plays_a_match_that_has_the_number_of_its_last(before, after, proxy, console):  # noqa: F811
    rivals = [arcade.table("steal-share", 1)[0] for arcade in (before, after)]
    for rival in rivals:
        rival.do(Ready())
    ann = console(proxy, "--game", "steal-share", "--matches", 2)
    ann.type("\nsteal\n")
    rivals[0].sees(lambda view: view.committed[1])
    rivals[0].play(Choose(1, "SHARE"))
    ann.shows("Player STEAL +5")
    switch(proxy, after)
    rivals[1].until(lambda mirror: len(mirror.table.members) == 2)
    ann.type("\nshare\n")
    rivals[1].sees(lambda view: view.committed[1])
    rivals[1].play(Choose(1, "SHARE"))
    assert ann.ending() == (0, "")
    assert "Player SHARE +3" in ann.text


def test_a_console_that_has_had_its_matches_comes_back_to_see_an_event_out(before, proxy, console):  # noqa: F811
    ann = console(proxy, "--matches", 1)
    ann.shows("Which game?")
    begin_event(before, BeginParty(("steal-share",) * 2, ONE_ROUND))
    ann.shows("Round 1 of 1")
    ann.type("steal\n")
    eventually(lambda: "Round 1 of 1" in ann.text.partition("stage 2 of 2")[2])
    switch(proxy, before)
    eventually(lambda: ann.text.count("Welcome") == 2)
    ann.type("steal\n")
    assert ann.ending() == (0, "")
    assert "Final standings" in ann.text
