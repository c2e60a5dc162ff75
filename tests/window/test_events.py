"""A live event in the window: as its host, as a player and as the projector."""

import csv

import pygame
import pytest

from lanarcade.client.gfx import look, text
from lanarcade.client.gfx.qr import qr_code
from lanarcade.client.screens import projector
from lanarcade.client.screens.events import screen
from lanarcade.client.screens.events.screen import EventScreen
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.screens.projector import ProjectorScreen
from lanarcade.client.screens.table import TableScreen
from lanarcade.client.session.visit import Visit
from lanarcade.events.event import Event
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.requests import BeginParty, Chat, GiveName, Leave, RenamePlayer, SitOut, Watch
from tests.events.conftest import held  # noqa: F401 - a fixture
from tests.events.crowd import Crowd, points
from tests.lan.proxy import Proxy
from tests.support import Arcade, Client, eventually
from tests.window.steps import give_real_name


@pytest.fixture
def arcade(held):  # noqa: F811
    return held


@pytest.fixture
def drawn(monkeypatch):
    """What the event's screen last handed to its table and its chart."""
    seen = {}

    def spy(name):
        draw = getattr(screen, name)

        def spying(canvas, area, rows, *rest):
            seen[name] = rows
            draw(canvas, area, rows, *rest)

        monkeypatch.setattr(screen, name, spying)

    spy("draw_standings")
    spy("draw_chart")
    return seen


def reach(window, phase, stage=0):
    window.until(lambda: (event := window.mirror.event) and (event.phase, event.stage) == (phase, stage), phase)
    window.picture()


def take_the_controls(window, arcade):
    window.join(arcade)
    window.click("controls")
    window.enter(arcade.server.config.host_secret)
    window.widget("LESSON")


def test_a_teacher_runs_a_class(window, arcade, drawn):
    crowd = Crowd(arcade, 4)
    take_the_controls(window, arcade)
    window.click("LESSON", "CLASS EVENT")
    window.until(lambda: window.top.summary() == "4 players, about 4 minutes")
    window.click("START")
    reach(window, "countdown")
    window.click("START NOW")
    crowd.seated()
    window.click("PAUSE")
    crowd.players[0].until(lambda mirror: mirror.match.frozen)
    window.click("RESUME", "LATECOMERS: IN")
    window.widget("LATECOMERS: OUT")
    crowd.until(lambda: crowd.event and crowd.event.stage == 1)
    reach(window, "countdown", 1)
    window.click("FINISH EARLY", "FINISH")
    reach(window, "over", 1)
    assert list(points(window.mirror.event).values()) == [24] * 4
    assert window.mirror.event.matches == 2
    crowd.players[0].do(SitOut())
    window.until(lambda: any(one.person.away for one in window.mirror.event.standings))
    window.click("ALL STANDINGS")
    window.picture()
    assert [one.person.away for one in drawn["draw_standings"]] == [False] * 4
    window.click("BACK TO THE LOBBY", "LAST PODIUM", "BACK TO THE LOBBY")
    window.widget("LESSON")


def test_a_host_picks_a_playlist_and_can_pause_from_their_own_match(window, arcade):
    crowd = Crowd(arcade, 1)
    take_the_controls(window, arcade)
    window.click("PARTY", "MY OWN PLAYLIST", "CLEAR")
    for title in ("Steal or Share", "Trivia", "Game of Three", "Rock Paper Scissors"):
        window.click("+ ADD A GAME", title)
    window.click("trivia", "You", "START")
    reach(window, "countdown")
    assert window.mirror.event.games == ("steal-share", "three", "rps")
    window.click("START NOW")
    window.reaches(MatchScreen)
    window.click("controls", "PAUSE")
    assert crowd.players[0].until(lambda mirror: mirror.match and mirror.match.frozen)


def test_a_student_gives_a_name_plays_sits_out_and_returns(window, arcade):
    crowd = Crowd(arcade, 0)
    window.join(arcade)
    crowd.lesson(real_names=True, pairings=2, rounds=1)
    give_real_name(window, "Ann Abel")
    reach(window, "countdown")
    assert not window.find("pause")
    crowd.steer("skip")
    window.reaches(MatchScreen)
    window.click("STEAL")
    reach(window, "countdown", 1)
    window.click("STANDINGS", "back", "SIT OUT")
    window.until(lambda: window.mirror.standing.person.away)
    window.click("TO THE EVENT")
    window.until(lambda: not window.mirror.standing.person.away)
    crowd.steer("skip")
    window.reaches(MatchScreen)
    window.click("STEAL")
    reach(window, "over", 1)
    assert (window.mirror.standing.person.name, window.mirror.standing.points) == ("Ann Abel", 10)
    window.click("STANDINGS", "BACK TO THE LOBBY")
    window.reaches(LobbyScreen)


