"""A window comes back from a failed link to just where it was."""

import pytest

from lanarcade.client.screens.chat import ChatDrawer
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.games.steal_share.model import Choose
from tests.lan.proxy import Proxy
from tests.window.driver import Driver


@pytest.fixture
def proxy(server, monkeypatch):
    monkeypatch.setattr("lanarcade.remote.remote.REDIAL_SECONDS", 0.02)
    with Proxy(server.address, delay=0.01) as proxy:  # The delay lets frames be drawn between messages.
        yield proxy


@pytest.fixture
def window(proxy):
    with Driver() as window:
        window.app.settings.reduce_motion = True
        window.join(proxy)
        yield window


def cut_and_mend(window, proxy):
    def down():
        return any("link is down" in toast for toast in window.toasts)

    proxy.cut()
    window.until(down)
    proxy.restore()
    window.until(lambda: not down())


def play(window, server):
    [rival] = server.table("steal-share", 1, rounds=1)
    window.click(f"join {rival.table.table}")
    window.reaches(TableScreen)
    window.start([rival])
    return rival


def test_an_open_chat_stays_open_over_a_match_that_plays_on(window, server, proxy):
    rival = play(window, server)
    window.click("chat")
    chat = window.reaches(ChatDrawer)
    cut_and_mend(window, proxy)
    rival.play(Choose(1, "SHARE"))
    window.until(lambda: window.mirror.match and window.view.committed[0])
    assert window.top is chat
    chat.back()
    window.click("STEAL")
    assert rival.outcome().scores == (0, 5)
    window.widget("REMATCH")


def test_the_host_screen_stays_open_for_one_who_watches(window, server, proxy):
    ann, _ = server.match("steal-share")
    window.click(f"watch {ann.table.table}")
    window.reaches(MatchScreen)
    window.click("controls")
    window.enter(server.server.config.host_secret)
    window.until(lambda: window.mirror.house.host)
    window.click_if_there("controls")
    controls = window.until(lambda: type(window.top).__name__ == "HostScreen" and window.top)
    cut_and_mend(window, proxy)
    ann.play(Choose(1, "SHARE"))
    window.until(lambda: window.mirror.match and window.view.committed[0])
    assert window.top is controls and window.mirror.house.host


def test_a_dismissed_result_stays_dismissed(window, server, proxy):
    play(window, server).play(Choose(1, "SHARE"))
    window.click("STEAL", "table")
    table = window.reaches(TableScreen)
    cut_and_mend(window, proxy)
    window.until(lambda: window.mirror.match)
    assert window.top is table
