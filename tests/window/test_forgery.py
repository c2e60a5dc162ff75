"""Drawing with the mouse: Forgery, and a kit game on the plain scene."""

import math
from itertools import product
from pathlib import Path

import pygame
import pytest

from lanarcade.client.gfx.art import PALETTE
from lanarcade.client.gfx.drawing import colour_of, paint, picture_of
from lanarcade.client.screens.connecting import Connecting
from lanarcade.client.screens.records.replay import ReplayScreen
from lanarcade.client.session.connection import Login
from lanarcade.client.ui.pad import FULL, Pad
from lanarcade.engine.drawing import MOST_POINTS, MOST_STROKES, PATTERNED_INKS, Stroke, points_in, strokes_of
from lanarcade.engine.wiping import key_of_drawing
from lanarcade.gamekit import drawing
from lanarcade.games.forgery import card_holder
from lanarcade.games.forgery.backdrop import SHEET
from lanarcade.protocol.requests import Ping
from lanarcade.records.recorder import Recorder
from lanarcade.records.tape import unpacked
from tests.addons.conftest import serve  # noqa: F401 - a fixture
from tests.forging import UNHURRIED, forger_among, keep_up
from tests.lan.proxy import Proxy
from tests.records.support import saved, tape_of
from tests.support import Arcade
from tests.window import sofa

DOODLES = Path(__file__).parents[2] / "examples" / "games" / "doodles.py"


def dots(window, ink):
    sheet = window.picture().subsurface(window.scene.sheet)
    return pygame.mask.from_threshold(sheet, PALETTE[colour_of(ink)], (1, 1, 1)).count()


def test_a_host_plays_forgery_with_the_mouse_wipes_a_picture_and_replays_the_rest(window, written, monkeypatch):
    with Recorder(print) as recorder, Arcade(recorder=recorder) as arcade:
        rivals = arcade.table("forgery", 2, seats=3, **UNHURRIED)
        window.app.push(Connecting(window.app, Login((arcade.address,), host_secret=arcade.server.config.host_secret)))
        window.click(f"join {rivals[0].table.table}")
        window.start(rivals)
        seat = window.scene.seat
        ink = PATTERNED_INKS[seat]

        def card_shows():
            return any(line.startswith(("The word is", "You are the Forger")) for line in written())

        def wait_for(beat, sheet):
            def is_asked():
                if all(one.view.sheet == sheet or one.do(Ping()) for one in rivals):
                    keep_up(rivals, forger_among(rivals, seat))
                return (window.view.beat, window.view.sheet) == (beat, sheet) and window.mirror.match.prompt

            window.until(is_asked)

        monkeypatch.setattr(card_holder, "WARNING_SECONDS", 1e6)
        window.key(pygame.K_RETURN, pygame.K_SPACE)
        window.press(card_holder.CARD.center)
        assert "LOOK AWAY!" in written() and not card_shows()
        monkeypatch.setattr(card_holder, "WARNING_SECONDS", 1e-6)
        wait_for("drawing", 1)
        assert card_shows()
        window.release()
        assert not card_shows()

        before = dots(window, ink)
        for kind, point in (pygame.MOUSEBUTTONDOWN, (200, 250)), (pygame.MOUSEMOTION, (440, 260)):
            window.app._dispatch(pygame.Event(kind, pos=window.app.display.to_window(point), button=1))
        assert window.view.wet == "" and dots(window, ink) > before + 300
        window.release()
        rude = window.until(lambda: window.view.wet)
        assert rivals[0].sees(lambda view: view.wet == rude)
        window.click("REDO")
        window.until(lambda: not window.view.wet)
        window.drag([SHEET.center, (0, 0)])
        window.release()
        assert strokes_of(window.until(lambda: window.view.wet.endswith("0000") and window.view.wet))[0].ink == ink
        window.click("wipe picture:1")

        wait_for("briefing", 2)
        window.post(pygame.KEYDOWN, key=pygame.K_c, mod=0)
        for lap in range(2):
            wait_for("drawing", 2)
            window.post(pygame.KEYUP, key=pygame.K_c, mod=0)
            window.drag([(200, 200 + 9 * lap), (300, 270), (400, 200)])
            window.release()
            asked = window.mirror.match.prompt
            window.click("HAND IN")
            window.until(lambda asked=asked: window.mirror.match.prompt != asked)
        wait_for("voting", 2)
        assert sofa.small_print(window.picture, but=["◀", "?", "×"]) + sofa.collisions(window.picture) == []
        window.click(f"suspect {forger_among(rivals, rivals[0].match.seat)}")

        def is_over():
            keep_up(rivals, forger_among(rivals, seat))
            if window.view.words:
                window.click_if_there(window.view.words[0])
            return window.mirror.match.outcome

        window.until(is_over)
        (kept,) = window.view.keepsakes()
        assert len(kept.strokes.split()) == 6 and kept.caption == window.view.word
        saved(1)
        window.click("LEAVE TABLE", "back")
    window.click_if_there("back")
    window.click("RECORDS", "match 1")
    replay = window.reaches(ReplayScreen)
    views = []
    window.until(lambda: views.append(replay.playback.match.view) or replay.at_results)
    assert views[-1].keepsakes() == (kept,)
    assert not any(view.wet or view.strokes for view in views if view.sheet == 1)
    window.click(f"wipe {key_of_drawing(kept.strokes)}")
    window.until(lambda: window.toasts == ["That is out of the records."])
    assert replay.playback.match.view.keepsakes() == () and not replay.scene.recap_wipe_spots(SHEET)
    assert not any(stroke.encode() in unpacked(tape_of(1)) for stroke in kept.strokes.split())