def test_the_question_goes_once_the_host_has_given_the_name(window, arcade):
    crowd = Crowd(arcade, 0)
    window.join(arcade)
    crowd.lesson(real_names=True)
    window.dialog("YOUR REAL NAME")
    crowd.host.do(RenamePlayer(window.mirror.welcome.player, "Ann Abel"))
    assert window.reaches(EventScreen).event.standings[0].person.name == "Ann Abel"


def test_one_who_only_hosted_is_not_seated_at_the_next_party(window, arcade):
    crowd = Crowd(arcade, 1)
    take_the_controls(window, arcade)
    window.click("PARTY", "START")
    reach(window, "countdown")
    crowd.steer("finish")
    window.click("BACK TO THE LOBBY", "PARTY", "START")
    reach(window, "countdown")
    assert list(points(window.mirror.event)) == [crowd.players[0].id]


def test_a_real_name_outlasts_a_change_of_avatar(window, arcade):
    crowd = Crowd(arcade, 0)
    window.app.settings.avatar, nickname = "fox", window.app.name
    window.join(arcade)
    crowd.lesson(real_names=True)
    give_real_name(window, "Ann Abel")
    reach(window, "countdown")
    window.click("settings", "owl", "DONE")
    window.until(lambda: window.mirror.standing.person.avatar == "owl")
    assert (window.mirror.standing.person.name, window.app.settings.name) == ("Ann Abel", nickname)


def test_the_projector_leaves_its_table_for_the_standings_and_the_share_rate(window, arcade, drawn):
    crowd = Crowd(arcade, 4)
    arcade.match("steal-share")
    window.join(arcade)
    window.click("PROJECTOR VIEW")
    window.reaches(MatchScreen)
    crowd.lesson(pairings=2)
    shown = window.reaches(EventScreen)
    crowd.steer("skip")
    reach(window, "playing")
    window.until(lambda: len(window.mirror.lobby.tables) == 3)
    crowd.reach("countdown", 1)
    reach(window, "countdown", 1)
    assert (window.top, window.mirror.table) == (shown, None)
    assert [one.points for one in drawn["draw_standings"]] == [6] * 4
    assert [point.value for point in drawn["draw_chart"].series[0].points] == [100, 100]
    crowd.steer("finish")
    window.click("BACK TO THE LOBBY")
    window.until(lambda: isinstance(window.top, ProjectorScreen | MatchScreen))


def test_a_projector_set_up_in_the_middle_shows_the_event_and_is_never_seated(window, arcade):
    crowd = Crowd(arcade, 2)
    crowd.lesson(pairings=2)
    crowd.steer("skip")
    crowd.reach("countdown", 1)  # During a match, a newcomer is seated at once.
    window.dial(arcade.address)
    window.reaches(EventScreen)
    window.click("back", "SIT OUT", "PROJECTOR VIEW")
    window.reaches(EventScreen)
    window.until(lambda: not window.mirror.standing)
    crowd.steer("skip")
    assert len(crowd.reach("over").standings) == 2


def test_sitting_out_outlasts_a_dropped_link(window, arcade):
    host = arcade.host()

    def sitting_out():
        host.do(SitOut())  # Any request would do, to read what has come.
        return [one.sits_out for one in host.mirror.lobby.people if not one.host]

    with Proxy(arcade.address) as proxy:
        window.join(proxy)
        window.click("PROJECTOR VIEW")
        window.until(lambda: any(one.sits_out for one in window.mirror.lobby.people))
        host.until(lambda mirror: mirror.lobby.online == 2)
        proxy.cut()
        host.until(lambda mirror: mirror.lobby.online == 1)
        proxy.restore()
        window.until(lambda: sitting_out() == [True])


def test_a_window_that_hosts_exports_its_class(window, home):
    window.host()
    window.reaches(LobbyScreen)
    pupils = [Client(window.port).hello(name) for name in ("Ann", "Bob")]
    window.until(lambda: window.mirror.lobby.online == 3)
    window.click("LESSON", "CLASS EVENT", "START")
    reach(window, "playing")
    for pupil, choice in zip(pupils, ("STEAL", "SHARE"), strict=True):
        pupil.sees(lambda view: view.open)
        pupil.play(Choose(1, choice))
    window.click("FINISH EARLY", "FINISH", "EXPORT CSV")
    window.dialog("EXPORTED")
    (export,) = home.glob("*.csv")
    rows = csv.DictReader(export.read_text(encoding="utf-8-sig").splitlines())
    assert {row["player"]: row["event_points"] for row in rows} == {"Ann": "5", "Bob": "0"}
    for pupil in pupils:
        pupil.drop()


