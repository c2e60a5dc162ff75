"""Double clicks count once, and whatever happens to a player is shown for long enough to be read."""

import contextlib

import pygame
import pytest

from lanarcade.client.gfx import look
from lanarcade.client.gfx.art import PALETTE
from lanarcade.client.screens.events.screen import EventScreen
from lanarcade.client.screens.match.results import PODIUM, Placing, draw_podium
from lanarcade.client.screens.match.screen import WAITING, MatchScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.ui.dialogs import Dialog, Menu
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share import charts
from lanarcade.games.steal_share.model import Choose, StealShareView
from lanarcade.games.steal_share.scoring import Payoffs
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.messages import MatchInfo
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import Chat, Configure, Leave, Nudge, Ready
from lanarcade.remote.mirror import MatchState
from tests.events.conftest import held  # noqa: F401 - a fixture
from tests.events.crowd import Crowd
from tests.lan.proxy import Proxy
from tests.support import Arcade


@contextlib.contextmanager
def in_haste(window):
    """Whatever is pressed inside comes within the guard's time, however slow the machine."""
    window.picture()
    window.app.guard.seconds = 1000
    window.app.guard._since -= 1000
    yield
    window.app.guard.seconds = 0


def heard_out(window, rival):
    """Returns once the server has dealt with all that the window has sent."""
    window.click("chat")
    window.enter("done")
    rival.until(lambda _: any(getattr(message, "text", "") == "done" for message in rival.messages))
    window.key(pygame.K_ESCAPE)


def join_in(window, server, game, **options):
    """For a game that starts as soon as it has two players."""
    [rival] = server.table(game, 1, **options)
    window.join(server)
    window.click(f"join {rival.table.table}")
    window.reaches(MatchScreen)
    rival.sees(lambda view: view)
    return rival


def finish_a_match(window, server):
    window.app.settings.reduce_motion = True
    [rival] = window.play_with(server, "steal-share", rounds=1)
    rival.play(Choose(1, "SHARE"))
    window.click("STEAL")
    window.widget("REMATCH")
    return rival


def test_a_double_click_on_rematch_does_not_play_the_first_round(window, server):
    rival = finish_a_match(window, server)
    rival.outcome()
    rival.do(Ready())
    with in_haste(window):
        window.click("REMATCH")
        window.click("STEAL")
        window.key(pygame.K_2)
    heard_out(window, rival)
    assert window.view.committed == (False, False)
    window.click("SHARE")
    window.until(lambda: window.view.choice == "SHARE")


def test_a_press_meant_for_one_question_does_not_answer_the_next(window, server):
    rival = join_in(window, server, "trivia", questions=2)
    rival.play(Answer(1, 0))
    with in_haste(window):
        window.click("A")
        window.until(lambda: window.view.question.number == 2)
        window.click("A")
    heard_out(window, rival)
    assert window.view.choice is None


def test_a_second_click_on_ready_changes_nothing_however_late(window, server):
    [rival] = window.sit_with(server, "steal-share")
    spot = window.widget("ready").rect.center
    window.click_at(spot)
    window.until(lambda: window.mirror.me.ready)
    window.click_at(spot)
    window.key(pygame.K_RETURN)
    heard_out(window, rival)
    assert window.mirror.me.ready
    window.click("WAIT FOR ME")
    window.until(lambda: not window.mirror.me.ready)


def test_a_double_click_leaves_a_menu_open_and_typing_is_never_held_back(window, server):
    window.join(server)
    with in_haste(window):
        spot = window.widget("+ NEW TABLE").rect.center
        window.click_at(spot)
        window.click_at(spot)
        assert isinstance(window.top, Menu)
        window.key(pygame.K_ESCAPE)
        window.type("t")
        window.enter("quick")
        assert window.until(lambda: window.app.screens[-2].visit.session.chat)[0].text == "quick"


def test_painting_is_never_held_back(window, server):
    [rival] = window.play_with(server, "deny-conquer")
    window.until(lambda: window.view.open)
    with in_haste(window):
        window.app.guard.start()
        window.press(window.scene.board.cell_rect(9).center)
        assert rival.sees(lambda view: view.locks)[0].cell == 9


