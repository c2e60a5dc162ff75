"""What a player is shown when a match ends."""

import pygame
import pytest

from lanarcade.client.gfx import look
from lanarcade.client.gfx.art import PALETTE
from lanarcade.client.screens.events.screen import EventScreen
from lanarcade.client.screens.match.results import PODIUM, Placing, draw_podium
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share import charts
from lanarcade.games.steal_share.model import StealShareView
from lanarcade.games.steal_share.scoring import Payoffs
from lanarcade.protocol.messages import MatchInfo
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import Configure, Nudge
from lanarcade.remote.mirror import MatchState
from tests.events.conftest import held  # noqa: F401 - a fixture
from tests.events.crowd import Crowd
from tests.languages.made_up import TAG, english_in
from tests.support import Arcade
from tests.window.steps import finish_a_match, join_in


def coin_match(past, scores):
    view = StealShareView(scores, (), 200, 200, False, Payoffs(), past, (False, False), (False, False))
    roster = (Person("a", "Ann", "cat"), Person("b", "Bob", "fox", 1))
    return MatchState(MatchInfo(1, "steal-share", roster, True), view)


@pytest.mark.parametrize("change", [Configure({"rounds": 3}), Configure(game="rps")])
def test_a_result_stays_when_the_table_changes_and_leads_to_the_change(window, server, change):
    rival = finish_a_match(window, server)
    rival.outcome()
    rival.do(change)
    window.widget("SEE WHAT CHANGED")
    assert not window.find("REMATCH")
    window.click("SEE WHAT CHANGED")
    window.reaches(TableScreen)
    assert not window.mirror.me.ready


def test_an_events_result_outlasts_its_table_and_the_podium_is_one_click_from_a_table(window, held):  # noqa: F811
    crowd = Crowd(held, 1)
    window.join(held)
    crowd.lesson(rounds=1)
    crowd.steer("skip")
    window.click("STEAL")
    crowd.reach("over")
    window.until(lambda: window.mirror.event.phase == "over" and window.mirror.table is None)
    assert isinstance(window.top, MatchScreen)
    headline = window.scene.match.verdict.headline
    window.speak(TAG)
    window.until(lambda: window.scene.match.verdict.headline != headline)
    assert english_in(window.scene.match.verdict.headline) == []
    window.click("STANDINGS", "BACK TO THE LOBBY", "steal-share")
    window.reaches(TableScreen)
    window.click("LAST PODIUM")
    window.reaches(EventScreen)
    window.key(pygame.K_ESCAPE)
    window.reaches(TableScreen)


def test_running_out_of_time_is_called_that(window, written):
    with Arcade() as server:
        window.app.settings.reduce_motion = True
        [rival] = window.play_with(server, "steal-share", rounds=5)
        host = server.host()
        for number in (1, 2):
            window.until(lambda number=number: window.view.round == number and window.view.open)
            window.click("STEAL")
            window.until(lambda: window.view.committed[1])
            host.do(Nudge(rival.table.table))
        window.widget("REMATCH")
        assert "OUT OF TIME" in written() and "LEFT" not in written()


@pytest.mark.parametrize("places", [[1] * 12, [1, 2, 2, 2, 2, 6], [1, 1, 3, 3, 3, 3, 3, 3, 3, 3], [1, 2] + [3] * 10])
def test_a_podium_shows_everyone_who_ties(window, written, monkeypatch, places):
    ranked = [Placing(place, Person("", f"P{n}", "cat"), "9", "idle", False, 9) for n, place in enumerate(places)]
    faces, portrait = [], look.portrait
    monkeypatch.setattr(look, "portrait", lambda person, *rest: faces.append(person.name) or portrait(person, *rest))
    monkeypatch.setattr(window.top, "draw", lambda canvas: draw_podium(canvas, PODIUM, ranked, 10))
    assert {one.person.name for one in ranked} <= set(written())
    assert set(faces) == {one.person.name for one in ranked if one.place <= 3}


@pytest.mark.parametrize("leader", [0, 1])
def test_the_coin_plot_never_draws_the_poorer_above_the_richer(window, monkeypatch, leader):
    past, scores = ("H" * 166 + "T", "H" * 167), (503, 498)
    match = coin_match(*((past[::-1], scores[::-1]) if leader else (past, scores)))
    ends = []
    monkeypatch.setattr(pygame.draw, "lines", lambda canvas, colour, closed, points, width: ends.append(points[-1][1]))
    charts.draw_plot(window.picture(), pygame.Rect(0, 0, 300, 78), match, match.view, 167)
    assert ends[leader] < ends[1 - leader]


def test_a_long_log_has_a_scroll_bar_and_names_a_stand_in(window, written, monkeypatch):
    match, area = coin_match(("H" * 39 + "t", "H" * 40), (117, 117)), pygame.Rect(0, 0, 154, 250)
    monkeypatch.setattr(
        window.top, "draw", lambda canvas: charts.draw_log(canvas, area, match, match.view, (0, 1), 40, 0)
    )
    assert "Stand-in" in written()
    canvas = window.picture()
    assert (
        canvas.get_at((area.right - 2, 240)) == pygame.Color(PALETTE["yellow"]) != canvas.get_at((area.right - 2, 40))
    )


def test_the_loser_of_a_throw_is_told_so(window, monkeypatch):
    headlines = []
    monkeypatch.setattr(look, "headline", lambda canvas, words, *_, **__: headlines.append(words))
    window.app.settings.reduce_motion = True
    with Arcade(pace=1000) as server:  # The throw stays on show.
        rival = join_in(window, server, "rps")
        rival.play(Throw(1, "paper"))
        window.click("rock")
        window.until(lambda: "BEATEN!" in headlines)
