"""A night in the window: setting it up, picking a game, and each of its beats on the TV."""

from itertools import product

import pygame
import pytest
from msgspec.structs import replace

from lanarcade.client.gfx import look
from lanarcade.client.gfx.art import sprite
from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.events import ceremony
from lanarcade.client.screens.events.show import BOARD, ShowScreen
from lanarcade.client.screens.match.results import PODIUM
from lanarcade.client.screens.match.screen import MatchScreen
from lanarcade.client.session.connection import Login
from lanarcade.client.ui.settings import load_settings, settings_file
from lanarcade.games.cards.model import SHARE, STEAL, TRAP
from lanarcade.games.vault.window import DETAIL
from lanarcade.games.vault.wording import ending
from lanarcade.protocol.messages import Prize
from lanarcade.protocol.requests import BeginParty, Leave, SitOut
from tests.events.beats import beats, show, twisted_how_tos
from tests.events.crowd import Crowd, always, like_a_bot
from tests.support import Arcade
from tests.window import sofa

FOR_THE_HOST = (
    "START NOW",
    "PAUSE",
    "LATECOMERS",
    "FINISH",
    "◀",
    "▲",
    "▼",
    "ALL STAND",
    "PLAY AGAIN",
    "BACK TO",
    "PODIUM",
)


def as_host(window, arcade):
    window.app.push(Connecting(window.app, Login((arcade.address,), host_secret=arcade.server.config.host_secret)))
    window.widget("PARTY")


def test_a_night_is_two_clicks_and_its_length_is_remembered(window):
    with Arcade(pace=1000) as server:  # At pace 0, a night loses a minute in every sixteenth of a second.
        server.player()
        as_host(window, server)
        window.click("PARTY", "15 minutes", "back", "PARTY", "START")
        assert window.reaches(ShowScreen).event.minutes_left == load_settings(settings_file()).minutes == 15


def test_a_pack_outlasts_back_but_not_the_visit_since_it_may_be_private(window, server):
    server.player()
    as_host(window, server)
    window.click("PARTY")
    window.tab_to("Trivia: Pack")
    window.key(pygame.K_RIGHT)
    window.click("back", "PARTY")
    assert window.top.request().options["trivia"]["pack"]
    window.click("back")
    window.top.visit.end()
    as_host(window, server)
    window.click("PARTY")
    assert window.top.request().options == {}


def test_a_playlist_is_remembered_and_says_what_the_room_is_too_small_for(window, server, written):
    server.player()
    as_host(window, server)
    window.until(lambda: window.top.visit.mirror.lobby.online == 2)
    window.click("PARTY", "MY OWN PLAYLIST", "CLEAR", "+ ADD A GAME", "Con Artist")
    assert "Needs 3 people" in written() and window.top.request() is None
    window.click("+ ADD A GAME", "Trivia", "back")
    window.app.settings = load_settings(settings_file())
    window.click("PARTY")
    assert window.top.request().playlist == ("con-artist", "trivia")
    assert window.top.summary() == "1 player, 1 game"