def test_a_double_click_on_a_switch_throws_it_once(window, server):
    rival = join_in(window, server, "three")
    with in_haste(window):
        window.click("mode")
        window.until(lambda: window.view.automatic[1])
        window.click("mode")
    heard_out(window, rival)
    assert window.view.automatic[1]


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
    window.click("STANDINGS", "BACK TO THE LOBBY", "steal-share")
    window.reaches(TableScreen)
    window.click("LAST PODIUM")
    window.reaches(EventScreen)
    window.key(pygame.K_ESCAPE)
    window.reaches(TableScreen)


def test_a_move_says_that_it_waits_for_the_link_and_then_counts(window, server):
    [rival] = server.table("steal-share", 1, rounds=1)
    with Proxy(server.address) as proxy:
        window.join(proxy)
        window.click(f"join {rival.table.table}")
        window.start([rival])
        proxy.black_hole()
        window.click("STEAL")
        window.until(lambda: WAITING in window.toasts)
        proxy.cut()
        proxy.restore()
        window.until(lambda: window.mirror.match and window.view.choice == "STEAL" and WAITING not in window.toasts)


def test_a_notice_is_not_pushed_out_or_hidden_by_chat(window, written):
    window.app.toasts.notify("The host has muted you.", window.app.now)
    for number in range(9):
        window.app.toast(f"Line {number}")
    words = written()
    assert words.index("The host has muted you.") < words.index("Line 8")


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


def test_the_question_of_leaving_goes_when_the_match_ends(window, server):
    rival = join_in(window, server, "three")
    window.click("back")
    window.dialog("LEAVE THE MATCH?")
    rival.do(Leave())
    window.until(lambda: not isinstance(window.top, Dialog))
    assert window.mirror.match.outcome


def test_start_now_asks_before_it_leaves_someone_out(window, server):
    window.join(server)
    window.click("+ NEW TABLE", "Deny and Conquer")
    keen, idle = (window.seat(server.player(name)) for name in ("Keen", "Idle"))
    keen.do(Ready())
    window.click("ready", "START NOW")
    assert window.dialog("START WITHOUT THEM?").message == "Idle will only watch this match."
    window.click("WAIT")
    assert window.mirror.match is None
    window.click("START NOW", "START")
    idle.sees(lambda view: view)
    assert idle.match.seat is None


def test_a_watcher_takes_a_free_seat_in_a_running_match(window, server):
    ann, _ = server.table("rps")
    window.join(server)
    window.click(f"watch {ann.table.table}")
    window.reaches(MatchScreen)
    window.click("SIT DOWN")
    window.until(lambda: window.mirror.match and window.mirror.match.seat == 2)


def test_chat_stays_under_its_room(window, server):
    [ann], bob = server.table("steal-share", 1), server.player("Bob")
    window.join(server)
    session = window.top.visit.session
    bob.do(Chat("in the lobby"))
    window.until(lambda: session.chat)
    window.click(f"join {ann.table.table}")
    window.reaches(TableScreen)
    assert not session.chat and "Bob: in the lobby" not in window.toasts
    ann.do(Chat("at the table"))
    window.until(lambda: session.chat)
    window.click("back")
    window.until(lambda: window.mirror.table is None)
    assert [said.text for said in session.chat] == ["in the lobby"]


@pytest.mark.parametrize("places", [[1] * 12, [1, 2, 2, 2, 2, 6], [1, 1, 3, 3, 3, 3, 3, 3, 3, 3], [1, 2] + [3] * 10])
def test_a_podium_shows_everyone_who_ties(window, written, monkeypatch, places):
    ranked = [Placing(place, Person("", f"P{n}", "cat"), "9", "idle", False) for n, place in enumerate(places)]
    faces, portrait = [], look.portrait
    monkeypatch.setattr(look, "portrait", lambda person, *rest: faces.append(person.name) or portrait(person, *rest))
    monkeypatch.setattr(window.top, "draw", lambda canvas: draw_podium(canvas, PODIUM, ranked, 10))
    assert {one.person.name for one in ranked} <= set(written())
    assert set(faces) == {one.person.name for one in ranked if one.place <= 3}


def coin_match(past, scores):
    view = StealShareView(scores, (), 200, 200, False, Payoffs(), past, (False, False), (False, False))
    roster = (Person("a", "Ann", "cat"), Person("b", "Bob", "fox", 1))
    return MatchState(MatchInfo(1, "steal-share", roster, True), view)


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
    with Arcade(pace=1) as server:
        rival = join_in(window, server, "rps")
        rival.play(Throw(1, "paper"))
        window.click("rock")
        window.until(lambda: "BEATEN!" in headlines)