@pytest.mark.parametrize(("answer", "entrants"), [("END THEIR MATCHES", 3), ("LET THEM PLAY ON", 1)])
def test_the_host_decides_about_those_who_would_miss_the_start(window, arcade, answer, entrants):
    Crowd(arcade, 1)
    take_the_controls(window, arcade)
    window.click("LESSON", "CLASS EVENT")
    assert window.top.busy == 0
    arcade.match("steal-share")
    window.until(lambda: window.top.busy == 2)
    window.click("START", answer)
    reach(window, "countdown")
    assert len(window.mirror.event.standings) == entrants


def test_the_big_screen_shows_latecomers_the_code_and_says_why_names_are_hidden(window, arcade, monkeypatch):
    codes = []
    monkeypatch.setattr(Visit, "address", "192.0.2.7:7373")
    monkeypatch.setattr(screen, "qr_code", lambda url, room: codes.append(url) or qr_code(url, room))
    crowd = Crowd(arcade, 2)
    crowd.habits = dict.fromkeys(crowd.players, None)
    window.join(arcade)
    window.click("PROJECTOR VIEW")
    window.until(lambda: any(one.sits_out and not one.host for one in window.mirror.lobby.people))
    crowd.lesson(anonymous=True)
    shown = window.reaches(EventScreen)
    reach(window, "countdown")
    assert "192.0.2.7:7373" in codes[-1]
    assert not shown.anonymous
    crowd.steer("skip")
    crowd.steer("bar")
    window.until(lambda: not window.mirror.event.latecomers)
    codes.clear()
    reach(window, "playing")
    assert shown.anonymous
    assert not codes


def test_a_party_shows_the_servers_own_trivia_options(window):
    with Arcade(defaults={"trivia": {"questions": 3}}) as arcade:
        take_the_controls(window, arcade)
        window.click("PARTY", "MY OWN PLAYLIST")
        assert window.widget("Trivia: Questions").reading == "3"


def test_the_host_is_not_offered_a_start_for_an_events_finished_table(window, arcade, monkeypatch):
    monkeypatch.setattr("lanarcade.events.event.RESULT_SECONDS", 1e9)
    crowd = Crowd(arcade, 2)
    take_the_controls(window, arcade)
    window.top.visit.session.send(SitOut())
    window.until(lambda: sum(one.sits_out for one in window.mirror.lobby.people) == 2)
    crowd.lesson(rounds=1)
    crowd.steer("skip")
    crowd.seated()
    reach(window, "playing")
    window.click("controls")
    window.widget("CLOSE ROUND")
    for player in crowd.players:
        player.play(Choose(1, "SHARE"))
    window.until(lambda: not window.mirror.lobby.tables[0].running)
    assert window.find("nudge 1") is None


@pytest.mark.parametrize("role", ["host", "projector"])
def test_the_big_screen_shows_a_class_its_quiz(window, arcade, role):
    crowd = Crowd(arcade, 3)
    take_the_controls(window, arcade)
    if role == "projector":
        window.click("PROJECTOR VIEW")
    else:
        window.top.visit.session.send(SitOut())
    crowd.host.until(lambda mirror: sum(one.sits_out for one in mirror.lobby.people) == 2)
    crowd.host.do(BeginParty(("trivia",)))
    crowd.steer("skip")
    window.reaches(MatchScreen)
    assert (window.view.question.number, window.mirror.match.seat) == (1, None)
    if role == "host":
        window.key(pygame.K_SPACE)
        window.until(lambda: window.mirror.match.frozen is not None)
        window.click("RESUME")
        window.until(lambda: window.mirror.match.frozen is None)
    crowd.steer("finish")
    window.widget("BACK TO THE LOBBY")


def test_the_projector_shows_no_chat(window, server):
    pupil = server.player()
    window.join(server)
    window.click("PROJECTOR VIEW")
    pupil.do(Chat("Something rude"))
    window.until(lambda: window.top.visit.session.chat)
    assert window.toasts == []


def test_a_class_keeps_its_options_and_a_pupil_their_real_name(window, arcade):
    crowd = Crowd(arcade, 0)
    take_the_controls(window, arcade)
    window.click("LESSON", "CLASS EVENT", "You")
    window.tab_to("Real names")
    window.key(pygame.K_RIGHT)
    window.click("START")
    give_real_name(window, "Ann Abel")
    reach(window, "countdown")
    crowd.steer("finish")
    window.click("BACK TO THE LOBBY", "LESSON", "CLASS EVENT", "You", "START")
    reach(window, "countdown")
    assert (window.mirror.standing.person.name, window.mirror.standing.unnamed) == ("Ann Abel", False)
    crowd.steer("finish")
    window.widget("BACK TO THE LOBBY")