def test_what_is_drawn_while_the_link_is_down_arrives_when_it_is_back(window, server):
    rivals = server.table("forgery", 2, seats=3, **UNHURRIED)
    with Proxy(server.address) as proxy:
        window.join(proxy)
        window.click(f"join {rivals[0].table.table}")
        window.start(rivals)
        window.press(card_holder.CARD.center)
        window.until(lambda: keep_up(rivals, 0) or window.scene.pad)
        window.release()
        proxy.black_hole()
        window.drag([(200, 100), (300, 200), (400, 100)])
        window.release()
        drawn = window.scene.pad.strokes
        proxy.cut()
        window.until(lambda: any("link is down" in toast for toast in window.toasts))
        proxy.restore()
        window.until(lambda: window.view.wet == drawn)
        assert points_in(drawn) == 3 and rivals[0].sees(lambda view: view.wet == drawn)


def test_the_example_drawing_game_is_played_in_the_window_and_by_scripts(window, serve, written):  # noqa: F811
    arcade = serve({"doodles": DOODLES.read_text(encoding="utf-8")})
    rivals = window.play_with(arcade, "doodles", 2, seats=3, rounds=1)
    window.click("ink 1")
    for top in 100, 200:
        window.drag([(50, top), (300, top + 40)])
        window.release()
    both = dots(window, "1")
    window.click("UNDO")
    assert 0 < dots(window, "1") < both
    own = window.scene.pad.strokes
    window.click("HAND IN")
    for rival, strokes in zip(rivals, ("20000ffbf", "3ff0000bf"), strict=True):
        rival.reply(strokes)
    hung = window.until(lambda: window.mirror.match.board.drawings)
    (letter,) = [one.caption for one in hung if one.strokes == own]
    assert len(hung) == 3 and letter in written()
    window.click("choice 0")
    for rival in rivals:
        rival.reply(rival.until(lambda mirror: mirror.match.prompt.choices).index(letter))
    assert window.until(lambda: window.mirror.match.verdict).headline == "YOU WIN!"


@pytest.fixture
def pad(window):
    return Pad(window.app, drawing("Draw."))


def test_a_minute_of_scribbling_is_thinned_to_fit_and_keeps_its_shape(window, pad):
    pad.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=SHEET.center, button=1), SHEET)
    for tick in range(60 * 125):  # Two loops a second, from a mouse that reports 125 times a second.
        turn = tick / 125 * 2 * math.tau
        spot = SHEET.centerx + round(100 * math.cos(turn)), SHEET.centery + round(100 * math.sin(turn))
        pad.handle(pygame.Event(pygame.MOUSEMOTION, pos=spot), SHEET)
    assert points_in(pad.strokes) < MOST_POINTS and window.toasts == []
    assert all(abs(math.dist(point, (128, 96)) - 80) < 3 for point in strokes_of(pad.strokes)[0].points[1:])


def test_past_the_limit_the_player_is_told_and_the_drawing_still_counts(window, pad):
    for _ in range(MOST_STROKES + 1):
        pad.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=SHEET.center, button=1), SHEET)
    assert window.toasts == [FULL] and len(pad.prompt.checked(pad.strokes).split()) == MOST_STROKES


def test_a_stroke_that_is_drawn_in_pieces_looks_as_it_does_when_dry():
    for ink, count in product("1" + PATTERNED_INKS, (1, 33, 34, 100)):
        stroke = str(Stroke(ink, [(20 + 2 * step, 96 + round(60 * math.sin(step / 7))) for step in range(count)]))
        paint(whole := picture_of("", SHEET.size).copy(), stroke)
        alike = pygame.mask.from_threshold(whole, 0, (1, 1, 1), picture_of(stroke, SHEET.size)).count()
        assert SHEET.w * SHEET.h - alike <= count // 4


def test_a_picture_is_the_same_whatever_was_drawn_before_it():
    for strokes in (
        "10000ffbf 20000 30101",
        "10000ffbf 200008080 30101",
        "10000ffbf 200008080 4ff00 5ffbf",
        "6a0a0 70000",
    ):
        whole = pygame.Surface(SHEET.size)
        whole.fill(PALETTE["white"])
        paint(whole, strokes)
        assert pygame.image.tobytes(picture_of(strokes, SHEET.size), "RGB") == pygame.image.tobytes(whole, "RGB")
