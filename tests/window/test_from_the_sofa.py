"""What a TV shows of a match can be read across a room, and nothing lies over a score."""

import pygame
import pytest

from lanarcade.client.screens.match.glimpses import PAGE_SECONDS, draw_glimpses
from lanarcade.client.screens.match.results import PODIUM, TOASTS, Placing, draw_podium
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.games.built_in import GAMES
from lanarcade.games.rps.model import Throw
from lanarcade.games.steal_share import charts
from lanarcade.games.steal_share.model import Choose
from lanarcade.games.three.model import Add, right_addition
from lanarcade.protocol.messages import Glimpse
from lanarcade.protocol.person import Person
from lanarcade.protocol.requests import Create, Join, Leave, Watch
from tests.support import begin
from tests.window import sofa
from tests.window.driver import Driver
from tests.window.steps import join_in

CANVAS = pygame.Surface((640, 360))
TITLES = ("GAME LOG", "WHAT IT PAYS", "COINS, ROUND", "QUEUE", "LONGEST WINNING", "THE CHAIN", "FROM ", "TABLES")
NAMES = ("Wilhelmina Wormwoods", "Mo")


def steal_share(ann, bob):
    ann.play(Choose(1, "STEAL"))
    bob.play(Choose(1, "SHARE"))


def rps(ann, bob):
    ann.play(Throw(1, "rock"))
    bob.play(Throw(1, "paper"))


def three(*players):
    players[0].sees(lambda view: view.number)
    view = players[0].view
    players[view.mover].play(Add(view.turn, right_addition(view.number)))


@pytest.mark.parametrize(("play", "options"), [(steal_share, {"rounds": 2}), (rps, {"queue": 0}), (three, {})])
def test_a_watched_match_and_its_result_are_in_large_letters(window, server, play, options):
    window.app.settings.reduce_motion = True
    window.join(server)
    players = [server.player(name) for name in NAMES]
    players[0].do(Create(play.__name__.replace("_", "-"), options))
    players[1].do(Join(players[0].table.table))
    window.top.visit.session.send(Watch(players[0].table.table))
    begin(players)
    screen = window.reaches(MatchScreen)
    before = window.view

    def draw():
        charts._log_row.cache_clear()
        screen.draw(CANVAS)

    def faults():
        lines = sofa.lines_drawn(draw)
        figures = () if play is three else [str(score) for score in window.view.scores]  # It keeps no score.
        scores = [line for line in lines if line.words.removesuffix(" won") in figures]
        assert scores or not figures or window.mirror.match.outcome
        banners = [screen.toast_area(), *[screen.scene.pause_area] * (screen.toast_area() != TOASTS)]
        covered = [line for line in scores if line.letters.collidelistall(banners)]
        unneeded = [*TITLES, "✓ Ready"]  # Who wants a rematch shows for a moment as a match ends.
        return sofa.small_print(draw, unneeded) + sofa.collisions(draw) + covered

    assert faults() == []
    play(*players)
    window.until(lambda: window.view != before and not screen.scene.busy)
    assert faults() == []
    window.app.toast("Mo is back.")
    assert "Mo is back." not in sofa.small_print(window.picture)
    players[1].do(Leave())
    if play is steal_share:
        players[0].play(Choose(2, "SHARE"))
    window.until(lambda: screen.toast_area() == TOASTS)
    assert faults() == []


@pytest.mark.parametrize("game", ["steal-share", "deny-conquer", "heist", "trivia"])
def test_no_banner_covers_a_players_scores(window, server, game):
    (join_in if game == "trivia" else Driver.play_with)(window, server, game)
    window.until(window.scene.awaits_me if GAMES[game].about.typed else lambda: window.scene)
    window.mirror.match.frozen = 5
    lines, scene = sofa.lines_drawn(window.picture), window.scene
    scores = [line.letters for line in lines if line.words == "0"]
    assert [scene.pause_area.contains(line.letters) for line in lines if line.words == "PAUSED"] == [True]
    assert scores and scene.pause_area.collidelistall(scores) == scene.toast_area.collidelistall(scores) == []


@pytest.mark.parametrize("places", [[1, 2], range(1, 10), [1] * 12, [1, 2, 2, 2, 2, 6], [1, 1, 3, 3, 3, 3, 3, 3, 3, 3]])
def test_a_large_podium_keeps_its_letters_large_and_apart(window, places):
    ranked = [
        Placing(place, Person("", f"Sneaky Penguin {n}", "cat"), "120 points (link lost)", "idle", False, 120)
        for n, place in enumerate(places)
    ]

    def draw():
        draw_podium(CANVAS, PODIUM, ranked, 10, scale=2)

    assert sofa.small_print(draw) == sofa.collisions(draw) == []
    assert all(PODIUM.contains(line.letters) for line in sofa.lines_drawn(draw))


def test_a_long_name_on_the_podium_is_whole(window):
    names = ("Marguerite", "Cy", "Ann")
    ranked = [Placing(place, Person("", name, "cat"), "9", "idle", False, 9) for place, name in enumerate(names, 1)]
    assert {line.words for line in sofa.lines_drawn(lambda: draw_podium(CANVAS, PODIUM, ranked, 10, scale=2))} > {
        *names
    }


def test_every_other_table_gets_its_turn_in_large_letters(window):
    glimpses = [Glimpse(n, (Person("", f"A{n}", "owl"), Person("", NAMES[0], "fox")), (120, 7)) for n in range(9)]
    seen = set()
    for page in range(5):

        def draw(now=page * PAGE_SECONDS):
            draw_glimpses(CANVAS, pygame.Rect(0, 0, 146, 102), glimpses, 1, now)

        assert sofa.small_print(draw, TITLES) == sofa.collisions(draw) == []
        seen |= {line.words for line in sofa.lines_drawn(draw)}
    assert {f"A{n}" for n in range(9)} <= seen