@pytest.mark.parametrize(("first", "takings", "sound"), [("SHARE", "+3 COINS", "win"), ("STEAL", "+0 COINS", "defeat")])
def test_a_pupil_is_shown_their_coins_and_not_who_won(window, arcade, monkeypatch, first, takings, sound):
    monkeypatch.setattr("lanarcade.events.event.RESULT_SECONDS", 1e9)
    headlines = []
    monkeypatch.setattr(look, "headline", lambda canvas, words, *_, **__: headlines.append(words))
    crowd = Crowd(arcade, 1)
    window.join(arcade)
    crowd.lesson(rounds=2)
    crowd.steer("skip")
    for number, choice in enumerate((first, "STEAL"), 1):
        crowd.players[0].sees(lambda view, number=number: view.open and view.round == number)
        crowd.players[0].play(Choose(number, choice))
        window.until(lambda number=number: window.mirror.match and window.view.round == number)
        window.click("SHARE")
    window.widget("STANDINGS")
    assert takings in headlines and "YOU LOSE" not in headlines
    assert {"win", "defeat"}.intersection(window.app.sounds) == {sound}


def test_a_result_stays_through_an_events_countdown_and_gives_way_to_its_match(window, arcade):
    (owner,) = window.play_with(arcade, "steal-share", rounds=1)
    owner.play(Choose(1, "SHARE"))
    window.click("SHARE")
    window.widget("REMATCH")
    result, crowd = window.top, Crowd(arcade, 0)
    crowd.lesson()
    reach(window, "countdown")
    assert window.top is result
    crowd.steer("skip")
    window.widget("SHARE")


def test_stealing_and_then_leaving_does_not_win(window, server, monkeypatch):
    written, fit = [], text.fit
    monkeypatch.setattr(
        text, "fit", lambda canvas, words, *a, **k: written.append(words) or fit(canvas, words, *a, **k)
    )
    (thief,) = window.play_with(server, "steal-share")
    thief.play(Choose(1, "STEAL"))
    thief.do(Leave())
    window.click("SHARE")
    window.widget("LEAVE TABLE")
    assert {"YOU WIN BY FORFEIT", "WIN", "LEFT"} <= set(written) and "LOSE" not in written


def test_a_pupil_at_an_idle_table_is_asked_for_a_name_in_mid_event(window, arcade):
    crowd = Crowd(arcade, 1)
    crowd.lesson(real_names=True, move_time=3600)
    crowd.players[0].do(GiveName("Bob Baker"))
    crowd.reach("countdown")
    (rival,) = arcade.table("steal-share", 1, rounds=1)
    crowd.steer("bar", "skip")
    window.join(arcade)
    window.click(f"join {rival.table.table}")
    window.reaches(TableScreen)
    crowd.steer("admit")
    window.dialog("YOUR REAL NAME")


def test_the_projector_keeps_the_code_up_while_people_arrive(window, server, monkeypatch):
    monkeypatch.setattr(projector, "DWELL_SECONDS", 0)
    monkeypatch.setattr(projector, "ARRIVAL_SECONDS", 1e6)
    window.join(server)
    window.until(lambda: window.mirror.lobby.online)
    window.click("PROJECTOR VIEW")
    shown = window.reaches(ProjectorScreen)
    shown.update()
    sent = []
    monkeypatch.setattr(shown.visit.session, "send", lambda request, *_: sent.append(request))
    server.player("Latecomer")
    server.match("steal-share")
    window.until(lambda: any(table.running for table in window.mirror.lobby.tables))
    shown.update()
    assert sent == []
    shown._arrivals_until = 0
    assert window.until(lambda: sent)[0] == Watch(1)


def test_a_pause_holds_the_last_answer_of_a_quiz(window, arcade, monkeypatch):
    crowd = Crowd(arcade, 3)
    take_the_controls(window, arcade)
    window.top.visit.session.send(SitOut())
    crowd.host.until(lambda mirror: sum(one.sits_out for one in mirror.lobby.people) == 2)
    crowd.host.do(BeginParty(("trivia",), {"trivia": {"questions": 1, "move_time": 3600}}))
    crowd.steer("skip")
    crowd.seated()
    window.reaches(MatchScreen)
    clearings, clear = [], Event._clear
    monkeypatch.setattr(Event, "_clear", lambda *arguments: clearings.append(arguments))
    for player in crowd.players:
        player.play(Answer(1, 0))
    eventually(lambda: clearings)
    crowd.steer("pause")
    monkeypatch.setattr(Event, "_clear", clear)
    monkeypatch.setattr(type(window.scene), "busy", property(lambda _: not window.mirror.event.paused))
    window.widget("RESUME")
    window.top.update()
    assert window.mirror.match.outcome and window.top._results_since is None
    window.click("RESUME")
    window.widget("BACK TO THE LOBBY")
