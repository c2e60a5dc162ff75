"""The window is sent only a little of a large room, and must still show it truly."""

import pygame
import pytest
from msgspec.structs import replace

from lanarcade.client.gfx import look, text
from lanarcade.client.gfx.art import sprite
from lanarcade.client.screens.host import HostScreen
from lanarcade.client.screens.match.glimpses import draw_glimpses
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.engine.words import ordinal
from lanarcade.games.trivia.model import Answer
from lanarcade.protocol.messages import Glimpse
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import BeginParty, Mute
from tests.events.conftest import held  # noqa: F401 - a fixture
from tests.events.crowd import Crowd
from tests.support import Arcade
from tests.window.driver import Driver
from tests.window.test_events import take_the_controls


def test_a_crowds_quiz_shows_true_counts_and_the_players_true_place(window, written, monkeypatch):
    monkeypatch.setattr("lanarcade.games.trivia.rules.PAUSE_SECONDS", 3600)  # The reveal stays.
    with Arcade(pace=1) as server:
        crowd = Crowd(server, 24)
        window.join(server)
        crowd.host.do(BeginParty(("trivia",), {"trivia": {"questions": 1, "scoring": "speed"}}))
        crowd.steer("skip")
        crowd.seated()
        window.reaches(MatchScreen)
        choices = len(window.view.question.choices)
        for number, player in enumerate(crowd.players):
            player.play(Answer(1, number % choices))
        window.until(lambda: "24 of 25 have answered." in written())
        assert len(window.view.scores) < 16
        window.click("A")
        window.until(lambda: window.view.reveal)
        # A lean view has only the leaders' scores, so each is taken from its own player.
        scores = [one.sees(lambda view: view.reveal and view.scores)[one.match.seat] for one in crowd.players]
        mine = window.view.scores[window.mirror.match.seat]
        place = 1 + sum(score > mine for score in scores)
        assert {f"You: {ordinal(place)} of 25", f"×{len(range(0, 24, choices)) + 1}"} <= set(written())


def test_lean_standings_say_how_many_take_part(window, written, held):  # noqa: F811
    crowd = Crowd(held, 24)
    window.join(held)
    crowd.lesson()
    window.until(lambda: "You are one of 25" in written())
    assert len(window.mirror.event.standings) < 25


def test_a_large_table_counts_those_it_does_not_list(window, written, server):
    window.sit_with(server, "trivia", 20, seats=30)
    window.until(lambda: "+5 more" in written())


def test_a_host_finds_one_name_among_a_thousand(window, written, server):
    zoe = server.player("Zoe")
    take_the_controls(window, server)
    window.click("controls")
    window.reaches(HostScreen)
    lobby = window.until(lambda: window.mirror.lobby.online == 2 and window.mirror.lobby)
    others = tuple(Person(f"id{number}", f"Pupil {number}", "cat") for number in range(998))
    window.mirror.lobby = replace(lobby, people=lobby.people + others, online=1000)
    assert "Zoe" not in written() and len(window.top.widgets()) < 50
    window.click("search")
    window.type("zo")
    window.click(f"mute {zoe.id}")
    zoe.until(lambda mirror: mirror.house.silenced)


def test_a_mute_is_told_and_follows_the_computer_to_a_new_profile(server, home):
    host = server.host()
    with Driver("Ann") as window:
        window.join(server)
        first = window.mirror.welcome.player
        host.do(Mute(True, first))
        window.until(lambda: any("muted" in toast for toast in window.toasts))
    (home / "profiles" / "1.json").unlink()
    with Driver("Not Ann") as window:
        window.join(server)
        window.until(lambda: window.mirror.house.silenced)
        assert window.mirror.welcome.player != first


@pytest.mark.parametrize("game", ["steal-share", "heist", "deny-conquer", "turf", "rps", "three"])
def test_the_other_tables_cover_no_words_of_the_one_on_show(window, monkeypatch, game):
    with Arcade(pace=1) as server:
        crowd = Crowd(server, 24)
        window.join(server)
        window.click("PROJECTOR VIEW")
        crowd.host.until(lambda mirror: sum(one.sits_out for one in mirror.lobby.people) == 2)
        crowd.host.do(BeginParty((game,)))
        crowd.steer("skip")
        window.until(lambda: isinstance(window.top, MatchScreen) and window.picture() and window.scene.beside_glimpses)
        scene, boxes, write = window.top.scene, [], text.write
        monkeypatch.setattr(text, "write", lambda *args, **options: boxes.append(write(*args, **options)) or boxes[-1])
        scene.draw(pygame.Surface((640, 360)))
        assert boxes
        assert scene.glimpse_area.collidelistall(boxes) == []


@pytest.mark.parametrize("away", [False, True])
def test_among_the_other_tables_a_plug_marks_whoever_has_dropped(window, monkeypatch, away):
    placed, place = [], look.place
    monkeypatch.setattr(look, "place", lambda canvas, image, **at: placed.append(image) or place(canvas, image, **at))
    leaders = Person("1", "Ann", "owl"), Person("2", "Bob", "fox", away=away)
    draw_glimpses(pygame.Surface((640, 360)), pygame.Rect(0, 0, 146, 102), [Glimpse(1, leaders, (0, 0))], 1)
    assert placed.count(sprite("plug")) == away