def test_whoever_is_last_picks_with_a_key(window, monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.night.HEART", ("rps", "steal-share"))
    monkeypatch.setattr("lanarcade.events.party.programme.PICK_SECONDS", 1e9)
    with Arcade(pace=0.05) as arcade:
        crowd = Crowd(arcade, 0)
        window.join(arcade)
        crowd.host.do(BeginParty(minutes=60))

        def picks():
            if window.mirror.table and window.mirror.match and not window.mirror.match.outcome:
                window.top.visit.session.send(Leave())
            return window.mirror.event and (offer := window.mirror.event.offer) and offer.shown and offer

        offer = window.until(picks)
        window.widget(offer.games[2])
        window.key(pygame.K_3)
        assert window.until(lambda: not window.mirror.event.offer and window.mirror.event).games[1] == offer.games[2]


def test_every_beat_can_be_read_from_the_sofa(window, server):
    window.app.settings.reduce_motion = True
    as_host(window, server)
    for name, live in (beats(6) | twisted_how_tos()).items():
        show(server, live)
        window.until(lambda live=live: window.mirror.event == live)
        assert (name, sofa.small_print(window.picture, FOR_THE_HOST), sofa.collisions(window.picture)) == (name, [], [])
        words = " ".join(line.words for line in sofa.lines_drawn(window.picture))
        figures = [line.letters for line in sofa.lines_drawn(window.picture) if line.words.split()[0].isdigit()]
        points = [one for one in figures if live.phase == "over" or BOARD.contains(one)]
        assert (name, window.top.toast_area().collidelistall(points)) == (name, [])
        assert not live.how_to or live.twist.upper() in words
        assert not (live.how_to and "…" in words), words


def test_no_awards_picture_spills_out_of_its_row(window):
    cards = Prize("Backstabber", "card.steal", (), "")
    assert max(sprite(cards.sprite).size) > 32 >= max(ceremony._art(cards, 32).size)


def test_a_masked_step_looks_the_same_whoever_is_on_it_and_a_loss_is_shown(window, server, written):
    window.app.settings.reduce_motion = True
    as_host(window, server)
    end, pictures = beats(6)["podium 0"], set()
    show(server, beats(6)["standings"])
    window.reaches(ShowScreen)
    for rows in (end.standings, end.standings[::-1]):
        standings = tuple(replace(row, place=place) for place, row in enumerate(rows, 1))
        live = show(server, replace(end, standings=standings, unrevealed=3))
        window.until(lambda live=live: window.mirror.event == live)
        pictures.add(pygame.image.tobytes(window.picture(), "RGB"))
    assert len(pictures) == 1 and "IN 3RD PLACE…" in written()
    show(server, replace(end, standings=(replace(end.standings[0], gained=-4),)))
    window.click("ALL STANDINGS")
    assert "-4" in written()


def test_three_who_tie_are_named_clear_of_their_plates_edges(window):
    end, names = beats(6)["podium 0"], ("Bouncy Bunny", "Mighty Pig", "Turbo Frog")
    tied = [
        replace(one, place=2, person=replace(one.person, name=name))
        for one, name in zip(end.standings[1:4], names, strict=True)
    ]
    canvas, slot = window.picture(), pygame.Rect(8, 70, 197, 248)
    lines = sofa.lines_drawn(lambda: ceremony._draw_step(canvas, slot, tied, end, 9))
    assert {line.words for line in lines if slot.inflate(-16, 0).contains(line.letters)} >= set(names)


def test_partners_stand_level_on_the_tv(window, monkeypatch):
    monkeypatch.setattr("lanarcade.events.party.event.BETWEEN_PARTNERS_SECONDS", 1e9)
    window.app.settings.reduce_motion = True
    with Arcade(pace=0.001) as arcade:
        crowd = Crowd(arcade, 3)
        crowd.habits = dict.fromkeys(crowd.players, always("STEAL"))
        as_host(window, arcade)
        window.top.visit.session.send(SitOut())
        window.until(lambda: sum(one.sits_out for one in window.mirror.lobby.people) == 2)
        crowd.host.do(BeginParty(("steal-share",), {"steal-share": {"rounds": 1, "ending": 0}}, mingle=True))
        window.reaches(MatchScreen)
        crowd.until(lambda: all(one.match.outcome for one in crowd.players))
        window.widget("STANDINGS")
        left = [line for line in sofa.lines_drawn(window.picture) if PODIUM.contains(line.letters)]
        assert [line.words.endswith("coins") for line in left] == [False, True] * 2
        assert left[1].letters.y == left[3].letters.y


@pytest.mark.parametrize("players", [2, 9])
def test_the_vault_can_be_read_from_the_sofa(window, players):
    with Arcade(pace=1000, defaults={"vault": {"move_time": 3600}}) as arcade:
        crowd = Crowd(arcade, 0)
        crowd.players = [crowd.join(f"Sneaky Penguin {number}") for number in range(players)]
        crowd.habits = {player: like_a_bot() for player in crowd.players}
        window.app.settings.reduce_motion = True
        as_host(window, arcade)
        window.top.visit.session.send(SitOut())
        window.until(lambda: sum(one.sits_out for one in window.mirror.lobby.people) == 2)
        crowd.host.do(BeginParty(("vault", "rps")))
        crowd.steer("skip")
        window.reaches(MatchScreen)
        for beat in ("opening", "pleading", "sealed", "first", "second"):
            window.until(lambda beat=beat: window.view.beat == beat)
            assert (sofa.small_print(window.picture, FOR_THE_HOST), sofa.collisions(window.picture)) == ([], [])
            bets = [line.words for line in sofa.lines_drawn(window.picture) if line.words.endswith(" steals")]
            assert players == 2 or beat != "pleading" or len(bets) == 2
            if beat == "pleading":
                crowd.until(lambda: crowd.players[0].view.beat == "sealed")
            else:
                crowd.steer("hurry")


def test_every_ending_of_the_vault_can_be_read_from_the_sofa(window):
    """The game above comes to only one of them, by chance."""
    names, canvas = ("Sneaky Penguin 0", "Sneaky Penguin 1"), window.picture()
    for cards in product((SHARE, STEAL, TRAP), repeat=2):
        _, sentence = ending(names, cards, 100)
        assert sofa.small_print(lambda: look.caption(canvas, sentence, DETAIL, scale=2)) == []
